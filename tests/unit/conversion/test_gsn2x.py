import pytest

from casewright_core import sacm
from casewright_core.argument.records import Evidence, link_id
from casewright_core.conversion import open_files
from casewright_core.snapshot import Snapshot
from tests.operations import batch_of
from tests.unit.conversion.cases import arrows, from_text, opened, refusal, warning

MODULES = ["modular/index.gsn.yaml", "modular/hull.gsn.yaml", "modular/ramp.gsn.yaml"]


def test_roles_links_and_flags():
    case = opened("lift.gsn.yaml")
    argument = case.reading.argument
    assert (case.name, case.converted, argument.dialect) == ("Lift", True, "omg23")
    assert {id: e.role for id, e in argument.elements.items()} == {
        **dict.fromkeys(["G1", "G2", "G3", "CG1", "CG2", "ACP1", "ACP2"], "goal"),
        **dict.fromkeys(["Sn1", "CSn1", "Doubt"], "solution"),
        **{"S1": "strategy", "C1": "context", "A1": "assumption", "J1": "justification"},
    }
    assert arrows(argument) == {
        *("G1 > S1", "S1 > G3", "S1 > G2", "G2 > Sn1", "CG1 > CSn1"),
        *("G1 @ C1", "G1 @ A1", "S1 @ J1", "G2 ! CG1", "(G2 > Sn1) ! CG2", "A1 ! Doubt"),
    }
    assert [link.child for link in argument.links_below("S1", "supported_by")] == ["G3", "G2"]
    assert argument.elements["S1"].text.splitlines()[1:] == ["- a call", "- levelling"]
    assert argument.elements["G2"].defeated
    assert argument.elements["G3"].undeveloped
    assert argument.elements["Sn1"].evidence == Evidence("https://example.org/lift/interlock.pdf")
    states = {link.child: link.state for link in argument.links.values() if link.state != "open"}
    assert states == {"Doubt": "resolved"}


def test_claim_points_mark_links_and_elements():
    argument = opened("lift.gsn.yaml").reading.argument
    assert argument.links[link_id("supported_by", "G1", "S1")].claim_points == ("ACP1",)
    assert argument.elements["Sn1"].claim_points == ("ACP2",)


def test_other_fields_stay_in_the_file_and_are_listed():
    case = opened("lift.gsn.yaml")
    assert warning(case, "tagged values").endswith("(3): url, horizontalIndex, reviewed.")
    for kept in (b"gsn2x.reviewed", b"2024-03-01", b"lift/brochure", b"in an office block"):
        assert kept in case.content


@pytest.mark.parametrize("names", [MODULES, MODULES[::-1]])
def test_links_between_files_become_away_elements(names):
    case = opened(*names)
    argument = case.reading.argument
    assert (case.name, case.warnings) == ("Ferry", ())
    assert argument.filed[:3] == ("Ferry", "Hull", "Ramp")
    away = {e.id: (e.module, e.role, e.cites) for e in argument.elements.values() if e.citation}
    assert away == {
        "G10.in.Ferry": ("Ferry", "goal", "G10"),
        "C10.in.Ferry": ("Ferry", "context", "C10"),
        "G20.in.Ferry": ("Ferry", "goal", "G20"),
    }
    assert arrows(argument) == {"G1 > G2", "G1 > G10", "G1 @ C10", "G2 > G20", "G10 > Sn10"}
    assert not argument.elements["G2"].undeveloped


def test_a_missing_module_leaves_references_and_findings():
    case = opened(MODULES[0])
    argument = case.reading.argument
    assert "hull.gsn.yaml" in warning(case, "were not uploaded")
    assert arrows(argument) == {"G1 > G2", "G1 > G10", "G1 @ C10"}
    assert {flaw.subjects for flaw in argument.flaws} == {
        ("G10.in.Ferry",),
        ("C10.in.Ferry",),
        ("G1",),
    }


def test_a_missing_template_is_a_finding():
    case = opened(MODULES[2])
    assert "Ferry" in warning(case, "are extended")
    assert [flaw.subjects for flaw in case.reading.argument.flaws] == [("G20",)]


def test_a_challenge_from_another_file_reaches_the_element_itself():
    files = [("a.yaml", b"G1: {text: Safe}"), ("b.yaml", b"CG1: {challenges: G1}")]
    argument = open_files(files).reading.argument
    assert [(link.parent, link.child) for link in argument.links.values()] == [("G1", "CG1")]
    assert sorted(module.name for module in argument.modules.values()) == ["a", "b"]


