"""Proving who is at the terminal."""

import platform
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from casewright.client.logins import Login
from casewright.client.server import Server
from casewright.client.terminal import ask, warn
from casewright_core.refusal import Refusal
from casewright_wire.messages.accounts import Identity, IssuedToken


def with_password(url: str, username: str) -> Login:
    wanted = {"name": f"Terminal on {platform.node()}", "kind": "personal", "access": "draft"}
    with as_person(url, username) as person:
        issued = person.call(IssuedToken, "POST", "/tokens", json=wanted)
    return Login(username=username, token_id=issued.id, token=issued.token)


def with_pasted_token(url: str) -> Login:
    advice = f"Open {url}/account, make a personal token with draft access, and paste it here."
    warn(advice)
    token = ask("Token: ", secret=True).strip()
    if not (token and token.isascii() and token.isprintable()):
        raise Refusal("unauthenticated", "That is not a token.", advice)
    me = Server(url, token).get(Identity, "/me")
    if me.kind != "personal" or me.token_id is None:
        raise Refusal("unauthenticated", f"That token is for {me.kind}, not a person.", advice)
    if me.access == "read":
        warn("Warning: this token may only read.")
    return Login(username=me.username, token_id=me.token_id, token=token)


@contextmanager
def as_person(url: str, username: str, token: str | None = None) -> Iterator[Server]:
    """Asks for the password. A slip at the keyboard does not cost the answers before it."""
    with ExitStack() as stack:
        for remaining in reversed(range(3 if sys.stdin.isatty() else 1)):
            password = ask(f"Password for {username}: ", secret=True)
            if not password:
                raise Refusal("unauthenticated", "No password was given.", "Nothing was changed.")
            try:
                person = stack.enter_context(Server.session(url, username, password, token))
                break
            except Refusal as refusal:
                if refusal.code != "unauthenticated":
                    raise
                if not remaining:
                    raise Refusal(refusal.code, refusal.detail, "Nothing was changed.") from None
                warn(refusal.detail)
        yield person
