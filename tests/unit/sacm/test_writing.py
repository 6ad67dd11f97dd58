"""What an edit does to the file, line by line."""

import pytest

from casewright_core import sacm
from casewright_core.argument.edit import Delta
from casewright_core.argument.records import link_id
from casewright_core.sacm.blank import empty
from tests.unit.sacm.editing import (
    BOILER,
    CROSSING,
    FILES,
    IRREGULAR,
    PLATOON,
    PUMP,
    ROBOT,
    TURBINE,
    File,
    children,
    op,
    remove_add_reword,
)

SOUND = ["pump", "robot", "crossing", "turbine", "platoon"]


@pytest.mark.parametrize("name", FILES)
def test_no_difference_gives_the_same_bytes(name):
    file = File(FILES[name])
    delta = Delta(file.argument, file.argument, (*file.argument.elements, *file.argument.links))
    written = sacm.write(file.content, file.id_map, lambda _: delta)
    assert (written.content, written.warnings) == (file.content, ())
    assert written.reading.id_map == file.id_map


@pytest.mark.parametrize("name", SOUND)
def test_remove_add_and_reword_leave_the_rest(name):
    assert remove_add_reword(FILES[name]).content != FILES[name]


@pytest.mark.parametrize(
    ("name", "element", "old"),
    [
        ("pump", "G1", "The pump delivers the prescribed dose without harm."),
        ("robot", "G1", "The robot does not strike people in shared aisles."),
        ("robot", "S1", "Argue over detecting a person and stopping in time."),
        ("robot", "G3", "The robot stops within the protective field."),
        ("robot", "C1", "Level concrete floors, indoors, at up to 1.8 m/s."),
        ("crossing", "G12", "Lights show at least 27 s before a train arrives"),
        ("turbine", "S1", "Argument over the hazards of the pitch system"),
        ("platoon", "11", "Trucks in a platoon do not collide"),
    ],
)
def test_rewording_changes_those_words_and_no_other_byte(name, element, old):
    file = File(FILES[name]).save(op("UpdateElementText", element=element, text="A < B & C"))
    assert file.content == FILES[name].replace(old.encode(), b"A &lt; B &amp; C")


@pytest.mark.parametrize("name", [*SOUND, "irregular"])
def test_adding_and_then_removing_gives_the_first_bytes(name):
    file = File(FILES[name])
    parent = next(id for id in file.argument.filed if id in file.argument.elements)
    file.save(op("CreateSolution", ref="$new", parent=parent, text="A report"))
    assert file.save(op("RemoveElement", element=file.created["$new"])).content == FILES[name]


def test_a_new_child_of_a_strategy_joins_its_inference():
    file = File(ROBOT).save(op("CreateClaim", parent="S1", before="G3", text="It warns first."))
    assert file.diff() == [
        '+<source href="#G5"/>',
        '+<claim id="G5" name="G5" content="It warns first." assertionDeclaration="asserted"/>',
    ]
    assert file.find("//*[@id='AI1']/source/@href") == ["#G2", "#G5", "#G3"]


def test_a_new_subtree_is_plain_sacm():
    file = File(sacm.empty("Doors")).save(
        op("CreateClaim", ref="$top", text="The doors are safe"),
        op("CreateContext", parent="$top", text="Passenger service"),
        op("CreateStrategy", ref="$how", parent="$top", text="Argue over hazards"),
        op("CreateClaim", ref="$trap", parent="$how", text="No one is trapped"),
        op("CreateClaim", parent="$how", text="No one falls out"),
        op("CreateSolution", parent="$trap", text="Obstacle trials"),
    )
    assert [(node.values()[0], *node.values()[2:]) for node in file.find("//*[@source]")] == [
        ("sacm:AssertedContext", "C1", "G1"),
        ("sacm:AssertedInference", "G2 G3", "G1", "S1"),
        ("sacm:AssertedEvidence", "Sn1", "G2"),
    ]
    assert file.id_map == {}
    assert file.find("//taggedValue | //@lang") == []


def test_acme_gets_gsn_classes_that_run_from_the_parent():
    file = File(CROSSING).save(op("CreateSolution", ref="$new", parent="G13", text="Drop test"))
    member = "//@argumentPackage.0/@argumentationElement"
    assert file.diff()[0] == '+<argumentationElement xsi:type="gsn_:Solution">'
    assert file.diff()[-1] == (
        '+<argumentationElement xsi:type="gsn_:SupportedBy" '
        f'source="{member}.6" target="{member}.16"/>'
    )
    assert (file.id_map[f"{member}.16"], file.warnings) == (file.created["$new"], ())


