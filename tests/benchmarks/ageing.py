"""What a case costs as it ages, at one size and at a multiple of that."""

from functools import partial
from itertools import islice

from tests.benchmarks import cases, table
from tests.benchmarks.site import edits, generated
from tests.benchmarks.timing import in_turns, timed
from tests.integration.writing import reword

DEPTH, DRAFT = 4_000, 10_000


def ageing(site):
    table.heading("Ageing")
    _large_drafts(site)
    _expired_evidence(site)


def _large_drafts(site):
    """Groups of ten operations, all over a case of 1,000 elements."""
    argument, content = generated(1_000)
    small, large = site.add(content), site.add(content)
    supply, waiting = {case: edits(argument) for case in (small, large)}, {}
    for case, size in ((small, DRAFT // 10), (large, DRAFT)):
        waiting[case] = [case.stage(*islice(supply[case], 10)) for _ in range(size // 10)]
    site.settle()

    def undo(case):
        at = case.stage(*islice(supply[case], 10))["working_revision"]
        return timed(lambda: case.revise("draft/undo", expected_working_revision=at))[0]

    def reject(case):
        staged = case.stage(*islice(supply[case], 10))
        path, at = f"draft/groups/{staged['group_id']}/reject", staged["working_revision"]
        return timed(lambda: case.revise(path, expected_working_revision=at))[0]

    def promote(case):
        case.submit(group := waiting[case].pop(0))
        return timed(lambda: case.apply(case.plan(groups=[group["group_id"]])))[0]

    for name, work, target in (
        ("Undo", undo, 2),
        ("Reject the last group", reject, 2),
        ("Plan and apply the first group", promote, 3),
    ):
        seconds = in_turns(9, {case: partial(work, case) for case in (small, large)})
        measure = f"{name}, with {DRAFT:,} operations in the draft"
        table.ratio(measure, seconds[large], seconds[small], "a tenth of the draft", target)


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
