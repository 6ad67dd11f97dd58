import pytest

from casewright_core import sacm
from casewright_core.conversion import standardise
from tests.unit.conversion.cases import IN_PLACE, fixture


@pytest.mark.parametrize("name", IN_PLACE)
def test_the_argument_and_its_ids_survive(name):
    reading = sacm.read(fixture(name))
    standard = sacm.read(standardise(fixture(name), reading.id_map).content)
    assert standard.argument.dialect == "omg23"
    assert sacm.differences(reading.argument, standard.argument) == []


def test_pinned_ids_are_the_ones_written():
    content = fixture("acme-level-crossing.assurancecase")
    id_map = {position: f"pinned.{id}" for position, id in sacm.read(content).id_map.items()}
    assert set(id_map.values()) <= set(
        sacm.read(standardise(content, id_map).content).argument.filed
    )


def test_standard_sacm_comes_back_as_it_is():
    standard = standardise(content := fixture("omg23-infusion-pump.xmi"), {})
    assert (standard.content, standard.losses) == (content, ())


def forge(inside="", beside=""):
    return (
        '<s:AssuranceCasePackage xmlns:s="http://www.omg.org/spec/SACM/2.2/Argumentation" name="N">'
        f'<argumentPackage id="M1"><claim id="G1" content="Safe"/>{inside}</argumentPackage>'
        f"{beside}</s:AssuranceCasePackage>"
    ).encode()


@pytest.mark.parametrize(
    ("content", "losses"),
    [
        (forge(), ()),
        (forge("<!-- a --><!-- b -->"), ("XML comments (2).",)),
        (forge('<claim id="G2" colour="red" isAbstract="true"/>'), ("Attributes (1): colour.",)),
        (forge("<argumentGroup/>"), ("Groups (1): ArgumentGroup.",)),
        (forge("<layout/>"), ("Other content (1): Layout.",)),
        (
            forge('<claim id="G2"><taggedValue key="asil" value="D"/></claim>'),
            ("Tagged values (1): asil.",),
        ),
        (
            forge('<claim id="G2"><implementationConstraint/></claim>'),
            ("Scripts and constraints (1): implementationConstraint.",),
        ),
        (
            forge('<claim id="G2" content="a" description="b"><note>c</note></claim>'),
            ("Further names, descriptions and translations (1): Claim note.",),
        ),
        (
            forge(beside="<artifactPackage><artifact/><artifact/></artifactPackage>"),
            ("Artifact packages (1).", "Contents of artifact packages (2): Artifact ×2."),
        ),
        (
            forge('<assertedInference source="G9" target="G1"/>'),
            (
                "Relationships that give no link of their own (1): AssertedInference.",
                "References that lead nowhere (1): G1.",
                "Values that are not understood and references that lead nowhere, "
                "which only Casewright's tagged values hold (1): G1.",
            ),
        ),
    ],
)
def test_losses_are_exactly_what_the_document_holds(content, losses):
    assert standardise(content, {}).losses == losses


@pytest.mark.parametrize(
    ("name", "loss"),
    [
        ("ode-truck-platoon.model", "Models that are not SACM"),
        ("acme-level-crossing.assurancecase", "Classes from extensions"),
        ("aceditor-wind-turbine.sacm2", "References from statements to terms"),
    ],
)
def test_each_dialect_owns_up_to_what_is_particular_to_it(name, loss):
    assert any(line.startswith(loss) for line in standardise(fixture(name), {}).losses)
