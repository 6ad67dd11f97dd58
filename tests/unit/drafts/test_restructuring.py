"""Modules, copies, outlines and claim points."""

import random

import pytest

from casewright_core import sacm
from casewright_core.argument.edit import compare
from casewright_core.drafts.operations import parse_operations
from casewright_core.impact.changes import ChangeImpact
from casewright_core.queries.lens import Lens
from casewright_core.refusal import Refusal
from tests.integration.writing import ROBOT, claim, evidence, operation, remove, reword, solution
from tests.unit.drafts.staging import Draft
from tests.unit.sacm.editing import BOILER, DIALECTS, FILES, File


def module(name="Other", ref="$m"):
    return {"type": "CreateModule", "name": name, "ref": ref}


def move(element, to):
    return operation("MoveToModule", element, module=to)


def suspects(snapshot):
    return ChangeImpact(snapshot.delta, snapshot.ledger).reached(most=1)


@pytest.mark.parametrize("name", FILES)
def test_a_move_to_another_module_changes_no_status_and_can_be_taken_back(name):
    elements = sorted(Draft(content=FILES[name]).argument.elements)
    for id in random.Random(name).sample(elements, min(len(elements), 8)):
        draft = Draft(content=FILES[name])
        was, before = draft.argument, Lens(draft.snapshot, "working", None)
        try:
            draft.stage(module(), move(id, "$m"))
        except Refusal as refusal:
            assert "stands for the top goals" in refusal.detail  # noqa: PT017
            continue
        after = Lens(draft.snapshot, "working", None)
        assert not suspects(draft.snapshot), id
        assert {n: after.status(n) for n in elements if n in draft.argument.elements} == {
            n: before.status(n) for n in elements if n in draft.argument.elements
        }, id
        assert after.summary().claims == before.summary().claims, id
        new = [
            f.message
            for f in draft.snapshot.new_findings(from_draft=True)
            if f.severity == "problem"
        ]
        # One that was there is told anew, now that it runs through a citation.
        assert [message for message in new if "circle" not in message] == [], id
        other = draft.argument.elements[id].module
        draft.stage(move(id, was.elements[id].module), operation("RemoveModule", other))
        assert compare(was, draft.argument).ids == (), id


def test_a_move_takes_what_only_the_element_uses_and_cites_across():
    file = File(ROBOT.read_bytes())
    file.save({"type": "AddInContextOf", "parent": "G3", "child": "C1"})
    file.save(module(), move("G3", "$m"))
    argument, other = file.argument, file.created["$m"]
    inside = {e.cites or e.id: e.citation for e in argument.elements.values() if e.module == other}
    assert inside == {"G3": False, "Sn1": False, "A1": False, "C1": True}
    under = [argument.elements[link.child] for link in argument.links_below("S1", "supported_by")]
    assert [each.cites or each.id for each in under] == ["G2", "G3"]
    assert under[1].citation


@pytest.mark.parametrize("dialect", DIALECTS)
def test_the_first_module_can_be_emptied_and_removed(dialect):
    file = File(sacm.blank.empty("Case", dialect))
    first = file.argument.first_module
    file.save(claim("It is safe.", None, ref="$g"), solution("Trial", "$g"))
    top = file.created["$g"]
    with pytest.raises(Refusal, match=f"still holds {top}"):
        file.stage(operation("RemoveModule", first))
    file.save(module(), move(top, "$m"), operation("RemoveModule", first))
    assert (len(file.argument.modules), len(file.argument.links), file.warnings[1:]) == (1, 1, ())
    file.save(claim("Another.", None))


def test_the_package_that_is_the_file_stays():
    file = File(BOILER)
    with pytest.raises(Refusal, match="rename it instead"):
        file.stage(operation("RemoveModule", file.argument.first_module))
    file.save(operation("RenameModule", file.argument.first_module, name="Steam"))


def test_a_renamed_module_renames_its_references_and_makes_nothing_suspect():
    file = File(ROBOT.read_bytes())
    file.save(
        module(),
        claim("Fine.", None, module="$m"),
        {"type": "CreateCitation", "cites": "$m", "parent": "G1", "ref": "$r"},
    )
    draft, other = Draft(content=file.content), file.created["$m"]
    draft.stage(operation("RenameModule", other, name="Charging"))
    assert draft.argument.statement(file.created["$r"]) == "Charging"
    assert not suspects(draft.snapshot)
    with pytest.raises(Refusal, match="stands for the top goals"):
        draft.stage(move("G3", other))


