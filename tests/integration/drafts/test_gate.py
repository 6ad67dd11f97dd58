"""The gate, through the routes that people use."""

import io
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from casewright_core.approval.bundle import verify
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
    try_plan,
)
from tests.integration.writing import FIXTURES, ROBOT, claim, remove, reword


@pytest.fixture
def case(stack):
    return stack.person("approver").import_case(ROBOT)


@pytest.fixture
def staged(case):
    return ready(case, claim("The horn sounds"))


@pytest.mark.parametrize(
    ("instead", "codes"),
    [
        ({"plan_digest": "sha256:" + "0" * 64}, ["plan-digest-mismatch"]),
        ({"granted_approvals": []}, ["missing-required-approval"]),
        (
            {"plan_digest": "", "granted_approvals": ["accept-new-problems"]},
            ["plan-digest-mismatch", "missing-required-approval"],
        ),
    ],
)
def test_a_request_that_differs_from_the_plan_is_refused(case, staged, instead, codes):
    plan, before = case.plan(), everything(case)
    assert diagnostics(try_plan(case, plan, **instead)) == codes
    assert everything(case) == before
    assert case.apply(plan)["passed"]


@pytest.mark.parametrize(
    "instead",
    [{"schema_version": 2}, {"schema_version": True}, {"force": 1}, {"granted_approvals": ["all"]}],
)
def test_a_request_of_another_shape_is_not_evaluated(case, staged, instead):
    refusal(try_plan(case, case.plan(), **instead), 422, "invalid-request")


def test_an_expired_plan_is_refused(case, staged):
    plan = case.plan(ttl_seconds=1)
    time.sleep(1.05)
    assert diagnostics(try_plan(case, plan)) == ["plan-expired"]


def test_a_plan_dies_with_its_baseline_and_stays_dead_after_a_revert(case, staged):
    plan = case.plan()
    promote(case, reword("G4", "Something else first"))
    assert diagnostics(try_plan(case, plan)) == ["project-state-diverged"]
    case.apply(case.plan(revert_to=1))
    assert case.get()["accepted_digest"] == plan["project_state_digest"]
    assert diagnostics(try_plan(case, plan)) == ["project-state-diverged"]


def test_a_plan_dies_with_a_change_to_its_groups_but_not_to_others(case, staged):
    plan = case.plan()
    case.stage(claim("Slipped in"), group=staged)
    case.submit(staged)
    assert diagnostics(try_plan(case, plan)) == ["groups-changed"]
    plan = case.plan()
    later = case.stage(claim("Builds on it", "G5"))
    working = texts(case)
    case.apply(plan)
    assert (texts(case), groups(case)[later["group_id"]]["depends_on"]) == (working, [])


def test_work_staged_after_the_plan_is_replayed_again_at_commit(case):
    promote(case, claim("The horn sounds"))
    plan = case.plan(revert_to=1)
    later = case.stage(claim("The horn is loud", "G5"))
    response = try_plan(case, plan)
    assert diagnostics(response) == ["draft-conflict"]
    assert response.json()["conflicts"][0]["group_id"] == later["group_id"]
    refusal(case.request("POST", "plans", json={"revert_to": 1}), 409, "draft-conflict")


def test_simultaneous_applies_commit_once_and_the_rest_get_the_receipt(case, staged):
    plan = case.plan()
    with ThreadPoolExecutor(6) as pool:
        responses = list(pool.map(lambda _: try_plan(case, plan), range(6)))
    [won] = [response.json() for response in responses if response.status_code == 200]
    for response in (response for response in responses if response.status_code != 200):
        assert diagnostics(response)[0] == "plan-already-applied"
        assert response.json()["receipt"] == won["receipt"]
    assert case.get()["accepted_version"] == 2


