import codecs

import pytest
from lxml import etree

from casewright_core import sacm
from casewright_core.limits import MAX_ELEMENTS, MAX_FILE_BYTES, MAX_NESTING
from casewright_core.refusal import Refusal
from tests.unit.sacm.editing import PUMP, ROBOT, TURBINE, File, op

LAUGHS = "".join(f'<!ENTITY e{n} "{f"&e{n - 1};" * 10}">' for n in range(1, 12))


def refusal_of(content):
    with pytest.raises(Refusal) as caught:
        sacm.read_upload(content)
    return caught.value


@pytest.fixture
def no_parser(monkeypatch):
    """Building the tree is what costs time and memory, so these are refused without it."""
    monkeypatch.delattr(etree, "fromstring")


def test_malformed_xml_names_the_line():
    refusal = refusal_of(ROBOT.replace(b"</artifactPackage>", b"</artifact>"))
    assert (refusal.code, refusal.facts["line"]) == ("unreadable-file", 12)
    assert "mismatch" in refusal.detail


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "not well-formed"),
        (b"\x89PNG\r\n\x1a\n", "not well-formed"),
        (PUMP[:900], "not well-formed"),
        (b"<html><body/></html>", "its root is <html> in no namespace"),
        (b'<x:XMI xmlns:x="http://www.omg.org/XMI"/>', "not SACM"),
        (b'<a:Argumentation xmlns:a="http://schema.omg.org/SACM/1.0/Argumentation"/>', "SACM 1"),
        (b'<?xml version="1.0" encoding="klingon"?><a/>', "unknown encoding, klingon"),
        (b'<?xml version="1.0" encoding="punycode"?><a/>', "unknown encoding, punycode"),
        (b'<?xml version="1.0" encoding="zlib"?><a/>', "unknown encoding, zlib"),
        (ROBOT.replace(b"A", b"\xc4"), "not well-formed"),
        (ROBOT.replace(b"UTF-8", b"ASCII"), "Line 20 is not in the encoding"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_is_not_sacm_is_refused_with_its_cause(content, cause):
    refusal = refusal_of(content)
    assert refusal.code == "unreadable-file"
    assert cause in refusal.detail
    assert refusal.facts["line"] >= 1


@pytest.mark.usefixtures("no_parser")
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize(
    "subset", [f'<!ENTITY e0 "ha">{LAUGHS}', '<!ENTITY e11 SYSTEM "absent.txt">', ""]
)
def test_a_dtd_is_refused(subset, encoding):
    text = f'<?xml version="1.0"?>\n<!-- a -->\n<!DOCTYPE a [{subset}]>\n<a b="&e11;"/>'
    refusal = refusal_of(text.encode(encoding))
    assert (refusal.code, refusal.facts["line"]) == ("unreadable-file", 3)
    assert "DTD" in refusal.detail


def test_a_dtd_is_refused_in_an_encoding_that_the_parser_could_guess():
    text = '<!DOCTYPE a [<!ENTITY e "x">]><a b="&e;"/>'
    with pytest.raises(Refusal):
        sacm.read_upload(text.encode("utf-32le"))


def test_a_comment_may_speak_of_a_dtd():
    content = codecs.BOM_UTF8 + PUMP.replace(b"Issue C.", b"<!DOCTYPE none>")
    assert sacm.read(content).argument.name == "Infusion pump safety case"


@pytest.mark.usefixtures("no_parser")
@pytest.mark.parametrize(
    ("piece", "count", "cause"),
    [
        (b" ", MAX_FILE_BYTES, "64 MiB"),
        (b"<claim/>", MAX_ELEMENTS, "250,000 elements"),
        (b'<argumentElement xmi:type="sacm:Claim"/>', MAX_ELEMENTS, "250,000 elements"),
        (b"<a/>", 16 * MAX_ELEMENTS, "XML tags"),
    ],
)
def test_a_file_past_a_limit_is_refused(piece, count, cause):
    refusal = refusal_of(ROBOT.replace(b"<!-- Top claim -->", piece * count))
    assert refusal.code == "too-large"
    assert cause in refusal.detail


def test_nesting_is_allowed_up_to_the_limit():
    def nested(depth):
        inner = b"<argumentPackage>" * (depth - 2) + b"</argumentPackage>" * (depth - 2)
        return ROBOT.replace(b"<!-- Top claim -->", inner)

    file = File(nested(MAX_NESTING))
    assert len(file.argument.modules) == MAX_NESTING
    file.save(op("CreateClaim", text="Deep", module=f"M{MAX_NESTING - 4}"))
    assert refusal_of(nested(MAX_NESTING + 1)).code == "too-large"


def test_the_limits_bind_uploads_and_not_what_edits_make_of_a_stored_file():
    room = MAX_FILE_BYTES - len(ROBOT)
    padding = (b"<!--" + b" " * (2**20 - 7) + b"-->") * (room >> 20) + b" " * (room % 2**20)
    full = ROBOT.replace(b"<!-- Top claim -->", b"<!-- Top claim -->" + padding)
    assert "G1" in sacm.read_upload(full).argument.elements
    grown = File(full).save(op("CreateClaim", text="One more"))
    assert grown.argument.elements["G5"].text == "One more"
    assert refusal_of(grown.content).code == "too-large"


def test_an_edit_may_nest_a_stored_file_past_the_limit():
    depth = MAX_NESTING - 2
    packages = b"<argumentPackage>" * depth + b"</argumentPackage>" * depth
    deepest = ROBOT.replace(b"<!-- Top claim -->", packages)
    modules = sacm.read_upload(deepest).argument.modules
    (leaf,) = {m.id for m in modules.values() if not m.name} - {m.parent for m in modules.values()}
    grown = File(deepest).save(op("CreateSolution", text="Deep", module=leaf))
    assert refusal_of(grown.content).code == "too-large"


def with_expressions(elements):
    """The top claim's expression leads to the last of these, which start at position 10."""
    path = "//@terminologyPackage.0/@terminologyElement.{}".format
    added = "".join(
        f'<terminologyElement xsi:type="sacm2:Expression" element="{" ".join(map(path, each))}"/>'
        for each in elements
    )
    text = TURBINE.decode().replace("</terminologyPackage>", f"{added}</terminologyPackage>")
    return text.replace(f'"{path(7)}"', f'"{path(9 + len(elements))}"').encode()


def test_expressions_that_multiply_are_refused():
    assert refusal_of(with_expressions([[9 + n] * 10 for n in range(12)])).code == "too-large"


def test_expressions_may_run_deep_or_in_a_ring():
    deep = sacm.read(with_expressions([[0], *([10 + n] for n in range(3000))]))
    assert deep.argument.elements["G4"].text == "The pitch controller"
    ring = sacm.read(with_expressions([[11, 1], [0, 10]]))
    assert ring.argument.elements["G4"].text.startswith("The pitch controller keeps")


def test_a_zero_byte_is_refused_in_one_line():
    with pytest.raises(Refusal) as refused:
        sacm.read_upload(PUMP.replace(b"Issue C.", b"Issue\0C."))
    assert "0x0" in refused.value.detail
    assert "\n" not in refused.value.detail


def test_a_name_that_xml_cannot_hold_is_refused():
    with pytest.raises(Refusal, match=r"U\+0000"):
        sacm.empty("a\0b")
