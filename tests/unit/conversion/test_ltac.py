"""LTAC in and out, with verocase as the judge of what is written."""

import subprocess
import sys
from random import Random

import pytest

from casewright_core.conversion import open_files
from casewright_core.conversion.ltac_writer import write_ltac
from casewright_core.queries.lens import Lens
from casewright_core.snapshot import Snapshot
from tests.operations import random_operations
from tests.unit.conversion.cases import (
    CONVERTED,
    IN_PLACE,
    arrows,
    fixture,
    from_text,
    named,
    opened,
    refusal,
)
from tests.unit.drafts.staging import Draft, batch_of

KILN = fixture("kiln.ltac").decode()
WORST_FIRST = ["defeated", "undermined", "in_doubt", "incomplete", "supported"]


def status_of(argument):
    return Lens(Snapshot.of(argument), "accepted", None).summary().status


def read_back(argument):
    return open_files([("case.ltac", write_ltac(argument).content)]).reading.argument


def complaints_of_verocase(argument, folder):
    """It also asks for a document with a section on each element, which is not ours to write."""
    (folder / "case.ltac").write_bytes(write_ltac(argument).content)
    (folder / "case.md").write_text("")
    command = [sys.executable, "-m", "verocase", "--validate"]
    lines = subprocess.run(command, cwd=folder, capture_output=True, text=True).stderr.splitlines()
    about_the_document = [line for line in lines if "has no 'element' selector" in line]
    assert about_the_document, lines
    return [line for line in lines if line not in about_the_document]


def errors_of_verocase(argument, folder):
    """Its warnings are about the argument itself, such as a strategy with no parent."""
    return [line for line in complaints_of_verocase(argument, folder) if ": warning:" not in line]


def test_verocase_has_nothing_to_say_of_a_well_formed_case(tmp_path):
    assert complaints_of_verocase(opened("kiln.ltac").reading.argument, tmp_path) == []


def test_packages_citations_links_options_and_references_are_read():
    argument = opened("kiln.ltac").reading.argument
    [citation] = (each for each in argument.elements.values() if each.cites)
    assert (citation.cites, argument.links_above(citation.id).__next__().parent) == ("G3", "S1")
    assert arrows(argument) >= {"G1 @ C1", "S1 @ J1", "G2 @ A1", "G4 @ A1", "G1 ! CG1", "G3 > Sn2"}
    assert named(argument, "G4").undeveloped
    assert named(argument, "Sn1").evidence.location == "tests/interlock.pdf"
    assert len(argument.modules) == 2
    assert status_of(argument) == "in_doubt"


@pytest.mark.parametrize(
    "saved",
    [
        KILN.replace("\n", "\r\n").encode("utf-8-sig"),
        KILN.encode("utf-16"),
        KILN.replace("  ", "\t").encode(),
        KILN.replace("  ", "    ").replace("\n", "  \n\n").encode(),
    ],
    ids=["windows", "utf-16", "tabs", "spacious"],
)
def test_a_file_as_people_save_it_reads_the_same(saved):
    assert open_files([("kiln.ltac", saved)]).content == opened("kiln.ltac").content


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (" - Claim G9: Half a step", "indented unlike"),
        ("  - Goal G9: Another word", "not of the form"),
        ("  - Claim G9 has no colon", "needs a colon"),
        ("- Claim ^G1", "must define an element"),
    ],
)
def test_a_bad_line_is_named(line, cause):
    refused = refusal(f"- Claim G1: Safe\n  - Claim G2: Stops\n{line}\n")
    assert (refused.facts["line"], cause in refused.detail) == (3, True)


@pytest.mark.parametrize(
    "below",
    [
        "Evidence E: Test {until soon}",
        "Evidence E: Test {defeated}",
        "Evidence E: Test {disputed}",
        "Link Absent",
        "Claim ^Absent",
    ],
)
def test_what_is_doubted_or_missing_never_reads_as_support(below):
    sound = "- Claim G1: Safe\n  - Evidence Sn1: Report\n"
    assert status_of(from_text(sound).reading.argument) == "supported"
    assert status_of(from_text(f"{sound}  - {below}\n").reading.argument) != "supported"


@pytest.mark.parametrize("name", [*IN_PLACE, *CONVERTED, "kiln.ltac"])
def test_verocase_accepts_what_is_written_and_it_keeps_its_status(name, tmp_path):
    argument = opened(name).reading.argument
    assert errors_of_verocase(argument, tmp_path) == []
    again = read_back(argument)
    # A flaw in the source is written as an option that nobody knows, which is read as a doubt.
    assert status_of(again) in (status_of(argument), *["in_doubt"] * bool(argument.flaws))
    said = {" ".join(each.text.split()) for each in argument.elements.values() if not each.cites}
    assert said - {""} <= {each.text for each in again.elements.values()}


@pytest.mark.parametrize("seed", range(8))
def test_no_argument_looks_cleaner_as_ltac(seed, tmp_path):
    draft = Draft()
    given = random_operations(Random(seed), draft.argument, draft.counters, 25)
    argument = draft.snapshot.stage(batch_of("A", *given), draft.counters)[0].argument
    assert errors_of_verocase(argument, tmp_path) == []
    assert WORST_FIRST.index(status_of(read_back(argument))) <= WORST_FIRST.index(
        status_of(argument)
    )


@pytest.mark.parametrize(
    ("until", "status"),
    [
        ("2020-01-31", "in_doubt"),
        ("2020-01-31T12:00:00Z", "in_doubt"),
        ("2999-01-31", "supported"),
    ],
)
def test_evidence_keeps_its_expiry(until, status, tmp_path):
    text = f"- Claim G1: Safe\n  - Evidence Sn1: Report {{until {until}}} (r.pdf)\n"
    argument = from_text(text).reading.argument
    assert (named(argument, "Sn1").evidence.valid_until, status_of(argument)) == (until, status)
    assert write_ltac(argument).content.decode() == text
    assert complaints_of_verocase(argument, tmp_path) == []


def test_what_ltac_cannot_hold_is_listed():
    losses = " ".join(write_ltac(Draft().argument).losses)
    assert all(kind in losses for kind in ("Terms", "Translations", "Digests"))
    assert write_ltac(from_text("- Claim G1: Safe\n").reading.argument).losses == ()


def test_a_context_keeps_its_record_and_a_remark_in_brackets_is_none():
    text = "- Claim G1: Safe\n  - Context C1: Site {until 2020-01-31} (s.pdf)\n"
    argument = from_text(text + "  - Context C2: Roads (urban)\n").reading.argument
    record = named(argument, "C1").evidence
    assert (record.location, record.valid_until, argument.flaws) == ("s.pdf", "2020-01-31", ())
    assert named(argument, "C2").evidence is None
    assert write_ltac(argument).content.decode().startswith(text)
