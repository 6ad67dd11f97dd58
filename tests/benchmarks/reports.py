"""What a report and a package cost, for a large case and for an old one."""

import random
import threading
from contextlib import contextmanager

from tests.benchmarks import table
from tests.benchmarks.site import generated, megabytes
from tests.benchmarks.timing import shown, timed
from tests.integration.writing import evidence, reword

SIZE, OLD_SIZE, NIGHTS, GROUPS = 10_000, 2_000, 30, 1_600


def reports(site):
    table.heading("Reports")
    argument, content = generated(SIZE)
    case = site.add(content)
    for format in ("pdf", "docx", "package"):
        _measure(site, case, f"{format}, {SIZE:,} elements", format=format)
    _measure(
        site,
        case,
        "pdf, one module of those",
        format="pdf",
        module=case.get("modules")["items"][1]["id"],
    )
    assessor = case.add_member(site.stack.person(), "assessor")
    body = {"element": argument.of_role("goal")[0].id, "version": 1}
    seconds, given = timed(lambda: assessor.request("POST", "verdicts/branch", json=body).json())
    table.row(f"Accept a branch of {len(given['accepted']):,} claims", shown(seconds))
    table.row("List the verdicts, with their states", shown(timed(lambda: case.get("verdicts"))[0]))

    argument, content = generated(OLD_SIZE)
    case, chance = site.add(content), random.Random(1)
    for _ in range(NIGHTS):
        reruns = (
            evidence(each.id, chance.getrandbits(256)) for each in argument.of_role("solution")
        )
        case.submit(case.stage(*reruns))
        case.apply(case.plan())
    _measure(
        site,
        case,
        f"pdf, {OLD_SIZE:,} elements after {NIGHTS} nights of uncleared updates",
        format="pdf",
    )

    argument, content = generated(200)
    case, goals = site.add(content), argument.of_role("goal")
    for number in range(GROUPS):
        change = reword(goals[number % 40].id, f"Wording {number}")
        case.submit(
            case.revise(
                "draft/groups", title="Reword", rationale="Why. " * 300, operations=[change]
            )
        )
        if number % 8 == 7:
            case.apply(case.plan())
    _measure(site, case, f"pdf, 200 elements after {GROUPS:,} promoted groups", format="pdf")


def _measure(site, case, what, **query):
    site.restart_materializer()
    with _peak(site) as peaks:
        seconds, response = timed(lambda: case.request("GET", "export", params=query, timeout=300))
    result = (
        f"{shown(seconds)}, a file of {len(response.raise_for_status().content) / 1e6:.1f} "
        f"MB, the worker at {max(peaks):.0f} MB"
    )
    table.goal(what, result, "1 GB", max(peaks) < 1_000)


@contextmanager
def _peak(site):
    """Looked at as it goes, since a worker ends with its job."""
    peaks, done = [], threading.Event()

    def watch():
        while not done.wait(0.05):
            peaks.extend(megabytes(pid, "VmHWM") for pid in site.workers())

    (watcher := threading.Thread(target=watch)).start()
    try:
        yield peaks
    finally:
        done.set()
        watcher.join()
