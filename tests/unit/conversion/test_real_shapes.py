"""Shapes that public files have, each in a few lines."""

import io
import json
import zipfile

import pytest

from casewright_core.conversion import files_used_by, open_files
from casewright_core.refusal import Refusal
from casewright_core.snapshot import Snapshot
from tests.unit.conversion.cases import arrows, from_text, named, refusal, warning
from tests.unit.sacm.editing import SLUICE, File, op

CASE = {"case": {"name": "Ferry", "description": ""}}


def from_json(**root):
    return from_text(json.dumps(root, indent=1))


def problems(case):
    checked = Snapshot.of(case.reading.argument).checked
    return [each for each in checked.findings(checked) if each.severity == "problem"]


def test_tea_named_context_is_spelt_out_wherever_it_is_named():
    entry = {"id": "k3k3k3k3k3", "name": "wind limit", "text": "Mean at 10 m", "value": "20 kn"}
    below = {"type": "PROPERTY_CLAIM", "name": "P1", "description": "Safe in {fog#zzzzzzzzzz}"}
    below["context"] = ["By day", entry]
    top = {"type": "GOAL", "name": "G1", "description": "It berths up to the {limit#k3k3k3k3k3}"}
    case = from_json(version="1.1", **CASE, tree=top | {"children": [below]})
    argument = case.reading.argument
    assert named(argument, "G1").text == "It berths up to the wind limit (20 kn)"
    assert arrows(argument) == {"G1 > P1", "P1 @ By day", "P1 @ wind limit: Mean at 10 m (20 kn)"}
    assert "placeholder-left" in [each.check for each in problems(case)]


def test_tea_flat_form_keeps_parents_evidence_defeaters_citations_and_what_is_missing():
    def element(id, kind, parent=None, **more):
        return {"id": id, "elementType": kind, "name": id, "parentId": parent, **more}

    elements = [
        element("P1", "PROPERTY_CLAIM", "G1"),
        element("G1", "GOAL"),
        element("E1", "EVIDENCE", url="trial.pdf"),
        element("E2", "EVIDENCE", isDefeater=True, defeatsElementId="P1"),
        element("AG1", "AWAY_GOAL", "G1", citedElementId="P1"),
    ]
    links = [{"evidenceId": id, "claimId": "P1"} for id in ("E1", "E2", "gone")]
    case = from_json(version="2.0", **CASE, elements=elements, evidenceLinks=links)
    argument = case.reading.argument
    assert arrows(argument) == {"G1 > P1", "P1 > E1", "P1 ! E2", "G1 > AG1"}
    assert argument.elements["AG1"].cites == "P1"
    assert argument.elements["E1"].evidence.location == "trial.pdf"
    [flaw] = argument.flaws
    assert flaw.message.startswith('The link of P1 at line 52 names "gone"')
    assert case.reading.lines["G1"] == 14


def test_tea_of_2022_keeps_its_evidence_and_what_is_not_known_is_in_doubt():
    def node(name, **more):
        return [{"id": 1, "name": name, "short_description": f"About {name}", **more}]

    claims = node("P1", evidential_claims=node("EC1", evidence=node("E1")), hunches=node("H1"))
    case = from_json(
        name="F", goals=node("G1", system_description=node("D1"), property_claims=claims)
    )
    assert arrows(case.reading.argument) == {
        "G1 @ D1",
        "G1 > P1",
        "P1 > EC1",
        "EC1 > E1",
        "P1 > H1",
    }
    assert [(f.check, f.subjects) for f in case.reading.argument.flaws] == [
        ("unknown-value", ("H1",))
    ]


def test_assertions_beside_the_package_are_its_elements_and_stay_where_they_are():
    file = File(SLUICE)
    assert (len(file.argument.elements), len(file.argument.links), file.argument.flaws) == (
        5,
        4,
        (),
    )
    top = named(file.argument, "The sluice never floods the mill")
    file.save(op("UpdateElementText", element=top.id, text="The mill stays dry"))
    assert file.find("/*/*[1]")[0].tag.endswith("}Assertion")
    assert len(file.diff()) <= 6


def _in_package(*members):
    return (
        '<s:AssuranceCasePackage xmlns:s="http://www.omg.org/spec/SACM/20220301" '
        'xmlns:xmi="http://www.omg.org/spec/XMI/20131001"><argumentPackage xmi:id="M1">'
        f"{''.join(members)}</argumentPackage></s:AssuranceCasePackage>"
    )


def _member(cls, id, more="", inner=""):
    return f'<argumentElement xmi:type="s:{cls}" xmi:id="{id}" {more}>{inner}</argumentElement>'