def test_removing_a_module_needs_the_group_that_emptied_it():
    file = File(ROBOT.read_bytes()).save(module(), claim("Fine.", None, module="$m", ref="$g"))
    draft = Draft(content=file.content)
    draft.stage(remove(file.created["$g"]), group="A")
    draft.stage(operation("RemoveModule", file.created["$m"]), group="B")
    assert list(draft.snapshot.ledger.dependencies["B"]) == ["A"]
    with pytest.raises(Refusal, match="members"):
        draft.snapshot.revised({"A": 0})


def test_a_copy_carries_every_doubt_and_lets_the_original_move_on():
    draft = Draft(ROBOT)
    draft.stage(
        evidence(number=1, valid_until="2020-01-01"),
        operation("SetDefeated", "Sn1"),
        claim("It fails in the wet.", None, ref="$c"),
        operation("AddChallenge", parent="G3", child="$c"),
        {"type": "AddInContextOf", "parent": "G3", "child": "C1"},
    )
    copy = draft.stage(operation("CopyBranch", "G3", parent="G4", ref="$copy"), group="B").created
    argument, id = draft.argument, copy["$copy"]
    [trial] = (argument.elements[child] for child in draft.children(id))
    assert (trial.id != "Sn1", trial.defeated) == (True, True)
    assert trial.evidence == argument.elements["Sn1"].evidence
    assert len(draft.children(id, "challenged_by")) == 1
    assert "C1" in draft.children(id, "in_context_of")
    assert "A1" not in draft.children(id, "in_context_of")
    assert draft.snapshot.revised({"A": 0}).argument.elements[trial.id] == trial


OUTLINE = """
- $s strategy: By mode
    context: Modes: docking and cruising
    G20 goal: Docking is safe
\tclaim: Cruising is safe [undeveloped]
        challenge: It swerved once
justification: There are two modes
"""


def test_an_outline_becomes_a_branch():
    draft = Draft(ROBOT)
    branch = {"type": "CreateBranch", "parent": "G4", "outline": OUTLINE}
    strategy = draft.stage(branch, reword("$s", "By each mode")).created["$s"]
    elements = draft.argument.elements
    docking, cruising = (elements[id] for id in draft.children(strategy))
    assert (docking.id, cruising.text, cruising.undeveloped) == ("G20", "Cruising is safe", True)
    assert elements[draft.children(strategy, "in_context_of")[0]].text.startswith("Modes: d")
    assert len(draft.children(cruising.id, "challenged_by")) == 1
    assert elements[draft.children("G4", "in_context_of")[-1]].role == "justification"


@pytest.mark.parametrize(
    ("outline", "cause"),
    [
        ("goal: A\nJust words", "line 2 must read"),
        ("goal: A\n    goal: B\n  goal: C", "line 3 is indented"),
        ("goal: ", "line 1 needs a statement"),
        ("solution: A [undeveloped]", "only a goal or strategy"),
        ("$a goal: A\n$a goal: B", "earlier line"),
    ],
)
def test_a_bad_outline_is_refused_by_its_line(outline, cause):
    with pytest.raises(Refusal, match=cause):
        Draft(ROBOT).stage({"type": "CreateBranch", "parent": "G1", "outline": outline})


@pytest.mark.parametrize("name", FILES)
def test_claim_points_are_added_and_removed_in_every_dialect(name):
    file = File(FILES[name]).save(claim("The trial was fair.", None, ref="$g"))
    goal, argument = file.created["$g"], file.argument
    by_role = {
        element.role: element.id for element in argument.elements.values() if element.id != goal
    }
    for id in (*by_role.values(), min(argument.links)):
        was = argument.record(id).claim_points
        file.save(operation("AddClaimPoint", id, claim=goal))
        assert file.argument.record(id).claim_points == (*was, goal)
        file.save(operation("RemoveClaimPoint", id, claim=goal))


def test_blank_fields_of_a_strict_client_mean_nothing_unless_they_clear():
    blanks = {
        "child": None,
        "ref": "",
        "name": "",
        "descendants": False,
        "language": "",
        "field": "",
    }
    made, cleared, emptied = parse_operations(
        [
            claim("A.") | blanks,
            evidence(location="", owner=None) | blanks,
            reword("G1", "") | blanks | {"field": "description"},
        ]
    )
    assert made == parse_operations([claim("A.")])[0]
    assert (cleared.location, cleared.owner, emptied.text) == ("", None, "")
    with pytest.raises(Refusal, match="child"):
        parse_operations([claim("A.", child="G2")])


def test_a_solution_comes_with_its_evidence():
    draft = Draft(ROBOT)
    made = draft.stage(solution("Trial", "G4", ref="$s", location="trial.pdf", version="")).created
    assert draft.argument.elements[made["$s"]].evidence.location == "trial.pdf"
