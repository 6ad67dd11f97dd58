import re

import pytest

from casewright_core.argument.records import Flaw, link_id
from tests.unit.checks.building import Draft, argument, flagged, found, link, remove, unlink


def test_each_circle_is_one_finding_that_lists_its_path():
    case = argument("G1>G3 G3>G2 G2>G1 G2>G4 G4>G4 G4>G5 G5!G4")
    first, second = found(case, "support-cycle")
    assert first.elements == ["G1", "G3", "G2"]
    assert "G1 → G3 → G2 → G1" in first.message
    assert second.elements == ["G4"]


def test_a_circle_may_run_through_a_citation():
    case = argument("G1>G2", G2={"citation": True, "cites": "G1", "module": "far"})
    assert flagged(case, "support-cycle") == [("problem", ["G1", "G2"])]


def test_a_circle_may_run_through_the_top_goal_of_a_module():
    far = {"module": "far"}
    reference = {"citation": True, "cites": "far"}
    away = far | {"citation": True, "cites": "G1"}
    draft = Draft.over(argument("G1>M1 G2>G3", M1=reference, G2=far, G3=away, G4=far))
    [circle] = draft.findings("support-cycle")
    assert "G1 → M1 → G2 → G3 → G1" in circle.message
    draft.stage("a", unlink("G2", "G3"))
    assert draft.findings("support-cycle") == []
    draft.stage("a", link("G4", "G2"), link("G2", "G3"))
    assert [f.elements for f in draft.findings("support-cycle")] == [["G1", "M1", "G4", "G2", "G3"]]


def test_a_word_is_defined_once():
    def term(name):
        return {"type": "CreateTerm", "name": name, "text": "Where it may drive"}

    draft = Draft.over(argument("G1>G2"))
    assert draft.stage("a", term("Design domain"), term("Design")) == []
    [twice] = draft.stage("b", term("design  DOMAIN"))
    assert (twice.check, twice.severity, twice.groups) == ("duplicate-term", "problem", ["a", "b"])
    assert twice.message.startswith("T1 (Design domain) and T3 (design  DOMAIN) define")
    assert draft.findings(element="T3") == [twice]
    draft.stage("b", {"type": "UpdateTerm", "element": "T3", "name": "Domain"})
    assert draft.findings("duplicate-term") == []


def test_a_circle_that_shrinks_is_old_and_one_that_grows_is_new():
    draft = Draft.over(argument("G1>G2 G2>G1 G2>G3 G3>G2 G3>G4"))
    introduced = draft.stage("a", unlink("G2", "G1"))
    assert "support-cycle" not in [finding.check for finding in introduced]
    assert [(f.elements, f.new) for f in draft.findings("support-cycle")] == [(["G2", "G3"], False)]
    [grown] = [f for f in draft.stage("b", link("G4", "G3")) if f.check == "support-cycle"]
    assert (grown.elements, grown.new, grown.groups) == (["G2", "G3", "G4"], True, ["a", "b"])


@pytest.mark.parametrize(
    ("links", "severity"),
    [
        ("G1>G2 G1>S1 G1>Sn1 G1>M1 S1>G3 S1>M1 M1>M2", None),
        ("G1@C1 G1@A1 G1@J1 G1@M1 S1@C1 S1@A1 S1@J1 S1@M1 M1@M2", None),
        ("Sn1!G4 C1!Sn2 G1>E1 E1>G2 E1@G3", None),
        ("S1>Sn1", "advisory"),
        ("G1>A1", "advisory"),
        ("S1>J1", "advisory"),
        ("S1>S2", "problem"),
        ("Sn1>G1", "problem"),
        ("G1>C1", "problem"),
        ("A1>Sn1", "problem"),
        ("M1>G1", "problem"),
        ("G1@G2", "problem"),
        ("G1@Sn1", "problem"),
        ("Sn1@C1", "problem"),
        ("G1!C1", "problem"),
        ("G1!S1", "problem"),
        ("G1!E1", "problem"),
    ],
)
def test_which_links_are_legal(links, severity):
    expected = [(severity, re.split("[@>!]", links))] if severity else []
    assert flagged(argument(links), "illegal-link") == expected


def test_away_goals_are_context_and_the_gsn_metamodel_has_no_premises():
    assert flagged(argument("G1@G2", G2={"citation": True}), "illegal-link") == []
    assert flagged(argument("G1>A1", dialect="acme"), "illegal-link") == [("problem", ["G1", "A1"])]


def test_undeveloped_conflicts_with_support_alone():
    marked = {"undeveloped": True}
    case = argument("G1>G2 G2@C1 G3>G4", G1=marked, G2=marked, G3=marked | {"abstract": True})
    assert flagged(case, "undeveloped-with-support") == [("problem", ["G1"])]


def test_a_label_is_unique_within_its_module():
    case = argument(
        G1={"name": "G9"},
        C1={"name": "G9"},
        G2={"name": "G9", "module": "far"},
        G3={"name": "G9", "citation": True},
        G4={"name": "Name"},
        G5={"name": "Name"},
    )
    assert flagged(case, "duplicate-identifier") == [("problem", ["C1", "G1"])]


def test_detached_elements_and_roots_are_one_finding_a_module():
    case = argument(
        "G1>G2 G3>G4 G2!G5",
        G2={"claim_points": ("G6",)},
        G4={"citation": True, "cites": "G7"},
        G6="Confidence holds",
        G7="Cited holds",
        G8={"module": "far"},
        G9={"citation": True},
        C1="Loose",
        Sn1="Loose",
    )
    assert flagged(case, "several-roots") == [("advisory", ["G1", "G3"])]
    assert flagged(case, "detached-element") == [("advisory", ["G8"]), ("advisory", ["C1", "Sn1"])]


@pytest.mark.parametrize(
    ("fields", "empty"),
    [
        ({}, True),
        ({"name": "G3.2"}, True),
        ({"text": "Description"}, True),
        ({"text": "null"}, True),
        ({"text": "…"}, True),
        ({"name": "Brakes hold"}, False),
        ({"text": "安全"}, False),
        ({"citation": True, "cites": "G2"}, False),
    ],
)
def test_a_label_or_filler_is_an_empty_statement(fields, empty):
    case = argument(G1=fields, G2="Brakes hold")
    assert flagged(case, "empty-statement") == ([("advisory", ["G1"])] if empty else [])


def test_a_flaw_of_the_file_stands_while_its_subjects_do():
    flaws = [
        Flaw("duplicate-link", "Stated twice.", (link_id("supported_by", "G1", "G2"),)),
        Flaw("duplicate-identifier", "One id.", ("G1", "G3")),
        Flaw("unresolved-reference", "No ends."),
        Flaw("unresolved-reference", "No ends."),
    ]
    draft = Draft.over(argument("G1>G2 G1>G3", flaws=flaws))

    def standing():
        findings = (f for f in draft.findings() if f.message in {x.message for x in flaws})
        return [(f.check, f.severity, f.elements) for f in findings]

    endless = [("unresolved-reference", "problem", [])] * 2
    assert standing() == [
        *endless,
        ("duplicate-identifier", "problem", ["G1", "G3"]),
        ("duplicate-link", "advisory", ["G1", "G2"]),
    ]
    draft.stage("a", unlink("G1", "G2"), remove("G3"))
    assert standing() == endless


def test_a_flaw_on_another_line_is_not_new():
    def at(line):
        return Draft.over(argument("G1>G2", flaws=[Flaw("unresolved-reference", line, ("G1",))]))

    counts = at("Line 9.").working.counts(at("Line 4.").accepted)
    assert (counts["problems"], counts["new_problems"]) == (1, 0)
