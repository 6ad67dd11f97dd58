"""Faults in a seeded order, while people and an agent write and promote.

python -m tests.integration.faults.campaign [FAULTS [SEED [hosted|networked|embedded]]]

SIGTERM ends the faults early, and still gives the reckoning.
"""

import json
import random
import signal
import statistics
import sys
import tempfile
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager
from functools import partial
from pathlib import Path

from tests.integration.clients import Client, ok
from tests.integration.cluster import Cluster
from tests.integration.faults import mishaps, network
from tests.integration.faults.callers import Agent, Caller
from tests.integration.faults.reckoning import reckon
from tests.integration.processes import wait_until
from tests.integration.relay import Relay
from tests.integration.stack import ADMIN_PASSWORD, Stack
from tests.integration.writing import ROBOT

_enough = threading.Event()


class Campaign:
    def __init__(self, admin, mcp_url, seed, count):
        self._admin, self._mcp_url = admin, mcp_url
        self.random = random.Random(seed)
        # One round is for the test suite, which has no time to wait for timeouts.
        self.lasting = mishaps.Lasting(self.random, 0.1 if count else 0)
        account = {"username": "assessor", "password": "the assessor's password"}
        ok(admin.http.post("/users", json=account))
        self._assessor = Client(f"http://127.0.0.1:{admin.http.base_url.port}").sign_in(**account)
        self._callers, self._suffered, self._recoveries = {}, Counter(), []

    def suffer(self, faults, count):
        """In rounds of one of each, every round with cases of its own."""
        while (left := count - self._suffered.total()) and not _enough.is_set():
            with self._at_work() as self.wait_for_progress:
                for name in self.random.sample(sorted(faults), len(faults))[:left]:
                    time.sleep(self.random.uniform(0, 0.3))
                    with faults[name]():
                        time.sleep(self.random.uniform(0, 0.5))
                    mended = time.monotonic()
                    self.wait_for_progress(f"work to go on after: {name}")
                    self._recoveries.append(time.monotonic() - mended)
                    self._suffered[name] += 1
                    print(self._suffered.total(), name, file=sys.stderr, flush=True)
                    if _enough.is_set():
                        break

    def told(self, outcome):
        return sum(caller.ledger.calls[outcome] for caller in self._callers[self.busy])

    def figures(self, folder):
        """Fails unless every case holds just what its callers were told."""
        self._assessor.http.close()
        for case, callers in self._callers.items():
            reckon(case, [caller.ledger for caller in callers], folder)
        ledgers = [caller.ledger for callers in self._callers.values() for caller in callers]
        return {
            "faults": dict(self._suffered),
            "long_faults": self.lasting.long_ones,
            "calls": dict(sum((ledger.calls for ledger in ledgers), Counter())),
            "acknowledged_writes": sum(ledger.writes() for ledger in ledgers),
            "files": sum(len(ledger.files) for ledger in ledgers),
            "verdicts": sum(len(ledger.verdicts) for ledger in ledgers),
            "nonconformities": sum(len(ledger.threads) for ledger in ledgers),
            "promotions": sum(len(each.versions) - len(each.edited) for each in ledgers),
            "direct_edits": sum(len(ledger.edited) for ledger in ledgers),
            "claims_refused_as_stale": sum(len(ledger.refused) for ledger in ledgers),
            "bundles_verified": len(self._callers),
            "longest_call_seconds": round(max(ledger.longest for ledger in ledgers), 1),
            "median_recovery_seconds": round(statistics.median(self._recoveries), 1),
            "longest_recovery_seconds": round(max(self._recoveries), 1),
        }

    @contextmanager
    def _at_work(self):
        busy, quiet = (self._admin.import_case(ROBOT) for _ in range(2))
        self.busy = busy
        busy.consent(mcp=True)
        busy.add_member(self._assessor, "assessor")
        token, seed = self._admin.token(cases=[busy]), partial(self.random.getrandbits, 64)
        jobs = {
            Caller(busy, seed()): [Caller.stage] * 3 + [Caller.attach] * 2 + [Caller.load_register],
            Caller(busy.as_(self._assessor), seed()): [Caller.judge, Caller.raise_nonconformity],
            Agent(busy, seed(), self._mcp_url, token): [Caller.stage],
            Caller(busy, seed()): [Caller.promote] * 4 + [Caller.edit],
            # A direct edit seldom wins the race in a busy case.
            Caller(quiet, seed()): [Caller.stage, Caller.promote, Caller.edit],
        }
        for caller in jobs:
            self._callers.setdefault(quiet if caller.case is quiet else busy, []).append(caller)
        stopping = threading.Event()

        def wait_for_progress(what):
            before = {caller: caller.ledger.writes() for caller in jobs}

            def all_have_written():
                for ended in filter(lambda future: future.done(), working):
                    ended.result()
                return all(caller.ledger.writes() > was for caller, was in before.items())

            try:
                wait_until(all_have_written, what)
            except AssertionError as stall:
                for caller in (each for each in jobs if each.ledger.writes() == before[each]):
                    steps, ledger = {step.__name__ for step in jobs[caller]}, caller.ledger
                    stall.add_note(f"{steps}: {ledger.calls}, {len(ledger.refused)} stale")
                raise

        with ThreadPoolExecutor(len(jobs)) as threads:
            working = [threads.submit(caller.work, jobs[caller], stopping) for caller in jobs]
            try:
                wait_for_progress("work to begin")
                yield wait_for_progress
            finally:
                stopping.set()
            for future in working:
                future.result()


