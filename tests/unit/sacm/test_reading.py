import pytest

from casewright_core import sacm
from casewright_core.argument.records import Module, Term, Translation, link_id
from tests.unit.sacm.editing import (
    CROSSING,
    DIALECTS,
    IRREGULAR,
    PLATOON,
    PUMP,
    ROBOT,
    TURBINE,
    children,
)


def argument_of(content):
    return sacm.read(content).argument


def roles(argument):
    return {id: element.role for id, element in argument.elements.items()}


def test_an_inference_with_a_reasoning_is_a_strategy_between_goals():
    pump = argument_of(PUMP)
    assert (pump.name, pump.dialect, pump.flaws) == ("Infusion pump safety case", "omg23", ())
    assert children(pump, "G1") == ["S1"]
    assert children(pump, "S1") == ["G2", "G3", "G4"]
    head = pump.links[link_id("supported_by", "G1", "S1")]
    assert (head.name, head.claim_points) == ("Over dosing faults", ("ACP1",))
    assert pump.links[link_id("supported_by", "S1", "G2")].name == ""


def test_plain_sacm_gives_roles_and_flags():
    pump = argument_of(PUMP)
    wanted = {"C1": "context", "J1": "justification", "Sn1": "solution", "G4": "goal"}
    assert wanted.items() <= roles(pump).items()
    assert [e.id for e in pump.elements.values() if e.undeveloped] == ["G3"]
    assert [e.id for e in pump.elements.values() if e.abstract] == ["G20"]


def test_a_challenge_on_a_relationship_is_on_its_first_link_and_never_support():
    pump = argument_of(PUMP)
    [challenge] = pump.links_above("CG1")
    assert challenge.kind == "challenged_by"
    assert challenge.parent == link_id("supported_by", "G2", "Sn1")


def test_a_citation_has_no_text_of_its_own():
    pump = argument_of(PUMP)
    assert (pump.elements["G4"].cites, pump.elements["G4"].text) == ("G10", "")
    assert pump.statement("G4") == "An occlusion raises an alarm within 5 minutes."


def test_nested_packages_terms_and_languages():
    pump = argument_of(PUMP)
    assert pump.modules["alarm_pattern"] == Module("alarm_pattern", "Alarm pattern", "alarms")
    assert pump.elements["G20"].module == "alarm_pattern"
    assert sorted(pump.terms) == ["term_clamp", "term_free_flow"]
    assert pump.terms["term_clamp"] == Term("term_clamp", "the set clamp")
    assert pump.elements["G3"].text == "With the door open, the set clamp prevents free flow."
    top = pump.elements["G1"]
    assert (top.language, top.description) == ("en", "Agreed with the clinical lead.")
    french = "La pompe délivre la dose prescrite sans danger."
    assert top.translations == (Translation("text", "fr", french),)


def test_forge_attaches_a_childless_strategy_by_a_tag():
    assert children(argument_of(PUMP), "G10") == ["S10"]


def test_forge_keeps_a_statement_in_any_of_four_places():
    robot = argument_of(ROBOT)
    assert robot.dialect == "forge"
    assert {id: robot.elements[id].text[:15] for id in ("G1", "G2", "G3", "A1", "C1")} == {
        "G1": "The robot does ",
        "G2": "The scanner det",
        "G3": "The robot stops",
        "A1": "Spills are clea",
        "C1": "Level concrete ",
    }
    assert robot.elements["G2"].description == "Dark cloth counts: reflectance < 2 % & matt."
    assert robot.elements["A1"].description == ""
    assert robot.elements["G1"].wording("name", "ja") == "安全な走行"


def test_direction_belongs_to_the_class_of_relationship():
    crossing = argument_of(CROSSING)
    assert children(crossing, "G1") == ["S1"]
    assert children(crossing, "G1", "in_context_of") == ["C1"]
    assert children(crossing, "G10") == ["G11"]


def test_acme_filler_is_not_text_and_an_artifact_is_not_cited():
    crossing = argument_of(CROSSING)
    assert {(link.name, link.description) for link in crossing.links.values()} == {("", "")}
    away, solution = crossing.elements["G4"], crossing.elements["Sn1"]
    assert (away.text, away.language, away.cites) == ("", "", "G10")
    assert (solution.citation, solution.cites) == (False, None)
    assert crossing.elements["G12"].language == "en"


def test_aceditor_assembles_statements_from_terms():
    turbine = argument_of(TURBINE)
    assert turbine.dialect == "aceditor"
    assert turbine.elements["G3"].text == (
        "Loss of blade feathering is mitigated by the backup battery"
    )
    assert turbine.elements["S1"].text == "Argument over the hazards of the pitch system"
    context = turbine.elements["C1"]
    assert (context.name, context.role) == ("Site context", "context")


