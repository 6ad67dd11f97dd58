"""Relays a stdio client to a gateway. The tools and prompts are the gateway's, of any version."""

import re
import sys
from collections.abc import Awaitable
from contextlib import AsyncExitStack
from typing import Any, TypeVar

import httpx2
from mcp import Client, types
from mcp.client.streamable_http import streamable_http_client
from mcp.server.lowlevel import Server
from mcp.shared.exceptions import ConnectionClosedError, MCPError

from casewright.commands import printable
from casewright.stdio import serve
from casewright_core.refusal import Refusal
from casewright_mcp import results
from casewright_wire.bus import Request

T = TypeVar("T")
# Longer than the gateway waits for the owner, so that its own refusal arrives first.
_TIMEOUT = httpx2.Timeout(Request.timeout + 30, connect=10)


async def bridge(url: str, token: str) -> None:
    address = _address(url)
    http = httpx2.AsyncClient(headers=_authorization(token.strip()), timeout=_TIMEOUT)
    line = streamable_http_client(address, http_client=http, keep_open_on_network_error=True)
    async with http, AsyncExitStack() as connection:
        try:
            gateway = await connection.enter_async_context(
                Client(line, mode="legacy", cache=None, validate_tool_results=False)
            )
        except (MCPError, ExceptionGroup) as raised:
            # Each of the SDK's task groups wraps the error once more.
            failure: Exception = raised
            while isinstance(failure, ExceptionGroup):
                failure = failure.exceptions[0]
            if not isinstance(failure, MCPError):
                raise
            action = "Check --url: the gateway has its own port, by default 8081."
            raise _refusal(failure, address, action) from None
        await serve(_relay(gateway, address))


def _relay(gateway: Client, address: str) -> Server[Any]:
    async def reported(request: Awaitable[T]) -> T:
        try:
            return await request
        except MCPError as error:
            # Many clients show their user nothing but this stream.
            print(printable(f"casewright: {_refusal(error, address)}"), file=sys.stderr)
            raise

    async def call_tool(_: object, call: types.CallToolRequestParams) -> types.CallToolResult:
        try:
            return await reported(gateway.call_tool(call.name, call.arguments))
        except MCPError as error:
            return results.failure(_refusal(error, address))

    return Server(
        "casewright",
        title="Casewright",
        version=gateway.server_info.version if gateway.server_info else "",
        instructions=gateway.instructions,
        on_call_tool=call_tool,
        on_list_tools=lambda *_: reported(gateway.list_tools()),
        on_list_resources=lambda *_: reported(gateway.list_resources()),
        on_read_resource=lambda _, wanted: reported(gateway.read_resource(wanted.uri)),
        on_list_prompts=lambda *_: reported(gateway.list_prompts()),
        on_get_prompt=lambda _, wanted: reported(gateway.get_prompt(wanted.name, wanted.arguments)),
    )


def _refusal(error: MCPError, address: str, action: str = "") -> Refusal:
    if isinstance(error.data, dict) and "next_action" in error.data:
        return Refusal.from_problem(error.data)
    cause = error.__cause__ if isinstance(error, ConnectionClosedError) else None
    detail = f"The request to {address} failed: {str(cause or '') or error.message}"
    return Refusal("unavailable", detail, action, service="mcp-gateway")


def _address(url: str) -> str:
    action = "Give an address such as http://127.0.0.1:8081/mcp."
    try:
        parsed = httpx2.URL(url)
    except httpx2.InvalidURL as error:
        raise Refusal("invalid-request", f"--url is not an address: {error}", action) from None
    if parsed.scheme not in ("http", "https") or not parsed.host:
        raise Refusal("invalid-request", "--url must begin with http:// or https://.", action)
    if parsed.userinfo:
        # It would replace the token in the Authorization header, and show in error messages.
        raise Refusal("invalid-request", "--url must not hold a name or password.", action)
    return str(parsed.copy_with(path=parsed.path.rstrip("/") or "/mcp"))


def _authorization(token: str) -> dict[str, str]:
    if not re.fullmatch(r"[!-~]+", token):
        fault = "holds a character that no token has" if token else "is not set"
        raise Refusal("unauthenticated", f"CASEWRIGHT_TOKEN {fault}.", "Set it to an agent token.")
    return {"Authorization": f"Bearer {token}"}
