"""Defeats and the outcomes of challenges, to and from SACM's declarations."""

import random

import pytest

from casewright_core import sacm
from casewright_core.argument.records import link_id
from casewright_core.conversion import standardise
from casewright_core.refusal import Refusal
from tests.unit.sacm.brake import CHALLENGE, SUPPORT, brake, faults, member, tag
from tests.unit.sacm.editing import DIALECTS, FILES, File, op
from tests.unit.sacm.untagged import assert_outcomes_are_standard, untagged

DEFEATED, COUNTER = ' assertionDeclaration="defeated" ', ' isCounter="true" '
every_dialect = pytest.mark.parametrize("dialect", DIALECTS)


def built(dialect):
    """G1 on S1 on G2 and G3. G2 has Sn1, C1, A1 and J1. G4 stands apart."""
    roles = ("Solution", "Context", "Assumption", "Justification")
    return File(sacm.empty("Case", dialect)).save(
        op("CreateClaim", ref="$top", text="Top"),
        op("CreateStrategy", ref="$how", parent="$top", text="How"),
        op("CreateClaim", ref="$one", parent="$how", text="One"),
        op("CreateClaim", parent="$how", text="Two"),
        *(op(f"Create{role}", parent="$one", text=role) for role in roles),
        op("CreateClaim", text="Objection"),
    )


def settle(parent, state, child="G4", reason="Decided"):
    return op("SetChallengeState", parent=parent, child=child, state=state, reason=reason)


def defeated(argument):
    return {id for id in (*argument.elements, *argument.links) if argument.is_defeated(id)}


@every_dialect
def test_each_link_and_element_is_defeated_alone_and_cleared(dialect):
    file = built(dialect)
    for id in (*file.argument.links, *file.argument.elements):
        file.save(op("SetDefeated", element=id))
        assert defeated(file.argument) == {id}
        assert_outcomes_are_standard(file.content, file.id_map)
        file.save(op("ClearDefeated", element=id))
        assert b"defeated" not in file.content
    assert file.content.count(b"casewright.") == built(dialect).content.count(b"casewright.")


@every_dialect
def test_a_defeat_goes_with_other_marks_and_moves_with_its_link(dialect):
    file = built(dialect).save(
        op("CreateModule", ref="$far", name="Far"),
        op("CreateClaim", ref="$there", module="$far", text="There"),
        op("CreateCitation", ref="$away", cites="$there", parent="G4"),
    )
    ids = ["G3", "S1", "A1", file.created["$away"], link_id("supported_by", "S1", "G2")]
    file.save(
        *(op("SetUndeveloped", element=id) for id in ids[:2]),
        *(op("SetDefeated", element=id) for id in ids),
    )
    file.save(op("MoveElement", element="G2", parent="G1"))
    ids[-1] = link_id("supported_by", "G1", "G2")
    assert defeated(file.argument) == set(ids)
    file.save(*(op("ClearDefeated", element=id) for id in ids))
    theirs = untagged(file.content, file.id_map).elements
    assert (theirs["G3"].undeveloped, theirs["A1"].role) == (True, "assumption")


@every_dialect
@pytest.mark.parametrize(
    "target", ["G2", "A1", link_id("supported_by", "G1", "S1"), link_id("supported_by", "S1", "G2")]
)
def test_outcomes_need_no_tag_and_the_defeat_lasts_while_upheld(dialect, target):
    file = built(dialect).save(op("AddChallenge", parent=target, child="G4"))
    for state in ("upheld", "resolved", "upheld", "open", "upheld"):
        file.save(settle(target, state))
        theirs = untagged(file.content, file.id_map)
        assert theirs.links[link_id("challenged_by", target, "G4")].state == state
        assert defeated(theirs) == ({target} if state == "upheld" else set())
    assert b"defeated" not in file.save(op("RemoveElement", element="G4")).content


@every_dialect
def test_an_own_mark_outlasts_an_upheld_challenge(dialect):
    file = built(dialect).save(
        op("SetDefeated", element="G2"), op("AddChallenge", parent="G2", child="G4")
    )
    for state in ("upheld", "resolved"):
        assert file.save(settle("G2", state)).argument.elements["G2"].defeated
    assert b"casewright.defeated" not in file.content


