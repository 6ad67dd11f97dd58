"""What is on record leaves only through a step that names it."""

import pytest

from casewright_core.argument.records import link_id
from tests.integration.writing import (
    challenge,
    claim,
    evidence,
    operation,
    remove,
    reword,
    settle,
    solution,
)
from tests.unit.status.cases import Case

OPEN, UPHELD = challenge("G2", "G9"), challenge("G2", "G9", "upheld")
LINK = link_id("supported_by", "G2", "Sn1")
DEFEAT = [operation("SetDefeated", "Sn1")]
EXPIRED, DATED = (
    [evidence(number=1, valid_until="2030-01-01")],
    [evidence(number=1, valid_until="2031-01-01")],
)
REOPENED = [*challenge("G2", "G9", "resolved"), *challenge("G9", "G10", "resolved")]
MOVE = operation("MoveElement", "Sn1", parent="G1")


def unlink(type, parent, child):
    return operation(type, parent=parent, child=child)


@pytest.mark.parametrize(
    ("given", "change", "cause", "subject", "words"),
    [
        (UPHELD, [unlink("RemoveChallenge", "G2", "G9")], "challenge-upheld", "G2", "is removed"),
        (UPHELD, [remove("G9")], "challenge-upheld", "G2", "Objection G9 holds"),
        (UPHELD, [remove("G2")], "challenge-upheld", "G2", "is removed"),
        (UPHELD, [settle("G2", "G9", "resolved")], "challenge-upheld", "G2", "becomes resolved"),
        (UPHELD, [settle("G2", "G9", "open")], "challenge-upheld", "G2", "becomes open"),
        (
            UPHELD,
            [operation("MoveElement", "G9", parent="C1")],
            "challenge-upheld",
            "G2",
            "is removed",
        ),
        (OPEN, [settle("G2", "G9", "resolved")], "challenge-open", "G2", "becomes resolved"),
        (OPEN, [remove("G9", descendants=True)], "challenge-open", "G2", "is removed"),
        (REOPENED, [remove("G10")], "challenge-reopened", "G2", "rebuttals are removed"),
        (
            challenge(LINK, "G9"),
            [unlink("RemoveSupportedBy", "G2", "Sn1"), unlink("AddSupportedBy", "G2", "Sn1")],
            "challenge-open",
            LINK,
            "is removed",
        ),
        (DEFEAT, [operation("ClearDefeated", "Sn1")], "marked-defeated", "Sn1", "is cleared"),
        (
            DEFEAT,
            [remove("Sn1"), solution("Brake trial, table 2.", "G2")],
            "marked-defeated",
            "Sn1",
            "is removed",
        ),
        (
            DEFEAT,
            [unlink("RemoveSupportedBy", "G2", "Sn1")],
            "marked-defeated",
            "Sn1",
            "no longer bears on a top claim",
        ),
        (
            DEFEAT,
            [unlink("RemoveSupportedBy", "G1", "G2")],
            "marked-defeated",
            "Sn1",
            "no longer bears on G1",
        ),
        (
            [*DEFEAT, claim("Other", None)],
            [unlink("AddChallenge", "G3", "G1"), settle("G3", "G1", "resolved")],
            "marked-defeated",
            "Sn1",
            "no longer bears",
        ),
        (
            [operation("SetDefeated", LINK)],
            [operation("ClearDefeated", LINK)],
            "marked-defeated",
            LINK,
            "is cleared",
        ),
        (
            EXPIRED,
            [evidence(valid_until="2030-02-01")],
            "evidence-expired",
            "Sn1",
            "moves to 2030-02-01",
        ),
        (
            EXPIRED,
            [evidence(digest="", valid_until="2033-01-01")],
            "evidence-expired",
            "Sn1",
            "no new digest",
        ),
        (EXPIRED, [remove("Sn1")], "evidence-expired", "Sn1", "is removed"),
        (DATED, [evidence(valid_until="")], "evidence-expired", "Sn1", "is dropped"),
        (
            DATED,
            [evidence(valid_until="2032-01-01"), evidence("Sn2", 2)],
            "evidence-expired",
            "Sn1",
            "moves to",
        ),
        (
            [evidence(valid_until="2030-01-01")],
            [evidence(number=1, valid_until="")],
            "evidence-expired",
            "Sn1",
            "had no digest",
        ),
    ],
)
def test_each_lifted_doubt_is_named_once(given, change, cause, subject, words):
    [lifted] = Case(solution("Type test", "G2"), *given).promote(*change).lifted_doubts
    assert (lifted.cause, lifted.subject) == (cause, subject)
    assert words in lifted.detail


