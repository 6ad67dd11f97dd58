from datetime import UTC, datetime
from random import Random

import pytest

from casewright_core.argument.edit import Edit
from casewright_core.argument.graph import Argument
from casewright_core.argument.records import Element, Evidence, Link, Module, link_id
from casewright_core.impact import assess, consequences, is_expired
from casewright_core.snapshot import Snapshot
from tests.integration.writing import ROBOT, claim, remove, reword
from tests.operations import batch_of
from tests.unit.drafts.staging import Draft

NOW = datetime(2030, 6, 15, 12, tzinfo=UTC)
OLD, NEW = "sha256:" + "0" * 64, "sha256:" + "1" * 64


def support(parent, child):
    return Link(link_id("supported_by", parent, child), "supported_by", parent, child)


def evidence(element, **fields):
    return {"type": "SetEvidence", "element": element, **fields}


def suspects(draft, *operations):
    """What accepting these makes suspect, once all that the draft holds is accepted."""
    after, _ = Snapshot.of(draft.argument).stage(batch_of("B", *operations), draft.counters)
    return {each.id: each.suspect() for each in consequences(after.delta, 2, NOW, {})[1]}


@pytest.mark.parametrize("seed", range(30))
def test_a_changed_digest_makes_exactly_its_ancestors_suspect(seed):
    random = Random(seed)
    goals = [f"G{n}" for n in range(25)]
    cites = {id: random.choice(goals) for id in goals[:4]}
    ends = {(random.choice(goals), random.choice([*goals, "Sn1", "Sn2"])) for _ in range(30)}
    ends.add((goals[5], "Sn1"))
    elements = [Element(id, "goal", "M", text=id, cites=cites.get(id)) for id in goals]
    elements += [
        Element(id, "solution", "M", evidence=Evidence(digest=OLD)) for id in ("Sn1", "Sn2")
    ]
    edit = Edit(Argument.of("", "omg23", elements, [support(*e) for e in ends], [Module("M")]))
    edit.put(Element("Sn1", "solution", "M", evidence=Evidence(digest=NEW)))

    edges, above = ends | set(cites.items()), {"Sn1"}
    for _ in goals:
        above |= {parent for parent, child in edges if child in above}
    found = [each.suspect() for each in consequences(edit.delta(), 2, NOW, {})[1]]
    assert {suspect.element for suspect in found} == above - {"Sn1"}
    for suspect in found:
        [reason] = suspect.reasons
        assert (reason.path[0], reason.path[-1], reason.version) == (suspect.element, "Sn1", 2)
        assert set(zip(reason.path, reason.path[1:], strict=False)) <= edges


@pytest.mark.parametrize(
    ("operation", "cause", "claims"),
    [
        (reword("G4", "Else"), "reworded", {"G2", "G1"}),
        (reword("C1", "Outdoors too"), "reworded", {"G1", "G2", "G3", "G4"}),
        (reword("G3", "Else"), "reworded", {"G3", "G1"}),
        (reword("A1", "Spills stay"), "reworded", {"G3", "G1"}),
        (remove("A1"), "removed", {"G3", "G1"}),
        (remove("G3", descendants=True), "removed", {"G1"}),
        ({"type": "RemoveSupportedBy", "parent": "G2", "child": "G4"}, "removed", {"G2", "G1"}),
        (evidence("Sn1", digest=NEW), "evidence-changed", {"G3", "G1"}),
        (evidence("Sn1", digest=""), "evidence-changed", {"G3", "G1"}),
        (evidence("Sn1", valid_until="2030-06-14"), "evidence-expired", {"G3", "G1"}),
        ({"type": "AddChallenge", "parent": "G2", "child": "A1"}, "challenge-open", {"G2", "G1"}),
        (
            {"type": "AddChallenge", "parent": link_id("supported_by", "G3", "Sn1"), "child": "G4"},
            "challenge-open",
            {"G3", "G1"},
        ),
    ],
)
def test_each_cause_reaches_the_claims_above_it(operation, cause, claims):
    draft = Draft(ROBOT)
    draft.stage(evidence("Sn1", digest=OLD))
    found = suspects(draft, operation)
    assert set(found) == claims
    assert {reason.cause for suspect in found.values() for reason in suspect.reasons} == {cause}