def test_only_a_signed_in_approver_applies(stack, case, staged):
    case.consent(mcp=True)
    plan, before = case.plan(), everything(case)
    for role in ("assessor", "viewer", "author"):
        refusal(try_plan(case.add_member(stack.person(), role), plan), 403, "forbidden")
    refusal(try_plan(case.as_(stack.person()), plan), 404, "not-found")
    refusal(try_plan(case.as_(stack.anonymous()), plan), 401, "unauthenticated")
    session = case.client.http.cookies["casewright_session"]
    edit = {"operations": [claim("Direct")], "granted_approvals": plan["required_approvals"]}
    for secret, status, code in (
        (case.client.token("personal"), 403, "human-approval-required"),
        (case.client.token("automation"), 403, "human-approval-required"),
        (case.client.token("agent"), 401, "unauthenticated"),
        (session, 401, "unauthenticated"),
    ):
        bearer = case.as_(stack.bearer(secret))
        refusal(try_plan(bearer, plan), status, code)
        body = edit | {"expected_working_revision": case.revision()}
        refusal(bearer.request("POST", "edits", json=body), status, code)
    as_cookie = stack.anonymous()
    as_cookie.http.cookies["casewright_session"] = case.client.token("personal")
    refusal(try_plan(case.as_(as_cookie), plan), 401, "unauthenticated")
    assert everything(case)[1:] == before[1:]


@pytest.mark.parametrize("through", ["cookie", "automation"])
def test_the_independent_approver_rule(stack, case, through):
    writer = case if through == "cookie" else case.as_(stack.bearer(case.client.token(through)))
    ready(writer, claim("The horn sounds"))
    plan = case.plan()
    ok(case.request("PUT", "rules", json={"independent_approver": True}))
    assert diagnostics(try_plan(case, plan)) == ["independent-approver-required"]
    edit = {"operations": [claim("Direct")], "granted_approvals": plan["required_approvals"]}
    assert diagnostics(attempt(case, "edits", **edit)) == ["independent-approver-required"]
    assert case.add_member(stack.person(), "approver").apply(plan)["passed"]


def test_a_revert_appends_the_old_version_and_keeps_the_undone_groups(case):
    kept = promote(case, claim("Kept"))
    undone = promote(case, claim("Undone"), remove("Sn1"))
    third = texts(case), links(case)
    case.stage(reword("G4", "Drafted all along"))
    case.apply(case.plan(revert_to=2))
    assert (case.get()["accepted_version"], case.export()) == (4, case.export(version=2))
    assert (texts(case)["G4"], "G6" in texts(case)) == ("Drafted all along", False)

    def states():
        return [groups(case)[each["group_id"]]["state"] for each in (kept, undone)]

    assert states() == ["promoted", "needs_attention"]
    case.apply(case.plan(revert_to=3))
    assert states() == ["promoted", "promoted"]
    case.apply(case.plan(revert_to=4))
    case.revise(f"draft/groups/{undone['group_id']}/restore")
    case.submit(undone)
    case.apply(case.plan())
    assert (texts(case, "accepted"), links(case, "accepted")) == third
    refusal(case.request("POST", "plans", json={"revert_to": 99}), 404, "not-found")


@pytest.mark.parametrize("name", ["forge-warehouse-robot.xml", "acme-level-crossing.assurancecase"])
def test_a_revised_file_is_a_plan_with_the_draft_replayed_on_it(stack, name):
    case = stack.person().import_case(FIXTURES / name)
    old = texts(case)["C1"]

    def upload(before, after):
        content = case.export().replace(before.encode(), after.encode())
        return case.request("POST", "plans", files={"file": ("edited elsewhere", content)})

    [drafted] = case.stage(claim("Drafted"))["ids"]
    refusal(upload(texts(case)["G1"], "Another top claim"), 409, "draft-conflict")
    plan = ok(upload(old, "Outdoors too."))
    assert [(c["id"], c["before"]["text"]) for c in plan["changes"]] == [("C1", old)]
    case.apply(plan)
    assert (texts(case, "accepted")["C1"], texts(case)[drafted]) == ("Outdoors too.", "Drafted")
    assert case.get("elements/C1")["provenance"][-1]["action"] == "reworded"