def test_moving_a_strategy_retargets_its_inference():
    file = File(ROBOT).save(op("MoveElement", element="S1", parent="G4"))
    assert file.diff() == ['-<target href="#G1"/>', '+<target href="#G4"/>']


def test_a_strategy_keeps_its_children_while_it_has_no_parent():
    file = File(ROBOT).save(op("RemoveSupportedBy", parent="G1", child="S1"))
    assert (file.find("//*[@id='AI1']/target/@href"), file.argument.flaws) == (["#S1"], ())
    file.save(op("AddSupportedBy", parent="G1", child="S1"))
    assert file.find("//*[@id='AI1']/*/@href") == ["#G2", "#G3", "#G1", "#S1"]


def test_each_parent_of_a_strategy_has_a_whole_inference():
    file = File(PUMP).save(op("AddSupportedBy", parent="ACP1", child="S1"))
    file.save(op("CreateClaim", parent="S1", text="Air is detected"))
    assert file.find("//*[@reasoning='S1']/@source") == ["G2 G3 G4 G21"] * 2
    assert file.argument.flaws == ()


def test_a_challenge_reaches_one_link_of_a_shared_relationship():
    link = link_id("supported_by", "G2", "Sn2")
    challenge = {"parent": link, "child": "ACP1"}
    file = File(PUMP).save(
        op("AddChallenge", **challenge),
        op("SetChallengeState", **challenge, state="resolved", reason="Run again"),
    )
    assert file.find("//*[@source='ACP1']/@target") == ["evidence_Sn2"]
    file.save(op("AddChallenge", parent=link_id("challenged_by", link, "ACP1"), child="CG1"))
    assert file.find("//*[@source='CG1']/@target") == ["e_flow", "challenge_ACP1"]


def test_order_is_that_of_the_file_unless_positions_would_shift():
    by_id = File(ROBOT).save(op("CreateSolution", parent="G3", before="Sn1", text="Model"))
    assert by_id.find("//assertedEvidence/source/@href") == ["#Sn2", "#Sn1"]
    assert by_id.find("//taggedValue") == []
    by_path = File(CROSSING).save(op("MoveElement", element="G4", parent="S1", before="G12"))
    assert by_path.find("//taggedValue//@content") == ["casewright.order.supported_by", "3 1 2"]
    assert by_path.warnings == ()
    assert by_path.save(op("MoveElement", element="G4", parent="S1")).content == CROSSING


def test_a_role_outlives_the_links_that_implied_it():
    file = File(ROBOT).save(op("RemoveInContextOf", parent="G1", child="C1"))
    assert file.argument.elements["C1"].role == "context"
    assert '+<taggedValue key="casewright.role" value="context"/>' in file.diff()


def test_a_new_role_is_a_new_class_without_the_features_of_the_old():
    file = File(ROBOT).save(op("ChangeRole", element="Sn1", role="assumption"))
    [claim] = file.find("//claim[@id='Sn1']")
    assert dict(claim.attrib) == {"id": "Sn1", "name": "Trials", "assertionDeclaration": "assumed"}
    assert file.find("//assertedContext[@id='AE1']/source/@href") == ["#Sn1"]
    assert file.warnings == ("Sn1 no longer has its referencedArtifact: a Claim has none.",)


def test_removal_takes_every_reference_and_leaves_comments():
    file = File(PUMP).save(op("RemoveElement", element="G2"), op("RemoveElement", element="Sn2"))
    assert b"G2 " not in file.content
    assert file.find("//@*[. = 'G2' or . = '#G2' or . = 'Sn2' or . = 'e_flow']") == []
    assert file.find("//@argumentElement") == ["Sn1"]
    assert b"\n    <!-- Over-infusion -->\n" in file.content
    assert b"\n    <!-- both rigs -->\n" in file.content
    assert any("ArgumentGroup at line 78" in warning for warning in file.warnings)


def with_members(*members):
    claims = (
        f'<argumentElement xmi:type="sacm:Claim" {each}</argumentElement>' for each in members
    )
    return empty("Case").replace(
        b"</argumentPackage>", "".join(claims).encode() + b"</argumentPackage>"
    )


def test_a_pointer_with_an_id_of_its_own_goes_without_its_fellows():
    odd = b"""<argumentElement xmi:type="sacm:AssertedUnheardOf" xmi:id="r" target="G1">
        <source xmi:id="p1" href="#G2"/><source xmi:id="p2" href="#G3"/>
    </argumentElement></argumentPackage>"""
    content = with_members('xmi:id="G1">', 'xmi:id="G2">', 'xmi:id="G3">')
    file = File(content.replace(b"</argumentPackage>", odd)).save(op("RemoveElement", element="G2"))
    assert file.find("//source/@href") == ["#G3"]


