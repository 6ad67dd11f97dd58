"""What can befall a deployment. Each fault is a context: done on entry, and mended on exit."""

import resource
import shutil
import signal
import subprocess
import time
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path

import redis

from casewright_core.digests import digest
from tests.integration.clients import ok
from tests.integration.processes import wait_until
from tests.integration.relay import lose_commit
from tests.integration.storage.stores import stored

# No file may be written past this many bytes, which leaves no room for a database's log.
_ROOM = 4096


class Lasting:
    """How long a freeze or a partition lasts. Some outlast the timeouts that are to notice it."""

    def __init__(self, random, long_ones):
        self._random, self._share, self.long_ones = random, long_ones, 0

    def wait(self):
        is_long = self._random.random() < self._share
        self.long_ones += is_long
        time.sleep(self._random.uniform(*(13, 20) if is_long else (0.1, 1.5)))


def freezes(cluster, random, lasting):
    @contextmanager
    def frozen(*senders):
        send = random.choice(senders)
        send(signal.SIGSTOP)
        try:
            lasting.wait()
            yield
        finally:
            send(signal.SIGCONT)

    def any_of(*processes):
        return partial(frozen, *(partial(_signal, each) for each in processes))

    edges = [*cluster.replicas["web"], *cluster.replicas["mcp-gateway"]]
    return {
        **{
            f"{name} frozen": any_of(*cluster.replicas[name])
            for name in ("model-owner", "materializer", "apply-gate")
        },
        "an edge frozen": any_of(*edges),
        "NATS or Redis frozen": any_of(cluster.nats, cluster.redis),
        "PostgreSQL frozen": partial(frozen, cluster.postgres.signal_all),
    }


def _signal(process, number):
    process.popen.send_signal(number)


def failing_store(cluster, campaign):
    @contextmanager
    def until_a_caller_is_refused():
        before = campaign.told("unknown")
        yield
        wait_until(lambda: campaign.told("unknown") > before, "a caller to need the store")

    @contextmanager
    def gone():
        folder, away = cluster.data / "files", cluster.data / "unmounted"
        with until_a_caller_is_refused():
            folder.rename(away)
        yield
        # A write that was under way has made the folders again, as it would under a mount point.
        while away.exists():
            shutil.rmtree(folder, ignore_errors=True)
            with suppress(OSError):
                away.rename(folder)

    @contextmanager
    def full():
        owners = [each.popen.pid for each in cluster.replicas["model-owner"]]
        usual = resource.prlimit(owners[0], resource.RLIMIT_FSIZE)
        with until_a_caller_is_refused():
            for pid in owners:
                resource.prlimit(pid, resource.RLIMIT_FSIZE, (100, usual[1]))
        yield
        for pid in owners:
            resource.prlimit(pid, resource.RLIMIT_FSIZE, usual)

    return {"file store unmounted": gone, "file store full": full}


def on_cluster(cluster, to_web, random):
    @contextmanager
    def service_killed(name):
        replica = random.choice(cluster.replicas[name])
        with _killed(replica):
            yield
        replica.wait_until_started()

    @contextmanager
    def redis_flushed():
        with redis.Redis.from_url(cluster.redis.url) as cache:
            cache.flushall()
        yield

    @contextmanager
    def redis_garbled():
        # Only a materializer that has lost its own memory reads what Redis holds.
        with service_killed("materializer"), redis.Redis.from_url(cluster.redis.url) as cache:
            _garble(cache, random)
            yield

    @contextmanager
    def disk_full():
        postgres = cluster.postgres
        for pid in postgres.processes():
            limit = ["prlimit", "--pid", str(pid), f"--fsize={_ROOM}"]
            subprocess.run([*postgres.as_owner, *limit], capture_output=True)
        # With no room for its log, PostgreSQL gives up.
        wait_until(lambda: postgres.popen.poll() is not None, "PostgreSQL to run out of room")
        yield
        postgres.start()

    def on_broker(request):
        return partial(_lost, partial(cluster.to_nats.lose, b"\r\nL", after=b"PUB " + request))

    return {
        **{f"{name} killed": partial(service_killed, name) for name in cluster.replicas},
        "NATS killed": partial(_killed, cluster.nats),
        "PostgreSQL killed": partial(_killed, cluster.postgres),
        "Redis stopped": partial(_killed, cluster.redis),
        "Redis flushed": redis_flushed,
        "Redis filled with garbage": redis_garbled,
        "disk full": disk_full,
        "reply to COMMIT lost": partial(_lost, partial(lose_commit, cluster.to_postgres)),
        "owner's reply to staging lost": on_broker(b"casewright.owner.BeginGroup"),
        "owner's reply to the gate lost": on_broker(b"casewright.commit.CommitPlan"),
        "HTTP reply lost": partial(_http_reply_lost, to_web, random),
    }


