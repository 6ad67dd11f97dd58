"""Many agents at once. Each is a thread with a connection and a token of its own."""

import random
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import islice
from statistics import median

from tests.benchmarks import table
from tests.benchmarks.calling import Refused
from tests.benchmarks.site import busy_seconds, edits, generated, processor_seconds
from tests.benchmarks.timing import percentile, shown, timed
from tests.integration.writing import claim

AGENTS, SECONDS, PACE = 50, 20, 100
RIVALS, EACH = 10, 30
THINKERS, THINKING_SECONDS = 20, 45


def many_cases(site):
    table.heading(f"{AGENTS} agents on {AGENTS} cases of 1,000 elements")
    argument, content = generated(1_000)
    agents = [(site.agent(site.add(content)), edits(argument, n)) for n in range(AGENTS)]
    large = generated(100_000)[1]
    site.settle()
    errors = []

    def stage(author, supply):
        try:
            author.stage(next(supply))
        except (Refused, OSError) as error:
            errors.append(error)

    def flat_out(until, author, supply):
        done = 0
        while time.monotonic() < until:
            stage(author, supply)
            done += 1
        return done

    def paced(pace, first, goes_on, author, supply):
        """A call's time runs from when it was due, so that a stall counts against all it delays."""
        due, times = first, []
        while goes_on():
            time.sleep(max(due - time.monotonic(), 0))
            stage(author, supply)
            times.append(time.monotonic() - due)
            due += AGENTS / pace
        return times

    def at_pace(pace, work):
        began, ended = time.monotonic(), []
        runs = [
            pool.submit(paced, pace, began + number / pace, lambda: not ended, *agent)
            for number, agent in enumerate(agents)
        ]
        try:
            took = timed(work)[0]
        finally:
            ended.append(True)
        return [each for run in runs for each in run.result()], took

    with ThreadPoolExecutor(AGENTS) as pool:
        pids, until = site.stack.pids(), time.monotonic() + SECONDS
        before = {name: processor_seconds(pid) for name, pid in pids.items()}
        busy, stored = busy_seconds(), site.stored_bytes()
        took, done = timed(lambda: sum(pool.map(lambda each: flat_out(until, *each), agents)))
        result = f"{done / took:.0f} a second, {len(errors)} errors"
        table.goal("Stagings, flat out", result, "150", done / took >= 150 and not errors)
        used = (
            f"{name} {shown((processor_seconds(pids[name]) - before[name]) / done)}"
            for name in ("mcp-gateway", "model-owner", "materializer")
        )
        whole = shown((busy_seconds() - busy) / done)
        table.row("Processor time for each", f"{whole}, of which {', '.join(used)}")
        table.row("Database, for each", f"{(site.stored_bytes() - stored) / done / 1000:.1f} kB")
        # Half the pace tells an import's stalls from a machine that is merely full.
        for pace in (PACE // 2, PACE):
            times, _ = at_pace(pace, partial(time.sleep, SECONDS / 2))
            table.row(f"At {pace} a second", _spread(times, errors))
            times, took = at_pace(pace, partial(site.rest().upload, large))
            what = f"The same beside an import of 100,000 elements, which took {shown(took)}"
            if pace < PACE:
                table.row(what, _spread(times, errors))
            else:
                is_met = percentile(times, 0.99) < 0.25 and not errors
                table.goal(what, _spread(times, errors), "p99 250 ms", is_met)


def _spread(times, errors):
    worst = percentile(times, 0.99)
    return f"median {shown(median(times))}, p99 {shown(worst)}, {len(errors)} errors"


def one_case(site):
    table.heading(f"{RIVALS} agents on one case of 10,000 elements, {EACH} stagings each")
    argument, content = generated(10_000)
    case = site.add(content)
    authors = [site.agent(case) for _ in range(RIVALS)]

    def work(number):
        author, retries = authors[number], 0
        for operation in islice(edits(argument, number), EACH):
            while not _staged(author, operation):
                author.reread()
                retries += 1
        return retries

    with ThreadPoolExecutor(RIVALS) as pool:
        took, retries = timed(lambda: sum(pool.map(work, range(RIVALS))))
    staged = sum(group["operation_count"] for group in case.get("draft")["groups"])
    result = f"{staged} in {shown(took)}, {retries / staged:.1f} retries for each"
    table.goal("With no pause, rereading when refused", result, "All", staged == RIVALS * EACH)


def branches(site):
    table.heading(f"{THINKERS} agents on separate branches of one case, thinking for 1 to 10 s")
    argument, content = generated(10_000)
    # From each of as many modules, a goal that has only evidence below it.
    lowest = (g for g in argument.of_role("goal") if {n.role for n in g.children} == {"solution"})
    goals = list({goal.module: goal.id for goal in lowest}.values())[:THINKERS]

    def work(author, goal, until, more):
        chance, outcomes = random.Random(goal), []
        while time.monotonic() < until:
            author.reread()
            time.sleep(chance.uniform(1, 10))
            added = claim(f"Part {len(outcomes)} of {goal} holds.", goal)
            outcomes.append(_staged(author, added, **more(goal)) is not None)
        return sum(outcomes), len(outcomes) - sum(outcomes)

    for way, more in (("Without", lambda _: {}), ("With", lambda goal: {"within": [goal]})):
        case = site.add(content)
        authors = [site.agent(case) for _ in goals]
        task = partial(work, until=time.monotonic() + THINKING_SECONDS, more=more)
        with ThreadPoolExecutor(THINKERS) as pool:
            staged, refused = zip(*pool.map(task, authors, goals), strict=True)
        each = sum(refused) / sum(staged)
        result = f"{sum(staged)} staged, {each:.2f} refusals for each, {staged.count(0)} starved"
        if way == "With":
            table.goal("With `within`", result, "0.1, none", each < 0.1 and all(staged))
        else:
            table.row("Without `within`", result)


def _staged(author, operation, **more):
    try:
        return author.stage(operation, **more)
    except Refused as refused:
        if refused.problem["code"] != "stale-revision":
            raise
        return None
