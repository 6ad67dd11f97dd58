"""How a client with no token learns where to get one (RFC 9728)."""

from urllib.parse import quote, urlsplit

from starlette.responses import JSONResponse
from starlette.routing import Route

from casewright_mcp.settings import Settings

_WELL_KNOWN = "/.well-known/oauth-protected-resource"


def routes(settings: Settings) -> list[Route]:
    """None without an issuer, or clients would set out on a flow that cannot end."""
    if not settings.oidc_issuer:
        return []
    document = {
        "resource": settings.mcp_url,
        "resource_name": "Casewright",
        "authorization_servers": [settings.oidc_issuer],
        "scopes_supported": [settings.mcp_read_scope, settings.mcp_draft_scope],
        "bearer_methods_supported": ["header"],
    }
    paths = dict.fromkeys([_WELL_KNOWN + urlsplit(settings.mcp_url).path, _WELL_KNOWN])
    return [Route(path, JSONResponse(document), methods=["GET"]) for path in paths]


def challenge(settings: Settings) -> str:
    """The WWW-Authenticate header of a 401, and of a 403 for want of a scope."""
    if not settings.oidc_issuer:
        return 'Bearer realm="casewright"'
    public = urlsplit(settings.mcp_url)
    where = f"{public.scheme}://{public.netloc}{_WELL_KNOWN}{quote(public.path)}"
    scopes = f"{settings.mcp_read_scope} {settings.mcp_draft_scope}"
    return f'Bearer realm="casewright", resource_metadata="{where}", scope="{scopes}"'
