import hashlib
import json

import pytest

from casewright_core.conversion.legacy import read_proposal
from casewright_core.drafts.steps import Batch
from casewright_core.refusal import Refusal
from casewright_core.snapshot import Snapshot
from tests.unit.conversion.cases import arrows, fixture, named, opened

SENT = json.loads(fixture("levelling.afpatch.json"))


@pytest.fixture(scope="module")
def lift():
    return opened("lift.gsn.yaml").reading


def propose(lift, *operations, **fields):
    sent = SENT | ({"operations": operations} if operations else {}) | fields
    return read_proposal("p.afpatch.json", json.dumps(sent).encode(), lift.argument)


def applied(lift, proposal):
    assert proposal.objection is None
    batch = Batch.of("group", proposal.operations)
    return Snapshot.of(lift.argument).stage(batch, lift.counters)[0].argument


def hash_of(*lines):
    return "sha256:" + hashlib.sha256("".join(f"{line}\n" for line in lines).encode()).hexdigest()


def reword(element, field, old, new, **more):
    fields = {"field": field, "old_value": old, "new_value": new}
    return {"type": "UpdateElementText", "element_id": element, **fields, **more}


G3 = hash_of("G3", "claim", "G3", "Levelling stays within 20 mm", "", "undeveloped", "", "")
SN1 = hash_of("Sn1", "artifactreference", "Sn1", "", "Interlock test report", "developed", "", "")


def test_a_proposal_applies_with_the_source_as_the_child(lift):
    proposal = propose(lift)
    assert (proposal.title, proposal.summary) == (SENT["title"], SENT["summary"])
    for fact in ("proposal-0007", "Author: author", "2025-05-02T10:00:00Z", "review-0003"):
        assert fact in proposal.rationale
    argument = applied(lift, proposal)
    assert arrows(argument) - arrows(lift.argument) == {"G3 > Sn2"}
    goal = argument.elements["G3"]
    assert (goal.text, goal.undeveloped) == ("Levelling stays within 10 mm", False)


def test_fields_find_their_places(lift):
    proposal = propose(
        lift,
        reword("G1", "name", "G1", "Doors"),
        reword("G1", "description", "", "Commentary"),
        reword("G3", "content", "", "Level", translations={"de": "Bündig"}),
        reword("G3", "content", "Level", "Flush"),
        reword("Sn1", "description", "", "Interlock report, issue 2"),
        {"type": "SetEvidenceLocation", "element_id": "Sn1", "new_value": "shelf 4"},
        {"type": "RemoveInContextOf", "source_id": "J1", "target_id": "S1"},
        {"type": "RemoveElement", "element_id": "CG1", "field": "node_and_descendants"},
        {"type": "CreateClaim", "create_ref": "$blank"},
        {"type": "UpdateElementText", "element_ref": "$blank", "new_value": "Worded later"},
        {"type": "CreateTerm", "create_ref": "$term", "text": "car"},
        {"type": "UpdateTerm", "element_ref": "$term", "field": "definition", "new_value": "cabin"},
    )
    argument = applied(lift, proposal)
    elements = argument.elements
    assert (elements["G1"].name, elements["G1"].description) == ("Doors", "Commentary")
    assert (elements["G3"].text, elements["G3"].wording("text", "de")) == ("Flush", "Bündig")
    assert elements["Sn1"].text == "Interlock report, issue 2"
    assert elements["Sn1"].evidence.location == "shelf 4"
    assert "S1 @ J1" not in arrows(argument)
    assert {"CG1", "CSn1"}.isdisjoint(elements)
    assert named(argument, "Worded later").role == "goal"
    assert [(term.name, term.text) for term in argument.terms.values()] == [("car", "cabin")]


@pytest.mark.parametrize(
    "hashes",
    [
        {"base_element_hashes": None, "base_model_hash": None},
        {"base_element_hashes": {"G3": "sha256:TODO"}, "base_model_hash": "..."},
        {"base_element_hashes": {"G3": G3, "Sn1": SN1}, "base_model_hash": hash_of("model")},
    ],
)
def test_matching_absent_and_placeholder_hashes_are_no_objection(lift, hashes):
    assert propose(lift, **hashes).objection is None


@pytest.mark.parametrize(
    ("fields", "objection"),
    [
        ({"base_element_hashes": {"G3": SN1}}, "The hash of G3 differs"),
        ({"base_element_hashes": {"G77": G3}}, "'G77', which is no element"),
        ({"base_model_hash": hash_of("model")}, "cannot be confirmed"),
        ({"operations": [reword("G3", "content", "Within 50 mm", "x")]}, "“Within 50 mm”"),
    ],
)
def test_a_mismatch_is_an_objection_that_keeps_the_operations(lift, fields, objection):
    proposal = propose(lift, **fields)
    assert objection in proposal.objection
    assert len(proposal.operations) == len(fields.get("operations", SENT["operations"]))


@pytest.mark.parametrize(
    "odd",
    [
        {"type": "CreateCategory", "text": "Hazards"},
        {"type": "RemoveElement", "element_id": "G2", "field": "everything"},
        {"type": "AddSupportedBy", "source_id": "G2"},
        {"type": "CreateClaim", "create_ref": "$never-worded"},
        {"type": "CreateClaim", "create_ref": "$bell", "text": "\a"},
        "RemoveElement",
    ],
)
def test_an_untranslatable_operation_leaves_none_and_all_are_quoted(lift, odd):
    proposal = propose(lift, *SENT["operations"], odd)
    assert proposal.operations == []
    assert "Operation 4" in proposal.objection
    quoted = [json.loads(line) for line in proposal.rationale.splitlines()[-5:]]
    assert quoted == [*SENT["operations"], odd]


@pytest.mark.parametrize(
    "content",
    [
        b"",
        b"[]",
        fixture("triage-v1.json"),
        json.dumps(SENT | {"schema": "assurance-forge.review-proposal.v2"}).encode(),
        json.dumps(SENT | {"operations": "none"}).encode(),
    ],
)
def test_what_is_no_proposal_is_refused(lift, content):
    with pytest.raises(Refusal, match=r"^p\.json: ") as raised:
        read_proposal("p.json", content, lift.argument)
    assert raised.value.code == "unreadable-file"
