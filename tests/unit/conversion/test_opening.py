import ctypes
import json
from pathlib import Path

import pytest

from casewright_core import sacm
from casewright_core.conversion import open_files
from casewright_core.limits import MAX_ELEMENTS, MAX_FILE_BYTES
from casewright_core.refusal import Refusal
from tests.benchmarks.site import megabytes
from tests.unit.conversion.cases import CONVERTED, IN_PLACE, fixture, opened, refusal
from tests.unit.sacm.editing import File, op


def test_no_files_is_an_empty_case():
    case = open_files([], "Brakes & <wheels>")
    argument = sacm.read(case.content).argument
    assert (case.name, argument.name) == ("Brakes & <wheels>",) * 2
    assert (argument.dialect, len(argument.elements), case.converted) == ("omg23", 0, False)


@pytest.mark.parametrize("name", IN_PLACE)
def test_sacm_passes_through_untouched(name):
    case = open_files([("misnamed.yaml", fixture(name))])
    assert (case.content, case.converted) == (fixture(name), False)


def test_sacm_that_merely_mentions_version_1_is_not_converted():
    remark = b'<!-- was xmlns:ARM="http://schema.omg.org/SACM/1.0/Argumentation" -->'
    assert not open_files([("case", sacm.empty("Case") + remark)]).converted


def test_the_name_is_the_given_one_else_the_cases_else_the_files():
    assert open_files([("x.yaml", fixture("lift.gsn.yaml"))], "Given").name == "Given"
    assert open_files([("x.yaml", fixture("lift.gsn.yaml"))]).name == "Lift"
    assert open_files([("C:\\cases\\hoist\0.gsn.yaml", b"G1: {}")]).name == "hoist"


@pytest.mark.parametrize("name", CONVERTED)
def test_the_reading_is_that_of_the_stored_content(name):
    case = opened(name)
    assert sacm.differences(case.reading.argument, sacm.read(case.content).argument) == []
    assert case.reading.id_map == {}


@pytest.mark.parametrize("name", CONVERTED)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16-le", "utf-16-be"])
def test_encoding_line_ends_and_file_name_change_nothing(name, encoding):
    text = fixture(name).decode().replace("\n", "\r\n")
    if "16" in encoding:
        text = "\ufeff" + text.replace('encoding="UTF-8"', 'encoding="UTF-16"')
    assert open_files([("upload.txt", text.encode(encoding))]).content == opened(name).content


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "empty"),
        (b"\xef\xbb\xbf \n", "empty"),
        (b"Dear reader", "holds no assurance case"),
        (b"Summary:\nServices:\n  web: {image: x}", "holds no assurance case"),
        (b"id,text\nG1,Safe", "holds no assurance case"),
        (b'{"name": "left-pad"}', "holds no assurance case"),
        (b"[1, 2]", "holds no assurance case"),
        (b"<html/>", "not SACM"),
        (b"PK\x03\x04\x14\x00\x08", "damaged or locked archive"),
        (b'{"name": "caf\xe9"}', "not UTF-8"),
        (fixture("levelling.afpatch.json"), "review proposal"),
    ],
)
def test_anything_else_is_refused(content, cause):
    refused = refusal(content)
    assert cause in refused.detail
    assert refused.facts["line"] == 1


@pytest.mark.parametrize("whole", ["triage-v1.json", "omg23-infusion-pump.xmi"])
def test_only_gsn2x_comes_in_several_files(whole):
    with pytest.raises(Refusal, match=f"^{whole}: The file is a whole case"):
        opened("lift.gsn.yaml", whole)


def test_a_refusal_names_the_module_at_fault():
    with pytest.raises(Refusal, match=r"^b\.yaml: 'supportedBy' at line 1"):
        open_files([("a.yaml", b"G1: {}"), ("b.yaml", b"G2: {supportedBy: [[G1]]}")])


def numbered(template, separator=""):
    return separator.join(template % n for n in range(MAX_ELEMENTS + 1))


