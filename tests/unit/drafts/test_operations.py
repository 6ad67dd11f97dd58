import pytest

from casewright_core import sacm
from casewright_core.argument.records import Evidence, link_id
from casewright_core.drafts.operations import parse_operations
from casewright_core.drafts.steps import Batch, Step
from casewright_core.refusal import Refusal
from tests.integration.writing import FIXTURES, ROBOT, claim, remove, reword, solution
from tests.operations import batch_of
from tests.unit.drafts.staging import Draft


def op(type, **fields):
    return {"type": type, **fields}


@pytest.fixture
def draft():
    return Draft()


@pytest.mark.parametrize(
    ("type", "id", "role", "kind"),
    [
        ("CreateClaim", "G21", "goal", "supported_by"),
        ("CreateStrategy", "S11", "strategy", "supported_by"),
        ("CreateSolution", "Sn3", "solution", "supported_by"),
        ("CreateContext", "C2", "context", "in_context_of"),
        ("CreateAssumption", "A1", "assumption", "in_context_of"),
        ("CreateJustification", "J2", "justification", "in_context_of"),
    ],
)
def test_a_new_element_takes_the_next_label_and_its_natural_link(draft, type, id, role, kind):
    applied = draft.stage(op(type, text=" Some text\n", parent="G10", ref="$new"))
    element = draft.argument.elements[id]
    assert applied.created == {"$new": id}
    assert (element.name, element.role, element.text) == (id, role, "Some text")
    assert (element.module, draft.children("G10", kind)[-1]) == ("alarms", id)


def test_a_chosen_label_is_never_given_out_again(draft):
    rename = op("UpdateElementName", element="G2", name="G70")
    applied = draft.stage(claim("a", name="G50"), claim("b", name="Braking"), rename, claim("c"))
    assert [step.pins.get("id") for step in applied.batch.steps] == ["G50", "G51", None, "G71"]


def test_before_places_a_sibling_and_a_move_reorders(draft):
    draft.stage(claim("Second", "S1", before="G3"))
    assert draft.children("S1") == ["G2", "G21", "G3", "G4"]
    draft.stage(op("MoveElement", element="G4", parent="S1", before="G2"))
    draft.stage(op("MoveElement", element="G21", parent="S1"))
    assert draft.children("S1") == ["G4", "G2", "G3", "G21"]


def test_a_translation_leaves_the_own_wording(draft):
    own = draft.argument.statement("G3")
    draft.stage(reword("G3", "Die Klemme hält.", language="de"))
    assert [draft.argument.statement("G3", each) for each in (None, "DE", "fr")] == [
        own,
        "Die Klemme hält.",
        own,
    ]
    draft.stage(reword("G3", "", language="de"), reword("G3", "It holds.", language="en"))
    element = draft.argument.elements["G3"]
    assert (element.text, element.translations) == ("It holds.", ())


def test_a_move_carries_what_hangs_on_the_link(draft):
    old, new = (link_id("supported_by", parent, "G3") for parent in ("S1", "G2"))
    doubt = op("CreateClaim", text="It does not follow", ref="$doubt")
    draft.stage(
        doubt,
        op("AddChallenge", parent=old, child="$doubt", ref="$challenge"),
        op("AddChallenge", parent="$challenge", child="CG1"),
        op("SetChallengeState", parent=old, child="$doubt", state="upheld", reason="Agreed"),
    )
    draft.stage(op("MoveElement", element="G3", parent="G2"))
    [challenge] = draft.argument.links_below(new)
    assert (challenge.child, challenge.state, challenge.reason) == ("G21", "upheld", "Agreed")
    assert draft.children(challenge.id, "challenged_by") == ["CG1"]
    assert old not in draft.argument.links


def test_an_element_and_a_link_are_defeated_and_cleared(draft):
    link = op("AddSupportedBy", parent="G3", child="Sn1", ref="$link")
    applied = draft.stage(
        link, op("SetDefeated", element="$link"), op("SetDefeated", element="Sn2")
    )
    ids = applied.created["$link"], "Sn2"
    assert [draft.argument.record(id).defeated for id in ids] == [True, True]
    draft.stage(*(op("ClearDefeated", element=id) for id in ids), group="B")
    assert [draft.argument.is_defeated(id) for id in ids] == [False, False]
    assert list(draft.snapshot.ledger.dependencies["B"]) == ["A"]


def test_a_defeat_is_not_replayed_onto_another_wording(draft):
    applied = draft.stage(op("SetDefeated", element="G3"))
    other, _ = draft.accepted.stage(batch_of("B", reword("G3", "Something else holds")), {})
    with pytest.raises(Refusal, match="text of G3"):
        other.rebase([applied.batch])


