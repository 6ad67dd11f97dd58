"""`casewright login` and `logout`."""

import os
import platform
from typing import Annotated
from urllib.parse import urlsplit

import typer

from casewright_core.refusal import Refusal


def login(
    url: Annotated[
        str | None,
        typer.Option(
            metavar="URL",
            help="The server. By default CASEWRIGHT_URL, the last one used, or this machine's.",
        ),
    ] = None,
    username: Annotated[str | None, typer.Option(metavar="NAME", help="Asked if left out.")] = None,
) -> None:
    """Store a personal token for the other commands.

    The token reads and drafts in all your cases. It cannot approve anything.
    """
    from casewright.client.approving import as_person
    from casewright.client.logins import Login, Logins, location
    from casewright.client.server import Server
    from casewright.client.terminal import ask, say, warn
    from casewright_wire.messages.accounts import IssuedToken
    from casewright_wire.messages.approvals import SigningKey

    logins = Logins.load()
    url = logins.address(url)
    if url.startswith("http:") and urlsplit(url).hostname not in ("127.0.0.1", "::1", "localhost"):
        warn(f"Warning: {url} is not HTTPS, so the password and token travel unencrypted.")
    # A wrong address is found out before a password is typed, let alone sent there.
    Server(url).get(SigningKey, "/signing-key")
    username = username or ask(f"Username at {url}: ").strip()
    wanted = {"name": f"Terminal on {platform.node()}", "kind": "personal", "access": "draft"}
    with as_person(url, username) as person:
        issued = person.call(IssuedToken, "POST", "/tokens", json=wanted)
    replaced = logins.servers.get(url)
    logins.servers[url] = Login(username=username, token_id=issued.id, token=issued.token)
    logins.current = url
    logins.save()
    if replaced:
        _revoke(url, replaced.token_id, replaced.token)
    say(f"Logged in to {url} as {username}. The token is in {location()}.", wrap=False)
    if os.environ.get("CASEWRIGHT_TOKEN"):
        warn("Warning: CASEWRIGHT_TOKEN is set, and will be used in its place.")


def logout() -> None:
    """Revoke the stored token and forget it."""
    from casewright.client.logins import Logins
    from casewright.client.terminal import say

    logins = Logins.load()
    url = logins.address()
    stored = logins.servers.pop(url, None)
    if stored is None:
        say(f"No token is stored for {url}.")
        return
    logins.save()
    if not _revoke(url, stored.token_id, stored.token):
        raise typer.Exit(1)
    say(f"Logged out of {url}. The token is revoked.")


def _revoke(url: str, token_id: str, token: str) -> bool:
    """Whether the token is now dead."""
    from casewright.client.server import Server
    from casewright.client.terminal import warn

    try:
        Server(url, token).send("DELETE", f"/tokens/{token_id}")
    except Refusal as refusal:
        if refusal.code != "unauthenticated":
            warn(f"Token {token_id} is forgotten here, but was not revoked. {refusal.detail}")
            return False
    return True