def on_embedded(stack, to_web, random):
    @contextmanager
    def server_killed():
        with _killed(stack.server):
            yield
        stack.server.wait_for("Casewright is ready")

    @contextmanager
    def disk_full():
        limit = partial(resource.prlimit, stack.server.popen.pid, resource.RLIMIT_FSIZE)
        usual = limit()
        limit((_ROOM, usual[1]))

        def is_refused():
            token = {"name": "Probe", "kind": "agent", "cases": [], "access": "read"}
            return admin.http.post("/tokens", json=token).status_code == 503

        wait_until(is_refused, "SQLite to run out of room")
        yield
        limit(usual)

    admin = stack.admin
    return {
        "server killed": server_killed,
        "disk full": disk_full,
        "HTTP reply lost": partial(_http_reply_lost, to_web, random),
    }


def on_file_store(holder, campaign):
    """The busy case's accepted file is harmed, until importing the same content mends it."""

    def cut_short(path):
        half = path.read_bytes()[: path.stat().st_size // 2]
        path.write_bytes(half)
        (path.parents[1] / "incoming" / path.stem).write_bytes(half)

    @contextmanager
    def harmed(harm, fault):
        case, told, contents = campaign.busy, campaign.told("harmed file"), {}

        def a_caller_has_met_it():
            # A plan that was made before may yet pass, and then its version is the one to harm.
            if (version := case.get()["accepted_version"]) not in contents:
                contents[version] = case.export(version=version)
                harm(stored(holder)[digest(contents[version])])
            return campaign.told("harmed file") > told

        wait_until(a_caller_has_met_it, "a caller to need the file")
        yield
        for version, content in contents.items():
            problem = case.request("GET", "export", params={"version": version}).json()
            assert f"version {version} of case {case.id} is {fault}" in problem["detail"]
            ok(case.client.http.post("/cases", files={"file": ("again.xml", content)}))

    return {
        "stored file lost": partial(harmed, Path.unlink, "missing"),
        "stored file half written": partial(harmed, cut_short, "damaged"),
    }


@contextmanager
def _killed(process):
    process.stop(signal.SIGKILL)
    yield
    process.start()


@contextmanager
def _lost(lose):
    assert lose().wait(120), "no such reply came to be lost"
    yield


def _http_reply_lost(to_web, random):
    request = random.choice([b"/groups HTTP", b"/submit HTTP", b"/apply HTTP", b"/edits HTTP"])
    return _lost(partial(to_web.lose, b"HTTP/1.1 20", after=request))


def _garble(cache, random):
    previous = b"garbage"
    for key in sorted(cache.keys()):
        held = previous
        with suppress(redis.ResponseError):
            held = cache.get(key) or held
        flipped = bytearray(held)
        flipped[random.randrange(len(held))] ^= 1
        garbage = random.choice([random.randbytes(99), bytes(flipped), held[:-1], previous, None])
        cache.delete(key)
        if garbage is None:
            cache.lpush(key, "another type")
        else:
            cache.set(key, garbage)
        previous = held
