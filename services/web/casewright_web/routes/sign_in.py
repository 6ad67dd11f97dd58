"""The ways in. Who someone is, is for the owner to find out: this only carries cookies."""

import ipaddress
import re
from typing import Annotated
from urllib.parse import quote, unquote

from pydantic import BaseModel, Field
from starlette.requests import Request
from starlette.responses import RedirectResponse, Response

from casewright_core.digests import digest
from casewright_core.refusal import Refusal
from casewright_core.timestamps import Timestamp
from casewright_web.api import PREFIX, Api, Incoming, respond
from casewright_web.credentials import bearer_token, keep_private, set_cookie
from casewright_web.shapes import Body, shape_of
from casewright_wire.bus import Done
from casewright_wire.messages import accounts

_DEVICE, _DEVICE_SECONDS = "casewright_device", 365 * 86_400
_JOURNEY_SECONDS = 600
# A path of this site. Browsers read `//`, `/\` and either with a tab inside as another host.
_OWN_PATH = re.compile(r"/(?!/)[^\\\x00-\x20]{0,1000}")
_FAILURE, _FAILURE_SECONDS = "casewright_sign_in_failure", 60


class SignedIn(BaseModel):
    """The session's secret is in the cookie alone, out of the reach of scripts."""

    username: str
    expires_at: Timestamp


class Destination(Body):
    """Anything but a path of this site stands for its first page."""

    return_to: str = "/"


class Arrival(Body):
    code: Annotated[str, Field(max_length=10_000)] = ""
    state: str = ""
    iss: str | None = None
    error: str | None = None


def add(api: Api) -> None:
    @api.route("GET /login", "The ways to sign in", gives=accounts.SignInWays, public=True)
    async def get_sign_in_ways(_: Incoming[Body]) -> accounts.SignInWays:
        return await api.bus.call(accounts.GetSignInWays())

    @api.route(
        "POST /login",
        "Sign in, for a session cookie",
        takes=shape_of(accounts.SignIn, without=["address", "known_by"]),
        gives=SignedIn,
        public=True,
    )
    async def sign_in(incoming: Incoming[BaseModel]) -> Response:
        request = incoming.request
        known_by = bearer_token(request) or request.cookies.get(_DEVICE)
        session = await api.bus.call(
            accounts.SignIn(**dict(incoming.given), address=_address(request), known_by=known_by)
        )
        response = respond(SignedIn(username=session.username, expires_at=session.expires_at))
        set_cookie(request, response, session)
        keep_private(request, response, _DEVICE, session.device, f"{PREFIX}/login", _DEVICE_SECONDS)
        return response

    @api.route("POST /logout", "End the session", gives=Done, sends=accounts.SignOut)
    async def sign_out(incoming: Incoming[Body]) -> Response:
        await api.bus.call(incoming.message(accounts.SignOut))
        response = respond(Done())
        set_cookie(incoming.request, response, None)
        return response

    @api.route(
        f"GET {accounts.OIDC_PATH}",
        "Send the browser to the identity provider",
        takes=Destination,
        gives="text/html",
        status=303,
        public=True,
    )
    async def begin_single_sign_on(incoming: Incoming[Destination]) -> Response:
        try:
            departure = await api.bus.call(accounts.BeginSingleSignOn())
        except Refusal as refusal:
            return _back_with(incoming.request, refusal, incoming.given.return_to)
        response = RedirectResponse(departure.url, 303)
        journey = f"{departure.proof}.{quote(_own(incoming.given.return_to), safe='')[:3_000]}"
        _remember(incoming.request, response, departure.state, journey)
        return response

    @api.route(
        f"GET {accounts.OIDC_CALLBACK_PATH}",
        "Where the identity provider sends the browser back",
        takes=Arrival,
        gives="text/html",
        status=303,
        public=True,
    )
    async def finish_single_sign_on(incoming: Incoming[Arrival]) -> Response:
        request, given = incoming.request, incoming.given
        proof, _, path = request.cookies.get(_journey_cookie(given.state), "").partition(".")
        path = unquote(path)
        if given.error:
            # Anyone can write this address, so no sentence in it is shown as ours.
            cause = f" ({given.error})" if re.fullmatch(r"[a-z_]{1,40}", given.error) else ""
            detail = f"The identity provider did not sign you in{cause}."
            return _back_with(request, Refusal("unauthenticated", detail, "Try again."), path)
        call = accounts.FinishSingleSignOn(**given.model_dump(exclude={"error"}), proof=proof)
        try:
            session = await api.bus.call(call)
        except Refusal as refusal:
            return _back_with(request, refusal, path)
        response = RedirectResponse(_own(path), 303)
        set_cookie(request, response, session)
        _remember(request, response, given.state, "")
        return response


def _own(path: str) -> str:
    return path if _OWN_PATH.fullmatch(path) else "/"


def _journey_cookie(state: str) -> str:
    # One for each sign-in, since several tabs may begin at once.
    return f"casewright_oidc_{digest(state.encode())[-12:]}"


def _remember(request: Request, response: Response, state: str, journey: str) -> None:
    path, seconds = PREFIX + accounts.OIDC_CALLBACK_PATH, _JOURNEY_SECONDS if journey else 0
    keep_private(request, response, _journey_cookie(state), journey, path, seconds)


def _back_with(request: Request, refusal: Refusal, path: str) -> Response:
    """A browser navigates to these routes, so it is sent back to the app's sign-in page."""
    if "text/html" not in request.headers.get("accept", ""):
        raise refusal
    response = RedirectResponse(_own(path), 303)
    # For the app's script to read. In the address, anyone could put words on that page.
    said = quote(f"{refusal.detail[:300]} {refusal.next_action}", safe="")
    response.set_cookie(_FAILURE, said, _FAILURE_SECONDS)
    return response


def _address(request: Request) -> str:
    try:
        address = ipaddress.ip_address(request.client.host if request.client else "")
    except ValueError:
        return ""
    if isinstance(address, ipaddress.IPv4Address):
        return str(address)
    # One subscriber has a whole /64 to choose from.
    return str(address.ipv4_mapped or ipaddress.IPv6Network((int(address), 64), strict=False))
