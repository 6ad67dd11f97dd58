"""Which claims a change reaches."""

import pytest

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

# G3 is a second top claim, which shares nothing with G1.
OTHER = [claim("The hook holds", None), solution("Hook proof test", "G3")]
TERM = operation("CreateTerm", name="SWL", text="2 t")
RESOLVED, AGAIN = challenge("G2", "G9", "resolved"), {"reason": "Read it again"}
RECORD = evidence(location="trial.pdf", version="B")


def under(type, parent, text="Indoors only"):
    return operation(type, text=text, parent=parent)


@pytest.mark.parametrize(
    ("given", "change", "suspects"),
    [
        ([], [reword("C1", "Lifts of up to 40 m.")], "G1 G2"),
        ([], [remove("C1")], "G1 G2"),
        (RESOLVED, [reword("G9", "The brake failed twice")], "G1 G2 G9"),
        (RESOLVED, [reword("G9", "Put better"), settle("G2", "G9", "resolved") | AGAIN], "G9"),
        (RESOLVED, [reword("G9", "A note", field="description")], ""),
        ([], [under("CreateAssumption", "G1")], "G1 G2"),
        ([], [under("CreateContext", "G2")], "G1 G2"),
        ([], [under("CreateJustification", "G1")], ""),
        ([under("CreateJustification", "G1")], [reword("J1", "Because")], "G1"),
        (
            [],
            [reword("C1", "Any height."), claim("New", "G2"), solution("New trial", "G4")],
            "G1 G2",
        ),
        ([], [claim("New", "G1"), under("CreateContext", "G4"), solution("New trial", "G4")], ""),
        ([], [operation("MoveElement", "G2", parent="G3")], "G1 G2"),
        ([], [operation("AddSupportedBy", parent="G2", child="G3")], "G3"),
        (
            [],
            [
                operation("CreateStrategy", text="By part", parent="G1"),
                operation("MoveElement", "G2", parent="S1"),
            ],
            "G1",
        ),
        ([], [reword("G2", "The brake slips less than 50 mm.")], "G1 G2"),
        (
            [reword("G2", "Die Bremse hält.", language="de")],
            [reword("G2", "Sie hält kaum.", language="de")],
            "G1 G2",
        ),
        ([], [TERM], ""),
        ([TERM], [operation("UpdateTerm", "T1", text="20 t")], "G1"),
        ([TERM], [operation("UpdateTerm", "T1", name="WLL")], "G1"),
        ([TERM], [operation("RemoveTerm", "T1")], "G1"),
        ([TERM | {"name": "trial"}], [operation("UpdateTerm", "T1", text="A guess")], "G1 G2"),
        ([TERM | {"name": "lift"}], [operation("UpdateTerm", "T1", text="Any move")], "G1 G2"),
        ([TERM | {"name": "hoi"}], [operation("UpdateTerm", "T1", text="A greeting")], ""),
        (
            [TERM | {"text": "The rated load"}, TERM | {"name": "rated load"}],
            [operation("UpdateTerm", "T2", text="9 t")],
            "G1",
        ),
        ([], [RECORD], ""),
        ([RECORD], [evidence(location="other.pdf")], "G1 G2"),
        ([RECORD], [evidence(version="")], "G1 G2"),
        ([RECORD], [evidence(number=1, location="other.pdf")], "G1 G2"),
        ([RECORD], [evidence(owner="Lab")], ""),
        ([RECORD, evidence(number=1)], [evidence(location="other.pdf")], "G1 G2"),
        ([RECORD, evidence(number=1)], [evidence(version="C")], "G1 G2"),
        ([RECORD, evidence(number=1)], [evidence(version="C"), evidence(number=1)], "G1 G2"),
        ([RECORD, evidence(number=1)], [evidence(number=1, location="moved.pdf", version="C")], ""),
        (
            [evidence(valid_until="2031-01-01")],
            [evidence(number=1, valid_until="2032-01-01")],
            "G1 G2",
        ),
    ],
)
def test_a_change_reaches_every_claim_whose_meaning_or_grounds_it_alters(given, change, suspects):
    case = Case(*OTHER, *given)
    foreseen = case.stage(*change).unsupported()
    ahead = case.promote()
    assert sorted(each.element for each in ahead.suspects) == suspects.split()
    assert foreseen == case.unsupported("accepted")
    assert {id for id in suspects.split() if foreseen[id] == "in_doubt"} == set(suspects.split())


def test_an_inherited_reason_leads_up_to_the_context():
    [top, below] = Case().promote(reword("C1", "Any height.")).suspects
    assert [[reason.path for reason in each.reasons] for each in (top, below)] == [
        [["G1", "C1"]],
        [["G2", "G1", "C1"]],
    ]


def test_context_that_is_cited_from_another_module_is_inherited_too():
    away = [
        operation("CreateModule", name="Site"),
        operation("CreateContext", text="Dry", module="M2"),
    ]
    case = Case(*away, operation("CreateCitation", cites="C2", parent="G1"))
    assert [each.element for each in case.promote(reword("C2", "Wet")).suspects] == ["G1", "G2"]


def test_evidence_that_was_linked_to_other_words_makes_the_goal_suspect():
    case = Case(claim("The rope holds 2 t"))
    case.stage(solution("Rope test at 2 t", "G3"))
    case.stage(reword("G3", "The rope holds 20 t"), group="B")
    assert [each.element for each in case.promote().suspects] == ["G1", "G3"]
