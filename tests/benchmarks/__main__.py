"""`make bench`: measures a hosted server from outside, and prints the tables of the manual.

Name sections to run only those. A missed target is reported, and is no failure.
"""

import argparse
import os
import platform
import re
import tempfile
from pathlib import Path

from tests.benchmarks import (
    ageing,
    crowds,
    editing,
    evidence,
    files,
    registers,
    reports,
    shapes,
    sizing,
    storage,
)
from tests.benchmarks.site import Site
from tests.integration.stack import Stack

SECTIONS = {
    section.__name__.replace("_", "-"): section
    for section in (
        editing.staging,
        editing.reading,
        editing.status,
        files.importing,
        files.checking,
        files.promoting,
        files.memory,
        evidence.evidence_files,
        reports.reports,
        registers.registers,
        crowds.many_cases,
        crowds.one_case,
        crowds.branches,
        shapes.shapes,
        ageing.ageing,
        storage.storage,
        sizing.sizing,
    )
}


def main():
    parser = argparse.ArgumentParser(prog="make bench ARGS=", description=__doc__)
    parser.add_argument("sections", nargs="*", metavar="SECTION", help=", ".join(SECTIONS))
    parser.add_argument("--sqlite", action="store_true", help="in place of PostgreSQL")
    given = parser.parse_args()
    if unknown := set(given.sections) - SECTIONS.keys():
        parser.error(f"there is no section {', '.join(unknown)}; there are {', '.join(SECTIONS)}")
    processor = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    print(
        f"{os.cpu_count()} cores of {processor[1] if processor else platform.machine()}, "
        f"Python {platform.python_version()}, {'SQLite' if given.sqlite else 'PostgreSQL'}, "
        f"load average {os.getloadavg()[0]:.1f} at the start"
    )
    env = {"CASEWRIGHT_DATABASE": None} if given.sqlite else {}
    for name in given.sections or SECTIONS:
        # A server of its own, so that no section's figures depend on those before it.
        with tempfile.TemporaryDirectory() as folder, Stack(Path(folder), "hosted", env) as stack:
            SECTIONS[name](Site(stack, given.sqlite))


if __name__ == "__main__":
    main()