def test_a_defeat_by_a_challenge_is_changed_only_through_the_challenge(draft):
    ends = {"parent": "G3", "child": "CG1"}
    applied = draft.stage(
        op("AddChallenge", **ends, ref="$challenge"),
        op("SetChallengeState", **ends, state="upheld", reason="Seen on the bench"),
    )
    with pytest.raises(Refusal, match="upheld challenge from CG1"):
        draft.stage(op("ClearDefeated", element="G3"))
    for type in ("SetDefeated", "ClearDefeated"):
        with pytest.raises(Refusal, match="SetChallengeState with parent G3 and child CG1"):
            draft.stage(op(type, element=applied.created["$challenge"]))
    draft.stage(op("SetDefeated", element="G3"))
    draft.stage(op("ClearDefeated", element="G3"))
    assert draft.argument.is_defeated("G3")


def test_a_move_and_a_change_of_role_carry_the_defeat_of_a_link(draft):
    draft.stage(op("SetDefeated", element=link_id("supported_by", "S1", "G3")))
    draft.stage(op("MoveElement", element="G3", parent="G2"))
    assert draft.argument.links[link_id("supported_by", "G2", "G3")].defeated
    draft.stage(op("ChangeRole", element="G3", role="assumption"))
    assert draft.argument.links[link_id("in_context_of", "G2", "G3")].defeated


def test_a_move_of_a_shared_element_takes_the_link_named(draft):
    draft.stage(op("AddSupportedBy", parent="G3", child="Sn1"))
    with pytest.raises(Refusal, match=r"several parents \(G2, G3\)"):
        draft.stage(op("MoveElement", element="Sn1", parent="G1"))
    draft.stage(op("MoveElement", element="Sn1", parent="G1", from_parent="G3"))
    assert sorted(link.parent for link in draft.argument.links_above("Sn1")) == ["G1", "G2"]


def test_a_change_of_role_converts_the_link_and_reaches_citations(draft):
    draft.stage(
        op("SetUndeveloped", element="G3"), op("ChangeRole", element="G3", role="assumption")
    )
    element = draft.argument.elements["G3"]
    assert (element.role, element.undeveloped) == ("assumption", False)
    draft.stage(op("ChangeRole", element="G10", role="context"))
    assert draft.argument.elements["G4"].role == "context"
    assert draft.children("S1", "in_context_of") == ["J1", "G3", "G4"]


def test_a_citation_shows_what_it_cites(draft):
    applied = draft.stage(
        op("CreateModule", name="Battery", ref="$m"),
        op("CreateClaim", text="The battery lasts 8 h", module="$m", ref="$far"),
        op("CreateCitation", cites="$far", parent="G3", ref="$away"),
        op("CreateCitation", cites="$m", parent="G3", ref="$whole"),
        reword("$far", "The battery lasts 9 h"),
    )
    away, whole = (draft.argument.elements[applied.created[ref]] for ref in ("$away", "$whole"))
    assert (away.role, away.module, whole.role) == ("goal", "delivery", "module")
    assert [draft.argument.statement(e.id) for e in (away, whole)] == [
        "The battery lasts 9 h",
        "Battery",
    ]


def test_removing_descendants_spares_what_something_else_uses():
    draft = Draft(ROBOT)
    draft.stage(op("AddSupportedBy", parent="G1", child="G2"))
    draft.stage(remove("S1", descendants=True))
    assert sorted(draft.argument.elements) == ["C1", "G1", "G2", "G4"]


def test_removing_descendants_in_a_cycle_spares_the_ancestors():
    draft = Draft(ROBOT)
    draft.stage(op("AddSupportedBy", parent="G3", child="G1"))
    draft.stage(remove("G3", descendants=True))
    assert sorted(draft.argument.elements) == ["C1", "G1", "G2", "G4", "S1"]


def test_removing_a_claim_point_releases_what_held_it(draft):
    [holder] = draft.argument.mentioned_by["ACP1"]
    draft.stage(remove("ACP1"))
    assert draft.argument.record(holder).claim_points == ()


def test_terms_and_evidence(draft):
    term = draft.stage(op("CreateTerm", name="Bolus", text="A dose", ref="t")).created["$t"]
    draft.stage(op("UpdateTerm", element=term, text="A single dose"))
    assert (draft.argument.terms[term].name, draft.argument.terms[term].text) == (
        "Bolus",
        "A single dose",
    )
    draft.stage(op("RemoveTerm", element=term), solution("Report 7", "G3"))
    assert term not in draft.argument.terms
    draft.stage(op("SetEvidence", element="Sn3", version="2", owner="Test lab"))
    draft.stage(op("SetEvidence", element="Sn3", owner="", valid_until="2030-01-01"))
    assert draft.argument.elements["Sn3"].evidence == Evidence(
        version="2", valid_until="2030-01-01"
    )


