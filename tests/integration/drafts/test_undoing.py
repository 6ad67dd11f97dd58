"""Undo and redo, and what they must leave as it was."""

import pytest

from tests.integration.clients import ok
from tests.integration.modes import embedded_only
from tests.integration.observing import promote, refusal, texts
from tests.integration.writing import ROBOT, claim, evidence, reword, solution


@pytest.fixture
def case(stack):
    return stack.person().import_case(ROBOT)


def test_redo_brings_back_the_same_ids_until_something_else_is_staged(stack, case):
    first = case.stage(claim("The horn sounds.", ref="$g"))
    goal, group = first["created"]["$g"], f"draft/groups/{first['group_id']}"
    case.revise(f"{group}/operations", operations=[solution("Horn trial", goal)])
    whole = texts(case)
    assert case.get("draft/undo")["undo"]["operations"][0]["text"] == "Horn trial"
    for step in ("undo", "undo", "redo", "redo"):
        case.revise(f"draft/{step}")
    assert (texts(case), case.get("draft/undo")["redo"]) == (whole, None)

    case.revise("draft/undo")
    case.add_member(stack.person(), "author").stage(reword(goal, "The lamp flashes."))
    body = {"expected_working_revision": case.revision()}
    refusal(case.request("POST", "draft/redo", json=body), 409, "draft-conflict")
    case.stage(claim("Something else."))
    assert case.get("draft/undo")["redo"] is None


@embedded_only
@pytest.mark.parametrize("waived", ["in accepted", "in the draft, then promoted"])
def test_a_waiver_of_accepted_outlasts_a_rewording_that_is_undone(case, waived):
    def finding(view):
        [found] = case.get("findings", view=view, element=goal, check="sccg-ev-1")["items"]
        return found

    def waive():
        ok(
            case.request(
                "POST", "waivers", json={"finding_id": finding("working")["id"], "reason": "Known."}
            )
        )

    staged = case.stage(claim("The horn sounds."))
    goal = staged["ids"][0]
    if waived != "in accepted":
        waive()
    case.submit(staged)
    case.apply(case.plan())
    if waived == "in accepted":
        waive()
    case.stage(reword(goal, "The horn is loud."))
    waive()
    case.revise("draft/undo")
    assert finding("accepted")["waiver"]
    assert finding("working")["waiver"]


@embedded_only
def test_provenance_keeps_the_value_that_was_replaced(case):
    promote(case, evidence(location="old.pdf", owner="Test team"))
    case.stage(evidence(owner="Quality"))
    last = case.get("elements/Sn1")["provenance"][-1]
    assert (last["before"], last["after"]) == ("Owner: Test team", "Owner: Quality")


def test_a_nul_in_a_title_or_a_comment_stops_nothing(case):
    staged = case.stage(reword("G2", "Once."), reword("G3", "Twice."), title="A\0B")
    later = case.stage(reword("G2", "Again."))
    thread = ok(case.request("POST", "comments", json={"subject_id": "G2", "text": "C\0D"}))
    ok(case.request("POST", f"comments/{thread['id']}/replies", json={"text": "E\0F"}))
    assert case.get("comments", involving_me=True)["total"] == 1
    assert case.get("comments", unread=True)["total"] == 0
    assert case.get("provenance/G2")["items"][0]["group_id"] == staged["group_id"]
    assert case.get("draft/undo")["undo"]["group"]["id"] == later["group_id"]
    case.revise(f"draft/groups/{staged['group_id']}/reject", with_dependents=True)
    assert case.get("draft")["groups"] == []