def doubling(value):
    return "G0: &0 {a: b}\n" + "".join(f"G{n + 1}: &{n + 1} {value % (n, n)}\n" for n in range(60))


BOMBS = {
    "aliases": (lambda: doubling("[*%d, *%d]"), "aliases"),
    "merges": (lambda: doubling("{<<: [*%d, *%d]}"), "aliases"),
    "long alias": (lambda: f"G1: [&a {'x' * 10**5}{', *a' * 1000}]", "aliases"),
    "alias depth": (lambda: f"G1: &a {'[' * 200}{']' * 200}\nG2: {'[' * 99}*a{']' * 99}", "nested"),
    "flow depth": (lambda: "G1: " + "[" * 10**6, "nested"),
    "block depth": (lambda: "- " * 10**5, "nested"),
    "JSON depth": (lambda: '{"tree":' + "[" * 10**6, "nested"),
    "bytes": (lambda: b"#" * (MAX_FILE_BYTES + 1), "64 MiB"),
    "values": (lambda: "G1: [" + "a," * 4_000_001, "values"),
    "JSON values": (lambda: '{"tree": [' + "1," * 4_000_001, "values"),
    "block elements": (lambda: numbered("G%d:\n  text: x\n"), "250,000 elements"),
    "indented elements": (lambda: numbered("  G%d: {}\n"), "250,000 elements"),
    "flow elements": (lambda: "{" + numbered("G%d: {}", ", ") + "}", "250,000 elements"),
    "JSON elements": (lambda: "{" + numbered('"G%d": {}', ", ") + "}", "250,000 elements"),
    "TEA elements": (
        lambda: '{"version": 1, "tree": {"children": [' + numbered('{"type": %d}', ",") + "]}}",
        "250,000 elements",
    ),
}


@pytest.mark.parametrize("name", BOMBS)
def test_input_past_a_limit_is_refused_before_it_is_built(name):
    make, cause = BOMBS[name]
    made = make()
    content = made if isinstance(made, bytes) else made.encode()
    # The process's own peak, since tracing each allocation would take ten times as long.
    ctypes.CDLL(None).malloc_trim(0)
    Path("/proc/self/clear_refs").write_text("5")
    before = megabytes("self", "VmHWM")
    assert cause in refusal(content, "too-large").detail
    assert megabytes("self", "VmHWM") - before < 16


def test_a_case_too_large_as_sacm_is_refused_before_it_is_composed(monkeypatch):
    monkeypatch.delattr(sacm, "compose")
    notes = json.dumps({"type": "GOAL"} | {f"note{n}": "x" for n in range(1000)})
    many = f'{{"version": "1.0", "tree": {{"children": [{", ".join([notes] * 360)}]}}}}'
    assert "Written as SACM 2.3" in refusal(many, "too-large").detail


@pytest.mark.parametrize(
    "files",
    [
        [b"G1: {text: one}", b"G1: {text: two}"],
        [
            b'{"version": "1.0", "tree": {"id": "a b", "type": "GOAL", "description": "one", '
            b'"children": [{"id": "a b", "type": "PROPERTY_CLAIM", "description": "two"}]}}'
        ],
        [
            b'<a:Argumentation xmlns:a="http://schema.omg.org/SACM/1.0/Argumentation">'
            b'<Claim id="Goal: 1" content="one"/><Claim id="Goal: 1" content="two"/>'
            b"</a:Argumentation>"
        ],
    ],
    ids=["gsn2x", "TEA", "SACM 1"],
)
def test_an_id_that_the_source_repeats_is_a_finding_until_one_element_has_it(files):
    file = File(open_files([(f"part{n}", each) for n, each in enumerate(files)]).content)
    [flaw] = file.argument.flaws
    assert flaw.check == "duplicate-identifier"
    assert [file.argument.elements[id].text for id in flaw.subjects] == ["one", "two"]
    assert file.save(op("RemoveElement", element=flaw.subjects[1])).argument.flaws == ()
