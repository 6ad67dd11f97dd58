import json

import pytest

from casewright_core import sacm
from casewright_core.argument.edit import compare
from casewright_core.argument.labels import count_labels
from casewright_core.conversion import open_revised, standardise
from casewright_core.snapshot import Snapshot
from tests.operations import batch_of
from tests.unit.conversion.cases import CONVERTED, IN_PLACE, fixture, from_text, named, opened


def revise(reading, content, counters=None, stored=None):
    """The revised argument, once it is shown to be what the stored file and map give."""
    content = content.encode() if isinstance(content, str) else content
    revised = open_revised(
        [("revised", content)], reading.argument, counters or reading.counters, stored
    )
    again = sacm.read(revised.content, revised.reading.id_map)
    assert sacm.differences(revised.reading.argument, again.argument) == []
    assert count_labels(again.argument.filed, revised.reading.counters) == revised.reading.counters
    return revised


def texts(revised):
    return {id: e.text for id, e in revised.reading.argument.elements.items()}


def forge(*claims):
    members = "".join(
        f'<claim id="{i}" name="{name}" content="{text}"/>' for i, name, text in claims
    )
    return (
        '<s:AssuranceCasePackage xmlns:s="http://www.omg.org/spec/SACM/2.2/Argumentation">'
        f'<argumentPackage id="M1">{members}</argumentPackage></s:AssuranceCasePackage>'
    ).encode()


@pytest.mark.parametrize("name", IN_PLACE + CONVERTED)
def test_an_unchanged_file_or_export_changes_nothing(name):
    case = opened(name)
    exports = {fixture(name), case.content, standardise(case.content, case.reading.id_map).content}
    for content in exports:
        for stored in (None, (case.content, case.reading.id_map)):
            revised = revise(case.reading, content, stored=stored)
            assert compare(case.reading.argument, revised.reading.argument).ids == ()


@pytest.mark.parametrize("name", [name for name in IN_PLACE if name != "forge-irregular.xml"])
def test_survivors_keep_their_ids_when_positions_shift(name):
    """The edit is made with our own writer, and its id map thrown away as another tool would."""
    case = opened(name)
    argument = case.reading.argument
    early = next(id for id in argument.filed if id in argument.elements)
    batch = batch_of(
        "elsewhere",
        {"type": "RemoveElement", "element": early},
        {"type": "CreateClaim", "text": "Added elsewhere", "name": "Added"},
    )
    _, ran = Snapshot.of(argument).stage(batch, case.reading.counters)
    content = sacm.write(case.content, case.reading.id_map, lambda _: ran.delta).content
    revised = revise(case.reading, content, case.reading.counters | {"G": 500})
    after = revised.reading.argument
    assert revised.content == content
    assert set(argument.elements) - set(after.elements) == {early}
    assert {
        id: after.elements[id].text for id in after.elements if id not in argument.elements
    } == {"G501": "Added elsewhere"}
    assert all(
        after.elements.get(id, element) == element for id, element in argument.elements.items()
    )
    assert set(after.links) == set(ran.delta.after.links)


def test_an_id_outranks_a_label():
    accepted = sacm.read(forge(("a", "G1", "one"), ("b", "G2", "two")))
    revised = revise(accepted, forge(("b", "G1", "TWO"), ("a", "G2", "ONE")))
    assert texts(revised) == {"a": "ONE", "b": "TWO"}


def test_a_label_overrides_a_regenerated_id_and_edits_still_save():
    accepted = sacm.read(forge(("a", "G1", "one"), ("b", "G2", "two")))
    revised = revise(accepted, forge(("_x", "G2", "TWO"), ("_y", "G1", "one"), ("_z", "G3", "new")))
    assert texts(revised) == {"a": "one", "b": "TWO", "_z": "new"}
    batch = batch_of("group", {"type": "AddSupportedBy", "parent": "a", "child": "b"})
    _, ran = Snapshot.of(revised.reading.argument).stage(batch, revised.reading.counters)
    written = sacm.write(revised.content, revised.reading.id_map, lambda _: ran.delta)
    (link,) = sacm.read(written.content, written.reading.id_map).argument.links.values()
    assert (link.parent, link.child) == ("a", "b")


