"""Taking some of a draft and leaving the rest."""

import json

import pytest

from tests.integration.clients import ok
from tests.integration.observing import (
    attempt,
    diagnostics,
    everything,
    groups,
    links,
    promote,
    ready,
    refusal,
    texts,
)
from tests.integration.writing import FIXTURES, ROBOT, claim, remove, reword, solution

BOTH = ["atomic-commit-approval", "accept-new-problems"]


@pytest.fixture
def case(stack):
    return stack.person("approver").import_case(ROBOT)


@pytest.fixture
def author(stack, case):
    return case.add_member(stack.person("author"), "author")


def path(staged, action):
    return f"draft/groups/{staged['group_id']}/{action}"


def test_a_dependency_is_explained_and_its_closure_is_promoted(case):
    made = ready(case, claim("The horn sounds"))
    other = ready(case, claim("The lamp flashes"))
    changed = ready(case, reword("G5", "The horn sounds before moving"))
    assert groups(case)[changed["group_id"]]["dependency_reasons"] == {
        made["group_id"]: f"rewords G5, which group {made['group_id']} created"
    }
    working = texts(case), links(case)
    plan = case.plan(groups=[changed["group_id"]])
    assert plan["groups"] == [made["group_id"], changed["group_id"]]
    case.apply(plan)
    assert [group["id"] for group in case.get("draft")["groups"]] == [other["group_id"]]
    assert (texts(case), links(case)) == working
    assert set(working[0]) - set(texts(case, "accepted")) == {"G6"}


def test_groups_that_need_each_other_are_promoted_together(case):
    first = case.stage(claim("The horn sounds"))
    second = ready(case, claim("The horn is loud", "G5"))
    case.stage(reword("G6", "The horn reaches 80 dB"), group=first)
    problem = refusal(case.request("POST", "plans", json={}), 409, "group-not-ready")
    assert problem["groups"] == [first["group_id"]]
    assert problem["groups"] == [first["group_id"]]
    case.submit(first)
    for staged in (first, second):
        assert len(case.plan(groups=[staged["group_id"]])["groups"]) == 2


def test_nothing_to_promote(case):
    refusal(case.request("POST", "plans", json={}), 409, "nothing-to-promote")
    ready(case, claim("Brief", ref="$brief"), remove("$brief"))
    refusal(case.request("POST", "plans", json={}), 409, "nothing-to-promote")


@pytest.mark.parametrize("evidence_first", [True, False])
def test_reworded_evidence_is_still_flagged_once_the_rewording_is_promoted(case, evidence_first):
    steps = {"link": solution("Trial 12, table 3", "G2"), "word": reword("G2", "It sees 30 mm.")}
    order = ["link", "word"] if evidence_first else ["word", "link"]
    staged = {name: ready(case, steps[name])["group_id"] for name in order}
    case.apply(case.plan(groups=[staged["word"]]))
    [finding] = case.get("findings", check="evidence-claim-reworded")["items"]
    assert (finding["groups"], finding["new"]) == ([staged["link"]], True)
    assert case.plan()["required_approvals"] == BOTH


def test_rejecting_what_others_need_is_refused_unless_a_person_takes_them_too(stack, case):
    token = case.as_(stack.bearer(case.client.token("automation")))
    made = token.stage(claim("The horn sounds"))
    used = case.stage(claim("The horn is loud", "G5"))
    before = everything(case)
    for action, body in (
        ("reject", {}),
        ("replace", {"operations": [claim("Else")]}),
        ("unstage", {}),
    ):
        problem = refusal(attempt(token, path(made, action), **body), 409, "draft-conflict")
        assert problem["dependents"] == [used["group_id"]]
        [conflict] = problem["conflicts"]
        assert (conflict["group_id"], conflict["index"]) == (used["group_id"], 0)
        assert (conflict["expected"], conflict["actual"]) == ("present", "absent")
    response = attempt(token, path(made, "reject"), with_dependents=True)
    refusal(response, 403, "human-approval-required")
    assert everything(case) == before

    working = texts(case)
    case.revise(path(made, "reject"), with_dependents=True)
    assert texts(case) == texts(case, "accepted")
    assert case.stage(claim("A later claim"))["ids"] == ["G7"]
    problem = refusal(attempt(case, path(used, "restore")), 409, "draft-conflict")
    assert made["group_id"] in [each["id"] for each in problem["needs"]]
    case.revise(path(used, "restore"), with_dependencies=True)
    assert texts(case) == working | {"G7": "A later claim"}
    assert groups(case)[used["group_id"]]["depends_on"] == [made["group_id"]]