@contextmanager
def _admin_behind_relay(web_port):
    with ExitStack() as stack:
        relay = stack.enter_context(Relay(web_port))
        admin = Client(f"http://127.0.0.1:{relay.port}")
        stack.enter_context(closing(admin.http))
        yield admin.sign_in("admin", ADMIN_PASSWORD), relay


def hosted(folder, seed, count=None):
    with Cluster(folder, doubled=["model-owner"]) as cluster:
        cluster.start()
        [web], [gateway] = cluster.replicas["web"], cluster.replicas["mcp-gateway"]
        with _admin_behind_relay(web.port) as (admin, relay):
            campaign = Campaign(admin, f"{gateway.url}/mcp", seed, count)
            faults = mishaps.on_cluster(cluster, relay, campaign.random)
            faults |= mishaps.on_file_store(cluster, campaign)
            faults |= mishaps.failing_store(cluster, campaign)
            faults |= mishaps.freezes(cluster, campaign.random, campaign.lasting)
            campaign.suffer(faults, count or len(faults))
            # The reckoning must read what the database holds, and nothing that a cache does.
            with faults["materializer killed"](), faults["Redis flushed"]():
                pass
            cluster.wait_until_ready()
            return campaign.figures(folder)


def networked(folder, seed, count=None):
    with network.NetworkedCluster(folder, doubled=["model-owner"]) as cluster:
        cluster.start()
        [gateway], [materializer] = map(cluster.replicas.get, ("mcp-gateway", "materializer"))
        campaign = Campaign(cluster.admin(), f"{gateway.url}/mcp", seed, count)
        faults = network.partitions(cluster, campaign, campaign.lasting)
        campaign.suffer(faults, count or len(faults))
        for cache in (cluster.redis, materializer):
            cache.stop()
            cache.start()
        cluster.wait_until_ready()
        return campaign.figures(folder)


def embedded(folder, seed, count=None):
    with Stack(folder, "embedded") as stack, _admin_behind_relay(stack.port) as (admin, relay):
        campaign = Campaign(admin, stack.mcp_url, seed, count)
        faults = mishaps.on_embedded(stack, relay, campaign.random)
        faults |= mishaps.on_file_store(stack, campaign)
        campaign.suffer(faults, count or len(faults))
        stack.restart(signal.SIGKILL)
        return campaign.figures(folder)


def main(count="1000", seed="1", mode="hosted"):
    """No faults is one of each."""
    if mode == "networked":
        network.enter_namespace("tests.integration.faults.campaign")
    folder = Path(tempfile.mkdtemp(prefix="casewright-faults-"))
    print(f"The servers' logs are in {folder}", file=sys.stderr)
    signal.signal(signal.SIGTERM, lambda *_: _enough.set())
    run = {"hosted": hosted, "networked": networked, "embedded": embedded}[mode]
    print(json.dumps(run(folder, int(seed), int(count)), indent=2))


if __name__ == "__main__":
    main(*sys.argv[1:])
