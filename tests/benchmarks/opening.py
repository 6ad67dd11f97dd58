"""How long a case takes to open in the browser, and a change to show in it.

Run with `python -m tests.benchmarks.opening`.
"""

import asyncio
import os
import random
import tempfile
import time
from contextlib import suppress
from pathlib import Path
from statistics import median

from casewright_core.argument.graph import Argument
from casewright_core.argument.records import Element, Link, Module, link_id
from casewright_core.sacm.writer import compose
from tests.browser.chromium import build_app, chromium, context_for
from tests.integration.stack import Stack
from tests.integration.writing import reword

SIZES = (200, 10_000)
ROUNDS = 5
WORDS = "brake scanner pallet operator zone fault speed load sensor barrier stop signal".split()  # noqa: SIM905

# Resolves with the time, since navigation began, of the first paint after `ready` holds.
PAINTED = """(ready) => new Promise((resolve) => {
    const look = () =>
        ready() ? setTimeout(() => resolve(performance.now())) : requestAnimationFrame(look);
    requestAnimationFrame(look);
})"""
USABLE = f"""window.usable = ({PAINTED})(() =>
    document.querySelector("[data-box=G0]")?.checkVisibility({{ visibilityProperty: true }})
    && document.querySelector(".navigator button.line"))"""
SHOWN = f"""(text) => void (window.shown = ({PAINTED})(() =>
    document.querySelector("[data-box=G0]").ariaLabel.includes(text)).then(Date.now))"""


def case_file(size):
    """One module, in which a goal has a context and a strategy over four goals, or a solution."""
    choose = random.Random(size).choices
    elements, links = [], []

    def add(prefix, role, parent=None, kind="supported_by"):
        id = f"{prefix}{len(elements)}"
        text = f"The {' '.join(choose(WORDS, k=10))} holds in case {id}."
        elements.append(Element(id, role, "M", name=id, text=text))
        if parent:
            links.append(Link(link_id(kind, parent, id), kind, parent, id))
        return id

    leaves = [add("G", "goal")]
    while len(elements) + len(leaves) + 9 <= size:
        goal = leaves.pop(0)
        add("C", "context", goal, "in_context_of")
        strategy = add("S", "strategy", goal)
        leaves += [add("G", "goal", strategy) for _ in range(4)]
    for place in range(size - len(elements)):
        add("Sn", "solution", leaves[place % len(leaves)])
    return compose(Argument.of(f"{size} elements", "omg23", elements, links, [Module("M", "All")]))


def processor_times():
    """Milliseconds used so far by each process below this one: the server and the browser."""
    stats = {}
    for path in Path("/proc").glob("[0-9]*/stat"):
        with suppress(OSError):
            stats[path.parent.name] = path.read_text().rpartition(")")[2].split()
    family = [str(os.getpid())]
    for parent in family:
        family += [pid for pid, stat in stats.items() if stat[1] == parent]
    tick = 1000 / os.sysconf("SC_CLK_TCK")
    return {pid: (int(stats[pid][11]) + int(stats[pid][12])) * tick for pid in family[1:]}


async def open_case(browser, stack, case):
    """In a new profile, so the app itself is fetched and compiled every time.

    Gives the processor time too, which other work on the machine hardly disturbs.
    """
    screen = {"width": 1920, "height": 1080}
    context = await context_for(browser, stack.web_url, case.client, viewport=screen)
    await context.add_init_script(USABLE)
    page = await context.new_page()
    before = processor_times()
    await page.goto(f"/cases/{case.id}?view=working", wait_until="commit")
    elapsed = await page.evaluate("window.usable")
    used = sum(now - before.get(pid, 0) for pid, now in processor_times().items())
    return page, (elapsed, used)


async def time_opening(browser, stack, case):
    page, milliseconds = await open_case(browser, stack, case)
    await page.context.close()
    return milliseconds


async def time_changes(browser, stack, case):
    page, _ = await open_case(browser, stack, case)
    times = []
    for number in range(ROUNDS):
        await asyncio.sleep(0.5)
        text, revision = f"The top claim holds in round {number}", case.revision()
        await page.evaluate(SHOWN, text)
        sent = time.time() * 1000
        body = {"title": text, "operations": [reword("G0", text)]}
        case.revise("draft/groups", expected_working_revision=revision, **body)
        times.append((await page.evaluate("window.shown") - sent, None))
    await page.context.close()
    return times


def report(what, times_by_size):
    for size, times in times_by_size.items():
        elapsed, used = zip(*times, strict=True)
        line = f"{what} ({size:,}): median {median(elapsed):5.0f} ms, worst {max(elapsed):5.0f} ms"
        print(line + (f", processor {median(used):5.0f} ms" if used[0] else ""))


async def main(folder):
    app = build_app(folder / "app")
    with Stack(folder, "embedded", {"CASEWRIGHT_WORKBENCH": app}) as stack:
        cases = {size: stack.admin.import_case(case_file(size)) for size in SIZES}
        assert [case.get("elements", limit=1)["total"] for case in cases.values()] == list(SIZES)
        async with chromium() as browser:

            async def openings(rounds):
                # In turns, so that whatever else the machine is doing weighs on both alike.
                times = {size: [] for size in SIZES}
                for size in SIZES * rounds:
                    times[size].append(await time_opening(browser, stack, cases[size]))
                return times

            # The browser's own first page is slow, whatever it shows.
            await time_opening(browser, stack, cases[SIZES[0]])
            report("First opening after import", await openings(1))
            report("Opening", await openings(ROUNDS))
            stack.restart()
            report("First opening after restart", await openings(1))
            changes = {size: await time_changes(browser, stack, cases[size]) for size in SIZES}
            report("From staging to the canvas", changes)
    print(f"{os.cpu_count()} cores, load average {os.getloadavg()[0]:.1f}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        asyncio.run(main(Path(scratch)))
