"""Who is answered at /mcp, seen over plain HTTP."""

from contextlib import asynccontextmanager

import httpx
import pytest

import casewright_owner.service
import casewright_owner.settings
from casewright_mcp.admission import MAX_BODY
from casewright_mcp.app import create_app
from casewright_mcp.settings import Settings
from casewright_wire.bus import Bus
from casewright_wire.memory import MemoryTransport
from casewright_wire.messages.accounts import IssueToken, SignIn
from casewright_wire.messages.calls import Credential
from tests.integration.clients import ok

OLD, NEW = "2025-11-25", "2026-07-28"
HELLO = {"protocolVersion": OLD, "capabilities": {}, "clientInfo": {"name": "t", "version": "1"}}
LIST_CASES = {"name": "list_cases", "arguments": {}}
REQUESTS = [
    (OLD, "initialize", HELLO),
    (NEW, "server/discover", {}),
    *(
        (protocol, method, params)
        for protocol in (OLD, NEW)
        for method, params in [
            ("tools/list", {}),
            ("prompts/list", {}),
            ("tools/call", LIST_CASES),
            ("tools/call", {"name": "get_element", "arguments": {}}),
            ("tools/call", {"name": "absent", "arguments": {}}),
        ]
    ),
]


def message(token, protocol=OLD, method="tools/call", params=LIST_CASES, **headers):
    headers |= {"Accept": "application/json, text/event-stream", "MCP-Protocol-Version": protocol}
    if token:
        headers["Authorization"] = f"Bearer {token}"
    if protocol == NEW:
        headers |= {"Mcp-Method": method, "Mcp-Name": params.get("name", "")}
        envelope = {"protocolVersion": NEW, "clientCapabilities": {}}
        params = params | {
            "_meta": {f"io.modelcontextprotocol/{k}": v for k, v in envelope.items()}
        }
    body = {"jsonrpc": "2.0", "id": 1, "method": method, "params": params}
    return {"headers": headers, "json": body}


def problem_in(response):
    return response.json()["error"]["data"]


@pytest.fixture
def http(stack):
    return stack.anonymous().http


def test_every_request_needs_an_agent_token(stack, http):
    others = [stack.admin.token(kind) for kind in ("personal", "automation")]
    cookie = stack.admin.http.cookies["casewright_session"]
    agent = stack.admin.token()
    for request in REQUESTS:
        assert "result" in ok(http.post(stack.mcp_url, **message(agent, *request)))
        for token in (None, "no-such-token", cookie, *others):
            response = http.post(stack.mcp_url, **message(token, *request))
            assert response.status_code == 401, (request, response.text)
            assert response.headers["WWW-Authenticate"].startswith("Bearer")
            assert problem_in(response)["code"] == "unauthenticated"


def test_a_revoked_token_fails_on_its_next_call(stack, http):
    issued = ok(stack.admin.http.post("/tokens", json={"name": "Brief", "kind": "agent"}))
    ok(http.post(stack.mcp_url, **message(issued["token"])))
    ok(stack.admin.http.delete(f"/tokens/{issued['id']}"))
    for request in REQUESTS:
        assert http.post(stack.mcp_url, **message(issued["token"], *request)).status_code == 401


def test_the_gateway_says_that_it_is_alive_and_ready_as_web_does(stack, http):
    for edge in (stack.mcp_url.removesuffix("/mcp"), stack.web_url):
        for path in ("/healthz", "/readyz"):
            assert ok(http.get(edge + path)) == {"status": "ok"}


class Recording(MemoryTransport):
    def __init__(self):
        super().__init__()
        self.asked = []

    async def request(self, subject, payload):
        self.asked.append(subject.removeprefix("casewright."))
        return await super().request(subject, payload)


@asynccontextmanager
async def gateway(bus, **settings):
    app = create_app(bus, Settings(**settings))
    async with (
        app.router.lifespan_context(app),
        httpx.AsyncClient(transport=httpx.ASGITransport(app), base_url="http://localhost") as http,
    ):
        yield http


@asynccontextmanager
async def owner(bus, data):
    """Yields an agent token."""
    settings = casewright_owner.settings.Settings(data=data, admin_password="a password")
    async with casewright_owner.service.running(bus, settings):
        session = await bus.call(SignIn(username="admin", password="a password"))
        person = Credential(secret=session.secret, door="cookie")
        yield (await bus.call(IssueToken(credential=person, name="Agent", kind="agent"))).token


async def test_each_request_costs_one_call_to_the_owner(tmp_path):
    transport = Recording()
    bus = Bus(transport)
    async with owner(bus, tmp_path) as token, gateway(bus) as http:
        for request in REQUESTS:
            transport.asked.clear()
            assert "result" in ok(await http.post("/mcp", **message(token, *request)))
            listed = request[2] == LIST_CASES
            assert transport.asked == ["owner.ListCases" if listed else "owner.Identify"]


async def test_hosts_origins_and_bodies_are_checked(tmp_path):
    bus = Bus(MemoryTransport())
    settings = {"host": "0.0.0.0", "mcp_hosts": ["cases.example"]}
    async with owner(bus, tmp_path) as token, gateway(bus, **settings) as http:
        for headers, status in [
            ({"Host": "127.0.0.1:8081", "Origin": "http://localhost:6274"}, 200),
            ({"Host": "[::1]:8081"}, 200),
            ({"Host": "cases.example", "Origin": "https://cases.example"}, 200),
            ({"Host": "other.example"}, 421),
            ({"Host": "localhost.other.example"}, 421),
            ({"Origin": "https://other.example"}, 403),
            ({"Origin": "null"}, 403),
        ]:
            for protocol in (OLD, NEW):
                response = await http.post("/mcp", **message(token, protocol, **headers))
                assert response.status_code == status, headers
                assert status == 200 or "CASEWRIGHT_MCP_HOSTS" in response.text

        async def endless():
            while True:
                yield b" " * (MAX_BODY // 8)

        for secret, code in ((token, "too-large"), ("no-such-token", "unauthenticated")):
            headers = message(secret, **{"Content-Type": "application/json"})["headers"]
            response = await http.post("/mcp", headers=headers, content=endless())
            assert problem_in(response)["code"] == code


async def test_without_an_owner_nothing_is_served_and_the_service_is_named():
    async with gateway(Bus(MemoryTransport())) as http:
        ready = await http.get("/readyz")
        listed = await http.post("/mcp", **message("any", OLD, "tools/list", {}))
        called = ok(await http.post("/mcp", **message("any")))["result"]
    assert (ready.status_code, ready.json()["service"]) == (503, "model-owner")
    assert (listed.status_code, problem_in(listed)["service"]) == (503, "model-owner")
    assert called["isError"]
    assert '"code":"unavailable"' in called["content"][0]["text"]
