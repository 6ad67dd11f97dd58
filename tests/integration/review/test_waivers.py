"""Waivers: who may, when they lapse, and what an assessor learns from them."""

import json

import pytest

from tests.integration.clients import ok
from tests.integration.observing import diagnostics, promote, ready, refusal, try_plan
from tests.integration.writing import ROBOT, claim, reword

# The accepted case has this one.
UNDATED = "sccg-ev-7.Sn1"
REASON = "The trials are dated in the evidence register."
TWIN = "The scanner detects a leg 70 mm wide."


@pytest.fixture
def case(stack):
    return stack.admin.import_case(ROBOT)


def try_waive(case, finding_id, reason=REASON, **more):
    return case.request(
        "POST", "waivers", json={"finding_id": finding_id, "reason": reason, **more}
    )


def waive(case, finding_id, reason=REASON):
    return ok(try_waive(case, finding_id, reason))


def waived(case, **query):
    found = case.get("findings", waived=True, **query)["items"]
    return {finding["id"]: finding["waiver"]["reason"] for finding in found}


def states(case):
    return [waiver["state"] for waiver in case.get("waivers")["items"]]


async def test_a_waiver_shows_on_its_finding_is_audited_and_is_no_revision(stack, case):
    case.consent()
    revision, total = case.revision(), case.get("findings")["total"]
    waiver = waive(case, UNDATED)
    assert (waiver["state"], waiver["elements"], waiver["author"]) == ("active", ["Sn1"], "admin")
    assert case.revision() == revision
    assert waived(case) == waived(case, view="accepted") == {UNDATED: REASON}
    rest = case.get("findings", waived=False)
    assert (rest["total"], case.get("findings")["total"]) == (total - 1, total)
    assert {finding["waiver"] for finding in rest["items"]} == {None}
    entry = case.get("history")["items"][-1]
    assert (entry["kind"], entry["details"]["reason"]) == ("waiver", REASON)
    async with stack.mcp(stack.admin.token(cases=[case])) as agent:
        listed = await agent.call("get_findings", case_id=case.id, waived=True)
        element = await agent.call("get_element", case_id=case.id, element_id="Sn1")
    assert listed["items"] == [finding for finding in element["findings"] if finding["waiver"]]
    assert listed["items"][0]["waiver"]["id"] == waiver["id"]


def test_only_a_person_who_may_write_waives_and_with_a_reason(stack, case):
    program = case.as_(stack.bearer(stack.admin.token("personal")))
    refusal(try_waive(program, UNDATED), 403, "human-approval-required")
    refusal(try_waive(case.add_member(stack.person(), "viewer"), UNDATED), 403, "forbidden")
    refusal(try_waive(case, UNDATED, " "), 422, "invalid-request")
    refusal(try_waive(case, "sccg-ev-7.G1"), 404, "not-found")
    refusal(try_waive(case, UNDATED, expected_working_revision=99), 409, "stale-revision")
    path = f"waivers/{waive(case, UNDATED)['id']}"
    refusal(try_waive(case, UNDATED), 409, "already-exists")
    refusal(case.add_member(stack.person(), "author").request("DELETE", path), 403, "forbidden")
    refusal(stack.admin.new_case().request("DELETE", path), 404, "not-found")
    ok(case.request("DELETE", path))
    assert (waived(case), states(case)) == ({}, ["withdrawn"])
    assert case.get("history")["items"][-1]["summary"].startswith("Withdrew waiver")


def test_a_waiver_lapses_for_good_however_its_element_changes(case):
    def lapses_by(change):
        waive(case, UNDATED)
        change()
        assert (set(states(case)), waived(case)) == ({"lapsed"}, {})

    def there_and_back():
        case.stage(reword("Sn1", "Other trials, table 1."))
        case.revise("draft/undo")

    case.stage(reword("Sn1", "Drafted trials, table 1."))
    lapses_by(there_and_back)
    for path in ("draft/groups/{}/reject", "draft/groups/{}/unstage", "draft/discard"):
        path = path.format(case.stage(reword("Sn1", "Other trials, table 2."))["group_id"])
        lapses_by(lambda path=path: case.revise(path))
    edit = {"operations": [reword("Sn1", "Other trials, table 3.")]}
    lapses_by(lambda: case.revise("edits", granted_approvals=["atomic-commit-approval"], **edit))
    lapses_by(lambda: case.apply(case.plan(revert_to=1)))
    lapses_by(lambda: promote(case, reword("Sn1", "Other trials, table 4.")))


def test_a_draft_sets_a_waiver_of_accepted_aside_but_does_not_end_it(case):
    waive(case, UNDATED)
    before = waived(case)
    case.stage(reword("Sn1", "Other trials, table 1."))
    assert (states(case), waived(case)) == (["active"], {})
    case.revise("draft/undo")
    assert waived(case) == before != {}


def test_a_waiver_outlasts_other_changes_and_the_promotion_of_its_element(case):
    ready(case, reword("Sn1", "Other trials, table 2."))
    waive(case, UNDATED)
    assert waived(case, view="accepted") == {}
    case.apply(case.plan())
    promote(case, reword("G2", "The scanner detects legs."))
    assert waived(case) == waived(case, view="accepted") == {UNDATED: REASON}


def test_a_waived_problem_still_needs_its_approval_and_a_grown_one_is_not_waived(case):
    staged = ready(case, claim(TWIN, "S1"))
    [id] = [f["id"] for f in staged["findings"] if f["check"] == "duplicate-claim"]
    waive(case, id)
    plan = case.plan()
    assert "accept-new-problems" in plan["required_approvals"]
    short = try_plan(case, plan, granted_approvals=["atomic-commit-approval"])
    assert diagnostics(short) == ["missing-required-approval"]
    case.stage(claim(TWIN, "G3"))
    assert waived(case) == {}
    waive(case, id, "All three are meant.")
    assert (waived(case), states(case)) == ({id: "All three are meant."}, ["lapsed", "active"])


def test_an_assessor_learns_nothing_of_the_draft_from_waivers(stack, case):
    assessor = case.add_member(stack.person(), "assessor")
    waive(case, "sccg-su-2.A1")
    case.stage(reword("Sn1", "Zeppelin trials, table 1."), claim("It is superb.", name="Zeppelin"))
    new = case.get("findings", new=True)["items"][0]
    for id in (UNDATED, new["id"]):
        waive(case, id, "The Zeppelin wording is agreed.")
    seen = json.dumps([assessor.get(p) for p in ("waivers", "history", "findings", "elements/Sn1")])
    assert "Zeppelin" not in seen
    assert new["id"] not in seen
    assert [waiver["finding_id"] for waiver in assessor.get("waivers")["items"]] == ["sccg-su-2.A1"]
    assert [entry["kind"] for entry in assessor.get("history")["items"]].count("waiver") == 3
