"""A whole site at once: 1,000 cases and 200 agents, with two owners."""

import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from itertools import cycle
from statistics import median

from redis import Redis

from tests.benchmarks import table
from tests.benchmarks.calling import Refused
from tests.benchmarks.site import busy_seconds, edits, generated, megabytes, processor_seconds
from tests.benchmarks.storage import file_bytes
from tests.benchmarks.timing import percentile, shown, timed
from tests.integration.cluster import Replica

# By size: how many cases there are, and how many of them have an agent.
CASES = {1_000: (950, 190), 10_000: (45, 9), 100_000: (5, 1)}
SECONDS = 40
SETTINGS = {"CASEWRIGHT_CACHE_ELEMENTS": 2_100_000, "CASEWRIGHT_REDIS_MEGABYTES": 1024}


@contextmanager
def _second_owner(stack):
    env = stack.server.env | {"CASEWRIGHT_DATA": stack.data, "CASEWRIGHT_NATS": stack.nats.url}
    owner = Replica("model-owner", stack.folder / "second-owner.log", env)
    try:
        yield owner.start().wait_until_started().popen.pid
    finally:
        owner.stop()


def _fill(site):
    """The cases that get an agent, each with the argument in it."""
    chosen = []
    for size, (count, busy) in CASES.items():
        argument, content = generated(size)
        # No two files are the same, so that each is stored.
        added = [site.add(content + b"<!-- %d -->" % number) for number in range(count)]
        chosen += [(case, argument) for case in added[:busy]]
    return chosen


def _work(author, supply, goal, first, pause):
    """Stages once and reads three times, in turn. A call's time runs from when it was due."""
    line, case = author.line, {"case_id": author.case_id}
    calls = [
        ("staging", lambda: author.stage(next(supply))),
        ("read", lambda: line.call("get_element", **case, element_id=goal)),
        ("read", lambda: line.call("get_argument_tree", **case, root_id=goal)),
        ("read", lambda: line.status(author.case_id)),
    ]
    line.close()
    times, errors = {"staging": [], "read": []}, []
    for number, (kind, call) in zip(range(int(SECONDS / pause)), cycle(calls), strict=False):
        due = first + number * pause
        time.sleep(max(due - time.monotonic(), 0))
        try:
            call()
        except (Refused, OSError) as error:
            errors.append(error)
            line.close()
        times[kind].append(time.monotonic() - due)
    return times, errors


def _at_pace(agents, pids, round_seconds):
    before, busy = {n: processor_seconds(pid) for n, pid in pids.items()}, busy_seconds()
    began = time.monotonic()
    with ThreadPoolExecutor(len(agents)) as pool:
        firsts = (began + round_seconds * n / len(agents) for n in range(len(agents)))
        runs = [
            pool.submit(_work, *agent, first, round_seconds / 4)
            for agent, first in zip(agents, firsts, strict=True)
        ]
        times, errors = zip(*(run.result() for run in runs), strict=True)
    took, pace = time.monotonic() - began, len(agents) / round_seconds
    for kind, share in (("staging", 1), ("read", 3)):
        every = [each for own in times for each in own[kind]]
        spread = f"median {shown(median(every))}, p99 {shown(percentile(every, 0.99))}"
        table.row(f"{pace * share:.0f} {kind}s a second", spread)
    failed = [each for own in errors for each in own]
    table.row("Calls that failed", f"{len(failed)} {failed[0] if failed else ''}")
    used = (f"{n} {(processor_seconds(pid) - before[n]) / took:.2f}" for n, pid in pids.items())
    table.row("Cores in use", f"{(busy_seconds() - busy) / took:.2f}, of which {', '.join(used)}")


def sizing(site):
    table.heading("1,000 cases and 200 agents, with two owners")
    stack = site.stack
    stack.restart(env=SETTINGS)
    with _second_owner(stack) as second:
        took, chosen = timed(lambda: _fill(site))
        table.row("Importing all of them, one after another", shown(took))
        stored = site.stored_bytes()
        table.row("Database, file store", f"{stored / 1e6:.0f}, {file_bytes(site) / 1e6:.0f} MB")
        agents = [
            (site.agent(case), edits(argument, n), argument.of_role("goal")[-1].id)
            for n, (case, argument) in enumerate(chosen)
        ]
        pids = stack.pids() | {"second owner": second}
        working = {n: pids[n] for n in ("mcp-gateway", "model-owner", "second owner")}
        working["materializer"] = pids["materializer"]
        for round_seconds in (10, 5):
            site.settle()
            _at_pace(agents, working, round_seconds)
        peaks = {name: megabytes(pid, "VmHWM") for name, pid in pids.items()}
        most = peaks.pop("materializer")
        table.row("Peak memory: materializer, others", f"{most:.0f}, {sum(peaks.values()):.0f} MB")
        used = Redis.from_url(stack.redis.url).info("memory")["used_memory"]
        table.row("Redis", f"{used / 1e6:.0f} MB")
