"""A batch that is admitted within some branches means what it meant at its revision."""

import random
from collections import Counter

import pytest

from casewright_core.argument.reach import reach
from casewright_core.argument.terms import uses_term
from casewright_core.drafts import scope
from casewright_core.drafts.interpreter import run
from casewright_core.drafts.ledger import Ledger
from casewright_core.refusal import Refusal
from tests.integration.writing import ROBOT, claim, evidence, operation, remove, reword
from tests.operations import batch_of, random_operation, random_operations
from tests.unit.drafts.staging import Draft


def apply(argument, counters, *operations):
    return run(argument, Ledger(), batch_of("group", *operations), counters)


def admit(meanwhile, roots, *operations, counters=None):
    now, keys = meanwhile.delta.after, scope.keys_of(meanwhile.delta)
    scope.require_unreached(now, roots, keys)
    ran = apply(now, counters or meanwhile.counters, *operations)
    scope.require_within(ran, roots, keys)
    return ran


def link(type, parent, child):
    return operation(type, parent=parent, child=child)


@pytest.mark.parametrize(
    ("meanwhile", "reached"),
    [
        (claim("A sibling.", "S1"), None),
        (reword("G2", "Elsewhere."), None),
        (operation("SetUndeveloped", "G1"), None),
        (link("AddInContextOf", "G2", "A1"), None),
        ({"type": "CreateTerm", "name": "gearbox", "text": "Unused."}, None),
        (evidence(number=1), "Sn1"),
        (claim("Inside.", "G3"), "G3"),
        (reword("G1", "An ancestor."), "G1"),
        (reword("C1", "Its context."), "C1"),
        ({"type": "CreateAssumption", "parent": "S1", "text": "More."}, "S1"),
        (operation("MoveElement", "G3", parent="G2"), "G3"),
        (remove("G3"), "G3"),
        ({"type": "CreateTerm", "name": "Robot", "text": "Used above."}, "robot"),
    ],
)
def test_what_makes_a_branch_stale(meanwhile, reached):
    draft = Draft(ROBOT)
    happened, mine = apply(draft.argument, draft.counters, meanwhile), claim("Mine.", "G3")
    if reached is None:
        assert len(admit(happened, ["G3"], mine).delta.ids) == 2
        return
    with pytest.raises(Refusal) as refused:
        admit(happened, ["G3"], mine)
    assert (refused.value.code, reached in refused.value.facts["reached"]) == (
        "stale-revision",
        True,
    )


@pytest.mark.parametrize(
    "outside",
    [
        claim("A sibling.", "S1"),
        claim("Adrift.", None),
        reword("G1", "An ancestor."),
        operation("MoveElement", "Sn1", parent="G2"),
        operation("MoveElement", "G4", parent="G3"),
        link("RemoveSupportedBy", "S1", "G3"),
        {"type": "CreateTerm", "name": "gearbox", "text": "Unused."},
    ],
)
def test_every_operation_lies_inside(outside):
    draft = Draft(ROBOT)
    nothing = apply(draft.argument, draft.counters)
    with pytest.raises(Refusal) as refused:
        admit(nothing, ["G3"], reword("Sn1", "Inside."), outside)
    assert (refused.value.code, refused.value.facts["index"]) == ("invalid-operation", 1)


def test_what_a_batch_links_in_must_be_as_it_was_too():
    draft = Draft(ROBOT)
    happened = apply(draft.argument, draft.counters, reword("G4", "Other words."))
    with pytest.raises(Refusal, match="changed"):
        admit(happened, ["G3"], link("AddSupportedBy", "G3", "G2"))


def meaning(argument, root):
    """Worked out the long way: the branch, its ancestors, their context, what is cited, terms."""

    def down(id):
        links = list(argument.links_below(id))
        return [
            *(k.id for k in links),
            *(k.child for k in links),
            *argument.record(id).claim_points,
        ]

    def up(id):
        return [argument.links[id].parent] if id in argument.links else argument.above.get(id, ())

    branch, above = reach([root], down), reach([root], up)
    context = [k.child for id in above for k in argument.links_below(id, "in_context_of")]
    said = {
        id: argument.statement(id) for id in (*branch, *above, *context) if id in argument.elements
    }
    terms = {
        term
        for term in argument.terms.values()
        if any(uses_term(text.casefold(), term.name.casefold()) for text in said.values())
    }
    return {id: argument.record(id) for id in branch}, set(above), said, terms


def test_an_admitted_batch_means_what_it_meant():
    outcomes = Counter()
    for seed in range(12):
        dice, draft = random.Random(seed), Draft()
        grown = apply(
            draft.argument,
            draft.counters,
            *random_operations(dice, draft.argument, draft.counters, 40),
        )
        then = grown.delta.after
        for _ in range(60):
            happened = apply(
                then, grown.counters, *random_operations(dice, then, grown.counters, 2)
            )
            mine = random_operation(dice, then)
            root = mine.get("parent") or mine.get("element")
            if root not in then.elements:
                continue
            try:
                now = admit(happened, [root], mine)
            except Refusal as refusal:
                outcomes[refusal.code] += 1
                continue
            outcomes["admitted"] += 1
            meant = apply(then, happened.counters, mine)
            assert set(now.delta.changes()) == set(meant.delta.changes()), (seed, mine)
            assert meaning(happened.delta.after, root) == meaning(then, root), (seed, mine)
    assert min(outcomes[each] for each in ("admitted", "stale-revision", "invalid-operation")) > 40
