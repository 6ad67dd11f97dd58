"""An agent: the official MCP client with a token."""

import json
from contextlib import asynccontextmanager

import httpx2
from mcp import Client
from mcp.client.streamable_http import streamable_http_client


class Agent:
    def __init__(self, client):
        # The SDK's own client, for listing tools and the like.
        self.client = client

    async def call(self, tool, /, **arguments):
        """The structured content of a call that must succeed."""
        result = await self.client.call_tool(tool, arguments)
        assert not result.is_error, f"{tool}: {result.content[0].text}"
        return result.structured_content

    async def refused(self, tool, /, **arguments):
        """The problem document of a call that must be refused."""
        result = await self.client.call_tool(tool, arguments)
        assert result.is_error, f"{tool} was not refused: {result.structured_content}"
        return json.loads(result.content[0].text)


@asynccontextmanager
async def connected_agent(url, token, **client_options):
    headers = {"Authorization": f"Bearer {token}"}
    async with (
        httpx2.AsyncClient(headers=headers, timeout=120, trust_env=False, verify=False) as http,
        Client(streamable_http_client(url, http_client=http), **client_options) as client,
    ):
        yield Agent(client)