def test_ode_role_tags_and_context_on_an_inference():
    platoon = argument_of(PLATOON)
    assert (platoon.name, platoon.dialect) == ("Truck platoon", "ode")
    assert roles(platoon)["12"] == "context"
    assert children(platoon, "13", "in_context_of") == ["12"]
    assert (children(platoon, "14"), children(platoon, "S2")) == (["S2"], ["17"])


def test_references_may_be_children_or_paths():
    respelled = PUMP.replace(
        b'source="C1" target="G1" />',
        b'><source xmi:idref="C1"/><target href="#//@argumentPackage.0/@argumentElement.0"/>'
        b"</argumentElement>",
    )
    assert sacm.differences(argument_of(PUMP), argument_of(respelled)) == []


def test_irregular_graphs_open_with_flaws():
    lift = argument_of(IRREGULAR)
    assert children(lift, "top") == children(lift, "timer") == ["G1", "G4"]
    assert children(lift, "G1") == ["top", "gauge"]
    said = [(flaw.check, flaw.message.split(". ")[0]) for flaw in lift.flaws]
    assert said[:5] == [
        ("duplicate-identifier", 'The file gives the id "force" to G1, G2'),
        ("unresolved-reference", "The AssertedInference at line 20 has no source"),
        ("unresolved-reference", "The AssertedInference at line 23 has no target"),
        (
            "unresolved-reference",
            'The AssertedEvidence at line 26 names "Sn1", which the file does not hold',
        ),
        ("duplicate-link", "The AssertedEvidence at line 31 repeats the link from G1 to gauge"),
    ]
    assert all(lift.record(id) for flaw in lift.flaws for id in flaw.subjects)


def test_an_inference_with_only_a_childless_strategy_is_no_flaw():
    pump = argument_of(PUMP.replace(b'source="G2 G3 G4" ', b""))
    assert (children(pump, "G1"), pump.flaws) == (["S1"], ())


def test_a_dangling_citation_is_a_flaw_and_so_is_one_into_another_file():
    dangling = sacm.read(PUMP.replace(b'citedElement="G10"', b'citedElement="G99"'))
    away = dangling.argument.elements["G4"]
    assert (away.citation, away.cites) == (True, None)
    assert [flaw.subjects for flaw in dangling.argument.flaws] == [("G4",)]
    assert dangling.counters["G"] == 99
    abroad = sacm.read(PUMP.replace(b'citedElement="G10"', b'citedElement="alarms.xmi#G10"'))
    assert [flaw.subjects for flaw in abroad.argument.flaws] == [("G4",)]
    assert "another file" in abroad.warnings[0]


def test_a_tidy_file_needs_no_id_map():
    reading = sacm.read(PUMP)
    assert reading.id_map == {}
    assert (reading.counters["G"], reading.counters["Sn"]) == (20, 2)
    assert 'xmi:id="G2"' in PUMP.decode().splitlines()[reading.lines["G2"] - 1]


def test_a_unique_label_is_the_id_and_a_repeated_one_is_not():
    ids = sacm.read(CROSSING).id_map
    member = "//@argumentPackage.0/@argumentationElement.{}".format
    assert [ids[member(at)] for at in (0, 5, 6)] == ["G1", "G12", "G13"]


def test_assigned_ids_stay_above_the_counters_and_a_map_overrides_them():
    reading = sacm.read(CROSSING, counters={"G": 10})
    goals = [id for id, role in roles(reading.argument).items() if role == "goal"]
    assert min(int(id[1:]) for id in goals) == 11
    assert reading.counters["G"] == max(int(id[1:]) for id in goals)
    assert sacm.differences(reading.argument, sacm.read(CROSSING, reading.id_map).argument) == []


@pytest.mark.parametrize("id", ["..", ".", "a/b", "größe", ""])
def test_an_id_that_is_unsafe_in_a_url_is_replaced(id):
    content = ROBOT.replace(b'id="G4"', f'id="{id}"'.encode())
    assert list(sacm.read(content).id_map.values()) == ["G4"]


@pytest.mark.parametrize("dialect", DIALECTS)
def test_an_empty_case(dialect):
    argument = argument_of(sacm.empty('Brakes & "doors" {v2}', dialect))
    assert (argument.name, argument.dialect) == ('Brakes & "doors" {v2}', dialect)
    assert (len(argument.elements), list(argument.modules)) == (0, [argument.first_module])
