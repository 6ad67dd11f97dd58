"""Finding the caller's credential, and keeping other sites from spending the cookie."""

from datetime import UTC
from email.utils import format_datetime

from starlette.requests import Request
from starlette.responses import Response

from casewright_core.refusal import Refusal
from casewright_wire.messages.accounts import Session
from casewright_wire.messages.calls import Credential

COOKIE = "casewright_session"


def credential_of(request: Request) -> Credential:
    """A token comes before the cookie, so that a program never acts as the person beside it."""
    if token := bearer_token(request):
        return Credential(secret=token, door="bearer")
    if token is None and (secret := request.cookies.get(COOKIE)):
        return Credential(secret=secret, door="cookie")
    raise Refusal("unauthenticated", "The request has neither a session cookie nor a bearer token.")


def bearer_token(request: Request) -> str | None:
    scheme, _, token = request.headers.get("authorization", "").partition(" ")
    return token.strip() if scheme.lower() == "bearer" else None


def refuse_foreign_write(request: Request) -> None:
    origin = request.headers.get("origin")
    if origin is None or request.method in ("GET", "HEAD"):
        return
    # A page of another site cannot set X-Forwarded-Host: that takes a preflight, and none passes.
    hosts = (request.headers.get("host", ""), _forwarded(request, "host"))
    # A proxy that ends TLS may not say so, so the secure form of our own name is always ours.
    schemes = ("https",) if _is_https(request) else ("http", "https")
    if origin.lower() not in {f"{s}://{host.lower()}" for s in schemes for host in hosts if host}:
        raise Refusal(
            "forbidden",
            f"A page of another origin ({origin[:200]}) may not change anything here.",
            "Use this server's own pages. Behind a proxy, pass on Host or X-Forwarded-Host.",
        )


def set_cookie(request: Request, response: Response, session: Session | None) -> None:
    """With no session, tells the browser to forget the one it has."""
    response.set_cookie(
        COOKIE,
        session.secret if session else "",
        max_age=None if session else 0,
        expires=format_datetime(session.expires_at.astimezone(UTC), True) if session else None,
        httponly=True,
        samesite="lax",
        secure=_is_https(request),
    )


def keep_private(
    request: Request, response: Response, name: str, value: str, path: str, seconds: int
) -> None:
    """A cookie that is not the session, and that only one part of the API is sent."""
    secure = _is_https(request)
    response.set_cookie(name, value, seconds, path=path, secure=secure, httponly=True)


def _is_https(request: Request) -> bool:
    return "https" in (request.scope["scheme"], _forwarded(request, "proto").lower())


def _forwarded(request: Request, what: str) -> str:
    return request.headers.get(f"x-forwarded-{what}", "").partition(",")[0].strip()
