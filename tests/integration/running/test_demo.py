"""`serve --demo`, used as its output says."""

import json
import re
from importlib.resources import files

from tests.integration.agents import connected_agent
from tests.integration.clients import ok
from tests.integration.modes import embedded_only
from tests.integration.writing import evidence, remove, solution

FILE = files("casewright.demo").joinpath("pallet-truck.sacm.xml")
RERUN = files("casewright.demo").joinpath("evidence/rerun/TR-38.xml")


def printed_agent(stack):
    text = re.search(r"^\{$.*?^\}$", stack.server.output(), re.MULTILINE | re.DOTALL)[0]
    server = json.loads(text)["mcpServers"]["casewright"]
    return connected_agent(server["url"], server["headers"]["Authorization"].split()[1])


@embedded_only
async def test_the_demo_shows_three_conflicts_and_is_loaded_once(start_stack, mode):
    stack = start_stack(mode, {"CASEWRIGHT_ADMIN_PASSWORD": None}, ["--demo"])
    password = re.search(r"Sign in as admin, with the password (\S+)", stack.server.output())[1]
    admin = stack.anonymous().sign_in("admin", password)
    [case] = admin.cases()
    assert case.export() == FILE.read_bytes()
    assert case.get("elements", view="accepted")["total"] == 60
    defeats = case.get("findings", view="accepted")["items"]
    assert sorted((f["check"], f["elements"][-1]) for f in defeats) == [
        ("rests-on-defeated", "G7"),
        ("rests-on-defeated", "Sn15"),
    ]
    held = [(e["file"]["kind"], e["result"]) for e in case.get("evidence")["items"] if e["file"]]
    assert sorted(held) == [
        *(("image", ""), ("junit", "failed"), ("junit", "passed")),
        *(("pdf", ""), ("text", ""), ("text", "passed")),
    ]

    printed = re.search(r"sign in as (\S+) with (\S+)", stack.server.output())
    assessor = case.as_(stack.anonymous().sign_in(*printed.groups()))
    assert (assessor.get("verdicts")["tally"]["rejected"], assessor.get("comments")["total"]) == (
        1,
        1,
    )

    groups = case.get("draft")["groups"]
    assert [group["source"] for group in groups] == ["mcp", "mcp", "mcp", "human"]
    assert {group["state"] for group in groups} == {"ready"}
    battery, restriction, tests, review = (group["id"] for group in groups)
    conflicts = case.get("findings", new=True)["items"]
    assert sorted((f["check"], set(f["groups"])) for f in conflicts) == [
        ("duplicate-claim", {restriction, tests}),
        ("evidence-claim-reworded", {tests, review}),
        ("strategy-without-support", {restriction, review}),
    ]

    sound = case.plan(groups=[battery])
    assert (sound["groups"], sound["findings"]) == ([battery], [])
    case.apply(sound)
    case.revise(f"draft/groups/{review}/reject")
    revision = case.revision()

    stack.restart()
    assert password not in stack.server.output()
    assert [each.id for each in admin.cases()] == [case.id]
    assert case.revision() == revision
    admin.new_case("Not for the demo's token").consent(mcp=True)
    async with printed_agent(stack) as agent:
        assert [each["id"] for each in (await agent.call("list_cases"))["items"]] == [case.id]
        begin = {"case_id": case.id, "title": "Mine", "expected_working_revision": revision}
        assert (await agent.call("begin_change_group", **begin))["working_revision"] > revision


def test_the_demo_shows_every_status_and_the_manual_brings_it_to_supported(start_stack):
    [case] = start_stack(arguments=["--demo"]).admin.cases()
    near_the_top = case.get("tree", view="accepted", root_id="G1", depth=2)["items"]
    statuses = {node["id"]: node["status"] for node in near_the_top}
    assert [statuses[id] for id in ("G7", "G1", "G3", "G11", "G2")] == [
        "defeated",
        "undermined",
        "in_doubt",
        "incomplete",
        "supported",
    ]

    gaps = case.get("registers/Hazard log/rows", view="accepted", coverage="uncovered")["items"]
    assert [row["key"] for row in gaps] == ["H6"]

    battery, *conflicting = (group["id"] for group in case.get("draft")["groups"])
    case.apply(case.plan(groups=[battery]))
    for group in reversed(conflicting):
        case.revise(f"draft/groups/{group}/reject")

    def resolve(parent, child, reason):
        ends = {"parent": parent, "child": child}
        return {"type": "SetChallengeState", **ends, "state": "resolved", "reason": reason}

    mended = case.stage(
        solution("Drum pallet test TR-46 revision 2, section 4: 30 stops with a load guard.", "G7"),
        resolve("G7", "Sn16", "Each truck has the load guard."),
        resolve("G3", "G13", "Dock door 3 has a canopy and a drain."),
        remove("G33"),
        {"type": "ExcludeRow", "register": "Hazard log", "key": "H6", "reason": "Hall B is level."},
        evidence("Sn15", digest=case.upload(RERUN.read_bytes())),
    )
    case.submit(mended)
    plan = case.plan()
    assert {doubt["challenger"] for doubt in plan["lifted_doubts"]} == {"Sn16", "G13", None}
    case.apply(plan)
    left = case.get("status", view="accepted")
    assert (left["status"], {cause["cause"] for cause in left["items"]}) == (
        "in_doubt",
        {"suspect"},
    )

    claims = {each["element"]: each["digest"] for each in case.get("impact")["items"]}
    ok(case.request("POST", "impact/clear", json={"claims": claims, "reason": "Read again."}))
    assert case.get()["status"] == "supported"
    assert case.get("findings", severity="problem")["items"] == []


def test_a_later_start_leaves_consent_withdrawn_and_an_archived_demo_archived(start_stack):
    stack = start_stack(arguments=["--demo"])
    [case] = stack.admin.cases()
    case.consent(mcp=False)
    stack.restart()
    assert case.get()["consent"]["mcp"] is False
    assert "MCP access to the case has been turned off" in stack.server.output()

    ok(case.request("PUT", "archived", json={"archived": True}))
    stack.restart()
    assert stack.admin.cases() == []
    assert "The case is archived" in stack.server.output()