def test_a_reference_to_a_repeated_id_outlives_the_node_that_it_did_not_mean():
    described = '><description xmi:id="d"/>'
    members = f'xmi:id="G1"{described}', f'xmi:id="G2"{described}', 'xmi:id="G3" abstractForm="d">'
    file = File(with_members(*members)).save(op("RemoveElement", element="G2"))
    assert file.find("//@abstractForm") == ["d"]


def test_an_unknown_attribute_that_looks_like_a_removed_id_stays_with_a_warning():
    file = File(PUMP.replace(b"zoom='1.25'", b"focus='CG1'")).save(
        op("RemoveElement", element="CG1")
    )
    assert file.find("//@focus") == ["CG1"]
    assert 'still has focus="CG1"' in file.warnings[0]


def test_references_from_and_into_a_foreign_model_follow_a_removal():
    file = File(PLATOON).save(op("RemoveElement", element="14"))
    now = "//@assuranceCasePackages.0/@argumentPackage.0/@argumentationElement.3"
    assert file.id_map[now] == "G3"
    assert file.find("//@claims") == [now, now]
    assert file.find("//@referencedArtifactElement") == ["//@odeProductPackages.0/@failureModels.0"]
    assert len(file.find("//failureModels/*")) == 5
    assert "positions have shifted" in file.warnings[-1]


def test_a_dangling_path_does_not_capture_a_new_element():
    file = File(BOILER).save(*[op("CreateSolution", text="Unrelated")] * 3)
    assert children(file.argument, "G2") == []
    assert "//@argumentationElement.7" in file.warnings[0]


def test_a_duplicate_or_empty_id_is_replaced_only_to_be_referred_to():
    file = File(IRREGULAR).save(op("UpdateElementText", element="G2", text="Under 4 J."))
    assert len(file.find("//*[@id='force']")) == 2
    file.save(op("AddSupportedBy", parent="G2", child="G3"))
    assert file.find("//Claim/@id") == ["top", "force", "G2", "G3", "light curtain", "timer"]
    assert file.argument.elements["G1"].name == "Force"


def test_changing_a_term_changes_no_statement():
    file = File(TURBINE)
    before = file.argument.elements
    file.save(op("UpdateTerm", element="hazard", name="Icing"), op("RemoveTerm", element="system"))
    assert file.argument.elements == before
    assert file.find("//*[@gid='hazard']/@value") == ["Icing"]
    assert any("written out" in warning for warning in file.warnings)


def test_forge_renames_the_attribute_and_its_copy():
    file = File(ROBOT).save(op("UpdateElementName", element="G1", name="No collision"))
    assert file.content == ROBOT.replace(b"Safe motion", b"No collision")


@pytest.mark.parametrize("name", FILES)
def test_a_translation_or_a_description_comes_and_goes(name):
    file = File(FILES[name])
    first = file.argument
    for id in sorted(first.elements):
        fields = [{"field": "description", "language": "sv"}]
        # A citation's statement is that of what it cites.
        fields += [] if first.elements[id].cites else [{"language": "sv"}]
        fields += [] if first.elements[id].description else [{"field": "description"}]
        for text in ("Först", ""):
            file.save(*(op("UpdateElementText", element=id, text=text, **f) for f in fields))
    assert sacm.differences(first, file.argument) == []


def test_clearing_a_description_does_not_lose_or_show_a_later_note():
    note = '<note><content><value content="{}"/></content></note>'.format
    name = '<name content="C1" />'
    file = File(PUMP.replace(name.encode(), (name + note("Shown") + note("Private")).encode()))
    assert file.argument.elements["C1"].description == "Shown"
    file.save(op("UpdateElementText", element="C1", field="description", text=""))
    assert file.find("//note//@content") == ["Private"]


def test_a_bare_package_takes_modules_and_terms():
    file = File(BOILER).save(
        op("CreateModule", name="Burner"), op("CreateTerm", name="A", text="B")
    )
    assert file.argument.modules["M2"].parent is None
    assert {node.tag for node in file.find("/*/*")} == {"name", "argumentationElement"}


def test_a_file_without_an_argument_package_gets_one():
    content = sacm.empty("Notes", "forge").replace(
        b'<argumentPackage id="M1" name="Argument"/>', b""
    )
    file = File(content)
    assert file.argument.first_module is None
    assert file.save(op("CreateClaim", text="Safe")).find("//argumentPackage/claim/@id") == ["G1"]
