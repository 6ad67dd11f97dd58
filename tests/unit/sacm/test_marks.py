"""Every spelling of what bears on status, and what is not understood."""

import pytest

from casewright_core import sacm
from casewright_core.conversion import standardise
from tests.unit.sacm.brake import CHALLENGE, SUPPORT, brake, faults, member, tag
from tests.unit.sacm.editing import File, op

SPELLINGS = {
    "blanks": lambda name, value: f'{name}=" {value} "',
    "capitals": lambda name, value: f'{name.upper()}="{value.upper()}"',
    "prefix": lambda name, value: f's:{name}="{value}"',
    "child": lambda name, value: f"<{name}>\n {value.title()}\n</{name}>",
    "prefixed child": lambda name, value: f'<s:{name} value="{value}"/>',
}
every_spelling = pytest.mark.parametrize("spell", SPELLINGS.values(), ids=SPELLINGS)
COUNTER = 'isCounter="true" '


def settle(state):
    return op("SetChallengeState", parent="G2", child="G3", state=state, reason="Decided")


def exported(content):
    """As SACM 2.3 written afresh, which an older namespace brings about."""
    return sacm.read(standardise(content.replace(b"20220301", b"2.1"), {}).content).argument


@every_spelling
@pytest.mark.parametrize(
    ("name", "value", "field", "expected", "undo"),
    [
        ("assertionDeclaration", "defeated", "defeated", True, "ClearDefeated"),
        ("assertionDeclaration", "needsSupport", "undeveloped", True, "ClearUndeveloped"),
        ("assertionDeclaration", "axiomatic", "role", "justification", "ChangeRole"),
        ("defeated", "true", "defeated", True, "ClearDefeated"),
        ("undeveloped", "true", "undeveloped", True, "ClearUndeveloped"),
        ("toBeSupported", "1", "undeveloped", True, "ClearUndeveloped"),
        ("assumed", "true", "role", "assumption", "ChangeRole"),
        ("isAbstract", "true", "abstract", True, None),
        ("uninstantiated", "true", "abstract", True, None),
        ("isCitation", "true", "citation", True, None),
    ],
)
def test_a_mark_on_an_element(spell, name, value, field, expected, undo):
    file = File(brake(spell(name, value)))
    assert (getattr(file.argument.elements["G2"], field), faults(file.argument)) == (expected, [])
    if undo:
        file.save(op(undo, element="G2", **({"role": "goal"} if undo == "ChangeRole" else {})))
        assert name.lower().encode() not in file.content.lower()
    else:
        file.save(op("SetDefeated", element="G2"))


@every_spelling
def test_a_mark_on_a_relationship(spell):
    file = File(brake(counter=spell("isCounter", "true")))
    assert file.argument.links[CHALLENGE].state == "open"
    for state in ("upheld", "resolved"):
        assert file.save(settle(state)).content.lower().count(b"iscounter") <= 2
    assert CHALLENGE not in File(brake(counter=spell("isCounter", "false"))).argument.links
    file = File(brake(support=spell("assertionDeclaration", "defeated")))
    assert file.argument.links[SUPPORT].defeated
    assert b"declaration" not in file.save(op("ClearDefeated", element=SUPPORT)).content.lower()


def test_of_two_spellings_the_less_favourable_counts():
    claim = 'assertionDeclaration="asserted" <assertionDeclaration>defeated</assertionDeclaration>'
    argument = File(brake(claim, counter='isCounter="false" <isCounter>1</isCounter>')).argument
    assert argument.links[CHALLENGE].state == "upheld"


UNKNOWN = [
    ({"claim": 'assertionDeclaration="refuted"'}, "G2", op("SetDefeated", element="G2")),
    ({"claim": tag("casewright.defeated", "partly")}, "G2", op("SetDefeated", element="G2")),
    ({"claim": "<undeveloped>perhaps</undeveloped>"}, "G2", op("SetUndeveloped", element="G2")),
    ({"support": 'assertionDeclaration="weak"'}, SUPPORT, op("SetDefeated", element=SUPPORT)),
    ({"support": 'assertionDeclaration="needsSupport"'}, SUPPORT, None),
    ({"support": 'isAbstract="true"'}, SUPPORT, None),
    ({"counter": 'isCounter="maybe"'}, CHALLENGE, settle("open")),
    ({"counter": 'isCounter="maybe" assertionDeclaration="defeated"'}, CHALLENGE, settle("upheld")),
    ({"counter": "<isCounter/>"}, CHALLENGE, settle("resolved")),
    ({"counter": COUNTER + tag("casewright.state", "parked")}, CHALLENGE, settle("open")),
    ({"more": member("Undercuts", "r4", '<source href="#G3"/><target href="#G2"/>')}, "G2", None),
]