def test_replace_and_unstage_take_back_a_groups_own_operations(case):
    staged = ready(case, claim("One"), claim("Two"))
    case.stage(claim("Three"), claim("Four"), group=staged)
    assert groups(case)[staged["group_id"]]["state"] == "building"

    def added():
        return [text for id, text in texts(case).items() if id not in texts(case, "accepted")]

    case.revise(path(staged, "unstage"), count=3)
    assert added() == ["One"]
    refusal(attempt(case, path(staged, "unstage"), count=2), 422, "invalid-request")
    failed = attempt(case, path(staged, "replace"), operations=[reword("G5", "Gone with the rest")])
    refusal(failed, 422, "invalid-operation")
    assert added() == ["One"]
    assert case.revise(path(staged, "replace"), operations=[claim("Five")])["ids"] == ["G9"]
    assert (added(), groups(case)[staged["group_id"]]["operation_count"]) == (["Five"], 1)


def test_undo_takes_back_the_callers_last_batch_and_discard_everything(case, author):
    mine = case.stage(claim("Mine, first"))
    case.stage(claim("Mine, second"), reword("G4", "Reworded"), group=mine)
    author.stage(claim("Theirs"))
    case.revise("draft/undo")
    assert texts(case) == texts(case, "accepted") | {"G5": "Mine, first", "G7": "Theirs"}
    case.revise("draft/undo")
    refusal(attempt(case, "draft/undo"), 422, "invalid-request")
    refusal(attempt(author, "draft/discard"), 403, "forbidden")
    case.revise("draft/discard")
    assert (texts(case), case.get("draft")["groups"]) == (texts(case, "accepted"), [])


def test_an_approver_settles_an_abandoned_group_but_never_writes_in_it(stack, case, author):
    staged = author.stage(claim("Abandoned"))
    group = groups(case)[staged["group_id"]]
    assert (group["source"], group["author"]) == ("human", author.client.username)
    colleague = case.add_member(stack.person(), "author")
    for action in ("submit", "reject"):
        refusal(attempt(colleague, path(staged, action)), 403, "forbidden")
    refusal(attempt(case, path(staged, "operations"), operations=[claim("X")]), 403, "forbidden")
    case.submit(staged)
    case.revise(path(staged, "reject"), reason="Out of scope")
    assert groups(case)[staged["group_id"]]["reason"] == "Out of scope"
    refusal(attempt(author, path(staged, "submit")), 422, "invalid-request")


def test_a_group_of_another_case_names_that_case_only_to_its_members(case, author):
    other = case.client.new_case("Other")
    staged = other.stage({"type": "CreateClaim", "text": "Elsewhere"})
    assert refusal(attempt(case, path(staged, "submit")), 404, "not-found")["case_id"] == other.id
    assert other.id not in attempt(author, path(staged, "submit")).text


def test_a_direct_edit_changes_accepted_under_the_draft(case):
    case.stage(claim("Drafted"))
    body = {"operations": [claim("Direct", "G2", ref="$d")], "granted_approvals": BOTH[:1]}
    body |= {"idempotency_key": "edit", "expected_working_revision": 1}
    result = case.revise("edits", **body)
    assert (result["created"], result["working_revision"]) == ({"$d": "G6"}, 2)
    assert case.revise("edits", **body) == result
    assert {"G5", "G6"} & set(texts(case, "accepted")) == {"G6"}
    assert (texts(case)["G5"], len(case.get("draft")["groups"])) == ("Drafted", 1)
    assert case.get("history")["items"][-1]["sources"] == ["human"]


@pytest.mark.parametrize(
    ("drafted", "edit", "expected", "actual"),
    [
        (reword("G4", "Draft"), reword("G4", "Edit"), "A blinded scanner stops the robot.", "Edit"),
        (claim("Under", "G4"), reword("G4", "Edit"), "A blinded scanner stops the robot.", "Edit"),
        (claim("Under", "G4"), remove("G4"), "present", "absent"),
        (remove("G4"), claim("Under", "G4"), "G2 supported_by G4; G4", "G4 supported_by G5"),
        (remove("G4"), reword("G4", "Edit"), "A blinded scanner", '"Edit"'),
    ],
    ids=["old text", "parent text", "parent gone", "removal takes more", "removal takes other"],
)
def test_a_direct_edit_that_would_break_the_draft_is_refused(case, drafted, edit, expected, actual):
    staged = case.stage(reword("C1", "Unrelated"), drafted)
    before = everything(case)
    response = attempt(case, "edits", operations=[edit], granted_approvals=BOTH)
    assert diagnostics(response) == ["draft-conflict"]
    [conflict] = refusal(response, 409, "draft-conflict")["conflicts"]
    assert (conflict["group_id"], conflict["index"]) == (staged["group_id"], 1)
    assert expected in conflict["expected"]
    assert actual.replace("G5", "G") in conflict["actual"]
    assert everything(case) == before


