"""What other formats say about the standing of an element or link reaches the stored SACM."""

import pytest

from casewright_core import sacm
from tests.unit.conversion.cases import arrow, arrows, from_text
from tests.unit.conversion.test_sacm1 import document
from tests.unit.conversion.test_tea import export, node


def stored(text):
    return sacm.read(from_text(text).content).argument


def doubted(argument):
    flaws = (flaw for flaw in argument.flaws if flaw.check == "unknown-value")
    return [arrow(argument, id) for flaw in flaws for id in flaw.subjects]


@pytest.mark.parametrize(
    ("key", "status", "field", "value"),
    [
        ("assertionStatus", "DEFEATED", "defeated", True),
        ("assertion_status", " defeated", "defeated", True),
        ("assertionStatus", "NEEDS_SUPPORT", "undeveloped", True),
        ("assertionStatus", "ASSUMED", "role", "assumption"),
        ("assertionStatus", "AXIOMATIC", "role", "justification"),
        ("assertionStatus", "AS_CITED", "citation", True),
        ("assertionStatus", "ASSERTED", "role", "goal"),
        ("assertionStatus", None, "defeated", False),
    ],
)
def test_tea_statuses(key, status, field, value):
    argument = stored(export(node("G1", node("P1", type="PROPERTY_CLAIM", **{key: status}))))
    assert getattr(argument.elements["P1"], field) == value
    assert (arrows(argument), argument.flaws) == ({"G1 > P1"}, ())


def test_a_repeated_tea_element_is_defeated_if_any_copy_is():
    copies = node("G2", node("P1")), node("G3", node("P1", assertionStatus="DEFEATED"))
    assert stored(export(node("G1", *copies))).elements["P1"].defeated


def test_a_tea_defeater_is_known_by_its_target_where_its_flag_is_null():
    defeater = node("D1", isDefeater=None, defeatsElementId="G1")
    assert arrows(stored(export(node("G1", defeater)))) == {"G1 ! D1"}


def sacm1(claim="", relationship="", cls="AssertedInference"):
    members = ("Claim", 'id="G1"'), ("Claim", 'id="G2" A'), (cls, 'source="G2" target="G1" B')
    text = document(*members)
    for place, said in (("A", claim), ("B", relationship)):
        is_child = said.startswith("<")
        text = text.replace(
            f" {place}/>", f">{said}</argumentElement>" if is_child else f" {said}/>"
        )
    return text


@pytest.mark.parametrize(
    ("said", "field", "value"),
    [
        ("<toBeSupported> True </toBeSupported>", "undeveloped", True),
        ('ARM:assumed="TRUE"', "role", "assumption"),
        ('<taggedValue key="Uninstantiated" value="True"/>', "abstract", True),
        ('assertionDeclaration="Defeated"', "defeated", True),
        ('assumed="None"', "role", "goal"),
    ],
)
def test_sacm1_flags(said, field, value):
    argument = stored(sacm1(said))
    assert (getattr(argument.elements["G2"], field), argument.flaws) == (value, ())


def test_sacm1_relationships():
    assert arrows(stored(sacm1(relationship="<isCounter>true</isCounter>"))) == {"G1 ! G2"}
    (link,) = stored(sacm1(relationship='assertionDeclaration="defeated"')).links.values()
    assert link.defeated


@pytest.mark.parametrize(
    ("text", "subject"),
    [
        ("G1: {undeveloped: perhaps}", "G1"),
        ("G1: {text: Safe, Defeated: [CG1]}", "G1"),
        ("G1: {supportedBy: Sn1, defeatedRelation: Sn7}\nSn1: {}", "G1"),
        ("G1: {supportedBy: G2}\nG2: {nodeType: Gaol}", "G2"),
        (export(node("G1", node("P1", type="CLAIM?"))), "P1"),
        ("G1: {acp: {ACP1: Sn7}}", "G1"),
        (export(node("G1", assertionStatus="RETRACTED")), "G1"),
        (export(node("G1", node("E1", type="EVIDENCE", assertionStatus="ASSUMED"))), "E1"),
        (export(node("G1", node("P1", inSandbox=True))), "P1"),
        (export(node("G1", node("D1", isDefeater="maybe"))), "(G1 ! D1)"),
        (sacm1('toBeSupported="later"'), "G2"),
        (sacm1(relationship='isCounter="maybe"'), "(G1 ! G2)"),
        (sacm1(cls="AssertedRebuttal"), "G1"),
    ],
)
def test_an_unknown_value_is_a_flaw_in_the_stored_file(text, subject):
    assert doubted(stored(text)) == [subject]


def test_gsn2x_resolves_a_challenge_to_a_link():
    argument = stored(
        "G1: {supportedBy: Sn1}\nSn1: {}\nCG1: {challenges: G1 -> Sn1, defeatedRelation: G1->Sn1}"
    )
    assert [link.state for link in argument.links_above("CG1")] == ["resolved"]
