"""What years of a pipeline's updates cost on disk, and what downloading them costs in memory."""

import random
from pathlib import Path

import psycopg

from tests.benchmarks import table
from tests.benchmarks.site import generated
from tests.benchmarks.timing import shown, timed
from tests.integration.writing import evidence

NIGHTS, SIZE, RECORDS = 500, 2_000, 50


def storage(site):
    table.heading("Storage")
    before = site.stored_bytes()
    argument, content = generated(SIZE)
    case, solutions, chance = site.add(content), argument.of_role("solution"), random.Random(1)
    for night in range(NIGHTS):
        if night % 5 == 0:
            _vacuum(site)
        rerun = chance.sample(solutions, RECORDS)
        case.submit(case.stage(*(evidence(each.id, chance.getrandbits(256)) for each in rerun)))
        assert case.apply(case.plan())["passed"]
    rows, files = (site.stored_bytes() - before) / 1e6, file_bytes(site) / 1e6
    table.goal(
        f"{NIGHTS} versions of {SIZE:,} elements, each with {RECORDS} new evidence digests",
        f"{rows + files:.1f} MB: {rows:.1f} in the database, {files:.1f} in the file store",
        "under 50 MB",
        rows + files < 50,
    )
    _bundle(site, case)


def _vacuum(site):
    """PostgreSQL does this by itself within a minute, and so between any two real nights."""
    if not (site.stack.data / "casewright.db").exists():
        with psycopg.connect(site.stack.database, autocommit=True) as db:
            db.execute("VACUUM suspicions, plans, touches, batches, groups, cases")


def file_bytes(site):
    """In whole blocks of the disk."""
    return sum(path.stat().st_blocks * 512 for path in site.stack.data.glob("files/**/*"))


def _bundle(site, case):
    services = ("web", "apply-gate", "model-owner")
    for service in services:
        # Sets the peak back to what the process holds now.
        Path(f"/proc/{site.stack.pids()[service]}/clear_refs").write_text("5")
    before = sum(map(site.megabytes, services))
    seconds, response = timed(lambda: case.request("GET", "bundle").raise_for_status())
    growth = sum(site.megabytes(service, "VmHWM") for service in services) - before
    table.row(
        "Its bundle, and the memory that web, the gate and the owner add to send it",
        f"{len(response.content) / 1e6:.0f} MB in {shown(seconds)}, {growth:.0f} MB",
    )