def test_a_poor_argument_stages_with_a_finding():
    draft = Draft(FIXTURES / "acme-level-crossing.assurancecase")
    draft.stage(op("AddSupportedBy", parent="G12", child="G1"), claim("Under evidence", "Sn1"))
    assert {"support-cycle", "illegal-link"} <= {f.check for f in draft.snapshot.introduced()}


@pytest.mark.parametrize(
    ("operation", "cause"),
    [
        (claim("a", "delivery"), "delivery is no element"),
        (claim("a", module="G1"), "G1 is no module"),
        (claim("a", "S1", before="Sn1"), "not another supported_by child of S1"),
        (op("CreateClaim", text="a", before="G2"), "needs a `parent`"),
        (claim("a", ref="$first"), "already made"),
        (reword("G2", " "), "cannot be empty"),
        (reword("G2", "a", language="not a tag"), "language"),
        (reword("G2", "half \ud800"), "text"),
        (op("SetUndeveloped", element="Sn1"), "only a goal or strategy"),
        (op("SetDefeated", element="delivery"), "no element or link"),
        (op("AddSupportedBy", parent="S1", child="G2"), "already exists"),
        (op("RemoveSupportedBy", parent="G2", child="S1"), "runs the other way"),
        (op("RemoveInContextOf", parent="G1", child="C404"), "C404"),
        (remove("G10"), "cited by G4"),
        (remove("G2", descendants="yes"), "descendants"),
        (op("MoveElement", element="G2", parent="G1", from_parent="G3"), "not a parent"),
        (op("ChangeRole", element="G4", role="context"), "is a citation"),
        (op("CreateCitation", cites="G2", parent="G3"), "not away"),
        (op("SetEvidence", element="G2", version="1"), "only a solution"),
        (reword("G4", "The alarm sounds within 80 s"), "reword G10 instead"),
        (reword("G4", "Der Alarm schweigt", language="de"), "reword G10 instead"),
        (op("SetEvidence", element="Sn1", version="2", of_location="a"), "with nothing else"),
        (op("SetEvidence", element="Sn1"), "at least one"),
        (op("SetEvidence", element="Sn1", valid_until="2030-02-30"), "valid_until"),
        (op("SetEvidence", element="Sn1", valid_until="2030-02-03T10:00"), "offset"),
        (op("UpdateTerm", element="G2", text="a"), "G2 is no term"),
    ],
    ids=lambda value: value if isinstance(value, str) else value["type"],
)
def test_a_refusal_names_the_operation_and_its_cause(draft, operation, cause):
    with pytest.raises(Refusal) as refused:
        draft.stage(claim("Fine", ref="$first"), operation)
    assert (refused.value.code, refused.value.facts["index"]) == ("invalid-operation", 1)
    assert cause in refused.value.detail
    refused.value.detail.encode()


def test_a_long_parent_is_not_copied_into_each_step_yet_still_binds(draft):
    long = "word " * 3_999
    draft.stage(reword("G3", long + "one"))
    applied = draft.stage(solution("Report", "G3"), group="B")
    assert len(applied.batch.model_dump_json()) < 2_000
    other, _ = draft.accepted.stage(batch_of("A", reword("G3", long + "two")), {})
    with pytest.raises(Refusal, match="text of G3"):
        other.rebase([applied.batch])


def test_a_stored_rewording_of_a_citation_replays_and_is_mended_by_an_empty_text(draft):
    [operation] = parse_operations([reword("G4", "The alarm sounds within 80 s")])
    facts = {"existence G4": "present", "text G4": ""}
    stored = Batch(group="A", steps=[Step(operation=operation, facts=facts)])
    draft.snapshot, [applied] = draft.accepted.rebase([stored])
    draft.batches.append(applied.batch)
    assert "citation-differs" in [finding.check for finding in draft.snapshot.introduced()]
    draft.stage(reword("G4", ""))
    assert draft.argument.statement("G4") == draft.argument.statement("G10")


@pytest.mark.parametrize("path", sorted(FIXTURES.iterdir()), ids=lambda path: path.name)
def test_a_citations_own_statement_is_saved_and_dropped_in_every_dialect(path):
    draft = Draft(path)
    away = draft.stage(
        op("CreateClaim", text="The pump runs", ref="$near"),
        op("CreateModule", name="Battery", ref="$m"),
        op("CreateClaim", text="It lasts 8 h", module="$m", ref="$far"),
        reword("$far", "Er hält 8 h", language="de"),
        op("CreateCitation", cites="$far", parent="$near", ref="$away"),
        reword("$away", "It lasts 8 h"),
        reword("$away", "Er hält 8 h", language="de"),
        reword("$away", "See the battery module", field="description"),
    ).created["$away"]
    saved = sacm.write(draft.content, draft.reading.id_map, lambda _: draft.snapshot.delta)
    draft = Draft(content=saved.content)
    draft.stage(reword(away, ""))
    element = draft.argument.elements[away]
    assert (element.text, element.translations) == ("", ())
