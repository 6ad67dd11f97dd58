"""The limit on elements, lowered so that every way to write a file can be tried at its edge."""

import json

import pytest

from casewright_core.conversion import gsn2x_files, open_files, screen, tea, tea_shapes
from casewright_core.limits import MAX_FILE_BYTES
from casewright_core.refusal import Refusal
from casewright_core.sacm import parsing

LIMIT = 12


@pytest.fixture(autouse=True)
def lowered(monkeypatch):
    for module in (parsing, gsn2x_files, tea, tea_shapes):
        monkeypatch.setattr(module, "MAX_ELEMENTS", LIMIT)


def each(count, template, separator=""):
    return separator.join(template.replace("@", str(n)) for n in range(count))


def tree(children, **top):
    return json.dumps({"version": "1.0", "tree": {"type": "GOAL", "children": children, **top}})


def claims(count, **fields):
    return [{"id": f"P{n}", "type": "PROPERTY_CLAIM", **fields} for n in range(count)]


TRIAL = {"type": "EVIDENCE", "name": "Trial"}
# Each writes a file of exactly that many elements.
FILES = {
    "block": lambda n: "module: {name: M}\n" + each(n, "G@:\n  text: x\n"),
    "carriage returns": lambda n: each(n, "G@:\r  text: x\r"),
    "indented after comments": lambda n: "# c\n" * 20_000 + each(n, "  G@: {}\n"),
    "tagged": lambda n: "--- !case\n" + each(n, "  G@: {}\n"),
    "explicit keys": lambda n: each(n, "? G@\n"),
    "aliases": lambda n: "A0: &same {text: x}\n" + each(n - 1, "G@: *same\n"),
    "unindented fields": lambda n: each(n, "G@: {\ntext: x,\nundeveloped: true\n}\n"),
    "keys within a text": lambda n: each(n, 'G@:\n  text: "a\nG98: b\nG99: c"\n'),
    "flow": lambda n: "--- {" + each(n, "n@: {nodeType: Goal}", ", ") + "}",
    "flow without values": lambda n: "{" + each(n, "G@", ", ") + "}",
    "flow with inner maps": lambda n: "{" + each(n, "G@: {more: {G1: {}, G2: {}}}", ",") + "}",
    "JSON": lambda n: json.dumps({f"n{k}": {"nodeType": "Goal"} for k in range(n)}),
    "JSON with types": lambda n: json.dumps(
        {f"G{k}": {"type": {"type": "x"}} for k in range(n)}, indent=1
    ),
    "TEA": lambda n: tree(claims(n - 1)),
    "TEA with one name": lambda n: tree([{"type": "GOAL", "name": "G"}] * (n - 1)),
    "TEA with shared evidence": lambda n: tree(claims(n - 2, children=[TRIAL])),
    "TEA with a repeated claim": lambda n: tree(claims(1, context=["a"]) * 20 + claims(n - 2)),
    "TEA with comments": lambda n: tree(claims(n - 1, comments=[{"type": "note"}] * 2)),
    "TEA with bare texts": lambda n: tree([], context=[*map(str, range(n - 1)), "0", "N/A", " "]),
    "TEA without types": lambda n: json.dumps(
        {"name": "x", "goals": [{"property_claims": [{"name": f"P{k}"} for k in range(n - 1)]}]}
    ),
}
every_way = pytest.mark.parametrize("way", FILES)
every_encoding = pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])


def assert_refused_unbuilt(monkeypatch, files):
    monkeypatch.delattr(gsn2x_files, "parse_yaml")
    monkeypatch.delattr(tea, "parse_json")
    for refusing in (screen, open_files):
        with pytest.raises(Refusal, match=f"^last: The file holds more than {LIMIT} elements"):
            refusing(files)


@every_way
@every_encoding
def test_a_file_at_the_limit_opens(way, encoding):
    files = [("case", FILES[way](LIMIT).encode(encoding))]
    screen(files)
    assert len(open_files(files).reading.argument.elements) == LIMIT


@every_way
@every_encoding
def test_one_element_more_is_refused_before_any_is_built(monkeypatch, way, encoding):
    assert_refused_unbuilt(monkeypatch, [("last", FILES[way](LIMIT + 1).encode(encoding))])


def test_modules_count_together(monkeypatch):
    files = [("first", FILES["block"](LIMIT).encode()), ("last", b"{G77: {}}")]
    assert_refused_unbuilt(monkeypatch, files)


def test_files_are_measured_together():
    with pytest.raises(Refusal, match="64 MiB"):
        screen([("a", b"#" * (MAX_FILE_BYTES // 2 + 1))] * 2)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("G0: [\n" + FILES["block"](20), "well-formed YAML"),
        (FILES["block"](5) + "---\n" + FILES["block"](20), "second YAML document"),
        ("G0: " + "[" * 300 + "\n" + FILES["block"](20), "nested"),
        (each(40, "- G@\n"), "no assurance case"),
        (FILES["TEA"](20)[:-1], "well-formed JSON"),
        (json.dumps({"tree": claims(20)}), "no assurance case"),
    ],
    ids=["bad YAML", "two documents", "deep", "a list", "bad JSON", "other JSON"],
)
def test_another_fault_is_told_as_what_it_is(text, cause):
    files = [("case", text.encode())]
    screen(files)
    with pytest.raises(Refusal, match=cause):
        open_files(files)