@pytest.mark.parametrize(("parts", "subject", "answer"), UNKNOWN)
def test_an_unknown_value_is_a_flaw_until_it_is_answered(parts, subject, answer):
    file, expected = File(brake(**parts)), [("unknown-value", subject)]
    assert faults(file.argument) == faults(exported(file.content)) == expected
    assert "counter" not in parts or file.argument.links[CHALLENGE].state == "open"
    if answer:
        assert faults(File(file.content).save(answer).argument) == []
    # These write the very attributes that hold the values, and answer none of them.
    for parent in ("G2", SUPPORT):
        file.save(
            op("AddChallenge", parent=parent, child="Sn1"),
            op("SetChallengeState", parent=parent, child="Sn1", state="upheld", reason="Seen"),
        )
        assert faults(file.argument) == expected
    if answer:
        assert faults(file.save(answer).argument) == []


def test_an_unknown_value_outlasts_a_change_of_class():
    file = File(brake('assertionDeclaration="refuted"'))
    (flaw,) = file.save(op("ChangeRole", element="G2", role="strategy")).argument.flaws
    assert flaw.message.startswith('G2 has assertionDeclaration="refuted", which')


def test_support_of_an_unknown_class_is_a_flaw_until_it_has_a_role():
    file = File(brake().replace(b"s:ArtifactReference", b"s:Hunch"))
    assert faults(file.argument) == faults(exported(file.content)) == [("unknown-value", "Sn1")]
    assert faults(file.save(op("ChangeRole", element="Sn1", role="solution")).argument) == []


def test_a_doubt_below_a_strategy_is_exported_where_every_parent_meets_it():
    more = member("ArgumentReasoning", "S1")
    more += member("AssertedInference", "r4", 'source="S1" target="G1 G2"')
    more += member("AssertedInference", "r5", 'source="G3" target="S1" assertionDeclaration="weak"')
    assert faults(exported(brake(more=more))) == [("unknown-value", "S1")]


def test_the_links_of_a_pattern_are_no_flaw():
    assert faults(File(brake('isAbstract="true"', 'isAbstract="true"')).argument) == []


@pytest.mark.parametrize(
    ("cls", "flag"),
    [("AssertedArtifactSupport", COUNTER), ("Rebuts", COUNTER), ("Challenges", "")],
)
def test_a_counter_of_any_class_is_a_challenge(cls, flag):
    file = File(brake(more=member(cls, "r4", f'source="G3" target="G2" {flag}')))
    assert (file.argument.links[CHALLENGE].state, faults(file.argument)) == ("open", [])
    assert f's:{cls}"'.encode() in file.save(settle("resolved")).content


ELSEWHERE = '<argumentPackage href="other.sacm#part"/>'


@pytest.mark.parametrize(
    ("parts", "subjects"),
    [
        ({"solution": 'citedElement="other.sacm#a"'}, [["Sn1"]]),
        ({"solution": '<referencedArtifactElement href="other.sacm#a"/>'}, [["Sn1"]]),
        ({"solution": 'referencedArtifactElement="gone"'}, [["Sn1"]]),
        ({"claim": 'metaClaim="other.sacm#a"'}, [["G2"]]),
        ({"support": '<source href="other.sacm#a"/>'}, [[SUPPORT]]),
        ({"more": member("AssertedInference", "r", 'source="x" target="G1 G3"')}, [["G1"], ["G3"]]),
        (
            {
                "solution": 'citedElement="//@argumentPackage.0/@argumentPackage.0"',
                "more": ELSEWHERE,
            },
            [["Sn1"], []],
        ),
    ],
)
def test_what_was_not_read_is_a_flaw_on_what_rests_on_it(parts, subjects):
    expected = [("unresolved-reference", *each) for each in subjects]
    assert faults(File(brake(**parts)).argument) == expected
    again = exported(brake(**parts))
    # A flaw of the whole case has nowhere to stay but on the goals.
    goals = [("unresolved-reference", id) for id, e in again.elements.items() if e.role == "goal"]
    kept = (fault for each in expected for fault in ([each] if each[1:] else goals))
    assert sorted(faults(again)) == sorted(kept)


def test_what_release_0_1_0_kept_of_converted_defeats_counts():
    said = "The gsn2x source marks this relation as defeated."
    description = f'<description><content><value content="{said}"/></content></description>'
    file = File(brake(tag("tea.assertionStatus", "DEFEATED"), description))
    assert file.argument.elements["G2"].defeated
    assert b'"G2" assertionDeclaration="defeated"' in standardise(file.content, {}).content.replace(
        b"  ", b" "
    )
    assert faults(file.argument) == [("unknown-value", SUPPORT)]
    file.save(op("ClearDefeated", element="G2"), op("SetDefeated", element=SUPPORT))
    assert faults(file.argument) == []
