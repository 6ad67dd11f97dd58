"""The hosted server under measurement, and the cases on it."""

import os
import random
import re
import signal
import sqlite3
from contextlib import closing, suppress
from functools import cache
from pathlib import Path

import psycopg

from tests.benchmarks import cases
from tests.benchmarks.calling import CURRENT, Author, Mcp, Rest
from tests.benchmarks.sentences import Sentences
from tests.integration.clients import Case
from tests.integration.processes import wait_until
from tests.integration.writing import claim, reword, solution


@cache
def generated(size):
    case = cases.realistic(size)
    return case, cases.as_sacm(case)


class Site:
    def __init__(self, stack, on_sqlite):
        self.stack, self._on_sqlite = stack, on_sqlite
        self._personal = stack.admin.token("personal")

    def rest(self):
        return Rest(self.stack, self._personal)

    def mcp(self, protocol=CURRENT):
        """Each is another agent, with a token of its own."""
        return Mcp(self.stack, self.stack.admin.token("agent"), protocol)

    def add(self, content):
        """The case as its admin sees it, open to agents."""
        case = Case(self.stack.admin, self.rest().upload(content)[1])
        case.consent()
        return case

    def agent(self, case):
        return Author(self.mcp(), case.id)

    def settle(self):
        """Waits until no service, and no worker that is starting, uses the processor."""
        seen = []

        def is_quiet():
            pids = [*self.stack.pids().values(), *self.workers()]
            seen.append(sum(map(processor_seconds, pids)))
            return len(seen) > 4 and seen[-1] - seen[-5] < 0.015

        wait_until(is_quiet, "the server to be idle")

    def workers(self):
        tasks = Path(f"/proc/{self.stack.pids()['materializer']}/task").glob("*/children")
        found = []
        for task in tasks:
            # A thread may end meanwhile.
            with suppress(OSError):
                found += map(int, task.read_text().split())
        return found

    def restart_materializer(self):
        old = self.stack.pids()["materializer"]
        os.kill(old, signal.SIGKILL)
        wait_until(lambda: self.stack.pids()["materializer"] != old, "another materializer")
        ready = f"{self.stack.web_url}/readyz"
        wait_until(lambda: self.stack.admin.http.get(ready).is_success, "it to answer")
        self.settle()

    def megabytes(self, service, figure="VmRSS"):
        return megabytes(self.stack.pids()[service], figure)

    def stored_bytes(self):
        """The database's size, without its write-ahead log."""
        if self._on_sqlite:
            db = sqlite3.connect(self.stack.data / "casewright.db")
            query = "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
        else:
            db = psycopg.connect(self.stack.database)
            query = "SELECT pg_database_size(current_database())"
        with closing(db):
            return db.execute(query).fetchone()[0]


def megabytes(pid, figure):
    """Nothing once the process has ended."""
    with suppress(OSError):
        if found := re.search(rf"{figure}:\s+(\d+)", Path(f"/proc/{pid}/status").read_text()):
            return int(found[1]) / 1000
    return 0


def busy_seconds():
    """Of the whole machine: the broker, the database and this client too."""
    user, nice, system, _, _, *interrupts = Path("/proc/stat").read_text().split()[1:8]
    return sum(map(int, (user, nice, system, *interrupts))) / os.sysconf("SC_CLK_TCK")


def processor_seconds(pid):
    try:
        fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    except OSError:
        return 0
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def edits(case, seed=0):
    """Without end: a reworded claim, a new claim and new evidence in turn, all over the case."""
    chance = random.Random(seed)
    say, goals = Sentences(chance, first=10_000_000 * (seed + 1)), case.of_role("goal")
    while True:
        yield reword(chance.choice(goals).id, say("goal"))
        yield claim(say("goal"), chance.choice(goals).id)
        yield solution(say("solution"), chance.choice(goals).id)


def new_digests(case):
    """Without end, for solutions all over the case: what a night of a pipeline brings."""
    chance, solutions = random.Random(0), case.of_role("solution")
    while True:
        digest = f"sha256:{chance.getrandbits(256):064x}"
        yield {"type": "SetEvidence", "element": chance.choice(solutions).id, "digest": digest}
