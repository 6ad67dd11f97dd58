"""Staging what a file changes, on a case that may have moved on."""

from random import Random

import pytest

from casewright_core import sacm
from casewright_core.conversion import open_files
from casewright_core.conversion.file_changes import changes_of, facts_of
from casewright_core.conversion.ltac_writer import write_ltac
from casewright_core.conversion.merging import merge
from casewright_core.refusal import Refusal
from tests.integration.writing import claim, operation, remove, reword
from tests.operations import batch_of, random_operations
from tests.unit.conversion.cases import CONVERTED, IN_PLACE, fixture
from tests.unit.drafts.staging import Draft


def merged(draft, content):
    """Stages the file's changes, and gives their operations."""
    stored = draft.content, draft.reading.id_map
    changes = changes_of([("file", content)], draft.accepted.argument, stored, draft.counters)
    given = [each.model_dump() for each in merge(changes, draft.argument, draft.counters)]
    if given:
        draft.stage(*given, group="file")
    return given


def imported(name):
    return Draft(content=open_files([(name, fixture(name))]).content)


def edited(draft, *replacements):
    text = write_ltac(draft.accepted.argument).content.decode()
    for old, new in replacements:
        assert old in text
        text = text.replace(old, new)
    return text.encode()


@pytest.mark.parametrize("name", [*IN_PLACE, *CONVERTED, "kiln.ltac"])
def test_a_file_that_was_not_edited_changes_nothing(name):
    draft = imported(name)
    assert merged(draft, fixture(name)) == merged(draft, edited(draft)) == []


def test_later_work_survives_and_so_does_what_ltac_cannot_hold():
    draft = imported("kiln.ltac")
    file = edited(
        draft,
        ("A manual start needs", "Any manual start needs"),
        (" {needssupport}\n", "\n      - Evidence: Timer test 2 (tests/timer.pdf)\n"),
        ("    - Justification J1: The burner has two start paths\n", ""),
    )
    draft.stage(
        reword("G1", "The kiln never fires while open"),
        reword("G2", "Nur bei geschlossener Tür", language="de"),
        claim("The flame is watched", "S1"),
    )
    merged(draft, file)
    elements = draft.argument.elements
    assert elements["G1"].text == "The kiln never fires while open"
    assert (elements["G2"].text[:3], len(elements["G2"].translations)) == ("Any", 1)
    assert "The flame is watched" in [elements[id].text for id in draft.children("S1")]
    [added] = draft.children("G4")
    assert (elements[added].evidence.location, elements["G4"].undeveloped) == (
        "tests/timer.pdf",
        False,
    )
    assert "J1" not in elements
    assert merged(draft, file) == []


@pytest.mark.parametrize(
    ("in_case", "in_file", "sides"),
    [
        (
            reword("G2", "Ours"),
            ("A manual start needs a closed door", "Theirs"),
            ("Ours", "Theirs"),
        ),
        (remove("G2"), ("A manual", "Any manual"), ("removed", "changed or linked")),
        (
            operation("SetDefeated", "J1"),
            ("    - Justification J1: The burner has two start paths\n", ""),
            ("J1: defeated yes", "removed"),
        ),
    ],
)
def test_a_true_conflict_is_refused_with_both_sides(in_case, in_file, sides):
    draft = imported("kiln.ltac")
    draft.stage(in_case)
    with pytest.raises(Refusal) as refused:
        merged(draft, edited(draft, in_file))
    assert [(each["case"], each["file"]) for each in refused.value.facts["sides"]] == [sides]


@pytest.mark.parametrize("doubt", ["{needssupport, disputed}", "\n      - Link Absent"])
def test_a_doubt_that_no_operation_carries_is_refused_and_not_dropped(doubt):
    draft = imported("kiln.ltac")
    with pytest.raises(Refusal, match="would look cleaner"):
        merged(draft, edited(draft, ("{needssupport}", doubt)))


@pytest.mark.parametrize("name", ["lift.gsn.yaml", "triage-v1.json"])
def test_a_format_clears_nothing_that_it_cannot_hold(name):
    first = imported(name)
    goal = next(id for id, each in first.argument.elements.items() if each.role == "goal")
    first.stage(
        reword(goal, "Auf Deutsch", language="de"),
        {"type": "CreateTerm", "name": "Safe", "text": "Free of unacceptable risk."},
    )
    second = sacm.write(first.content, first.reading.id_map, lambda _: first.snapshot.delta)
    assert merged(Draft(content=second.content), fixture(name)) == []


def test_an_edited_sacm_file_is_staged_whole_or_refused():
    staged = 0
    for seed in (*range(30), 102, 248):
        theirs, ours = Draft(), Draft()
        given = random_operations(Random(seed), theirs.argument, theirs.counters, 4)
        after, _ = theirs.snapshot.stage(batch_of("A", *given), theirs.counters)
        file = sacm.write(theirs.content, theirs.reading.id_map, lambda _, d=after.delta: d)
        try:
            merged(ours, file.content)
        except Refusal:
            continue
        staged += 1
        assert said(ours.argument) == said(after.argument), seed
    assert staged >= 20


def said(argument):
    """Its facts, without the ids and names that new records are given."""
    facts = facts_of(argument).items()
    unnamed = ("name", "module", "cites")
    return sorted((name.split()[0], value) for (_, name), value in facts if name not in unnamed)


def test_a_context_that_loses_its_date_keeps_its_location():
    text = b"- Claim G1: Safe\n  - Context C1: Site {until 2020-01-31} (s.pdf)\n"
    draft = Draft(content=open_files([("a.ltac", text)]).content)
    merged(draft, edited(draft, (" {until 2020-01-31}", "")))
    record = draft.argument.elements["C1"].evidence
    assert (record.location, record.valid_until) == ("s.pdf", "")