def test_a_challenge_may_name_a_challenge_from_either_end():
    case = from_text(
        "CG2: {challenges: G1 -> CG1}\nCG3: {challenges: CG1->G1}\nG1:\nCG1: {challenges: G1}"
    )
    assert arrows(case.reading.argument) == {"G1 ! CG1", "(G1 ! CG1) ! CG2", "(G1 ! CG1) ! CG3"}


def test_a_defeated_relation_is_a_defeated_link():
    case = from_text(
        "G1: {supportedBy: [Sn1, Sn2], inContextOf: C1, defeatedRelation: [Sn1, C1]}\n"
        "Sn1: {}\nSn2: {}\nC1: {}"
    )
    links = case.reading.argument.links.values()
    assert {link.child: link.defeated for link in links} == {"Sn1": True, "Sn2": False, "C1": True}


IRREGULAR = """
G1: {text: first, supportedBy: [G2, G3, G1]}
G2: {supportedBy: G1, challenges: G8 -> G9}
G1: {text: second}
"G 5": {text: spaced}
"": {text: nameless}
"""


def test_an_irregular_graph_opens_with_warnings_and_findings():
    case = from_text(IRREGULAR)
    argument = case.reading.argument
    texts = sorted(e.text for e in argument.elements.values())
    assert texts == ["", "first", "nameless", "second", "spaced"]
    assert argument.elements["G1"].text == "first"
    assert arrows(argument) == {"G1 > G2", "G1 > G1", "G2 > G1"}
    assert "G1" in warning(case, "repeat an earlier id")
    assert "G1 to G3" in warning(case, "the upload lacks")
    checked = Snapshot.of(argument).checked
    checks = {finding.check for finding in checked.findings(checked)}
    assert checks >= {"unresolved-reference", "support-cycle", "duplicate-identifier"}


def test_an_edit_saves_and_never_captures_a_dangling_reference():
    case = from_text("G1: {supportedBy: G2, note: kept}")
    batch = batch_of("group", {"type": "CreateClaim", "text": "New"})
    _, ran = Snapshot.of(case.reading.argument).stage(batch, case.reading.counters)
    written = sacm.write(case.content, case.reading.id_map, lambda _: ran.delta).content
    argument = sacm.read(written).argument
    assert (argument.elements["G2"].text, len(argument.links)) == ("New", 0)
    assert len(argument.flaws) == 1
    assert b"gsn2x.note" in written


@pytest.mark.parametrize("written", ["no", "1.10", "2024-01-02", "007", "1e3", "true", "12:30"])
def test_scalars_stay_as_written(written):
    assert from_text(f"G1:\n  text: {written}").reading.argument.elements["G1"].text == written


def test_anchors_and_merges_are_followed():
    case = from_text("G1: &open {text: Same, undeveloped: true}\nG2: {<<: *open, text: Own}")
    element = case.reading.argument.elements["G2"]
    assert (element.text, element.undeveloped, case.warnings) == ("Own", True, ())


def test_a_node_type_overrides_the_prefix_in_any_case():
    assert from_text("G1: {nodeType: context}").reading.argument.elements["G1"].role == "context"


def test_json_is_yaml_too():
    assert from_text('{"G1": {"text": "Safe"}}').reading.argument.elements["G1"].text == "Safe"


def test_a_chain_deeper_than_the_stack():
    chain = "".join(f"G{n}: {{supportedBy: G{n + 1}}}\n" for n in range(1200)) + "G1200: {}"
    assert len(from_text(chain).reading.argument.links) == 1200


def test_warnings_do_not_flood():
    case = from_text("".join(f"G{n}: {{layer{n}: x}}\n" for n in range(100)))
    (line,) = case.warnings
    assert "(100)" in line
    assert line.endswith("layer19 and 80 more.")


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("G1:\n  text: one\n  text: two", 3, "already given at line 2"),
        ("G1:\n  text: {hazard} is gone", 2, "well-formed YAML"),
        ("G1:\n\ttext: tabbed", 2, r"'\ttext: tabbed'"),
        ("G1:\n  text: [a, b]", 2, "must be text"),
        ("G1: {}\nG2: Safe", 2, "must hold named fields"),
        ('G1:\n  url: x\n  text: "bell \\a"', 3, "U+0007 at position 6, which XML cannot hold"),
        ("G1:\n  text: bell \a", 2, "control characters"),
        ("G1: {}\n---\nG2: {}", 3, "second YAML document"),
        ("G1: &self\n  also: *self", 2, "*self"),
        ("module: {name: A}\nmodule: {name: B}", 2, "own file"),
        ("G1:\n  text: café".encode("cp1252") + b" noir", 2, "UTF-8"),
    ],
)
def test_a_fault_is_refused_with_its_line(text, line, cause):
    refused = refusal(text)
    assert cause in refused.detail
    assert refused.facts["line"] == line