def test_neither_position_nor_a_repeated_label_is_a_match():
    accepted = sacm.read(forge(("", "Goal", "one"), ("", "Goal", "two"), ("", "Goal", "two")))
    revised = revise(accepted, forge(("", "Goal", "ONE"), ("", "Goal", "two"), ("", "Goal", "two")))
    assert texts(revised) == {"G4": "ONE", "G2": "two", "G3": "two"}


def test_a_label_must_be_unique_on_both_sides():
    accepted = sacm.read(forge(("", "Top", "one")))
    assert texts(revise(accepted, forge(("", "Top", "a"), ("", "Top", "b")))) == {
        "G2": "a",
        "G3": "b",
    }


def test_an_id_that_was_once_issued_is_never_taken_again():
    accepted = sacm.read(forge(("G1", "G1", "one")))
    claims = [("G1", "G1", "one"), ("G4", "G4", "spent"), ("G9", "", "own"), ("", "G8", "label")]
    revised = revise(accepted, forge(*claims, ("", "G3", "spent label")), {"G": 6, "Sn": 2})
    assert texts(revised) == {
        **{"G1": "one", "G9": "own", "G8": "label"},
        **{"G10": "spent", "G11": "spent label"},
    }
    assert revised.reading.counters["Sn"] == 2


def test_an_id_of_another_kind_of_record_is_no_match():
    accepted = sacm.read(forge(("Part", "", "one")))
    revised = revise(accepted, forge().replace(b'"M1"', b'"Part"'))
    assert "Part" not in revised.reading.argument.filed


def test_ids_that_a_conversion_assigned_prove_nothing():
    case = opened("triage-v1.json")
    source = json.loads(fixture("triage-v1.json"))
    source["tree"]["context"].insert(0, "Weekdays")
    revised = revise(case.reading, json.dumps(source))
    before, after = case.reading.argument, revised.reading.argument
    assert named(after, "Adult clinics").id == named(before, "Adult clinics").id == "C1"
    assert named(after, "Weekdays").id == "C3"
    assert (revised.converted, revised.reading.id_map) == (True, {})


def test_revised_gsn2x_is_matched_by_its_keys():
    case = from_text("G1: {text: one, supportedBy: G2}\nG2: {text: two}")
    revised = revise(case.reading, "G3: {text: new}\nG1: {text: ONE, supportedBy: G3}", {"G": 3})
    assert texts(revised) == {"G1": "ONE", "G4": "new"}
    assert [link.child for link in revised.reading.argument.links_below("G1")] == ["G4"]


def test_ids_that_the_case_overrode_still_match_the_next_time():
    """The draft and another tool both made a G2, so the file's G2 is the case's G3."""
    content = forge(("G2", "Goal", "theirs"), ("element", "Goal", "ours"))
    id_map = {"//@argumentPackage.0/@claim.0": "G3", "//@argumentPackage.0/@claim.1": "G2"}
    accepted, stored = sacm.read(content, id_map), (content, id_map)
    for export in (content, standardise(*stored).content):
        revised = revise(accepted, export.replace(b"theirs", b"reworded"), stored=stored)
        assert texts(revised) == {"G3": "reworded", "G2": "ours"}


def test_the_stored_file_tells_its_own_ids_from_assigned_ones():
    content = forge(("", "Top", "one"), ("has spaces", "", "two"))
    accepted = sacm.read(content)
    sent = forge(("G1", "Other", "new"), ("", "Top", "ONE"), ("has spaces", "", "TWO"))
    revised = revise(accepted, sent, stored=(content, accepted.id_map))
    assert texts(revised) == {"G1": "ONE", "G2": "TWO", "G3": "new"}


def test_a_file_in_another_dialect_is_said_to_replace_all_else():
    case = opened("ode-truck-platoon.model")
    assert revise(case.reading, case.content).warnings == ()
    [warning] = revise(
        case.reading, standardise(case.content, case.reading.id_map).content
    ).warnings
    assert "the dialect omg23 and the accepted one in ode" in warning