def test_what_lies_where_nothing_is_read_is_counted_and_a_challenge_there_is_a_problem():
    counter = _member("AssertedInference", "R1", 'source="G2" target="G1" isCounter="true"')
    group = _member("ArgumentGroup", "group", inner=_member("Claim", "G2") + counter)
    case = from_text(_in_package(_member("Claim", "G1"), group))
    assert "(2): Claim at line 1, AssertedInference at line 1" in warning(case, "not shown")
    assert "unresolved-reference" in [each.check for each in problems(case)]
    assert "would be empty" in refusal(_in_package(group)).detail


def test_context_on_an_inference_and_on_its_strategy_is_one_link():
    members = [_member("Claim", id) for id in ("G1", "G2", "C1")]
    members.append(_member("ArgumentReasoning", "S1"))
    members.append(_member("AssertedInference", "R1", 'source="G2" target="G1" reasoning="S1"'))
    members.append(_member("AssertedContext", "R2", 'source="C1" target="R1 S1"'))
    argument = from_text(_in_package(*members)).reading.argument
    assert (len(argument.links), argument.flaws) == (3, ())


def test_a_finding_of_a_converted_file_names_its_source_also_once_it_is_stored():
    text = b"G1:\n  text: The ramp locks\n  supportedBy: [Sn9]\n"
    case = open_files([("ramp.yaml", text)])
    for opened in (case, open_files([("stored.xmi", case.content)])):
        [flaw] = opened.reading.argument.flaws
        assert flaw.message.startswith('The link of G1 at line 3 of ramp.yaml names "Sn9", which')


def test_gsn2x_meta_is_the_module_and_markup_is_not_text():
    case = from_text(
        "meta: {moduleName: Ramp}\n"
        "G1: {text: '**Never** moves, see [trial 4](https://example.org/4_a_b) and _only_ that'}\n"
        "G2: {text: 'a*b*c, 2 * 3 * 4, max_ramp_angle, *.c and *.h, [sic](here)'}\n"
    )
    argument = case.reading.argument
    assert [module.name for module in argument.modules.values()] == ["Ramp"]
    assert [element.text for element in argument.elements.values()] == [
        "Never moves, see trial 4 (https://example.org/4_a_b) and only that",
        "a*b*c, 2 * 3 * 4, max_ramp_angle, *.c and *.h, [sic](here)",
    ]


def test_modules_of_one_name_in_two_folders_are_told_apart():
    index = b"module: {name: Ferry, uses: [bow/main.yaml, aft/main.yaml]}\nG1: {supportedBy: G2}"
    assert files_used_by(index) == ["bow/main.yaml", "aft/main.yaml"]
    files = [("bow/main.yaml", b"\nG2: {text: Bow}"), ("index.yaml", index)]
    assert warning(open_files(files), "not uploaded").endswith("(1): aft/main.yaml.")
    whole = open_files([*files, ("aft/main.yaml", b"G3: {text: Aft}")])
    modules = [module.name for module in whole.reading.argument.modules.values()]
    assert (modules, whole.warnings) == (["Ferry", "bow/main", "aft/main"], ())
    assert (whole.reading.files["G2"], whole.reading.lines["G2"]) == ("bow/main.yaml", 2)


def _zipped(name):
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
        archive.writestr(name, "<a/>")
    return packed.getvalue()


@pytest.mark.parametrize(
    ("name", "content", "called"),
    [
        ("a", _zipped("word/document.xml"), "a Word document"),
        ("a", b"\xd0\xcf\x11\xe0\0" + "WordDocument".encode("utf-16-le"), "a Word document"),
        ("a", _zipped("visio/document.xml"), "a Visio drawing"),
        ("a", b'<?xml version="1.0"?><VisioDocument xmlns="urn:visio"/>', "a Visio drawing"),
        ("a", _zipped("project.json"), "a WebGME project"),
        ("a", b'{"projectId": "p", "rootHash": "#1", "objects": []}', "a WebGME project"),
        ("a.AXML", b"<network><nodes/></network>", "an ASCE network"),
        ("a", b"%PDF-1.7\n\xe2\xe3", "a PDF"),
    ],
    ids=range(8),
)
def test_a_known_format_that_is_not_read_is_named_with_the_way_in(name, content, called):
    with pytest.raises(Refusal) as raised:
        open_files([(name, content)])
    assert raised.value.detail == f"{name}: The file is {called}, which Casewright does not read."
    assert "id, parent, role and text" in raised.value.next_action
