import pytest

from casewright_core.argument.records import Evidence
from casewright_core.checks import CHECKS
from tests.unit.checks.building import (
    Draft,
    argument,
    checked,
    create,
    flagged,
    found,
    link,
    remove,
    reword,
    unlink,
)

# By check: the element, texts that it flags, and texts that it lets pass.
WORDINGS = {
    "cl-1": (
        "G1",
        ["Is the pump safe?", "Show that the pump stops", "Test the pump", "Safety of the pump"],
        ["Test coverage is complete", "The valve vents the tank", "Hazards mitigated", "Gap < 5 m"],
    ),
    "cl-2": (
        "G1",
        [
            "The link is reliable and highly secure",
            "The pump stops and is idle and the tank is dry",
        ],
        ["Pumps and valves are inspected", "The pump is off when it is dry and the lid is open"],
    ),
    "cl-3": (
        "G1",
        [
            "The pump is " + "very " * 38 + "quiet",
            "Wear, including rust, cracks, leaks, is bounded",
        ],
        ["The pump is " + "very " * 36 + "quiet", "When idle, the pump, if dry, stops"],
    ),
    "cl-4": (
        "G1",
        ["Cooling is adequate", "Seals are replaced as necessary", "The analysis is safe"],
        ["The necessary seals are fitted", "Pumps and valves or pipes hold"],
    ),
    "cl-5": (
        "G1",
        ["The pump is safe", "All leaks are found", "The pump never stalls"],
        [
            "All leaks in the hazard log are found",
            "It is safe below 4 bar",
            "It enters a safe state",
        ],
    ),
    "cl-6": (
        "G1",
        ["Leaks are identified and mitigated", "The guard is designed, built and fully tested"],
        ["Identified leaks and cracks are mitigated", "Leaks are eliminated and controlled"],
    ),
    "rd-1": (
        "G1",
        ["The pump stops because the relay opens", "The relay opens, therefore it stops"],
        ["Leaks due to frost are detected", "No seal has been changed since 2020"],
    ),
    "rd-4": ("S1", ["Argue over our state-of-the-art tests"], ["Argue over outstanding actions"]),
    "lf-1": (
        "G1",
        ["The seal is tight because the argument shows that the seal is tight"],
        ["The seal is tight because each joint is tight"],
    ),
    "lf-3": (
        "G1",
        ["There are no known leaks", "No leaks have been reported", "The seal has never failed"],
        ["No single fault stops the pump", "Leaks are reported within 2 s"],
    ),
    "lf-6": (
        "G1",
        ["The failure rate is 2.317e-8", "The risk is 4.18 × 10⁻⁶", "Availability is 97.3481%"],
        ["The failure rate is 2.3e-8", "Availability is 99.9995%", "The shaft is 12.345 mm wide"],
    ),
    "ev-3": (
        "G1",
        ["A test report exists", "The safety plan has been written", "QX-4 proves that it stops"],
        ["The spares in the manual are available", "The pump meets its specification"],
    ),
    "ev-4": (
        "Sn1",
        ["Pump test report", "Report PT-4"],
        ["PT-4, section 3.1", "PT-4 §3", "PT-4, table B", "Test case PT-17"],
    ),
    "ev-7": (
        "Sn1",
        ["Pump test report PT-4"],
        ["PT-4 rev B", "PT-4 v2.1", "PT-4 of 2031-05-02", "PT-4, owner: test team"],
    ),
    "ev-8": (
        "Sn1",
        ["The latest pump report", "https://example.org/wiki/pump"],
        ["Pump report", "Wiki page, archived", "Wiki page, version 12"],
    ),
    "su-2": ("A1", ["The water is clean"], ["The water is clean, based on weekly samples"]),
}


@pytest.mark.parametrize(
    ("check", "id", "text", "fires"),
    [
        (f"sccg-{check}", id, text, text in bad)
        for check, (id, bad, good) in WORDINGS.items()
        for text in bad + good
    ],
)
def test_wording(check, id, text, fires):
    findings = found(argument(**{id: text}), check)
    expected = [("advisory", [id], check[5:].upper().replace("-", "."))] if fires else []
    assert [(f.severity, f.elements, f.guideline) for f in findings] == expected