@pytest.mark.parametrize(
    ("given", "change"),
    [
        (OPEN, [settle("G2", "G9", "upheld")]),
        (OPEN, [reword("G9", "Put better")]),
        (OPEN, [claim("The site is safe", None), unlink("AddSupportedBy", "G10", "G1")]),
        (challenge("G2", "G9", "resolved"), [remove("G9")]),
        (REOPENED, challenge("G9", "G11")),
        (challenge(LINK, "G9", "upheld"), [MOVE]),
        ([operation("SetDefeated", LINK)], [MOVE]),
        (EXPIRED, [evidence(number=2, valid_until="2033-01-01")]),
        (DATED, [evidence(valid_until="2030-12-01")]),
        (DATED, [remove("Sn1")]),
    ],
)
def test_what_lifts_no_doubt(given, change):
    assert Case(*given).promote(*change).lifted_doubts == []


SAME_WORDS, FILED = solution("Brake trial, table 2.", "G2"), {"location": "trial.pdf"}


@pytest.mark.parametrize(
    ("copy", "is_lifted"),
    [
        ([SAME_WORDS], True),
        ([solution("A trial", "G2"), evidence("Sn2", 1, valid_until="2032-01-01")], True),
        ([solution("A trial", "G2"), evidence("Sn2", **FILED)], True),
        ([SAME_WORDS, evidence("Sn2", 1, valid_until="2031-01-01")], False),
        ([SAME_WORDS, evidence("Sn2", 2, **FILED)], False),
        ([SAME_WORDS, evidence("Sn2", location="other.pdf")], False),
    ],
)
@pytest.mark.parametrize("way", ["together", "copy first", "unlinked"])
def test_a_copy_does_not_shed_the_date(copy, is_lifted, way):
    first = copy if way == "copy first" else []
    case = Case(evidence(number=1, **FILED, valid_until="2031-01-01"), *first)
    gone = unlink("RemoveSupportedBy", "G2", "Sn1") if way == "unlinked" else remove("Sn1")
    lifted = case.promote(gone, *([] if first else copy)).lifted_doubts
    assert [doubt.subject for doubt in lifted] == (["Sn1"] if is_lifted else [])


def test_status_changes_lead_with_the_top_claims():
    case = Case(*UPHELD)
    ahead = case.promote(unlink("RemoveChallenge", "G2", "G9"))
    assert [(c.element, c.before, c.after, c.was_top, c.top) for c in ahead.status_changes] == [
        ("G1", "undermined", "supported", True, True),
        ("G9", "supported", "supported", False, True),
        ("G2", "defeated", "supported", False, False),
    ]
    assert case.promote(reword("G2", "A note", field="description")).status_changes == []


@pytest.mark.parametrize(
    "change",
    [
        [claim("Anew", None), unlink("AddSupportedBy", "G10", "Sn1"), remove("G1"), remove("G2")],
        [unlink("AddSupportedBy", "G9", "G1")],
    ],
)
def test_suspicion_does_not_go_with_the_claim_that_bore_it(change):
    case = Case(claim("Other", None), *challenge("G3", "G9", "resolved"))
    case.promote(reword("C1", "Any height"))
    assert [(each.cause, each.subject) for each in case.promote(*change).lifted_doubts] == [
        ("suspect", "G1")
    ]


def test_a_top_claim_that_stays_keeps_the_suspicion_of_what_it_loses():
    case = Case()
    case.promote(reword("C1", "Any height"))
    case.clear("G1")
    assert (case.promote(remove("G2")).lifted_doubts, case.status().status) == ([], "in_doubt")


def test_a_moved_defeat_stands_in_for_only_one():
    other = link_id("supported_by", "G1", "Sn1")
    defeats = [operation("SetDefeated", each) for each in (LINK, other)]
    case = Case(claim("More"), unlink("AddSupportedBy", "G1", "Sn1"), *defeats)
    ahead = case.promote(unlink("RemoveSupportedBy", "G1", "Sn1"), MOVE | {"parent": "G3"})
    assert [each.cause for each in ahead.lifted_doubts] == ["marked-defeated"]
