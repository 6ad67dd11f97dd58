"""The gateway over HTTP: stateless MCP at /mcp, so that any replica can answer any request."""

from typing import Any

from mcp.server.context import ServerRequestContext
from mcp.server.streamable_http_manager import StreamableHTTPSessionManager
from starlette.applications import Starlette
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from casewright_core.refusal import Refusal
from casewright_mcp import discovery
from casewright_mcp.admission import MAX_BODY, Admission
from casewright_mcp.caller import Caller
from casewright_mcp.server import create_server
from casewright_mcp.settings import Settings
from casewright_wire.bus import Bus
from casewright_wire.messages.health import silent


def create_app(bus: Bus, settings: Settings) -> Starlette:
    # JSON rather than a stream: the status line must wait for the owner's word on the token.
    sessions = StreamableHTTPSessionManager(
        create_server(_admitted, settings.catalogue()),
        json_response=True,
        stateless=True,
        max_request_body_size=MAX_BODY,
    )

    async def alive(_: Request) -> Response:
        return JSONResponse({"status": "ok"})

    async def ready(_: Request) -> Response:
        if missing := await silent(bus, ("model-owner", "materializer")):
            detail = f"{' and '.join(missing)} did not answer."
            problem = Refusal("unavailable", detail, service=missing[0]).problem()
            return JSONResponse(problem, 503, media_type="application/problem+json")
        return JSONResponse({"status": "ok"})

    routes = [
        Route("/mcp", Admission(sessions.handle_request, bus, settings)),
        Route("/healthz", alive),
        Route("/readyz", ready),
        *discovery.routes(settings),
    ]
    return Starlette(routes=routes, lifespan=lambda _: sessions.run())


def _admitted(context: ServerRequestContext[Any, Request]) -> Caller:
    assert context.request is not None
    caller: Caller = context.request.state.caller
    return caller
