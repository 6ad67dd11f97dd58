"""How a result moves status, suspicion and doubts, and how it is kept in a file."""

from datetime import UTC, datetime, timedelta

import pytest

from casewright_core.argument.expiry import expires_at
from casewright_core.argument.records import Evidence
from casewright_core.conversion import open_files
from casewright_core.conversion.ltac_writer import write_ltac
from casewright_core.evidence.results import grounds_of, result_of
from casewright_core.refusal import Refusal
from tests.integration.writing import evidence, remove
from tests.unit.status.cases import Case

PASSED = evidence(number=1, location="junit.xml", criterion="junit:*", result="passed")
FAILED = evidence(number=2, result="failed", summary="1 of 2 failed: wet")


def record(case):
    return case.snapshot.argument.elements["Sn1"].evidence


def test_a_failure_undermines_the_claims_above_and_a_passing_rerun_ends_it():
    case = Case(PASSED)
    assert case.promote(evidence(number=3, result="passed")).suspects == []
    assert len(case.promote(FAILED).suspects) == 2
    assert case.unsupported() == {"Sn1": "defeated", "G2": "undermined", "G1": "undermined"}
    assert case.status().items[0].detail.endswith("failed. 1 of 2 failed: wet.")
    ahead = case.promote(evidence(number=4, result="passed"))
    assert (ahead.lifted_doubts, ahead.suspects, case.unsupported()) == ([], [], {})


@pytest.mark.parametrize(
    ("change", "words"),
    [
        (evidence(result="passed"), "no digest shows that the file is new"),
        (evidence(result="unknown"), "becomes unknown"),
        (evidence(result=""), "becomes unknown"),
        (evidence(location="other.xml"), "becomes unknown"),
        (evidence(criterion=""), "criterion is dropped"),
        (evidence(number=3, criterion="junit:a*", result="passed"), "under another criterion"),
        (remove("Sn1"), "It is removed"),
    ],
)
def test_any_other_end_of_a_failure_is_a_lifted_doubt(change, words):
    [doubt] = Case(PASSED, FAILED).promote(change).lifted_doubts
    assert (doubt.cause, doubt.subject, words in doubt.detail) == ("result-failed", "Sn1", True)


def test_a_persons_failure_is_not_ended_by_a_file_that_nothing_judges():
    [doubt] = Case(evidence(number=1, result="failed")).promote(evidence(number=2)).lifted_doubts
    assert "no criterion shows" in doubt.detail


def test_a_file_that_nobody_judged_is_no_pass():
    for change in (evidence(number=2), evidence(criterion="junit:a*"), evidence(location="b.xml")):
        case = Case(PASSED)
        case.promote(change)
        assert (record(case).result, case.unsupported()["Sn1"]) == ("unknown", "in_doubt")


@pytest.mark.parametrize(
    ("change", "words"),
    [
        (evidence(criterion="junit:a*", result="passed"), "criterion for"),
        (evidence(number=2, location="other.xml", result="passed"), "is no longer sha256"),
        (evidence(number=2, result="passed"), "missing or skipped"),
    ],
)
def test_a_pass_is_suspect_if_it_may_be_of_another_test(change, words):
    case = Case(PASSED | {"tests": "sha256:" + "f" * 64})
    [top, _] = case.promote(change).suspects
    assert any(words in reason.detail for reason in top.reasons)
    assert case.unsupported() == {"G1": "in_doubt", "G2": "in_doubt"}


def test_only_a_new_file_that_does_not_fail_keeps_a_result_fresh():
    def days_left():
        return round((expires_at(record(case).valid_until) - datetime.now(UTC)) / timedelta(1))

    case = Case(PASSED | {"fresh_for": "7d"})
    assert days_left() == 7
    case.promote(evidence(valid_until="2020-01-01"))
    for change in (evidence(number=1, result="passed"), FAILED, evidence(fresh_for="9d")):
        case.promote(change)
        assert days_left() < 0
    assert (case.promote(evidence(number=3, result="passed")).lifted_doubts, days_left()) == ([], 9)


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ({"criterion": "pytest"}, "begins with junit:"),
        ({"summary": "All is well"}, "tells of a `result`"),
        ({"result": "ok"}, "passed"),
        ({"fresh_for": "a week"}, "36h or 7d"),
    ],
)
def test_bad_fields_are_named(fields, words):
    with pytest.raises(Refusal, match=words):
        Case(evidence(**fields))


@pytest.mark.parametrize(
    ("criterion", "result", "read"),
    [
        ("", "", None),
        ("", "FAILED", "failed"),
        ("", "Passed", "unknown"),
        ("junit:*", "", "unknown"),
        ("tap:*", "passed", "unknown"),
    ],
)
def test_words_in_a_file_that_are_not_understood_are_no_pass(criterion, result, read):
    assert result_of(Evidence(criterion=criterion, result=result)) == read


def test_a_judgement_outlasts_a_rerun_and_nothing_else():
    case = Case(PASSED | {"fresh_for": "7d"})
    grounds = grounds_of(record(case))
    case.promote(evidence(number=3, result="passed", summary="9 passed", version="build 9"))
    assert grounds_of(record(case)) == grounds
    case.promote(FAILED)
    assert grounds_of(record(case)) != grounds
    assert grounds_of(Evidence("a.pdf", version="2")) == ("a.pdf", "", "2", "", "")


def test_ltac_keeps_the_criterion_and_the_result():
    criterion = "junit:Brakes.test_load[0,{a}(b)] 100%"
    case = Case(PASSED | {"criterion": criterion, "fresh_for": "36h"}, FAILED)
    text = write_ltac(case.snapshot.argument).content
    assert b"{defeated, " in text
    [read] = (
        e for e in open_files([("a.ltac", text)]).reading.argument.elements.values() if e.evidence
    )
    kept = read.evidence.criterion, read.evidence.result, read.evidence.fresh_for, read.defeated
    assert kept == (criterion, "failed", "36h", False)