def test_neither_edit_route_falls_back_to_the_other(case, author):
    case.stage(claim("Only drafted"))
    before = everything(case)
    edit = {"operations": [reword("G5", "Changed")], "granted_approvals": BOTH}
    assert "G5" in refusal(attempt(case, "edits", **edit), 422, "invalid-operation")["detail"]
    edit["operations"] = [reword("G4", "Changed")]
    refusal(attempt(author, "edits", **edit), 403, "forbidden")
    refusal(attempt(case, "edits", **edit, expected_working_revision=0), 409, "stale-revision")
    ungranted = attempt(case, "edits", **edit | {"granted_approvals": []})
    assert diagnostics(ungranted) == ["missing-required-approval"]
    assert everything(case) == before


def test_provenance_lists_everyone_in_order_and_outlives_the_element(stack, case, author):
    bot = case.as_(stack.bearer(case.client.token("automation", name="pipeline")))
    ready(bot, claim("First"))
    case.apply(case.plan())
    rejected = case.stage(reword("G5", "Never mind"))
    case.revise(path(rejected, "reject"))
    ready(author, reword("G5", "Second"))
    ready(case, remove("G5"))
    me, them = case.client.username, author.client.username

    def told(entries):
        return [(p["action"], p["author"], p["agent"], p["version"]) for p in entries]

    assert told(case.get("elements/G5", view="presentation")["provenance"]) == [
        ("created", me, "pipeline", 2),
        ("reworded", them, None, None),
        ("removed", me, None, None),
    ]
    assert len(case.get("elements/G5", view="accepted")["provenance"]) == 1
    case.apply(case.plan())
    assert told(case.get("provenance/G5")["items"])[1:] == [
        ("reworded", them, None, 3),
        ("removed", me, None, 3),
    ]


def test_only_the_presentation_view_holds_tombstones(case):
    accepted, gone = case.export(), ("G3", "supported_by", "Sn1")
    ready(case, remove("Sn1"), claim("Added"), reword("G2", "Changed"))
    shown = case.get("elements", view="presentation")["items"]
    marks = {e["id"]: e["change"] for e in shown if e["change"]}
    assert marks == {"Sn1": "removed", "G5": "added", "G2": "changed"}
    [link] = case.get("links", view="presentation", child="Sn1")["items"]
    assert (link["change"], len(link["groups"])) == ("removed", 1)

    assert "Sn1" not in texts(case)
    assert gone not in links(case)
    refusal(case.request("GET", "elements/Sn1"), 404, "not-found")
    assert case.get("elements", query="Stopping distance trials")["total"] == 0
    working, presented = (
        case.get("findings", view=v)["items"] for v in ("working", "presentation")
    )
    assert working == presented
    assert not any("Sn1" in finding["elements"] for finding in working)
    assert any(f["guideline"] == "EV.1" and "G3" in f["elements"] for f in working)
    response = attempt(case, "draft/groups", title="Ghost", operations=[reword("Sn1", "Boo")])
    refusal(response, 422, "invalid-operation")
    plan = case.plan()
    assert case.export() == accepted
    assert [c["after"] for c in plan["changes"] if c["id"] in ("Sn1", link["id"])] == [None, None]
    case.apply(plan)
    assert b'"Sn1"' not in case.export()
    assert "Sn1" not in texts(case, "presentation")


def test_an_assessor_sees_accepted_content_only(stack, case):
    case.stage(claim("Secret for now"))
    assessor = case.add_member(stack.person(), "assessor")
    assert assessor.get("elements")["view"] == "accepted"
    for path_ in ("elements", "findings", "tree", "draft/events", "history", "provenance/G5", ""):
        assert "Secret" not in json.dumps(assessor.get(path_))
        assert "G5" not in json.dumps(assessor.get(path_))
    for view in ("working", "presentation"):
        refusal(assessor.request("GET", "elements", params={"view": view}), 403, "forbidden")
    refusal(assessor.request("GET", "draft"), 403, "forbidden")


