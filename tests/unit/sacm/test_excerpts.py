"""Saving in place, held against writing and reading the whole file."""

import random
from dataclasses import fields

import pytest

from casewright_core import sacm
from casewright_core.argument.labels import highest_of
from casewright_core.refusal import Refusal
from casewright_core.sacm import excerpts
from tests.operations import random_operation
from tests.unit.sacm.editing import CROSSING, DIALECTS, FILES, File, op

IN_PLACE = ("UpdateElementText", "UpdateElementName", "SetEvidence")


def in_order(argument):
    tables = {field.name: getattr(argument, field.name) for field in fields(argument)}
    return {name: list(t.items()) if isinstance(t, dict) else t for name, t in tables.items()}


def saved_in_place(file, *operations):
    """Whether it could be. If so, the whole file reads as was foretold. It is saved either way."""
    content, id_map, delta = file.content, file.id_map, file.stage(*operations).delta
    change = sacm.InPlace.of(delta)
    written = change and sacm.write_in_place(content, id_map, change)
    oracle = sacm.write(content, id_map, lambda _: delta)
    if written:
        whole = sacm.read(written.content, id_map)
        assert in_order(whole.argument) == in_order(change.applied_to(file.argument))
        assert in_order(whole.argument) == in_order(oracle.reading.argument)
        assert (whole.id_map, written.warnings) == (id_map, oracle.warnings)
        issued = highest_of(sacm.read(content, id_map).counters, written.reading.counters)
        assert highest_of(issued, whole.counters) == issued
    file.content, file.argument = (written or oracle).content, oracle.reading.argument
    return bool(written)


def scattered(content, chance):
    """With more modules, and links and citations that cross between them."""
    file = File(content).save(
        *(op("CreateModule", name=name) for name in "ABC"),
        op("CreateClaim", ref="$top", text="The top holds"),
        *(op("CreateClaim", ref=f"$c{n}", parent="$top", text=f"Part {n} holds") for n in "123"),
        *(op("CreateSolution", parent=f"$c{n}", text=f"Test {n}") for n in "123"),
        op("CreateContext", parent="$top", text="Indoors"),
    )
    modules = sorted(file.argument.modules)
    for id in chance.sample(sorted(file.argument.elements), 6):
        try:
            file.save(op("MoveToModule", element=id, module=chance.choice(modules)))
        except Refusal:
            continue
    return file


def own_changes(file, chance):
    operations = []
    for _ in range(chance.choice([1, 1, 4])):
        for _ in range(1000):
            operation = random_operation(chance, file.argument)
            try:
                if operation["type"] in IN_PLACE and file.stage(*operations, operation):
                    operations.append(operation)
                    break
            except Refusal:
                continue
    return operations


def count_in_place(file, seed, saves):
    chance = random.Random(seed)
    return sum(saved_in_place(file, *own_changes(file, chance)) for _ in range(saves))


@pytest.mark.parametrize("name", [*DIALECTS, *FILES])
def test_the_whole_file_reads_as_foretold(name):
    file = scattered(FILES.get(name) or sacm.empty("A", name), random.Random(name))
    has_flaws = bool(file.argument.flaws)
    done = count_in_place(file, name, 12)
    assert done == 0 if has_flaws else done >= 6


def two_modules(more=""):
    def package(n, inside):
        claim = f'<argumentElement xmi:type="sacm:Claim" xmi:id="G{n}" content="Part {n} holds"/>'
        return f'<argumentPackage xmi:id="M{n}">\n{claim}{inside}\n</argumentPackage>\n'

    start, _, _ = sacm.empty("A").decode().partition("  <argumentPackage")
    return File(f"{start}{package(1, more)}{package(2, '')}</sacm:AssuranceCasePackage>".encode())


def test_only_the_package_that_changed_is_read(monkeypatch):
    file, seen = two_modules(), []
    write = excerpts.write
    monkeypatch.setattr(excerpts, "write", lambda *given: seen.append(given[0]) or write(*given))
    assert saved_in_place(file, op("UpdateElementText", element="G2", text="It stops"))
    assert [b"Part 1" in each for each in seen] == [False]
    assert b"Part 1" in file.content


@pytest.mark.parametrize(
    ("more", "is_in_place"),
    [
        ("<!-- </argumentPackage> <argumentPackage> -->", True),
        ("<note><![CDATA[</argumentPackage>]]></note><?pi </argumentPackage> ?>", True),
        ('<argumentPackage xmi:id="M3" name="a > b"/>', True),
        ("<?casewright-cut?>", True),
        # The id that the new note would get, and a path that it might shift.
        ('<other xmi:id="note_G2"/>', False),
        ('<other at="//@argumentPackage.1/@argumentElement.0/@note.0"/>', False),
    ],
)
def test_what_lies_in_another_package(more, is_in_place):
    note = op("UpdateElementText", element="G2", field="description", text="See the log")
    assert saved_in_place(two_modules(more), note) == is_in_place


def test_a_file_that_has_the_mark_of_a_cut_is_written_whole():
    note = op("UpdateElementText", element="G1", text="It stops")
    assert not saved_in_place(two_modules("<?casewright-cut?>"), note)


@pytest.mark.parametrize(
    "operation",
    [
        op("SetUndeveloped", element="G1"),
        op("CreateClaim", parent="G1", text="It stops"),
        op("RemoveElement", element="G1"),
        op("RenameModule", element="M1", name="Brakes"),
    ],
)
def test_other_changes_are_not_in_place(operation):
    assert sacm.InPlace.of(two_modules().stage(operation).delta) is None


def test_a_file_that_refers_by_position_is_saved_in_place():
    file = scattered(CROSSING, random.Random(1))
    assert file.id_map
    top = next(e.id for e in file.argument.elements.values() if e.text == "The top holds")
    assert saved_in_place(file, op("UpdateElementText", element=top, text="It all holds"))
