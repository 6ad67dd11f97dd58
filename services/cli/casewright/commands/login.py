"""`casewright login` and `logout`."""

import os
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
    with_token: Annotated[
        bool, typer.Option("--with-token", help="Paste a personal token made in the browser.")
    ] = False,
) -> None:
    """Store a personal token for the other commands.

    The token reads and drafts in all your cases. It cannot approve anything. With single sign-on,
    make it in the browser and paste it here.
    """
    from casewright.client import signing_in
    from casewright.client.logins import Logins, location
    from casewright.client.server import Server
    from casewright.client.terminal import ask, say, warn
    from casewright_wire.messages.accounts import SignInWays

    if username and with_token:
        raise typer.BadParameter("give either --username or --with-token.")
    logins = Logins.load()
    url = logins.address(url)
    if url.startswith("http:") and urlsplit(url).hostname not in ("127.0.0.1", "::1", "localhost"):
        warn(f"Warning: {url} is not HTTPS, so the password and token travel unencrypted.")
    # A wrong address is found out before a password is typed, let alone sent there.
    ways = Server(url).get(SignInWays, "/login")
    if ways.password and not (username or with_token):
        otherwise = f" (or Enter for {ways.oidc.name})" if ways.oidc else ""
        username = ask(f"Username at {url}{otherwise}: ").strip()
    if username or not (with_token or ways.oidc):
        new = signing_in.with_password(url, username or "")
    else:
        new = signing_in.with_pasted_token(url)
    replaced = logins.servers.get(url)
    logins.servers[url] = new
    logins.current = url
    logins.save()
    if replaced and replaced.token != new.token:
        _revoke(url, replaced.token_id, replaced.token)
    say(f"Logged in to {url} as {new.username}. The token is in {location()}.", wrap=False)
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
        raise typer.Exit(2)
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
