"""Faults in a seeded order, while people and an agent write and promote.

python -m tests.integration.faults.campaign [FAULTS [SEED [embedded]]]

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

from tests.integration.clients import Client
from tests.integration.cluster import Cluster
from tests.integration.faults import mishaps
from tests.integration.faults.callers import Agent, Caller
from tests.integration.faults.reckoning import reckon
from tests.integration.processes import wait_until
from tests.integration.relay import Relay
from tests.integration.stack import ADMIN_PASSWORD, Stack
from tests.integration.writing import ROBOT

_enough = threading.Event()


class Campaign:
    def __init__(self, admin, mcp_url, seed):
        self._admin, self._mcp_url = admin, mcp_url
        self.random = random.Random(seed)
        self._callers, self._suffered, self._recoveries = {}, Counter(), []

    def suffer(self, faults, count):
        """In rounds of one of each, every round with cases of its own."""
        while (left := count - self._suffered.total()) and not _enough.is_set():
            with self._at_work() as wait_for_progress:
                for name in self.random.sample(sorted(faults), len(faults))[:left]:
                    time.sleep(self.random.uniform(0, 0.3))
                    with faults[name]():
                        time.sleep(self.random.uniform(0, 0.5))
                    mended = time.monotonic()
                    wait_for_progress(f"work to go on after: {name}")
                    self._recoveries.append(time.monotonic() - mended)
                    self._suffered[name] += 1
                    print(self._suffered.total(), name, file=sys.stderr, flush=True)
                    if _enough.is_set():
                        break

    def told_of_harm(self):
        return sum(caller.ledger.calls["harmed file"] for caller in self._callers[self.busy])

    def figures(self, folder):
        """Fails unless every case holds just what its callers were told."""
        for case, callers in self._callers.items():
            reckon(case, [caller.ledger for caller in callers], folder)
        ledgers = [caller.ledger for callers in self._callers.values() for caller in callers]
        return {
            "faults": dict(self._suffered),
            "calls": dict(sum((ledger.calls for ledger in ledgers), Counter())),
            "acknowledged_writes": sum(ledger.acknowledged for ledger in ledgers),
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
        token, seed = self._admin.token(cases=[busy]), partial(self.random.getrandbits, 64)
        jobs = {
            Caller(busy, seed()): [Caller.stage],
            Agent(busy, seed(), self._mcp_url, token): [Caller.stage],
            Caller(busy, seed()): [Caller.promote] * 4 + [Caller.edit],
            # A direct edit seldom wins the race in a busy case.
            Caller(quiet, seed()): [Caller.stage, Caller.promote, Caller.edit],
        }
        for caller in jobs:
            self._callers.setdefault(caller.case, []).append(caller)
        stopping = threading.Event()

        def wait_for_progress(what):
            before = {caller: caller.ledger.acknowledged for caller in jobs}

            def all_have_written():
                for ended in filter(lambda future: future.done(), working):
                    ended.result()
                return all(caller.ledger.acknowledged > was for caller, was in before.items())

            wait_until(all_have_written, what)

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
            campaign = Campaign(admin, f"{gateway.url}/mcp", seed)
            faults = mishaps.on_cluster(cluster, relay, campaign.random)
            faults |= mishaps.on_file_store(cluster, campaign)
            campaign.suffer(faults, count or len(faults))
            # The reckoning must read what the database holds, and nothing that a cache does.
            with faults["materializer killed"](), faults["Redis flushed"]():
                pass
            cluster.wait_until_ready()
            return campaign.figures(folder)


def embedded(folder, seed, count=None):
    with Stack(folder, "embedded") as stack, _admin_behind_relay(stack.port) as (admin, relay):
        campaign = Campaign(admin, stack.mcp_url, seed)
        faults = mishaps.on_embedded(stack, relay, campaign.random)
        faults |= mishaps.on_file_store(stack, campaign)
        campaign.suffer(faults, count or len(faults))
        stack.restart(signal.SIGKILL)
        return campaign.figures(folder)


def main(count="200", seed="1", mode="hosted"):
    folder = Path(tempfile.mkdtemp(prefix="casewright-faults-"))
    print(f"The servers' logs are in {folder}", file=sys.stderr)
    signal.signal(signal.SIGTERM, lambda *_: _enough.set())
    run = {"hosted": hosted, "embedded": embedded}[mode]
    print(json.dumps(run(folder, int(seed), int(count)), indent=2))


if __name__ == "__main__":
    main(*sys.argv[1:])
