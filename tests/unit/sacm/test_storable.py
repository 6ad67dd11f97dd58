"""Whatever stages, saves."""

from itertools import pairwise

import pytest
from msgspec.structs import replace

from casewright_core import sacm
from casewright_core.argument.edit import Edit, compare
from casewright_core.argument.graph import Argument
from casewright_core.argument.records import (
    Element,
    Evidence,
    Link,
    Module,
    Term,
    Translation,
    link_id,
)
from casewright_core.sacm import storable
from tests.unit.sacm.editing import CROSSING, DIALECTS, FILES, PUMP, File, op, random_saves

STARTS = FILES | {dialect: sacm.empty("New", dialect) for dialect in DIALECTS}


def link(parent, child, kind="supported_by", **details):
    return Link(link_id(kind, parent, child), kind, parent, child, **details)


def putting(argument, *records):
    edit = Edit(argument)
    for record in records:
        edit.put(record)
    return edit.delta()


@pytest.mark.parametrize("name", STARTS)
@pytest.mark.parametrize("seed", range(4))
def test_random_operations_stage_save_and_read_back(name, seed):
    *_, file = random_saves(STARTS[name], f"{name} {seed}")
    assert len(file.argument.flaws) <= len(File(STARTS[name]).argument.flaws)
    exported = sacm.read(sacm.compose(file.argument))
    assert sacm.differences(file.argument, exported.argument) == []
    assert (exported.argument.dialect, exported.id_map) == ("omg23", {})


def test_the_same_edits_give_the_same_bytes():
    one, other = ([file.content for file in random_saves(PUMP, 7)] for _ in range(2))
    assert one == other


@pytest.mark.parametrize("dialect", DIALECTS)
def test_every_field_of_every_record_saves(dialect):
    head = link("top", "how", name="Split", description="Why", claim_points=("sure",))
    doubt = link(head.id, "sure", "challenged_by", state="upheld", reason="Line 1\nLine 2")
    translations = (Translation("description", "en", "Only"), Translation("name", "fr", "Haut"))
    wanted = Argument.of(
        "Case",
        dialect,
        [
            Element(
                "top", "goal", "outer", "Oben", "Sicher", "", "de", translations, True, True, True
            ),
            Element("how", "strategy", "outer", undeveloped=True, defeated=True, language="ja"),
            Element("sure", "solution", "M1", "Sn", evidence=Evidence("a", "b", "c", "d", "e")),
            Element("M2", "module", "M1", "Away", citation=True, cites="outer"),
            Element("odd", "other", "M1", "", "", "No statement", claim_points=("top",)),
            Element("lost", "assumption", "M1", citation=True, undeveloped=True),
        ],
        [head, doubt, link(head.id, "odd", "in_context_of"), link("how", "how"), link("how", "M2")],
        [Module("outer", "Outer"), Module("M1", "Inner", "outer")],
        [Term("term", "Hazard", "A source of harm")],
    )
    blank = sacm.empty("Case", dialect)
    delta = compare(sacm.read(blank).argument, wanted)
    sacm.check_storable(delta)
    written = sacm.write(blank, {}, lambda _: delta)
    assert (
        sacm.differences(wanted, sacm.read(written.content, written.reading.id_map).argument) == []
    )


def test_a_deep_argument_and_a_long_chain_of_challenges_save():
    ids = [f"G{n}" for n in range(1500)]
    links = [link(parent, child) for parent, child in pairwise(ids)]
    for id in ids:
        links.append(link(links[-1].id, id, "challenged_by"))
    elements = [Element(id, "goal", "M1") for id in ids]
    wanted = Argument.of("Deep", "omg23", elements, links, [Module("M1")])
    assert sacm.differences(wanted, sacm.read(sacm.compose(wanted)).argument) == []


@pytest.mark.parametrize("dialect", DIALECTS)
@pytest.mark.parametrize("character", ["\x00", "\x0b", "\x1b", "\ud800", "\uffff"], ids=ascii)
def test_text_that_xml_cannot_hold_is_refused_naming_the_character(dialect, character):
    argument = sacm.read(STARTS[dialect]).argument
    text, goal = f"a{character}b", Element("G1", "goal", "M1")
    for record in (
        replace(goal, text=text),
        replace(goal, translations=(Translation("name", "de", text),)),
        replace(goal, evidence=Evidence(owner=text)),
        Term("T1", text),
        Module("M2", text),
    ):
        with pytest.raises(sacm.Unstorable) as caught:
            sacm.check_storable(putting(argument, record))
        assert caught.value.subject == record.id
        assert f"U+{ord(character):04X} at position 2" in caught.value.cause


def test_what_would_read_back_otherwise_is_refused():
    with pytest.raises(sacm.Unstorable, match="the text of G1 reads back as '', not as 'null'"):
        File(CROSSING).stage(op("UpdateElementText", element="G1", text="null"))
    File(PUMP).save(op("UpdateElementText", element="G1", text="null"))


def test_the_check_writes_what_changed_and_not_its_siblings(monkeypatch):
    elements = [Element(f"G{n}", "goal", "M1") for n in range(5001)]
    links = [link("G0", element.id) for element in elements[1:]]
    wide = Argument.of("Wide", "omg23", elements, links, [Module("M1")])
    written = []
    monkeypatch.setattr(storable, "write", lambda *given: written.append(given[2](wide).after))
    reworded = replace(elements[0], text="New")
    sacm.check_storable(
        putting(wide, reworded, Element("Sn1", "solution", "M1"), link("G0", "Sn1"))
    )
    assert [(len(scratch.elements), len(scratch.links)) for scratch in written] == [(2, 1)]


def test_differences_name_each_record_and_an_order():
    pump = sacm.read(PUMP).argument
    edit = Edit(pump)
    edit.put(replace(pump.elements["G2"], undeveloped=True))
    edit.put(Term("T1", "Bolus"))
    edit.drop(pump.terms["term_clamp"])
    edit.place(pump.links[link_id("supported_by", "S1", "G2")], None)
    assert sacm.differences(edit.argument, pump) == [
        "the undeveloped of G2 reads back as False, not as True",
        "T1 (Bolus) is missing from the file",
        "term_clamp (the set clamp) is in the file, and should not be",
        "the supported_by links of S1 are in another order",
    ]
