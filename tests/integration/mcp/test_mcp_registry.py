"""What must hold for every tool that the gateway serves, on both protocol revisions."""

import json
from functools import partial
from types import SimpleNamespace

import pytest

from tests.integration.clients import ok
from tests.integration.modes import embedded_only

# Neither the transport nor the database has a part in these.
pytestmark = embedded_only

CONTRACT = {
    *("get_connection_status", "list_cases", "get_case_overview", "find_elements", "get_element"),
    *("get_argument_tree", "suggest_placement", "get_draft_status", "describe_change_group"),
    *("describe_working_draft", "get_findings", "get_draft_events", "list_terms"),
    *("check_operations", "begin_change_group", "stage_operations", "replace_change_group"),
    *("unstage_operations", "submit_change_group", "remove_change_group"),
    *("list_comments", "reply_comment", "get_impact", "get_status"),
}
REMOVED = "The horn is audible at 400 m"


@pytest.fixture(params=["2025-11-25", "2026-07-28"])
def connect(stack, request):
    def connect(token):
        return stack.mcp(token, mode="legacy" if request.param == "2025-11-25" else "auto")

    connect.protocol = request.param
    return connect


@pytest.fixture
def scene(stack):
    """An accepted argument, from which the draft removes one claim."""
    case = stack.admin.new_case()
    case.consent()
    staged = case.stage(
        {"type": "CreateClaim", "ref": "$top", "text": "The tram is safe on line 4"},
        {"type": "CreateClaim", "ref": "$horn", "parent": "$top", "text": REMOVED},
        {"type": "CreateClaim", "parent": "$top", "text": "The brakes stop the tram in 12 m"},
        {"type": "CreateTerm", "name": "tram", "text": "A vehicle of class 7"},
    )
    case.submit(staged)
    case.apply(case.plan())
    top, horn = staged["created"]["$top"], staged["created"]["$horn"]
    case.submit(case.stage({"type": "RemoveElement", "element": horn}))
    return SimpleNamespace(case=case, top=top, horn=horn, token=stack.admin.token(cases=[case]))


async def tools_of(agent):
    return (await agent.client.list_tools()).tools


async def valid_arguments(agent, tool, scene):
    """From the published schema alone, so that a new tool is covered once its values are here."""
    claim = {"type": "CreateClaim", "parent": scene.top, "text": "The doors stay shut in motion"}
    values = {
        "case_id": scene.case.id,
        "element_id": scene.top,
        "subject_id": scene.top,
        "topic": "horn and brakes of the tram",
        "title": "Doors",
        "text": "Reworded as asked",
        "operations": [claim],
        "name": "Hazards",
        "pattern": scene.top,
        "parent": scene.top,
    }
    required = tool.input_schema["required"]
    if "group_id" in required:
        begun = await agent.call(
            "begin_change_group",
            case_id=scene.case.id,
            expected_working_revision=scene.case.revision(),
            title="Doors",
            operations=[claim],
        )
        values["group_id"] = begun["group_id"]
    if "digest" in required:
        values["digest"] = scene.case.upload(b"Twelve stops")
    if "comment_id" in required:
        thread = {"subject_id": scene.top, "text": "Please reword this"}
        values["comment_id"] = ok(scene.case.request("POST", "comments", json=thread))["id"]
    values["expected_working_revision"] = scene.case.revision()
    return {name: values[name] for name in required}


async def test_every_tool_is_described_plainly(connect, scene):
    async with connect(scene.token) as agent:
        tools = await tools_of(agent)
        assert agent.client.protocol_version == connect.protocol
    assert {tool.name for tool in tools} >= CONTRACT
    assert sum(len(tool.model_dump_json(exclude_none=True)) for tool in tools) < 25_000
    for tool in tools:
        schema = tool.input_schema
        assert (schema["type"], schema["additionalProperties"]) == ("object", False)
        assert not any(f'"{word}":' in json.dumps(schema) for word in ("$ref", "oneOf", "anyOf"))
        assert all("type" in field for field in schema["properties"].values())
        about_a_case = tool.name not in ("get_connection_status", "list_cases")
        assert ("case_id" in schema["required"]) == about_a_case
        assert tool.meta["returns_case_content"] is about_a_case


async def test_every_read_of_a_claim_gives_its_status(stack, scene):
    case, top = scene.case, scene.top
    [link] = case.get("links", parent=top)["items"]
    case.stage(
        {"type": "SetDefeated", "element": link["id"]},
        {"type": "CreateClaim", "ref": "$ice", "text": "Ice lengthens the stop"},
        {"type": "AddChallenge", "parent": link["child"], "child": "$ice"},
    )
    async with stack.mcp(scene.token) as agent:
        read = partial(agent.call, case_id=case.id)
        [listed] = (await agent.call("list_cases"))["items"]
        assert listed["status"] == "incomplete"
        assert (await read("get_status", view="accepted"))["status"] == "incomplete"
        shown = [
            (await read("get_status"))["top_claims"][0],
            (await read("get_case_overview"))["roots"][0],
            (await read("find_elements", query="line 4"))["items"][0],
            (await read("suggest_placement", topic="safe on line 4"))["items"][0],
            await read("get_element", element_id=top),
        ]
        tree = (await read("get_argument_tree"))["items"]
        below = await read("get_status", element=link["child"])
    assert {(each["id"], each["status"]) for each in (*shown, tree[0])} == {(top, "undermined")}
    assert (tree[1]["status"], tree[1]["link_status"]) == ("in_doubt", "defeated")
    assert tree[2]["state"] == "open"
    assert [cause["cause"] for cause in below["items"]] == ["challenge-open", "unsupported"]


