"""What the gateway is able to ask of anyone."""

import subprocess
import sys

import pytest
from pydantic import ValidationError

from casewright_mcp.settings import Settings
from casewright_mcp.tools import TOOLS
from casewright_wire.messages import approvals, commits


def test_every_tool_sends_an_ordinary_request_to_the_owner():
    assert {tool.request.namespace for tool in TOOLS.values()} == {"owner"}


def test_the_gateway_never_loads_the_messages_that_change_accepted():
    script = "import sys, casewright_mcp.app; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert "casewright_wire.messages.drafts" in loaded
    assert not {approvals.__name__, commits.__name__} & set(loaded)


def test_public_host_names_are_read_from_a_list(monkeypatch):
    monkeypatch.setenv("CASEWRIGHT_MCP_HOSTS", "cases.example, gateway:8081")
    assert Settings().mcp_hosts == ["cases.example", "gateway:8081"]
    monkeypatch.setenv("CASEWRIGHT_MCP_HOSTS", "https://cases.example/mcp")
    with pytest.raises(ValidationError, match="mcp_hosts"):
        Settings()
