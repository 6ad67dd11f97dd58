"""The catalogue, and a server that has no AI provider."""

import json

import pytest
from mcp.shared.exceptions import MCPError

from casewright_core.refusal import Refusal
from casewright_wire.guidelines import GuidelineSettings
from tests.integration.clients import ok
from tests.integration.mcp.test_mcp_stdio import started
from tests.integration.modes import embedded_only
from tests.integration.observing import refusal
from tests.integration.writing import ROBOT


def test_the_catalogue_is_listed_with_its_credit(stack):
    http = stack.admin.http
    listed = ok(http.get("/guidelines"))
    assert (listed["total"], "CC BY 4.0" in listed["credit"]) == (48, True)
    for_context = ok(http.get("/guidelines", params={"role": "context"}))["items"]
    assert 0 < len(for_context) < 48
    assert all("context" in guideline["roles"] for guideline in for_context)
    assert ok(http.get("/guidelines/CL.1")) == listed["items"][0] | {"credit": listed["credit"]}
    refusal(http.get("/guidelines/XX.1"), 404, "not-found")
    refusal(stack.bearer("unknown").http.get("/guidelines"), 401, "unauthenticated")


async def test_agents_read_the_guidelines_as_resources(stack):
    async with stack.mcp(stack.admin.token()) as agent:
        whole, *each = (await agent.client.list_resources()).resources
        assert len(each) == 48
        [content] = (await agent.client.read_resource(whole.uri)).contents
        assert [item["id"] for item in json.loads(content.text)["items"]] == [r.name for r in each]
        [content] = (await agent.client.read_resource(each[0].uri)).contents
        assert json.loads(content.text) == ok(stack.admin.http.get("/guidelines/CL.1"))
        with pytest.raises(MCPError, match="The resources are"):
            await agent.client.read_resource(f"{whole.uri}/XX.1")


@embedded_only
async def test_the_stdio_bridge_relays_the_resources(stack, tmp_path):
    arguments = ("legacy", "--url", stack.mcp_url)
    async with started(tmp_path / "stderr", *arguments, token=stack.admin.token()) as agent:
        *_, last = (await agent.client.list_resources()).resources
        [content] = (await agent.client.read_resource(last.uri)).contents
    assert json.loads(content.text)["id"] == "RD.6"


def test_a_missing_official_file_is_named(tmp_path):
    with pytest.raises(Refusal, match=r"CASEWRIGHT_GUIDELINES_FILE.*absent\.yaml"):
        GuidelineSettings(guidelines_file=tmp_path / "absent.yaml").catalogue()


def test_with_no_provider_the_server_says_how_to_set_one(stack):
    status = ok(stack.admin.http.get("/ai-provider"))
    assert (status["configured"], status["provider"]) == (False, None)
    assert "CASEWRIGHT_AI_PROVIDER" in status["next_action"]
    case = stack.admin.import_case(ROBOT)
    case.consent(ai_review=True)
    asked = case.request("POST", "reviews/preview", json={"elements": ["G1"]})
    assert refusal(asked, 503, "unavailable")["next_action"] == status["next_action"]
