import re

import pytest

from casewright_core.argument.records import Evidence
from casewright_core.conversion import open_files
from tests.unit.conversion.cases import arrows, from_text, named, opened, refusal, warning

NAMESPACES = (
    'xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xmlns:xmi="http://www.omg.org/XMI" '
    'xmlns:ARM="http://schema.omg.org/SACM/1.0/Argumentation"'
)


def document(*members):
    elements = (f'<argumentElement xsi:type="ARM:{cls}" {rest}/>' for cls, rest in members)
    return f"<ARM:Argumentation {NAMESPACES}>{''.join(elements)}</ARM:Argumentation>"


def test_strategies_context_challenges_and_citations():
    case = opened("boiler.argumentation")
    argument = case.reading.argument
    assert case.name == "Boiler"
    assert arrows(argument) == {
        *("Top > Causes", "Causes > Pressure", "Causes > Water", "Causes @ Cause list"),
        *("Pressure > Relief", "Relief > AwayValve", "Valve > Bench"),
        *("Top @ Fuel", "Pressure @ Fuel", "(Top > Causes) ! Rust"),
    }
    elements = argument.elements
    assert (elements["Top"].description, elements["Pressure"].description) == ("", "At 190 °C")
    assert elements["Water"].undeveloped
    assert elements["Fuel"].role == "assumption"
    assert elements["AwayValve"].cites == "Valve"
    assert argument.modules["Valves"].parent == "Boiler"
    assert elements["Bench"].evidence == Evidence("https://example.org/bench")
    context = named(argument, "Cause list")
    assert (context.role, context.text) == ("context", "The insurer's list of causes")
    assert "visibility" in warning(case, "tagged values")
    assert not argument.flaws


def test_references_by_id_and_a_cited_argumentation():
    case = from_text(
        document(
            ("Claim", 'xmi:id="_a" id="G1"'),
            ("CitationElement", 'xmi:id="_b" id="Part" argumentationReference="/"'),
            ("InformationElement", 'xmi:id="_c" id="Log"'),
            ("AssertedInference", 'source="_b" target="_a"'),
            ("AssertedCounterEvidence", 'source="_c" target="_a"'),
        )
    )
    argument = case.reading.argument
    assert arrows(argument) == {"G1 > Part", "G1 ! Log"}
    part = argument.elements["Part"]
    assert (part.role, part.cites) == ("module", argument.first_module)


def test_missing_ends_and_repeated_ids_open_with_findings():
    case = from_text(
        document(
            ("Claim", 'id="G1" content="one"'),
            ("Claim", 'id="G1" content="two"'),
            ("Claim", 'id="" content="three"'),
            ("AssertedInference", 'target="//@argumentElement.0"'),
            ("AssertedInference", 'source="//@argumentElement.1" target="/"'),
            ("AssertedEvidence", 'source="//@argumentElement.99" target="//@argumentElement.2"'),
            ("AssertedChallenge", 'source="//@argumentElement.0" target="//@argumentElement.6"'),
        )
    )
    argument = case.reading.argument
    assert (len(argument.elements), len(argument.links)) == (3, 0)
    checks = [flaw.check for flaw in argument.flaws]
    assert checks == ["duplicate-identifier"] + ["unresolved-reference"] * 4
    assert "(4)" in warning(case, "the upload lacks")


HOIST = [
    ("Claim", 'id="G1"'),
    ("InformationElement", 'id="C1"'),
    ("ArgumentReasoning", 'id="S1" describedInference="G2"'),
    ("Claim", 'id="G2"'),
    ("InformationElement", 'id="Sn1"'),
    ("Claim", 'id="X1"'),
    ("AssertedContext", 'source="G1" target="C1"'),
    ("AssertedInference", 'source="G1" target="S1"'),
    ("AssertedInference", 'source="S1" target="G2"'),
    ("AssertedChallenge", 'source="G2" target="X1"'),
]


@pytest.mark.parametrize("namespace", [None, "www.omg.org/spec/SACM/20120501/Argumentation"])
def test_a_file_whose_evidence_and_context_come_second_is_read_parent_first(namespace):
    text = document(*HOIST, ("AssertedEvidence", 'source="G2" target="Sn1"'))
    case = from_text(re.sub(r'[^"]*SACM/1[^"]*', namespace, text) if namespace else text)
    argument = case.reading.argument
    assert arrows(argument) == {"G1 @ C1", "G1 > S1", "S1 > G2", "G2 > Sn1", "G2 ! X1"}
    assert (argument.elements["C1"].role, argument.flaws) == ("context", ())
    assert "(5)" in warning(case, "parent first")


@pytest.mark.parametrize(
    ("parts", "cause"),
    [
        ([*HOIST, ("AssertedEvidence", 'source="Sn1" target="G2"')], "as the target"),
        (
            [
                *(("Claim", f'id="{id}"') for id in ("G1", "S1", "G2")),
                ("AssertedInference", 'source="G1" target="S1 G2"'),
            ],
            "2 top claims",
        ),
    ],
)
def test_the_user_chooses_where_the_file_does_not_show_its_direction(parts, cause):
    refused = refusal(document(*parts))
    assert (cause in refused.detail, refused.facts["needs"]) == (True, "direction")
    for direction, link in (("parent-first", "G1 > S1"), ("child-first", "S1 > G1")):
        argument = open_files([("case", document(*parts).encode())], "", direction).reading.argument
        assert link in arrows(argument)
        assert not {"Sn1 > G2", "C1 @ G1"} & arrows(argument)


def test_a_whole_assurance_case_gives_its_arguments():
    case = from_text(
        f'<S:AssuranceCase xmlns:S="http://schema.omg.org/SACM/1.0" {NAMESPACES} name="Whole">'
        '<argument xsi:type="ARM:Argumentation" id="Main">'
        '<argumentElement xsi:type="ARM:Claim" id="G1"><annotation content="Ask"/>'
        "</argumentElement></argument><evidence/></S:AssuranceCase>"
    )
    assert (case.name, list(case.reading.argument.elements)) == ("Whole", ["G1"])
    assert "Evidence" in warning(case, "not argumentation")
    assert b'"Ask"' in case.content


def test_sources_times_targets_are_counted_before_they_are_made():
    ends = "G1 " * 2000
    bomb = document(("Claim", 'id="G1"'), ("AssertedInference", f'source="{ends}" target="{ends}"'))
    assert "links" in refusal(bomb, "too-large").detail


def test_certwares_word_for_nothing_is_no_evidence_location():
    case = from_text(
        document(
            ("InformationElement", 'id="Sn1" url="None"'),
            ("InformationElement", 'id="Sn2" url="reports/7.pdf"'),
        )
    )
    elements = case.reading.argument.elements
    assert (elements["Sn1"].evidence, elements["Sn2"].evidence.location) == (None, "reports/7.pdf")
    assert case.warnings == ()
