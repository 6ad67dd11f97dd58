"""Evidence records that come from the artifacts that solutions cite."""

import pytest

from casewright_core.argument.edit import compare
from casewright_core.argument.records import Evidence
from casewright_core.conversion import open_revised, standardise
from tests.unit.sacm.brake import brake, faults, member, tag
from tests.unit.sacm.editing import CROSSING, FILES, File, op
from tests.unit.status.cases import Case, hoist

URL, DIGEST = "https://records.example/stop.pdf", "sha256:" + "ab" * 32
CITES = 'referencedArtifactElement="report" '
CLEAR = op("SetEvidence", element="Sn1", location="", version="")


def artifact(rest, cls="Artifact", id="report"):
    return member(cls, id, rest).replace("argumentElement", "artifactElement")


def held(holder, name):
    described = f'<description><content><value content="{URL}"/></content></description>'
    return f'<{holder}><name content="{name}"/>{described}</{holder}>'


REPORT = artifact('version="4.1" ' + held("property", "location"))
SHARED = brake(solution=CITES, artifacts=REPORT, more=member("ArtifactReference", "Sn2", CITES))


def record(file, id="Sn1"):
    return file.argument.elements[id].evidence


@pytest.mark.parametrize(
    "artifacts",
    [
        REPORT,
        artifact('version="4.1" ' + held("artifactProperty", "URI")),
        artifact(f'externalReference="{URL}" <version>4.1</version>'),
        artifact(f'version="4.1" <location><value content="{URL}"/></location>', "Resource"),
        artifact('version="4.1" ' + tag("url", URL)),
        artifact('citedElement="original"') + REPORT.replace('"report"', '"original"'),
    ],
)
@pytest.mark.parametrize(
    "citing", [CITES, 'citedElement="report"', '<referencedArtifact href="#report"/>']
)
def test_a_solution_has_the_version_and_location_of_its_artifact(artifacts, citing):
    assert record(File(brake(solution=citing, artifacts=artifacts))) == Evidence(URL, version="4.1")


def test_several_artifacts_are_all_on_record_and_a_ring_of_them_ends():
    ring = artifact('version="2" citedElement="log"', id="log")
    content = brake(solution='referencedArtifactElement="report log"', artifacts=REPORT + ring)
    assert record(File(content)) == Evidence(URL, version="4.1, 2")


def test_acme_keeps_the_location_as_the_description():
    records = [e.evidence for e in File(CROSSING).argument.elements.values() if e.evidence]
    assert records == [Evidence("D:\\trials\\timing.xlsx")]


def test_a_revised_artifact_is_a_change():
    file = File(SHARED)
    revised = open_revised([("new", SHARED.replace(b'"4.1"', b'"4.2"'))], file.argument, {})
    assert set(compare(file.argument, revised.reading.argument).ids) == {"Sn1", "Sn2"}


def test_an_edit_leaves_a_shared_artifact_and_its_other_solution_alone():
    file = File(SHARED).save(op("SetEvidence", element="Sn1", version="5"))
    assert (record(file).version, record(file, "Sn2").version) == ("5", "4.1")
    assert "differ from the artifact cited" in standardise(file.content, {}).losses[0]
    assert record(file.save(CLEAR)) is None
    assert (
        file.save(op("SetEvidence", element="Sn1", location=URL, version="4.1")).content == SHARED
    )


@pytest.mark.parametrize("edit", [{"version": "5"}, {"version": ""}, {"owner": "Test lab"}])
def test_a_later_revision_of_the_artifact_shows_and_has_no_digest(edit):
    file = File(SHARED).save(op("SetEvidence", element="Sn1", digest=DIGEST, **edit))
    file = File(file.content.replace(b'version="4.1"', b'version="6"'))
    assert record(file) == Evidence(URL, "", "6", edit.get("owner", ""))
    assert record(file.save(op("SetEvidence", element="Sn1", digest=DIGEST))).version == "6"


def test_a_tag_of_unknown_age_that_differs_from_the_artifact_is_a_flaw():
    file = File(brake(solution=CITES + tag("casewright.evidence.version", "3"), artifacts=REPORT))
    assert (record(file).version, faults(file.argument)) == ("3", [("unknown-value", "Sn1")])
    assert faults(file.save(op("SetEvidence", element="Sn1", version="4.1")).argument) == []


@pytest.mark.parametrize("name", ["pump", "robot", "crossing", "platoon"])
@pytest.mark.parametrize("role", ["context", "goal"])
def test_a_cleared_solution_takes_another_role_and_comes_back(name, role):
    file = File(FILES[name])
    for id in [
        e.id for e in file.argument.elements.values() if e.role == "solution" and not e.cites
    ]:
        file.save(op("SetEvidence", element=id, location="new.pdf", version="9"))
        file.save(CLEAR | {"element": id}, op("ChangeRole", element=id, role=role))
        assert record(file.save(op("ChangeRole", element=id, role="solution")), id) is None
        assert faults(file.argument) == []


def test_a_reference_to_a_claim_is_a_citation_of_it_and_no_evidence():
    content = hoist().replace(b'xmi:id="Sn1"', b'xmi:id="Sn1" referencedArtifactElement="G1"')
    case = Case(content=content)
    assert {cause.cause for cause in case.status().items} == {"support-cycle"}
    case.promote(
        op("UpdateElementName", element="Sn1", name="Again"), op("SetDefeated", element="Sn1")
    )
    assert case.snapshot.argument.elements["Sn1"].cites == "G1"
