"""The hosted server under measurement, and the cases on it."""

import os
import random
import re
import signal
from functools import cache
from pathlib import Path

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
    def __init__(self, stack):
        self.stack = stack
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
            seen.append(sum(map(processor_seconds, self._processes())))
            return len(seen) > 4 and seen[-1] - seen[-5] < 0.015

        wait_until(is_quiet, "the server to be idle")

    def _processes(self):
        pids = list(self.stack.pids().values())
        tasks = (task for pid in pids for task in Path(f"/proc/{pid}/task").glob("*/children"))
        return pids + [int(child) for task in tasks for child in task.read_text().split()]

    def restart_materializer(self):
        old = self.stack.pids()["materializer"]
        os.kill(old, signal.SIGKILL)
        wait_until(lambda: self.stack.pids()["materializer"] != old, "another materializer")
        ready = f"{self.stack.web_url}/readyz"
        wait_until(lambda: self.stack.admin.http.get(ready).is_success, "it to answer")
        self.settle()

    def megabytes(self, service, figure="VmRSS"):
        status = Path(f"/proc/{self.stack.pids()[service]}/status").read_text()
        return int(re.search(rf"{figure}:\s+(\d+)", status)[1]) / 1000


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
