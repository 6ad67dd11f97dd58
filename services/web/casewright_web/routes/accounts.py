"""Signing in, users and tokens."""

from pydantic import BaseModel
from starlette.responses import Response

from casewright_core.timestamps import Timestamp
from casewright_web.api import Api, Incoming, respond
from casewright_web.credentials import set_cookie
from casewright_web.shapes import Body, shape_of
from casewright_wire.bus import Done
from casewright_wire.messages import accounts


class SignedIn(BaseModel):
    """The session's secret is in the cookie alone, out of the reach of scripts."""

    username: str
    expires_at: Timestamp


class Me(accounts.Identity):
    mcp_url: str


def add(api: Api, mcp_url: str) -> None:
    @api.route(
        "POST /login",
        "Sign in, for a session cookie",
        takes=shape_of(accounts.SignIn),
        gives=SignedIn,
        callers="anyone",
    )
    async def sign_in(incoming: Incoming[BaseModel]) -> Response:
        session = await api.bus.call(accounts.SignIn(**dict(incoming.given)))
        response = respond(SignedIn(username=session.username, expires_at=session.expires_at))
        set_cookie(incoming.request, response, session)
        return response

    @api.route("POST /logout", "End the session", gives=Done, callers="person")
    async def sign_out(incoming: Incoming[Body]) -> Response:
        await api.bus.call(incoming.message(accounts.SignOut))
        response = respond(Done())
        set_cookie(incoming.request, response, None)
        return response

    @api.route("GET /me", "Who is calling, and where agents connect", gives=Me)
    async def identify(incoming: Incoming[Body]) -> Me:
        identity = await api.bus.call(incoming.message(accounts.Identify))
        return Me(**dict(identity), mcp_url=mcp_url)

    api.relay("POST /users", accounts.CreateUser, "Create a user", status=201, callers="person")
    api.relay(
        "POST /tokens",
        accounts.IssueToken,
        "Issue a token, whose secret is shown this once",
        status=201,
        callers="person",
    )
    api.relay("GET /tokens", accounts.ListTokens, "List the caller's tokens", callers="person")
    api.relay(
        "DELETE /tokens/{token_id}",
        accounts.RevokeToken,
        "Revoke a token; a token may revoke only itself",
    )