def test_ids_of_a_file_without_any_survive_removals_and_reverts(stack):
    case = stack.person().import_case(FIXTURES / "acme-level-crossing.assurancecase")
    original = texts(case)
    promote(case, remove("C1"), remove("G13"))
    assert texts(case, "accepted") == {i: t for i, t in original.items() if i not in ("C1", "G13")}
    assert case.stage(claim("Newer"))["ids"] == ["G14"]
    case.apply(case.plan(revert_to=1))
    assert texts(case) == original | {"G14": "Newer"}


def test_legacy_proposals_become_groups_and_one_that_fails_is_kept_aside(case):
    def proposal(title, parent):
        operations = [
            {"type": "CreateClaim", "create_ref": "new", "text": f"{title} holds"},
            {"type": "AddSupportedBy", "source_ref": "new", "target_id": parent},
        ]
        schema = "assurance-forge.review-proposal.v1"
        body = {"schema": schema, "id": title, "title": title, "operations": operations}
        return "file", (f"{title}.afpatch.json", json.dumps(body))

    files = [proposal("Lost", "G404"), proposal("Good", "G4")]
    lost, good = ok(case.request("POST", "draft/proposals", files=files))["groups"]
    assert (good["state"], good["source"]) == ("ready", "legacy_proposal")
    assert (lost["state"], "G404" in lost["reason"]) == ("needs_attention", True)
    assert case.get(f"draft/groups/{lost['id']}")["total"] == 2
    assert texts(case) == texts(case, "accepted") | {"G5": "Good holds"}
    case.apply(case.plan())
    refusal(attempt(case, f"draft/groups/{lost['id']}/restore"), 422, "invalid-operation")
    assert [group["id"] for group in case.get("draft")["groups"]] == [lost["id"]]


def test_a_legacy_proposal_that_is_only_partly_understood_is_never_restored(case):
    operations = [{"type": "SetUndeveloped", "element_id": "G4"}, {"type": "Teleport"}]
    body = {"schema": "assurance-forge.review-proposal.v1", "operations": operations}
    files = {"file": ("odd.afpatch.json", json.dumps(body))}
    [odd] = ok(case.request("POST", "draft/proposals", files=files))["groups"]
    assert (odd["state"], "Teleport" in odd["reason"]) == ("needs_attention", True)
    refusal(attempt(case, f"draft/groups/{odd['id']}/restore"), 422, "invalid-request")


def test_a_doubted_legacy_proposal_keeps_what_it_would_overwrite(stack, case):
    operation = {"type": "UpdateElementText", "element_id": "G4", "field": "content"}
    body = {"schema": "assurance-forge.review-proposal.v1"}
    body["operations"] = [operation | {"old_value": "Something else", "new_value": "Legacy words"}]
    robot = case.as_(stack.bearer(case.client.token("automation")))
    files = [("file", ("old.afpatch.json", json.dumps(body)))] * 2
    first, second = ok(robot.request("POST", "draft/proposals", files=files))["groups"]
    restore = f"draft/groups/{first['id']}/restore"
    refusal(attempt(robot, restore), 403, "human-approval-required")
    case.revise(restore)
    assert texts(case)["G4"] == "Legacy words"
    case.revise(f"draft/groups/{first['id']}/reject")
    promote(case, reword("G4", "Approved since"))
    refusal(attempt(case, f"draft/groups/{second['id']}/restore"), 409, "draft-conflict")


def test_membership_and_a_person_are_asked_for_before_a_sound_body(stack, case):
    refusal(case.as_(stack.person()).request("POST", "draft/groups", json={}), 404, "not-found")
    token = case.as_(stack.bearer(case.client.token("personal")))
    refusal(token.request("POST", "edits", json={}), 403, "human-approval-required")


def test_the_changes_of_an_unknown_group_are_not_found(stack, case):
    def changes(case, group):
        return case.request("GET", "draft/changes", params={"group_id": group})

    group = case.stage(claim("The horn sounds"))["group_id"]
    assert changes(case, group).json()["total"] == 2
    refusal(changes(case, "grp-absent"), 404, "not-found")
    # An assessor learns nothing of the draft, not even which groups it has.
    assessor = case.add_member(stack.person(), "assessor")
    for asked in (group, "grp-absent"):
        refusal(changes(assessor, asked), 403, "forbidden")
    case.revise(f"draft/groups/{group}/reject")
    assert changes(case, group).json()["items"] == []
