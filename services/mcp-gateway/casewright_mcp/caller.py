"""One agent's line to the owner, for the length of one request."""

from typing import Any

from casewright_core.refusal import Refusal
from casewright_wire.bus import Bus, R
from casewright_wire.messages.calls import Call, Credential


class Caller:
    """Passes the token on with every call, and remembers what the owner made of it."""

    def __init__(self, bus: Bus, token: str) -> None:
        self._bus = bus
        self._credential = Credential(secret=token, door="mcp")
        # The token was put to the owner, and the caller is being told how that went.
        self.presented = False
        self.rejection: Refusal | None = None

    async def send(self, kind: type[Call[R]], /, **fields: Any) -> R:
        try:
            reply = await self._bus.call(kind(credential=self._credential, **fields))
        except Refusal as refusal:
            if refusal.code == "unauthenticated" or "lacks_scope" in refusal.facts:
                self.rejection = refusal
            # A malformed request is refused before anyone looks at its credential.
            self.presented |= refusal.code != "invalid-request"
            raise
        self.presented = True
        return reply
