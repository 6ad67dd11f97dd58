from casewright_core.argument.records import Evidence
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


def test_arrows_that_point_at_information_are_pointed_out_and_not_turned():
    case = from_text(
        document(
            ("Claim", 'id="G1"'),
            ("InformationElement", 'id="Sn1"'),
            ("AssertedEvidence", 'id="E1" source="G1" target="Sn1"'),
        )
    )
    assert arrows(case.reading.argument) == {"Sn1 > G1"}
    assert warning(case, "upside down").endswith(": E1.")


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