@pytest.mark.parametrize(
    ("claim", "counter", "state", "is_marked"),
    [
        ("", "", "open", False),
        ("", DEFEATED, "resolved", False),
        (DEFEATED, "", "upheld", False),
        (DEFEATED, DEFEATED, "resolved", True),
        (DEFEATED + tag("casewright.defeated", "true"), "", "upheld", True),
        (DEFEATED + tag("casewright.defeated", "false"), DEFEATED, "resolved", True),
        (DEFEATED, tag("casewright.state", "open"), "open", True),
        # As release 0.1.0 wrote them.
        ("", tag("casewright.state", "resolved"), "resolved", False),
        ("", tag("casewright.state", "upheld"), "upheld", False),
        (DEFEATED, tag("casewright.state", "upheld"), "upheld", True),
        # Another tool has resolved what our tag says is not.
        ("", DEFEATED + tag("casewright.state", "upheld"), "upheld", False),
        ("", DEFEATED + tag("casewright.state", " Open "), "open", False),
    ],
)
def test_what_declarations_and_tags_give_and_export_as(claim, counter, state, is_marked):
    content = brake(claim, counter=COUNTER + counter)
    reading = sacm.read(content)
    argument = reading.argument
    assert (argument.links[CHALLENGE].state, argument.elements["G2"].defeated) == (state, is_marked)
    assert bool(reading.warnings) == (DEFEATED in counter and "state" in counter)
    assert File(content).save(op("UpdateElementName", element="G1", name="G1")).content == content
    standard = standardise(content, {})
    assert sacm.differences(argument, sacm.read(standard.content).argument) == []
    assert_outcomes_are_standard(standard.content)
    assert bool(standard.losses) == (state == "open" and is_marked)


@every_dialect
def test_an_export_lists_the_outcomes_that_only_tags_hold(dialect):
    file = built(dialect).save(
        op("AddChallenge", parent="Sn1", child="G4"),
        settle("Sn1", "upheld"),
        op("SetDefeated", element="S1"),
    )
    standard = standardise(file.content, file.id_map)
    assert defeated(sacm.read(standard.content).argument) == {"Sn1", "S1"}
    assert [line for line in standard.losses if "only Casewright's" in line] == [
        "Defeats of elements that are not claims, which only Casewright's tagged values hold "
        "(1): S1.",
        "Upheld challenges to what cannot be declared defeated, which only Casewright's tagged "
        "values hold (1): the link from Sn1 to G4.",
    ]


def test_an_upheld_rebuttal_does_not_make_its_challenge_look_resolved():
    file = File(brake(counter=COUNTER)).save(
        op("AddChallenge", parent=CHALLENGE, child="Sn1"), settle(CHALLENGE, "upheld", "Sn1")
    )
    assert untagged(file.content).links[CHALLENGE].state == "open"


@pytest.mark.parametrize("declarations", [("", DEFEATED), (DEFEATED, "")])
def test_of_repeated_relationships_the_less_favourable_counts(declarations):
    first, second = declarations
    more = member("AssertedInference", "r4", f'source="G2" target="G1" {second}')
    more += member("AssertedInference", "r5", f'source="G3" target="G2" {COUNTER} {second}')
    file = File(brake(support=first, counter=COUNTER + first, more=more))
    assert (defeated(file.argument), file.argument.links[CHALLENGE].state) == ({SUPPORT}, "open")
    assert b"defeated" not in (
        file.save(op("ClearDefeated", element=SUPPORT), settle("G2", "open", "G3")).content
    )


def test_a_challenge_to_a_relationship_leaves_none_of_its_targets_clean():
    both = member("AssertedEvidence", "r4", 'source="Sn1" target="G1 G3"')
    against = member("AssertedInference", "r5", f'source="G2" target="r4" {COUNTER}')
    first, second = (link_id("supported_by", id, "Sn1") for id in ("G1", "G3"))
    assert faults(File(brake(more=both + against)).argument) == [("unknown-value", second)]
    ours = File(brake(more=both)).save(op("AddChallenge", parent=first, child="G2"))
    assert faults(ours.argument) == []


@pytest.mark.parametrize("name", FILES)
@pytest.mark.parametrize("seed", range(2))
def test_random_disputes_are_saved_and_exported_in_standard_form(name, seed):
    chance, file = random.Random(f"{name} {seed}"), File(FILES[name])
    saves = 0
    while saves < 14:
        argument = file.argument
        elements, links = sorted(argument.elements), sorted(argument.links)
        challenges = [k for k in map(argument.links.get, links) if k.kind == "challenged_by"]
        # Favour what is disputed already, so that marks and challenges meet.
        disputed = [id for k in challenges for id in (k.id, k.parent)]
        target = chance.choice(chance.choice([elements, links, disputed, disputed]) or elements)
        choices = [
            op("AddChallenge", parent=target, child=chance.choice(elements)),
            op(chance.choice(["SetDefeated", "ClearDefeated"]), element=target),
            op("ChangeRole", element=target, role=chance.choice(["goal", "solution"])),
        ]
        for link in chance.choices(challenges, k=3) if challenges else ():
            state = chance.choice(["open", "resolved", "upheld", "upheld"])
            choices.append(settle(link.parent, state, link.child))
        operation = chance.choice(choices)
        try:
            file.stage(operation)
        except Refusal:
            continue
        assert_outcomes_are_standard(file.save(operation).content, file.id_map)
        saves += 1
    standard = standardise(file.content, file.id_map).content
    is_in_place = file.argument.dialect == "omg23"
    assert_outcomes_are_standard(standard, file.id_map if is_in_place else None)
