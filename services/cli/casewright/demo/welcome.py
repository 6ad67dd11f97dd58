"""What `serve --demo` prints: how a person signs in, and how an agent connects."""

import json
import shlex
import sys

from casewright.demo.assessing import ASSESSOR
from casewright.demo.loading import CASE_NAME, load_demo
from casewright_owner import local
from casewright_owner.settings import Settings


class Demo:
    def __init__(self, owner_settings: Settings) -> None:
        self._settings = owner_settings
        # Before the owner starts, which would make the password and print it apart from the rest.
        self._new_password = local.prepare(owner_settings)

    async def welcome(self, web_url: str, mcp_url: str, public_mcp_url: str) -> str:
        loaded = await load_demo(web_url, mcp_url, local.open_session(self._settings, "admin"))
        server = {
            "type": "http",
            "url": public_mcp_url,
            "headers": {"Authorization": f"Bearer {loaded.token}"},
        }
        lines = [
            f"Sign in as admin, {self._password()}",
            f'The example case is "{CASE_NAME}".',
            "",
            "MCP client configuration, with a token for that case alone:",
            json.dumps({"mcpServers": {"casewright": server}}, indent=2),
        ]
        if password := loaded.assessor_password:
            lines.insert(
                2, f"To assess it, sign in as {ASSESSOR} with {password} (shown this once)."
            )
        if not loaded.mcp_consent:
            lines.append("MCP access to the case has been turned off; turn it on to use this.")
        if loaded.archived:
            lines.append("The case is archived; unarchive it to work on it.")
        return "\n".join(lines)

    def _password(self) -> str:
        if self._new_password:
            return f"with the password {self._new_password} (shown this once)."
        reset = [sys.argv[0], "reset-password", "admin", "--data", str(self._settings.data)]
        return f"with the password from the first start. To set another:\n  {shlex.join(reset)}"
