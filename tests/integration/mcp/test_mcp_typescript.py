"""The official TypeScript clients: the 1.x `sdk` package, and the 2.x `client` in both modes."""

import json
import subprocess
from pathlib import Path

import pytest

from casewright_mcp.tools import TOOLS
from tests.integration.modes import embedded_only
from tests.integration.processes import environment

FOLDER = Path(__file__).parents[1] / "typescript-client"


@pytest.mark.parametrize(
    ("client", "protocol"),
    [("sdk", "2025-11-25"), ("legacy", "2025-11-25"), ("auto", "2026-07-28")],
)
@embedded_only
def test_a_typescript_client_reads_stages_and_is_refused(stack, client, protocol):
    assert (FOLDER / "node_modules").is_dir(), f"run `npm ci` in {FOLDER}, as `make test` does"
    case = stack.admin.new_case()
    case.consent()
    run = subprocess.run(
        ["node", FOLDER / "session.mjs", client, stack.mcp_url, case.id],
        env=environment(CASEWRIGHT_TOKEN=stack.admin.token(cases=[case])),
        capture_output=True,
        text=True,
    )
    assert run.returncode == 0, run.stderr
    seen = json.loads(run.stdout)

    assert seen["protocol"] == protocol
    assert "only a person can accept" in seen["instructions"]
    assert [tool["name"] for tool in seen["tools"]] == list(TOOLS)
    assert all("returns_case_content" in tool["_meta"] for tool in seen["tools"])
    assert "Wet rails" in seen["prompt"]["messages"][0]["content"]["text"]
    assert seen["staged"]["structuredContent"]["working_revision"] == case.revision()
    assert seen["element"]["structuredContent"]["text"] == "制動距離は12 m以内である"
    assert seen["stale"]["isError"]
    assert json.loads(seen["stale"]["content"][0]["text"])["code"] == "stale-revision"
    assert seen["stranger"] != "connected"
