"""A case from release 0.1.0 whose draft touches all that later releases read differently.

That release made the backup, and wrote beside it what it answered. Neither is ever made again.
"""

import json

import pytest

from tests.integration.databases import new_database
from tests.integration.observing import attempt, groups, refusal, texts
from tests.integration.stack import Stack
from tests.integration.storage.test_backup import run
from tests.integration.writing import FIXTURES, evidence

KEPT = FIXTURES.parent / "upgrades" / "0.1.0-open-draft"
THEN = json.loads(KEPT.with_name(KEPT.name + ".json").read_text())


@pytest.fixture(params=["sqlite", "postgresql"])
def case(request, tmp_path):
    database = new_database("postgresql") if request.param == "postgresql" else None
    stack = Stack(tmp_path, "embedded", {"CASEWRIGHT_DATABASE": database})
    stack.database = database
    assert run(stack, "restore", f"{KEPT}.gz").returncode == 0
    with stack:
        [only] = stack.admin.cases()
        yield only


def changes_under(case, **when):
    reasons = {each["element"]: each["reasons"] for each in case.get("impact", **when)["items"]}
    told = {id: [r["detail"] for r in each if r["version"]] for id, each in reasons.items()}
    return {id: details for id, details in told.items() if details}


def test_its_past_and_its_draft_are_whole(case):
    assert case.created["status"] == "undermined"
    assert {n: changes_under(case, version=n) for n in THEN["suspects"]} == THEN["suspects"]
    assert changes_under(case, at_baseline="Handover") == THEN["suspects_at_baseline"]
    issues = case.get("evidence/Sn1/history")["items"]
    assert [(each["accepted_version"], each["version"]) for each in issues] == [(1, "2")]
    upload = {"file": ("old.xml", case.export(version=3))}
    assert (
        refusal(case.request("POST", "plans", files=upload), 409, "stale-file")["base_version"] == 3
    )
    refusal(case.request("GET", f"plans/{THEN['open_plan']}"), 404, "not-found")

    assert (texts(case), case.revision()) == (THEN["working"], THEN["working_revision"])
    assert case.get("draft")["draft_error"] is None
    # What the old release could not see binds from now on.
    under_it = {"operations": [evidence(version="9")], "granted_approvals": []}
    assert attempt(case, "edits", **under_it).json()["code"] == "draft-conflict"

    [rejected] = (id for id, group in groups(case).items() if group["state"] == "rejected")
    case.revise(f"draft/groups/{rejected}/restore")
    foreseen = case.get("status")["status"]
    case.submit(rejected)
    plan = case.plan()
    assert [doubt["cause"] for doubt in plan["lifted_doubts"]] == ["marked-defeated"]
    case.apply(plan)
    assert texts(case, "accepted") == THEN["working"]
    assert case.get()["status"] == foreseen == "undermined"
    assert case.get("elements/Sn1")["evidence"]["version"] == "3"
