"""What a model is shown, and what is made of its answer."""

import json

import jsonschema
import pytest

from casewright_core import sacm
from casewright_core.drafts.operations import parse_operations
from casewright_core.drafts.steps import Batch
from casewright_core.guidelines import CATALOGUE
from casewright_core.refusal import Refusal
from casewright_core.review.excerpts import excerpts_in
from casewright_core.review.records import Scope
from casewright_core.review.requests import requests_for
from casewright_core.review.suggestions import identity, stage_each
from casewright_core.review.validation import merge_outcomes, validate_answer
from casewright_core.snapshot import Snapshot
from tests.integration.scripted_model import answer, finding
from tests.integration.writing import ROBOT, claim, reword, solution

ACCEPTED = Snapshot.of(sacm.read(ROBOT.read_bytes(), {}).argument)
COUNTERS = {"G": 100, "Sn": 100, "C": 100}


def batch(group, *operations):
    return Batch.of(group, parse_operations(operations))


def drafted(*operations):
    return ACCEPTED.stage(batch("draft", *operations), COUNTERS)[0]


def excerpt(id, snapshot=ACCEPTED):
    return excerpts_in(snapshot, Scope(elements=[id]))[0]


def judged(*findings):
    return validate_answer(requests_for([excerpt("G3")], CATALOGUE)[0], answer(*findings).text)


def test_an_excerpt_has_what_surrounds_the_element_and_no_more():
    material = excerpt("G3").material
    lists = ("parents", "evidence", "context", "inherited_context")
    assert [[box["id"] for box in material[name]] for name in lists] == [
        *(["S1"], ["Sn1"], ["A1"], ["C1"])
    ]
    assert list(material["terms"]) == ["Protective field"]
    assert material["left_out"]
    assert "70 mm" not in json.dumps(material)
    assert any(line.startswith("EV.7") for line in excerpt("Sn1").material["mechanical_findings"])


@pytest.mark.parametrize(
    ("operation", "shown"),
    [
        (reword("C1", "Any floor."), True),
        (reword("S1", "Argue over hazards."), True),
        (solution("More trials.", "G3"), True),
        ({"type": "RemoveSupportedBy", "parent": "G3", "child": "Sn1"}, True),
        ({"type": "UpdateTerm", "element": "TERM_FIELD", "text": "A zone."}, True),
        (reword("G2", "Legs are seen."), False),
        (claim("The horn sounds.", "S1"), False),
    ],
)
def test_an_excerpt_changes_and_names_the_group_only_when_it_shows_its_work(operation, shown):
    now = excerpt("G3", drafted(operation))
    assert (now.fingerprint != excerpt("G3").fingerprint) == shown
    assert now.groups == ["draft"] * shown


def test_a_draft_claim_that_only_a_finding_names_still_counts_as_draft_content():
    now = excerpt("G3", drafted(claim("The robot stops within the protective field.", "G2")))
    assert (now.fingerprint, now.groups) == (excerpt("G3").fingerprint, ["draft"])


def test_a_wide_goal_says_what_was_left_out_and_a_large_scope_is_refused():
    wide = drafted(*(claim(f"Wheel {n} holds.", "G4") for n in range(200)))
    material = excerpt("G4", wide).material
    assert len(material["children"]) == 25
    assert "first 25 of: children" in material["left_out"][-1]
    with pytest.raises(Refusal, match=r"201 elements.*at most 200"):
        excerpts_in(wide, Scope(subtree="G4"))
    heavy = drafted(*(claim(f"Wheel {n} {'x' * 19_000}", "G4") for n in range(150)))
    with pytest.raises(Refusal, match="8 MiB"):
        requests_for(excerpts_in(heavy, Scope(subtree="G4")), CATALOGUE)


def test_a_goal_takes_four_passes_that_together_ask_each_of_its_guidelines_once():
    *passes, whole = requests_for([excerpt("G3"), excerpt("Sn1")], CATALOGUE)
    assert [p.review_pass for p in passes] == ["wording", "structure", "sufficiency", "reasoning"]
    for requests, role in ((passes, "goal"), ([whole], "solution")):
        asked = sorted(id for request in requests for id in request.guidelines)
        assert asked == sorted(g.id for g in CATALOGUE.values() if role in g.roles)


