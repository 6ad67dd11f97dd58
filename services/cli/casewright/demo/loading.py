"""Loads the example as its authors would have: over REST and MCP."""

import json
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from functools import partial
from importlib.resources import files
from typing import Any

import httpx2
from mcp import Client
from mcp.client.streamable_http import streamable_http_client
from mcp.types import TextContent

from casewright.demo import assessing
from casewright.demo.proposals import PROPOSALS, Proposal
from casewright_core.digests import digest
from casewright_core.limits import MAX_PAGE
from casewright_core.refusal import Refusal
from casewright_web.credentials import COOKIE

CASE_NAME = "PT-14 driverless pallet truck (demo)"
_FILE = "pallet-truck.sacm.xml"
_EVIDENCE = (
    "HL-14.csv",
    "reports/TR-31.pdf",
    "reports/TR-35.xml",
    "reports/TR-38.xml",
    "reports/TR-41.json",
    "surveys/SS-B.png",
)


@dataclass(frozen=True)
class Loaded:
    # For the user's own agent. Tokens are stored hashed, so each start issues another.
    token: str
    mcp_consent: bool
    archived: bool
    # Known only at the start that made the account.
    assessor_password: str | None


async def load_demo(web_url: str, mcp_url: str, session: str) -> Loaded:
    """Adds only what is missing, so it finishes an interrupted load and undoes nobody's work."""
    async with _http({"Cookie": f"{COOKIE}={session}"}, f"{web_url}/api/v1") as http:
        call = partial(_call, http)
        case = await _find_case(call, archived=False) or await _find_case(call, archived=True)
        if case is None:
            upload = (_FILE, files(__package__).joinpath(_FILE).read_bytes())
            case = await call("POST", "/cases", files={"file": upload})
        path = f"/cases/{case['id']}"

        async def issue_token(name: str) -> Any:
            wanted = {"name": name, "kind": "agent", "cases": [case["id"]], "access": "draft"}
            return await call("POST", "/tokens", json=wanted)

        draft = await call("GET", f"{path}/draft", params={"closed": True})
        titles = {group["title"] for group in draft["groups"]}
        revision = draft["working_revision"]
        if not (titles or case["archived"]):
            case["consent"] = await call("PUT", f"{path}/consent", json={"mcp": True})
        if not case["archived"]:
            await _upload_evidence(call, path)
        tokens: dict[str, str] = {}
        for proposal in PROPOSALS:
            if proposal.title in titles or case["archived"]:
                continue
            if proposal.agent is None:
                revision = await _propose_as_person(call, path, proposal, revision)
                continue
            if proposal.agent not in tokens:
                tokens[proposal.agent] = (await issue_token(proposal.agent))["token"]
            token = tokens[proposal.agent]
            revision = await _propose_as_agent(mcp_url, token, case["id"], proposal, revision)

        token = (await issue_token("demo-client"))["token"]
        password = None if case["archived"] else await assessing.appoint(call, path)
        await call("POST", "/logout")
    if password:
        async with _http({}, f"{web_url}/api/v1") as http:
            await assessing.assess(partial(_call, http), path, password)
    return Loaded(token, case["consent"]["mcp"], case["archived"], password)


async def _call(http: httpx2.AsyncClient, method: str, path: str, **options: Any) -> Any:
    response = await http.request(method, path, **options)
    if not response.is_success:
        raise Refusal.from_problem(response.json())
    # Behind a proxy the cookie is marked secure, and so would not be sent back over plain HTTP.
    if session := response.cookies.get(COOKIE):
        http.headers["Cookie"] = f"{COOKIE}={session}"
    return response.json() if response.content else None


def _http(headers: dict[str, str], base_url: str = "") -> httpx2.AsyncClient:
    # Plain HTTP to ourselves: no proxy applies, and there are no certificates to load.
    return httpx2.AsyncClient(
        base_url=base_url, headers=headers, timeout=120, trust_env=False, verify=False
    )


async def _find_case(call: Callable[..., Awaitable[Any]], *, archived: bool) -> Any:
    params = {"limit": MAX_PAGE, "archived": archived}
    while True:
        page = await call("GET", "/cases", params=params)
        for case in page["items"]:
            if case["name"] == CASE_NAME and case["role"] == "admin":
                return case
        if not page["next_cursor"]:
            return None
        params["cursor"] = page["next_cursor"]


async def _upload_evidence(call: Callable[..., Awaitable[Any]], path: str) -> None:
    register = await call("GET", f"{path}/evidence", params={"view": "accepted", "limit": MAX_PAGE})
    lacking = {entry["digest"] for entry in register["items"] if not entry["file"]}
    for location in _EVIDENCE:
        content = files(__package__).joinpath(f"evidence/{location}").read_bytes()
        if digest(content) in lacking:
            await call("POST", f"{path}/files", files={"file": (location, content)})


def _group(proposal: Proposal, revision: int) -> dict[str, Any]:
    return {
        "title": proposal.title,
        "rationale": proposal.rationale,
        "operations": proposal.operations,
        "expected_working_revision": revision,
    }


async def _propose_as_person(
    call: Callable[..., Awaitable[Any]], path: str, proposal: Proposal, revision: int
) -> int:
    staged = await call("POST", f"{path}/draft/groups", json=_group(proposal, revision))
    submitted = await call(
        "POST",
        f"{path}/draft/groups/{staged['group_id']}/submit",
        json={"expected_working_revision": staged["working_revision"]},
    )
    return int(submitted["working_revision"])


async def _propose_as_agent(
    mcp_url: str, token: str, case_id: str, proposal: Proposal, revision: int
) -> int:
    async with (
        _http({"Authorization": f"Bearer {token}"}) as http,
        Client(streamable_http_client(mcp_url, http_client=http)) as agent,
    ):
        begin = {"case_id": case_id, **_group(proposal, revision)}
        result = await agent.call_tool("begin_change_group", begin)
        if not result.is_error:
            staged = result.structured_content
            submit = {
                "case_id": case_id,
                "group_id": staged["group_id"],
                "expected_working_revision": staged["working_revision"],
            }
            result = await agent.call_tool("submit_change_group", submit)
    # Raised out here, where the client's task group does not wrap it.
    if result.is_error:
        assert isinstance(result.content[0], TextContent)
        raise Refusal.from_problem(json.loads(result.content[0].text))
    return int(result.structured_content["working_revision"])
