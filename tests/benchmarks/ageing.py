"""What a case costs as it ages, at one size and at a multiple of that."""

from tests.benchmarks import cases, table
from tests.benchmarks.timing import in_turns, timed
from tests.integration.writing import reword

DEPTH = 4_000


def ageing(site):
    table.heading("Ageing")
    _expired_evidence(site)


def _expired_evidence(site):
    """Each claim of the chain has every expiry below it as a reason."""
    shallow, deep = (_expired_chain(site, depth) for depth in (DEPTH // 4, DEPTH))
    for name, work in (
        ("A page of `/impact`", lambda case: case.get("impact")),
        ("A plan", lambda case: case.plan()),
    ):
        seconds = in_turns(
            3, {case: lambda c=case, w=work: timed(lambda: w(c))[0] for case in (shallow, deep)}
        )
        measure = f"{name}, on a chain {DEPTH:,} deep with expired evidence at each level"
        table.ratio(measure, seconds[deep], seconds[shallow], "a quarter of the depth", 8)


def _expired_chain(site, depth):
    argument = cases.chain(depth)
    goals = argument.of_role("goal")
    for goal in goals:
        argument.add("solution", f"Trial {goal.id}", goal, evidence={"valid_until": "2001-01-01"})
    case = site.add(cases.as_sacm(argument))
    assert case.get("impact")["total"] == depth
    case.submit(case.stage(reword(goals[0].id, "It holds")))
    site.settle()
    return case
