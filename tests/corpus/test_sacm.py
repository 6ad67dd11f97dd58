import csv
from collections import Counter

import pytest
from pyecore.resources import URI, ResourceSet

from casewright_core import sacm
from casewright_core.argument.edit import compare
from tests.corpus import CORPUS
from tests.unit.sacm.editing import BOILER, CROSSING, File, op, random_saves, remove_add_reword

with (CORPUS / "expected.tsv").open() as table:
    EXPECTED = {
        row.pop("file"): {column: int(count) for column, count in row.items()}
        for row in csv.DictReader(table, delimiter="\t")
        if row["file"].startswith("sacm/") and "sacm10" not in row["file"]
    }
EASY = (CORPUS / "sacm/acme-sysmline-EasyExample.assurancecase").read_bytes()
MOBSTR = (CORPUS / "sacm/ode-mobstr-safetycase.integration").read_bytes()
every_file = pytest.mark.parametrize("file", EXPECTED)


@every_file
def test_counts(file):
    argument = sacm.read((CORPUS / file).read_bytes()).argument
    counts = Counter(link.kind for link in argument.links.values())
    counts["elements"] = len(argument.elements)
    counts["strategies"] = sum(e.role == "strategy" for e in argument.elements.values())
    assert counts == Counter(EXPECTED[file])
    assert argument.flaws == ()
    assert all(argument.statement(id) for id in argument.elements)


@every_file
def test_an_unedited_file_keeps_its_bytes(file):
    content = (CORPUS / file).read_bytes()
    reading = sacm.read(content)
    unchanged = compare(reading.argument, reading.argument)
    assert sacm.write(content, reading.id_map, lambda _: unchanged).content == content


@every_file
def test_remove_add_and_reword_leave_the_rest(file):
    content = (CORPUS / file).read_bytes()
    assert remove_add_reword(content).argument.dialect == sacm.read(content).argument.dialect


@every_file
@pytest.mark.parametrize("seed", range(2))
def test_random_operations_stage_save_and_read_back(file, seed):
    *_, saved = random_saves((CORPUS / file).read_bytes(), f"{file} {seed}", saves=4)
    assert saved.argument.flaws == ()
    assert sacm.differences(saved.argument, sacm.read(sacm.compose(saved.argument)).argument) == []


def emf_loader(*metamodels):
    resources = ResourceSet()
    for path in metamodels:
        pending = [resources.get_resource(URI(str(path))).contents[0]]
        for package in pending:
            resources.metamodel_registry[package.nsURI] = package
            pending.extend(package.eSubpackages)

    def load(path):
        return resources.get_resource(URI(str(path))).contents[0]

    return load


@pytest.fixture(scope="module")
def load_sacm_22():
    parts = ("base", "terminology", "artifact", "argumentation", "assurancecase", "gsn")
    return emf_loader(*(CORPUS / f"metamodel/emf-2.2/{part}.ecore" for part in parts))


def assert_emf_finds_the_same_links(root, file):
    def id_of(member):
        position = member.eURIFragment().removeprefix("#")
        return file.id_map.get(position) or member.gid

    found, declared = set(), set()
    for member in root.eAllContents():
        cls = member.eClass.name
        if cls in ("SupportedBy", "InContextOf"):
            parents, children = member.source, member.target
        elif cls in ("AssertedInference", "AssertedEvidence", "AssertedContext"):
            parents, children = member.target, member.source
        else:
            continue
        kind = "in_context_of" if "Context" in cls else "supported_by"
        if member.isCounter:
            kind = "challenged_by"
        pairs = [(parent, child) for parent in parents for child in children]
        if member.reasoning:
            pairs = [(parent, member.reasoning) for parent in parents]
            pairs += [(member.reasoning, child) for child in children]
        if str(member.assertionDeclaration) == "defeated":
            heads = pairs[: len(parents)] if member.reasoning and parents else pairs
            declared.update((kind, id_of(child)) for _, child in heads)
        for parent, child in pairs:
            is_link = hasattr(parent, "isCounter")
            found.add((kind, "a link" if is_link else id_of(parent), id_of(child)))
    links = file.argument.links
    assert found == {
        (link.kind, "a link" if link.parent in links else link.parent, link.child)
        for link in links.values()
    }
    argument = file.argument
    assert declared == {
        (link.kind, link.child)
        for link in links.values()
        if link.state == "resolved"
        or (link.kind != "challenged_by" and argument.is_defeated(link.id))
    }
    for member in root.eAllContents():
        if hasattr(member, "assertionDeclaration") and not hasattr(member, "isCounter"):
            is_declared = str(member.assertionDeclaration) == "defeated"
            assert is_declared == argument.is_defeated(id_of(member))


def test_pyecore_finds_the_same_links_in_the_edited_file(load_sacm_22, tmp_path):
    file = remove_add_reword(EASY)
    (path := tmp_path / "edited.assurancecase").write_bytes(file.content)
    assert_emf_finds_the_same_links(load_sacm_22(path), file)


@pytest.mark.parametrize("state", ["open", "resolved", "upheld"])
def test_pyecore_finds_the_outcomes_of_challenges(load_sacm_22, tmp_path, state):
    file = File(EASY)
    link, *_, last = (k for k in file.argument.links.values() if k.kind == "supported_by")
    file.save(op("CreateClaim", ref="$doubt", text="It fails"), op("SetDefeated", element=last.id))
    doubt = file.created["$doubt"]
    for parent in (link.id, link.parent):
        ends = {"parent": parent, "child": doubt}
        file.save(
            op("AddChallenge", **ends), op("SetChallengeState", **ends, state=state, reason="Seen")
        )
    (path := tmp_path / "edited.assurancecase").write_bytes(file.content)
    assert_emf_finds_the_same_links(load_sacm_22(path), file)


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize(
    "content",
    [EASY, CROSSING, BOILER.replace(b"Element.7", b"Element.1")],
    ids=["easy", "crossing", "boiler"],
)
def test_any_edit_stays_within_the_sacm_22_metamodel(load_sacm_22, tmp_path, content, seed):
    *_, file = random_saves(content, seed)
    (path := tmp_path / "edited.assurancecase").write_bytes(file.content)
    assert_emf_finds_the_same_links(load_sacm_22(path), file)


@pytest.mark.parametrize("seed", range(4))
def test_any_edit_stays_within_the_ode_metamodel(tmp_path, seed):
    *_, file = random_saves(MOBSTR, seed)
    (path := tmp_path / "edited.integration").write_bytes(file.content)
    assert_emf_finds_the_same_links(
        emf_loader(CORPUS / "metamodel/ode/mergedODE.ecore")(path), file
    )