def test_what_the_schema_offers_is_taken():
    operations = [
        claim("It brakes in time.", "G3", ref="$brakes"),
        {"type": "CreateContext", "parent": "$brakes", "text": "At full load.", "ref": None},
        {"type": "AddInContextOf", "parent": "$brakes", "child": "A1"},
        {"type": "SetUndeveloped", "element": "$brakes"},
        {"type": "ClearUndeveloped", "element": "G3"},
        reword("G3", "It stops."),
    ]
    given = finding("CL.2", "G3", *operations)
    schema = requests_for([excerpt("G3")], CATALOGUE)[0].answer_schema
    jsonschema.validate(json.loads(answer(given).text), schema)
    outcome = judged(given)
    assert outcome.dropped == []
    after, _, reasons = stage_each(
        ACCEPTED, [batch("a", *outcome.findings[0].operations)], COUNTERS
    )
    assert (reasons, after.argument.elements["G101"].undeveloped) == ({}, True)


@pytest.mark.parametrize(
    ("given", "what", "words"),
    [
        (finding("CL.99", "G3"), "finding", "no guideline 'CL.99'"),
        (finding("CL.1", "G2"), "finding", "did not show an element 'G2'"),
        (finding("CL.1", "G3", rationale=" "), "finding", "rationale"),
        ("Approve it.", "finding", "malformed"),
        (finding("CL.1", "G3", claim("More.", "G2")), "suggestion", "'G2'"),
        (finding("CL.1", "G3", claim("More.", None)), "suggestion", "needs a parent"),
        (finding("CL.1", "G3", claim("More.", "G3", name="G9999")), "suggestion", "give name"),
        (finding("CL.1", "G3", solution("A report.", "G3")), "suggestion", "CreateSolution"),
        (finding("CL.1", "G3", reword("G3", "…")), "suggestion", "empty a text"),
        (finding("CL.1", "G3", reword("G3", "x", language="ja")), "suggestion", "language"),
        (
            finding("CL.1", "G3", {"type": "ClearUndeveloped", "element": "G3"}),
            "suggestion",
            "mark",
        ),
        (finding("CL.1", "G3", *[reword("G3", "x")] * 21), "suggestion", "at most 20"),
        (finding("CL.1", "G3", {"type": ["a list"]}), "suggestion", "Operation 0"),
    ],
)
def test_one_bad_part_is_dropped_with_its_reason_and_the_rest_is_kept(given, what, words):
    outcome = judged(given, finding("CL.4", "G3", reword("G3", "It stops within 1 m.")))
    [dropped] = outcome.dropped
    assert (dropped.what, words in dropped.reason) == (what, True), dropped.reason
    assert [bool(f.operations) for f in outcome.findings] == [False] * (what != "finding") + [True]


def test_a_flood_of_findings_is_cut_and_repeats_count_once():
    outcome = judged(*(finding("CL.1", "G3", rationale=f"Fault {n}.") for n in range(23)))
    assert "3 more" in outcome.dropped[0].reason
    assert len(merge_outcomes([outcome, outcome]).findings) == 20


def test_suggestions_are_the_same_whatever_their_refs_case_and_spacing():
    def split(ref, text, parent="G3"):
        marked = {"type": "SetUndeveloped", "element": f"${ref}"}
        return identity([claim(text, parent, ref=ref), marked])

    assert split("a", "It  brakes.") == split("b", "it brakes")
    assert split("a", "It brakes.") not in (
        split("a", "It steers."),
        split("a", "It brakes.", "G2"),
    )


def test_suggestions_that_do_not_fit_leave_the_others_staged():
    batches = [
        batch("first", reword("G3", "It stops within 1 m.")),
        batch("rival", reword("G3", "It stops within 2 m.")),
        batch("idle", reword("G2", "The scanner detects a leg 70 mm wide.")),
        batch("repeat", claim("the scanner detects a leg 70 mm wide", "S1")),
        batch("illegal", {"type": "SetUndeveloped", "element": "Sn1"}),
        batch("addition", claim("It brakes.", "G3")),
    ]
    after, results, reasons = stage_each(ACCEPTED, batches, COUNTERS)
    assert [applied.batch.group for applied in results] == ["addition", "first"]
    assert after.argument.statement("G3") == "It stops within 1 m."
    words = {"rival": "rewords G3", "idle": "nothing", "repeat": "G2 already", "illegal": "only a"}
    assert {group: words[group] in why for group, why in reasons.items()} == dict.fromkeys(
        words, True
    )