def test_what_is_no_change():
    assert not suspects(
        Draft(ROBOT),
        evidence("Sn1", digest=OLD, owner="Lab", valid_until="2030-06-15"),
        reword("G4", "Ein geblendeter Scanner stoppt.", language="de"),
        reword("G4", "A note", field="description"),
        claim("More support", "G3"),
        {"type": "MoveElement", "element": "G3", "parent": "S1", "before": "G2"},
    )


def test_a_module_reference_rests_on_the_top_of_its_module():
    draft = Draft()
    draft.stage({"type": "CreateCitation", "cites": "alarms", "parent": "G3"})
    assert {"G10", "G4", "G3", "G1"} == set(suspects(draft, reword("S10", "Argue otherwise")))


def test_a_resolved_challenge_passes_nothing_on():
    draft, ends = Draft(ROBOT), {"parent": "G4", "child": "G5"}
    draft.stage(claim("A doubt", None), {"type": "AddChallenge", **ends})
    assert [each.id for each in assess(draft.argument, NOW, {}, {})] == ["G1", "G2", "G4"]
    draft.stage({"type": "SetChallengeState", **ends, "state": "resolved", "reason": "Tested"})
    assert assess(draft.argument, NOW, {}, {}) == []
    draft.stage(claim("A part of the doubt", "G5"))
    assert not suspects(draft, reword("G6", "A part, put better"))


def test_many_changes_in_a_deep_chain_reach_every_claim_with_bounded_reasons():
    goals = [Element(f"G{n}", "goal", "M", text="Holds") for n in range(2_000)]
    links = [support(f"G{n}", f"G{n + 1}") for n in range(1_999)]
    edit = Edit(Argument.of("", "omg23", goals, links, [Module("M")]))
    for n in range(1_000, 2_000):
        edit.put(Element(f"G{n}", "goal", "M", text="Still holds"))
    found = consequences(edit.delta(), 2, NOW, {})[1]
    top = found[0].suspect()
    assert (len(found), len(top.reasons), top.more) == (1_999, 20, True)
    assert top.reasons[0].path[-2:] == ["G48", "G1000"]


@pytest.mark.parametrize(
    ("valid_until", "expired"),
    [
        ("", False),
        ("2030-06-15", False),
        ("2030-06-14", True),
        ("2030-06-15T14:00:00+02:00", True),
        ("2030-06-15T12:00:01Z", False),
        ("next spring", True),
        ("2031-01-01T00:00:00", True),
    ],
)
def test_expiry(valid_until, expired):
    assert is_expired(valid_until, NOW) is expired


def test_what_goes_without_a_link_is_a_cause_too():
    draft = Draft(ROBOT)
    draft.stage(
        {"type": "CreateModule", "name": "Power", "ref": "$m"},
        claim("Power holds", None, module="$m"),
        {"type": "CreateCitation", "cites": "$m", "parent": "G4"},
    )
    assert set(suspects(draft, remove("G5"))) == {"G1", "G2", "G4"}
    recast = {"type": "ChangeRole", "element": "C1", "role": "justification"}
    assert set(suspects(draft, recast)) == {"G1", "G2", "G3", "G4"}
    assert "G1" in suspects(Draft(), remove("ACP1"))


def test_a_claim_put_above_a_suspect_one_is_suspect_too():
    draft = Draft(ROBOT)
    draft.stage(reword("Sn1", "Other trials"))
    earlier = consequences(draft.snapshot.delta, 2, NOW, {})[0].raised
    operations = [
        claim("The site is safe", None),
        {"type": "AddSupportedBy", "parent": "G5", "child": "S1"},
    ]
    operations.append({"type": "AddSupportedBy", "parent": "G4", "child": "G3"})
    after, _ = Snapshot.of(draft.argument).stage(batch_of("B", *operations), draft.counters)
    raised = consequences(after.delta, 3, NOW, earlier)[0].raised
    assert set(raised) == {"G2", "G4", "G5"}
    assert [(r.path, r.version) for r in raised["G2"].reasons] == [(["G2", "G4", "G3", "Sn1"], 2)]
