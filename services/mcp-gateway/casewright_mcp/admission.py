"""Who gets an answer at /mcp: a known host name, a bounded body and a valid agent token."""

from mcp.server.transport_security import TransportSecurityMiddleware, TransportSecuritySettings
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from casewright_core.refusal import Refusal
from casewright_mcp.caller import Caller
from casewright_mcp.discovery import challenge
from casewright_mcp.settings import Settings
from casewright_wire.bus import Bus
from casewright_wire.messages.accounts import Identify

MAX_BODY = 32 * 1024 * 1024
# The most that is read from someone whose token nobody has looked at yet.
_UNCHECKED_BODY = 64 * 1024
# The first of the codes that JSON-RPC leaves to servers.
_SERVER_ERROR = -32000
_SEND_A_TOKEN = "Send an agent token as `Authorization: Bearer TOKEN`."


class Admission:
    """Holds back every response until the owner has seen the token.

    A tool call shows it to the owner anyway, so only other requests cost a call of their own.
    Running a request first is safe because the gateway can do nothing but ask the owner.
    """

    def __init__(self, app: ASGIApp, bus: Bus, settings: Settings) -> None:
        self._app = app
        self._bus = bus
        self._names = TransportSecurityMiddleware(_known_names(settings))
        self._challenge = challenge(settings)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        request = Request(scope)
        scheme, _, token = request.headers.get("authorization", "").partition(" ")
        caller = request.state.caller = Caller(self._bus, token.strip())
        length = request.headers.get("content-length", "")
        if unknown := await self._names.validate_request(request):
            denial = _deny(_unknown_name(unknown.status_code), unknown.status_code)
        elif scheme.lower() != "bearer" or not token.strip():
            denial = _deny(Refusal("unauthenticated", "No token was sent.", _SEND_A_TOKEN))
        elif length.isdecimal() and int(length) <= _UNCHECKED_BODY:
            denial = None
        else:
            denial = await _verdict(caller)

        async def send_if_admitted(message: Message) -> None:
            nonlocal denial
            if message["type"] == "http.response.start":
                denial = _too_large() if message["status"] == 413 else await _verdict(caller)
            if denial is None:
                await send(message)

        if denial is None:
            await self._app(scope, receive, send_if_admitted)
        if denial is not None:
            if denial.status_code == 401:
                denial.headers["WWW-Authenticate"] = self._challenge
            elif caller.rejection and "lacks_scope" in caller.rejection.facts:
                denial.headers["WWW-Authenticate"] = (
                    f'{self._challenge}, error="insufficient_scope"'
                )
            await denial(scope, receive, send)


async def _verdict(caller: Caller) -> Response | None:
    if not caller.presented:
        try:
            await caller.send(Identify)
        except Refusal as refusal:
            return _deny(refusal)
    return _deny(caller.rejection) if caller.rejection else None


def _known_names(settings: Settings) -> TransportSecuritySettings:
    names = ["127.0.0.1", "localhost", "[::1]", *settings.mcp_hosts]
    if settings.host not in ("", "0.0.0.0", "::"):
        names.append(f"[{settings.host}]" if ":" in settings.host else settings.host)
    hosts = [name + port for name in names for port in ("", ":*")]
    origins = [f"{scheme}://{host}" for host in hosts for scheme in ("http", "https")]
    return TransportSecuritySettings(allowed_hosts=hosts, allowed_origins=origins)


def _unknown_name(status: int) -> Refusal:
    header = "Host" if status == 421 else "Origin"
    return Refusal(
        "forbidden",
        f"The {header} header names a host that this gateway does not serve.",
        "Ask the operator to add that name to CASEWRIGHT_MCP_HOSTS.",
    )


def _too_large() -> Response:
    return _deny(Refusal("too-large", f"A request holds at most {MAX_BODY >> 20} MiB."))


def _deny(refusal: Refusal, status: int | None = None) -> Response:
    """As a JSON-RPC error, which is the only kind of body that MCP clients show their users."""
    status = status or refusal.status
    error = {
        "code": _SERVER_ERROR,
        "message": f"{refusal.detail} {refusal.next_action}",
        "data": refusal.problem() | {"status": status},
    }
    headers = {"Retry-After": "1"} if status == 429 else None
    return JSONResponse({"jsonrpc": "2.0", "id": None, "error": error}, status, headers)