async def test_no_tool_changes_accepted_and_only_mutations_change_the_draft(connect, scene):
    case = scene.case
    before = case.export(), case.get()["accepted_version"], case.get("history")["total"]
    async with connect(scene.token) as agent:
        for tool in await tools_of(agent):
            arguments = await valid_arguments(agent, tool, scene)
            revision = case.revision()
            result = await agent.client.call_tool(tool.name, arguments)
            assert not result.is_error, (tool.name, result.content)
            assert json.loads(result.content[0].text) == result.structured_content
            revising = not tool.annotations.read_only_hint and not tool.name.endswith("_comment")
            assert (case.revision() != revision) is revising, tool.name
            # A file is the same at every revision.
            if "case_id" in arguments and "digest" not in arguments:
                assert result.structured_content["working_revision"] == case.revision()
            assert case.export() == before[0], tool.name
    assert (case.get()["accepted_version"], case.get("history")["total"]) == before[1:]


async def test_without_consent_every_tool_is_refused_or_silent_on_the_case(connect, scene):
    async with connect(scene.token) as agent:
        calls = [(t, await valid_arguments(agent, t, scene)) for t in await tools_of(agent)]
        assert [case["id"] for case in (await agent.call("list_cases"))["items"]] == [scene.case.id]
        scene.case.consent(mcp=False, ai_review=True)
        revision = scene.case.revision()
        for tool, arguments in calls:
            if tool.meta["returns_case_content"]:
                answer = await agent.refused(tool.name, **arguments)
                assert answer["code"] == "consent-required", tool.name
            else:
                answer = await agent.call(tool.name, **arguments)
                assert scene.case.id not in json.dumps(answer)
            assert "tram" not in json.dumps(answer)
    assert scene.case.revision() == revision


async def test_no_result_holds_a_tombstone(connect, scene):
    drawn = scene.case.get("elements", view="presentation")["items"]
    assert [shown["text"] for shown in drawn if shown["change"] == "removed"] == [REMOVED]
    async with connect(scene.token) as agent:
        for tool in await tools_of(agent):
            arguments = await valid_arguments(agent, tool, scene)
            result = await agent.call(tool.name, **arguments)
            if tool.name == "describe_working_draft":
                # A removal is a change with nothing after it, not an element.
                removal = next(c for c in result.pop("changes") if c["id"] == scene.horn)
                assert removal["change"] == "removed"
                whole = await agent.call(tool.name, **arguments, detail=True)
                removal = next(c for c in whole["changes"] if c["id"] == scene.horn)
                assert (removal["before"]["change"], removal["after"]) == (None, None)
            # The claim above is suspect for the removal, and the reason quotes what went.
            causes = result["items"] if tool.name == "get_status" else result.get("status_causes")
            for cause in causes or ():
                if cause["cause"] == "suspect":
                    assert "was taken from" in cause.pop("detail")
            assert REMOVED not in json.dumps(result), tool.name
            assert '"change": "removed"' not in json.dumps(result), tool.name
            problem = await agent.refused(tool.name, **arguments, view="presentation")
            assert (problem["code"], problem["detail"][:5]) == ("invalid-request", "view:")
        gone = {"case_id": scene.case.id, "element_id": scene.horn}
        assert (await agent.refused("get_element", **gone))["code"] == "not-found"
        assert (await agent.call("get_element", **gone, view="accepted"))["text"] == REMOVED


async def test_unknown_tools_and_arguments_are_refused_by_name(connect, scene):
    revision = scene.case.revision()
    async with connect(scene.token) as agent:
        for tool in await tools_of(agent):
            for unknown in ("with_dependents", "credential"):
                arguments = dict.fromkeys([unknown], True)
                problem = await agent.refused(tool.name, **arguments)
                assert (problem["code"], problem["status"]) == ("invalid-request", 422)
                assert f"{unknown}: Extra inputs" in problem["detail"]
        problem = await agent.refused("promote_change_group", case_id=scene.case.id)
        assert problem["code"] == "not-found"
        assert "submit_change_group" in problem["next_action"]
    assert scene.case.revision() == revision


async def test_a_read_only_token_may_call_only_what_is_marked_read_only(stack, scene):
    issued = {"name": "Reader", "kind": "agent", "cases": [scene.case.id], "access": "read"}
    token = ok(stack.admin.http.post("/tokens", json=issued))["token"]
    async with stack.mcp(scene.token) as author, stack.mcp(token) as reader:
        status = await reader.call("get_connection_status")
        assert (status["token_name"], status["access"]) == ("Reader", "read")
        for tool in await tools_of(reader):
            arguments = await valid_arguments(author, tool, scene)
            if tool.annotations.read_only_hint:
                await reader.call(tool.name, **arguments)
            else:
                assert (await reader.refused(tool.name, **arguments))["code"] == "forbidden"