def test_every_guideline_check_is_tested_here():
    tested = {f"sccg-{check}" for check in [*WORDINGS, "ev-1", "ar-2"]}
    assert tested == {check.id for check in CHECKS.values() if check.guideline}


@pytest.mark.parametrize(
    "fields",
    [
        {"text": "Pump safety", "language": "de"},
        {"text": "Die Pumpe ist sicher"},
        {"text": "ポンプは safe である", "language": "en"},
        {"text": "Pump safety", "abstract": True},
        {"text": "Pump safety", "citation": True},
    ],
)
def test_word_checks_leave_other_languages_patterns_and_citations(fields):
    case = checked(argument("G1>G2", G1=fields, G2={"text": "It holds", "undeveloped": True}))
    assert list(case.findings(case)) == []


def test_a_goal_needs_support_in_any_language_unless_something_says_why_not():
    case = argument(
        "G1>S1 S1>G2 S1>G3 S1>G4 G2@C1 G1!G5",
        G2={"text": "安全である", "language": "ja"},
        G3={"undeveloped": True},
        G4={"citation": True},
    )
    assert flagged(case, "sccg-ev-1") == [("advisory", ["G2"])]


def test_several_sub_goals_need_a_strategy():
    case = argument("G1>G2 G1>G3 G2>G4 G2>Sn1 G3>S1 G3>G5 G3>G6")
    assert flagged(case, "sccg-ar-2") == [("advisory", ["G1"])]


def test_context_bounds_everything_beneath_it_and_a_circle_cannot_keep_it():
    draft = Draft.over(argument("G1>S1 S1>G2 G2>G3 G3>G2 G1@J1", G3="The pump is safe"))
    assert len(draft.findings("sccg-cl-5")) == 1
    draft.stage("a", create("Context", "Safe means below 4 bar", "G1"))
    assert draft.findings("sccg-cl-5") == []
    draft.stage("a", unlink("S1", "G2"))
    assert [f.elements for f in draft.findings("sccg-cl-5")] == [["G3"]]


def test_a_restatement_follows_rewording_and_linking_above_it():
    draft = Draft.over(argument("G1>S1 S1>G2 G2>S2 S2>G3", G3="Safety of the pump is assured"))
    draft.stage("a", reword("G1", "The pump is acceptably safe"))
    assert [(f.elements, f.groups) for f in draft.findings("sccg-lf-1")] == [(["G3", "G1"], ["a"])]
    draft.stage("a", unlink("G1", "S1"))
    assert draft.findings("sccg-lf-1") == []


def test_an_evidence_record_or_a_description_is_part_of_the_reference():
    record = Evidence(location="https://example.org/wiki/pump#results", version="7")
    for fields in ({"evidence": record}, {"description": "Issue 7, table 2"}):
        case = checked(argument("G1>Sn1", Sn1={"text": "Latest pump test", **fields}))
        assert list(case.findings(case)) == []


@pytest.mark.parametrize(
    ("description", "count"),
    [("The works samples it every week", 0), ("TBD", 1), ("The water is clean.", 1), ("", 1)],
)
def test_a_description_of_its_own_justifies_an_assumption(description, count):
    case = checked(argument("G1@A1", A1={"text": "The water is clean", "description": description}))
    assert [f.check for f in case.findings(case)].count("sccg-su-2") == count


def test_a_justification_beside_an_assumption_justifies_it():
    draft = Draft.over(argument("G1@A1", J1="Samples are taken weekly"))
    draft.stage("a", link("G1", "J1", "AddInContextOf"))
    assert draft.findings("sccg-su-2") == []
    draft.stage("a", remove("J1"))
    assert [f.elements for f in draft.findings("sccg-su-2")] == [["A1"]]
