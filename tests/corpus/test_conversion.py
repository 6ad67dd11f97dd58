"""Public gsn2x, TEA and SACM files, checked against counts made here by other means."""

import csv
import json
import re
from collections import Counter
from xml.etree import ElementTree

import pytest
import yaml

from casewright_core import sacm
from casewright_core.argument.edit import compare
from casewright_core.conversion import open_files, open_revised, standardise
from tests.corpus import CORPUS
from tests.unit.sacm.untagged import assert_outcomes_are_standard

GSN2X = sorted(CORPUS.glob("gsn2x/**/*.yaml"))
TEA = sorted(CORPUS.glob("tea/*.json"))
SACM = sorted(CORPUS.glob("sacm/*"))
SACM1 = [path for path in SACM if path.name.startswith("sacm10-")]
EXAMPLES = CORPUS / "gsn2x/examples"
GSN2X_CASES = [[path] for path in GSN2X] + [
    [EXAMPLES / f"modular/{name}.gsn.yaml" for name in ("sub3", "sub1", "index")],
    sorted(EXAMPLES.glob("template/*")),
]


def called(value):
    return "+".join(path.name for path in value) if isinstance(value, list) else value.name


def opened(*paths):
    return open_files([(path.name, path.read_bytes()) for path in paths])


def listed(value):
    return value if isinstance(value, list) else [value] if value else []


def test_the_corpus_is_all_there():
    assert (len(GSN2X), len(TEA), len(SACM1)) == (16, 8, 2)


@pytest.mark.parametrize("paths", GSN2X_CASES, ids=called)
def test_gsn2x(paths):
    nodes, links, points = {}, [], set()
    for path in paths:
        document = yaml.safe_load(path.read_bytes())
        for extension in document.pop("module", {}).get("extends", []):
            links += [("supported_by", p, c) for p, cs in extension["develops"].items() for c in cs]
        nodes |= document
    for id, node in nodes.items():
        links += [("supported_by", id, child) for child in listed(node.get("supportedBy"))]
        links += [("in_context_of", id, child) for child in listed(node.get("inContextOf"))]
        links += [("challenged_by", target, id) for target in listed(node.get("challenges"))]
        points.update(node.get("acp", {}))
    argument = opened(*paths).reading.argument

    def label(id):
        link = argument.links.get(id)
        return f"{link.parent} -> {link.child}" if link else argument.elements[id].name

    own = {id: e.text for id, e in argument.elements.items() if not e.citation}
    assert own == dict.fromkeys(points, "") | {
        id: re.sub("[*_](bold|italic)[*_]", r"\1", node.get("text", "").strip())
        for id, node in nodes.items()
    }
    found = {(link.kind, label(link.parent), label(link.child)) for link in argument.links.values()}
    dangling = {
        link for link in links if link[2] not in nodes or link[1].split(" ->")[0] not in nodes
    }
    assert found - dangling == set(links) - dangling
    # This one uses a file that the corpus lacks, which puts its top claim in doubt too.
    assert len(argument.flaws) == len(dangling) + (called(paths) == "index.gsn.yaml")


def test_gsn2x_modules_that_repeat_ids_lose_nothing():
    case = opened(*sorted(EXAMPLES.glob("modular/*"), reverse=True))
    elements = case.reading.argument.elements
    assert sum(not element.citation for element in elements.values()) == 10
    assert (elements["G1"].text, elements["Sn1"].text) == ("Main Goal", "Solution 1")
    assert any(line.endswith("(2): G1, Sn1.") for line in case.warnings)


@pytest.mark.parametrize("path", TEA, ids=called)
def test_tea(path):
    texts, urls, contexts = Counter(), Counter(), []

    def notice(node):
        if "short_description" in node or "children" in node:
            texts[(node.get("short_description") or node["description"]).strip()] += 1
            texts.update(each for each in node.get("context", []) if isinstance(each, str))
            urls.update(listed(node.get("url") or node.get("URL")))
            contexts.extend(node.get("context", []))
        return node

    json.loads(path.read_bytes(), object_hook=notice)
    argument = opened(path).reading.argument
    assert Counter(element.text for element in argument.elements.values()) == texts
    assert Counter(e.evidence.location for e in argument.elements.values() if e.evidence) == urls
    assert Counter(link.kind for link in argument.links.values()) == Counter(
        supported_by=texts.total() - 1 - len(contexts), in_context_of=len(contexts)
    )


@pytest.mark.parametrize("path", SACM1, ids=called)
def test_sacm1(path):
    with (CORPUS / "expected.tsv").open() as table:
        rows = {row["file"]: row for row in csv.DictReader(table, delimiter="\t")}
    expected = {key: int(n) for key, n in rows[f"sacm/{path.name}"].items() if key != "file"}
    members = list(ElementTree.parse(path).getroot())
    argument = opened(path).reading.argument
    elements = argument.elements.values()
    assert len(elements) == expected["elements"]
    assert sum(element.role == "strategy" for element in elements) == expected["strategies"]
    # The table counts links before a strategy is put into the inference that it describes.
    described = sum("describedInference" in member.attrib for member in members)
    assert Counter(link.kind for link in argument.links.values()) == {
        "supported_by": expected["supported_by"] + described,
        "in_context_of": expected["in_context_of"],
    }
    assert Counter((element.name, element.text) for element in elements) == Counter(
        (member.get("id"), member.get("content")) for member in members if not member.get("source")
    )


@pytest.mark.parametrize("path", GSN2X + TEA + SACM, ids=called)
def test_the_same_file_or_its_standard_export_revises_nothing(path):
    case = opened(path)
    reading = case.reading
    standard = standardise(case.content, reading.id_map)
    assert sacm.read(standard.content).argument.dialect == "omg23"
    dropped = [line for line in standard.losses if "only Casewright's tagged values" not in line]
    assert bool(dropped) == (reading.argument.dialect != "omg23")
    assert_outcomes_are_standard(standard.content)
    for content in (path.read_bytes(), standard.content):
        revised = open_revised([("revised", content)], reading.argument, reading.counters)
        assert compare(reading.argument, revised.reading.argument).ids == ()
