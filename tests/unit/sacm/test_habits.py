"""What particular tools write beyond the metamodel."""

import pytest

from casewright_core import sacm
from casewright_core.argument.records import link_id
from casewright_core.conversion import open_files, standardise
from casewright_core.conversion.ltac_writer import write_ltac
from casewright_core.status.circumstances import Circumstances
from casewright_core.status.statuses import Statuses
from tests.unit.sacm.editing import CROSSING, HOIST, TURBINE, File, op

TESTED = link_id("supported_by", "top", "drop_test")
OLDER_FORGE = b"""<AssuranceCasePackage xmlns="http://www.omg.org/spec/SACM/20220301" id="case">
  <argumentPackage id="main">
    <claim id="G1" content="The valve closes"><description>On loss of air</description></claim>
    <claim id="J1" content="Springs need no power" assertionDeclaration="justification"/>
    <assertedContext id="why" source="J1" target="G1"/>
  </argumentPackage>
</AssuranceCasePackage>"""

DRAFT_20 = b"""<a:ArgumentPackage xmlns:a="http://www.omg.org/spec/SACM/2.0/Argumentation"
    xmlns:xmi="http://www.omg.org/XMI" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance">
  <argumentAsset xsi:type="a:Claim" gid="later" content="Seals last" toBeSupported="true"/>
  <argumentAsset xsi:type="a:Claim" gid="top" content="The valve closes"/>
  <argumentAsset xsi:type="a:Claim" gid="dry" content="The air is dry" assumed="true"/>
  <argumentAsset xsi:type="a:ArtefactElementCitation" gid="log" content="Stroke log"/>
  <argumentAsset xsi:type="a:AssertedContext"
    source="//@argumentAsset.2" target="//@argumentAsset.1"/>
</a:ArgumentPackage>"""


def tag_keys(file, id):
    return file.find(f"//*[@*[local-name()='id']='{id}']/taggedValue/key/value/@content")


def test_the_older_forge_form_is_known_under_the_standard_namespace():
    argument = sacm.read(OLDER_FORGE).argument
    assert (argument.dialect, argument.elements["G1"].text) == ("forge", "The valve closes")
    file = File(OLDER_FORGE).save(op("CreateClaim", text="It seals"))
    assert file.diff() == ['+<claim id="G2" name="G2" content="It seals"/>']
    assert sacm.read(standardise(OLDER_FORGE, {}).content).argument.dialect == "omg23"


def test_the_older_forge_declares_justifications_in_its_own_word():
    file = File(OLDER_FORGE)
    assert file.argument.elements["J1"].role == "justification"
    file.save(op("ChangeRole", element="J1", role="assumption"))
    assert file.find("//*[@id='J1']/@assertionDeclaration") == ["assumed"]


def test_a_label_in_a_tag_names_an_element_that_has_no_name_and_is_never_issued_again():
    file = File(HOIST)
    assert [file.argument.elements[id].name for id in ("top", "drop_test")] == ["Load held", "Sn3"]
    assert file.save(op("CreateClaim", text="Brakes hold", ref="$new")).created == {"$new": "G8"}
    file.save(op("UpdateElementName", element="drop_test", name="Sn9"))
    assert [line.replace("Sn9", "Sn3")[1:] for line in file.diff()] == [file.diff()[0][1:]] * 2


def test_a_name_translated_in_libsacms_tag_is_read_and_edited_there():
    file = File(HOIST)
    assert file.argument.elements["top"].wording("name", "de") == "Last gehalten"
    file.save(op("UpdateElementName", element="top", name="Last sicher", language="de"))
    assert tag_keys(file, "top") == ["sacm.import.name", "assuranceForge.gsn.identifier"]


def test_a_gsn_class_noted_by_libsacm_gives_the_role_until_that_changes():
    file = File(HOIST)
    assert file.argument.elements["venues"].role == "context"
    file.save(op("ChangeRole", element="venues", role="solution"))
    assert not [key for key in tag_keys(file, "venues") if "acp" not in key]


def test_claim_points_in_tags_are_read_and_one_with_no_claim_is_pointed_out():
    reading = sacm.read(HOIST)
    assert reading.argument.elements["drop_test"].claim_points == ("rig",)
    assert reading.argument.links[TESTED].claim_points == ("loads",)
    [warning] = reading.warnings
    assert "ACP3 at line 19" in warning
    [flaw] = sacm.read(HOIST.replace(b'content="rig"', b'content="gone"')).argument.flaws
    assert (flaw.check, flaw.subjects) == ("unresolved-reference", ("drop_test",))


