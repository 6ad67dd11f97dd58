"""What other ways of doing the job cost, on the same argument."""

import hashlib
import itertools
import subprocess
import sys

from lxml import etree

from tests.benchmarks.cases import as_ltac
from tests.benchmarks.timing import timed
from tests.integration.processes import CASEWRIGHT

# Its own script exits with 1 when all is well.
VEROCASE = [sys.executable, "-m", "verocase"]


def parse(content):
    # The tree outlives the timing, so freeing it is not counted.
    return timed(lambda: etree.fromstring(content))[0]


def rewrite(content):
    def work():
        root = etree.fromstring(content)
        return root, hashlib.sha256(etree.tostring(root)).digest()

    return timed(work)[0]


class Commands:
    """Each is timed as a whole process, with its output thrown away."""

    def __init__(self, folder, case, content):
        self._folder, self._goal = folder, case.of_role("goal")[-1].id
        self._rounds = itertools.count()
        folder.mkdir()
        (folder / "case.xml").write_bytes(content)
        (folder / "case.ltac").write_text(as_ltac(case))

    def casewright_check(self, name):
        return self._run(CASEWRIGHT, "check", name)

    def verocase_validate(self):
        return self._run(*VEROCASE, "--validate")

    def verocase_reword(self):
        text = f"The claim holds in round {next(self._rounds)}."
        return self._run(*VEROCASE, "--validate", "--restate", self._goal, text)

    def _run(self, *command):
        quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        return timed(lambda: subprocess.run(command, cwd=self._folder, check=True, **quiet))[0]
