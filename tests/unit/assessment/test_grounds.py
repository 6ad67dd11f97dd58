"""A verdict's anchor changes exactly when what the claim rests on or inherits does."""

import random

import pytest
from msgspec.structs import replace

from casewright_core.argument.edit import Edit
from casewright_core.argument.graph import Argument
from casewright_core.argument.records import Element, Evidence, Module, Term
from casewright_core.assessment.grounds import Grounds
from casewright_core.assessment.verdicts import JudgedVerdict, standing_of
from casewright_core.assessment.walking import claims_under
from casewright_core.status.structure import Structure
from tests.unit.report.cases import argument_of, link, tangle

PASSED = Evidence("r.xml", "sha256:1", criterion="junit:*", result="passed", summary="3 passed")
ROLES = {"G": "goal", "E": "solution", "C": "context", "J": "justification", "X": "goal"}
LINKS = [
    *(link("G1", "G2"), link("G1", "G3"), link("G2", "G4"), link("G4", "E1"), link("G3", "E2")),
    *(link("G2", "C1", "in_context_of"), link("G2", "J1", "in_context_of")),
]


def element(id, **fields):
    return Element(id, ROLES[id[0]], "m", text=f"Text of {id}", **fields)


def small():
    elements = [element(id) for id in ("G1", "G2", "G3", "G4", "E2", "C1", "J1", "X1")]
    terms = [Term("T1", "G4", "A slow truck"), Term("T2", "truck", "The PT-14")]
    modules = [Module("m"), Module("n")]
    return Argument.of(
        "", "omg23", [*elements, element("E1", evidence=PASSED)], LINKS, modules, terms
    )


def grounds(argument):
    return Grounds(Structure.of(argument))


def edited(argument, put=(), drop=()):
    edit = Edit(argument)
    for record in drop:
        edit.drop(record)
    for record in put:
        edit.put(record)
    return edit.argument


def lapsed(before, after, ids):
    old, new = (grounds(side).anchors(ids) for side in (before, after))
    return {id for id in ids if old[id] != new.get(id)}


def evidence(**fields):
    return [element("E1", evidence=replace(PASSED, **fields))]


ABOVE_E1 = {"G1", "G2", "G4"}


@pytest.mark.parametrize(
    ("put", "drop", "expected"),
    [
        (
            evidence(digest="sha256:2", summary="4 passed", valid_until="2031-01-01", version="2"),
            [],
            set(),
        ),
        (evidence(digest="sha256:2", result="failed"), [], ABOVE_E1),
        (evidence(digest="sha256:2", tests_lost="1"), [], ABOVE_E1),
        (evidence(criterion="junit:one"), [], ABOVE_E1),
        ([element("E2", evidence=Evidence(digest="sha256:2"))], [], {"G1", "G3"}),
        ([element("C1", description="Indoors")], [], {"G1", "G2", "G4"}),
        ([element("J1", description="It explains one step")], [], {"G1", "G2"}),
        ([element("G2", description="A parent's words are not inherited")], [], {"G1", "G2"}),
        ([link("G1", "C1", "in_context_of")], [], {"G1", "G3"}),
        ([link("E2", "X1", "challenged_by")], [], {"G1", "G3"}),
        ([link(LINKS[3].id, "X1", "challenged_by")], [], ABOVE_E1),
        ([link("G3", "G4")], [LINKS[2]], {"G1", "G2", "G3", "G4"}),
        ([Term("T2", "truck", "Any truck")], [], ABOVE_E1),
        ([replace(element("G4"), module="n")], [], set()),
        ([LINKS[0]], [LINKS[0]], set()),
        (
            [Element("Away", "goal", "m", citation=True, cites="G3"), link("G1", "Away")],
            [LINKS[1]],
            set(),
        ),
    ],
)
def test_what_lapses(put, drop, expected):
    before, ids = small(), ["G1", "G2", "G3", "G4"]
    after = edited(before, put, drop)
    assert lapsed(before, after, ids) == expected
    assert all(grounds(before).changes_to(grounds(after), id) for id in expected)


def test_a_lapse_shows_only_what_changed_under_it():
    before = small()
    after = edited(
        before, [*evidence(digest="sha256:2"), element("E2", name="B"), element("C1", name="A")]
    )
    assert [each.id for each in grounds(before).changes_to(grounds(after), "G4")] == ["C1"]


@pytest.mark.parametrize("seed", range(12))
def test_in_any_tangle_a_rewording_lapses_what_a_plain_walk_would_find(seed):
    before, chance = tangle(seed, 60, seed * 2), random.Random(seed)
    ids, changed = list(before.elements), chance.choice(list(before.elements.values()))
    after = edited(before, [replace(changed, text="Other words")])

    def under(id, seen):
        if id not in seen:
            seen.add(id)
            for each in before.links_below(id):
                under(each.id, seen), under(each.child, seen)
        return seen

    walked, inherited = grounds(before), {}
    for id in ids:
        links = walked.inherited(id)
        inherited[id] = [*links, *(before.links[each].child for each in links)]
    expected = {
        id for id in ids if any(changed.id in under(s, set()) for s in (id, *inherited[id]))
    }
    assert lapsed(before, after, ids) == expected
    # Whatever has been asked before.
    piecemeal = grounds(before)
    found = {id: piecemeal.anchors([id])[id] for id in chance.sample(ids, len(ids))}
    assert found == grounds(before).anchors(ids)


def test_a_deep_chain_is_walked_from_the_evidence_up():
    ids = [f"G{n}" for n in range(3_000)]
    chain = argument_of(map(element, ids), map(link, ids, ids[1:]))
    assert claims_under(Structure.of(chain), ["G0"]) == ids[::-1]
    assert len(set(grounds(chain).anchors(ids).values())) == len(ids)


@pytest.mark.parametrize(
    ("said", "standing"),
    [
        ("", "unassessed"),
        ("accepted:current accepted:lapsed", "accepted"),
        ("accepted:lapsed", "lapsed"),
        ("accepted:current rejected:lapsed", "lapsed"),
        ("accepted:current conditional:current", "conditional"),
        ("conditional:current rejected:current", "rejected"),
    ],
)
def test_one_assessors_acceptance_hides_no_objection(said, standing):
    pairs = (each.split(":") for each in said.split())
    assert (
        standing_of(JudgedVerdict.model_construct(verdict=v, state=s) for v, s in pairs) == standing
    )