@pytest.mark.parametrize("claim", ["rig", "loads"])
def test_no_tag_goes_on_naming_a_confidence_claim_that_was_removed(claim):
    file = File(HOIST).save(op("RemoveElement", element=claim))
    assert f'"{claim}"'.encode() not in file.content
    assert file.argument.flaws == ()
    assert any(f"no longer names {claim}" in warning for warning in file.warnings)


def test_a_solution_with_a_claim_point_stays_evidence_for_other_tools():
    file = File(HOIST).save(op("UpdateElementText", element="drop_test", text="Second drop test"))
    assert len(file.diff()) == 2
    fresh = File(sacm.compose(file.argument))
    assert fresh.argument.elements["drop_test"].claim_points == ("rig",)
    assert fresh.find("//*[@*='drop_test']/@*[local-name()='type']") == [
        "sacm:ArtifactReference",
        "sacm:AssertedEvidence",
    ]
    assert fresh.find("//*/@metaClaim") == ["loads"]
    fresh.save(op("ChangeRole", element="drop_test", role="goal"))
    assert (fresh.find("//*/@metaClaim"), tag_keys(fresh, "drop_test")) == (["rig", "loads"], [])


def test_a_translation_that_a_rewording_leaves_behind_is_pointed_out():
    reword = op("UpdateElementText", element="top", text="The hoist holds twice its load")
    [warning] = File(HOIST).save(reword).warnings
    assert warning.startswith("top was reworded and its de translation was not.")
    translate = op("UpdateElementText", element="top", text="Das Doppelte", language="de")
    assert File(HOIST).save(reword, translate).warnings == ()


def test_a_defeated_relationship_gives_a_defeated_link():
    content = HOIST.replace(b'xmi:id="tested"', b'xmi:id="tested" assertionDeclaration="defeated"')
    assert sum(link.defeated for link in sacm.read(content).argument.links.values()) == 1


def test_a_module_kept_in_another_file_leaves_no_goal_supported_in_any_export():
    def supported(content):
        argument = open_files([("case", content)]).reading.argument
        statuses = Statuses.of(argument, Circumstances.of_file())
        goals = [id for id, each in argument.elements.items() if each.role == "goal"]
        return [id for id in goals if statuses[id] == "supported"]

    end = b"</assuranceCase_:AssuranceCasePackage>"
    module = b'<argumentPackage xsi:type="gsn_:Module" href="barriers.gsn#/"/>'
    split = CROSSING.replace(end, module + end)
    assert '"barriers.gsn#/" in another file' in sacm.read(split).warnings[-1]
    assert supported(CROSSING)
    exports = standardise(split, None).content, write_ltac(sacm.read(split).argument).content
    assert [supported(each) for each in (split, *exports)] == [[], [], []]


def test_an_instantiated_aceditor_pattern_has_names_and_described_strings():
    """Its terms are named after their placeholders, and its copies share their names."""
    named = b'gid="%s"><name lang="English" content="Claim 2"/>'
    content = (
        TURBINE.replace(b'gid="G2">', named % b"Claim 2.0")
        .replace(b'gid="G3">', named % b"Claim 2.1")
        .replace(b"{subject} {predicate}", b"$&lt;ExpressionElement.value>$")
        .replace(
            b'feathering"/>',
            b'feathering" externalReference="/rotor/hazards.xml"><name content="Hazard"/>'
            b'<description gid="null.1"><content/></description></terminologyElement>',
        )
    )
    file = File(content)
    copies = {e.text: e.id for e in file.argument.elements.values() if e.name == "Claim 2"}
    first = "Loss of blade feathering is mitigated"
    assert copies.keys() == {first, f"{first} by the backup battery"}
    file.save(op("RemoveElement", element=copies[first]), op("RemoveTerm", element="system"))
    assert file.find("//*/@externalReference") == ["/rotor/hazards.xml"]
    assert file.argument.statement(copies[f"{first} by the backup battery"]).startswith(first)


def test_the_draft_of_sacm_20_has_its_flags_read_and_cleared():
    file = File(DRAFT_20)
    assert {id: (e.role, e.undeveloped) for id, e in file.argument.elements.items()} == {
        "later": ("goal", True),
        "top": ("goal", False),
        "dry": ("assumption", False),
        "log": ("solution", False),
    }
    file.save(
        op("ClearUndeveloped", element="later"),
        op("ChangeRole", element="dry", role="justification"),
        op("AddSupportedBy", parent="top", child="log"),
    )
    assert file.find("//@assumed | //@toBeSupported | //@*[local-name()='id']") == []
    assert file.find("*[last()]/@source") == ["//@argumentAsset.3"]


def test_shifted_positions_are_pointed_out_in_a_file_that_also_has_ids():
    mixed = DRAFT_20.replace(b'gid="log"', b'xmi:id="log"')
    [warning] = File(mixed).save(op("RemoveElement", element="later")).warnings
    assert "positions have shifted" in warning