def test_the_history_says_who_approved_what_and_the_bundle_verifies(stack, case):
    author = case.add_member(stack.person("author"), "author")
    body = {"title": "Horn", "rationale": "Hazard 7", "operations": [claim("The horn sounds")]}
    author.submit(author.revise("draft/groups", **body))
    plan = author.plan()
    receipt = case.apply(plan)["receipt"]
    case.apply(case.plan(revert_to=1))
    entries = case.get("history")["items"]
    assert [entry["kind"] for entry in entries] == ["import", "membership", "promotion", "revert"]
    assert [e["previous_hash"] for e in entries] == [None, *(e["hash"] for e in entries[:-1])]
    entry, [group] = entries[2], entries[2]["groups"]
    assert (entry["approver"], entry["receipt"]) == (case.client.username, receipt)
    assert (group["author"], group["rationale"]) == (author.client.username, "Hazard 7")
    assert entry["result_digest"] == plan["result_digest"]

    key = ok(stack.anonymous().http.get("/signing-key"))
    assessor = case.add_member(stack.person(), "assessor")
    verified = verify(
        io.BytesIO(assessor.request("GET", "bundle").content), key["public_key"].encode()
    )
    assert (verified.versions, verified.entries, verified.key_id) == (3, 5, receipt["key_id"])


def test_a_revised_file_is_judged_as_a_change_and_attributed_to_who_sent_it(stack, case):
    robot = case.as_(stack.bearer(case.client.token("automation", name="converter")))
    content = case.export().replace(texts(case)["G2"].encode(), texts(case)["G1"].encode())
    plan = ok(robot.request("POST", "plans", files={"file": ("revised", content)}))
    assert "accept-new-problems" in plan["required_approvals"]
    case.apply(plan)
    [entry] = case.get("provenance/G2")["items"]
    assert (entry["source"], entry["agent"]) == ("automation", "converter")
    assert "converter" in case.get("history")["items"][-1]["summary"]


def test_a_rewording_promoted_ahead_of_a_link_can_be_reverted(case):
    linked = ready(case, claim("Written under the old words", "G4"))
    promote(case, reword("G4", "Other words"))
    case.apply(case.plan(revert_to=1))
    case.apply(case.plan(groups=[linked["group_id"]]))
    assert ("G4", "supported_by", "G5") in links(case, "accepted")


def test_a_revert_follows_what_a_group_held_at_each_version(case):
    staged = promote(case, claim("First"), remove("Sn1"))
    id = staged["group_id"]
    plan = case.plan(revert_to=1)
    assert (plan["undone_groups"], plan["reinstated_groups"]) == ([id], [])
    case.apply(plan)
    assert case.get("provenance/Sn1")["items"][-1]["action"] == "restored"
    case.revise("draft/discard")
    case.apply(case.plan(revert_to=2))
    assert groups(case)[id]["state"] == "promoted"

    case.apply(case.plan(revert_to=1))
    case.revise(f"draft/groups/{id}/restore")
    case.submit(case.stage(claim("Second"), group=id))
    case.apply(case.plan())
    case.apply(case.plan(revert_to=2))
    assert groups(case)[id]["state"] == "needs_attention"


def test_an_author_cannot_bring_their_own_change_back_by_a_revert(stack, case, staged):
    ok(case.request("PUT", "rules", json={"independent_approver": True}))
    other = case.add_member(stack.person(), "approver")
    other.apply(case.plan())
    case.apply(case.plan(revert_to=1))
    plan = case.plan(revert_to=2)
    assert diagnostics(try_plan(case, plan)) == ["independent-approver-required"]
    assert other.apply(plan)["passed"]


def test_an_assessor_never_reads_a_wording_that_no_version_held(stack, case):
    promote(case, reword("G4", "A private note"), reword("G4", "The final words"))
    assessor = case.add_member(stack.person(), "assessor")
    for path in ("elements/G4", "provenance/G4", "history"):
        assert "private" not in assessor.request("GET", path).text
    assert "private" in case.request("GET", "provenance/G4").text
    [id] = groups(case)
    case.apply(case.plan(revert_to=1))
    case.revise(f"draft/groups/{id}/restore")
    case.revise(f"draft/groups/{id}/submit", title="A private title")
    assert "private" not in assessor.request("GET", "provenance/G4").text
