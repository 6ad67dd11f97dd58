"""The REST service: an edge that passes the caller's credential on and decides nothing."""

from functools import cache

from fastapi import FastAPI
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from casewright_web.api import PREFIX, Api, Route
from casewright_web.openapi import describe
from casewright_web.problems import answer_errors_as_problems
from casewright_web.routes import (
    accounts,
    approvals,
    assessment,
    cases,
    discussion,
    drafts,
    events,
    evidence,
    guidelines,
    health,
    impact,
    notifications,
    reads,
    registers,
    reports,
    reviews,
    sign_in,
)
from casewright_web.settings import Settings
from casewright_web.workbench import serve_workbench
from casewright_wire.bus import Bus

# For a response that sets none of its own. Case content is never cached, sniffed, framed or run.
_DEFAULT_HEADERS = (
    (b"cache-control", b"no-store"),
    (b"x-content-type-options", b"nosniff"),
    (b"content-security-policy", b"default-src 'none'; frame-ancestors 'none'"),
)


def create_app(bus: Bus, settings: Settings) -> FastAPI:
    # Without openapi_url there are no documentation pages either, which load from a CDN.
    app = FastAPI(openapi_url=None, redirect_slashes=False)
    app.add_middleware(_DefaultHeaders)
    answer_errors_as_problems(app)

    routes: list[Route] = []
    # Paths are tried in order, so the busiest come first.
    reads.add(Api(app, bus, "reading", routes))
    drafts.add(Api(app, bus, "draft", routes))
    events.add(Api(app, bus, "draft", routes))
    notifications.add(Api(app, bus, "notifications", routes))
    cases.add(Api(app, bus, "cases", routes))
    approvals.add(Api(app, bus, "approval", routes))
    impact.add(Api(app, bus, "impact", routes))
    discussion.add(Api(app, bus, "discussion", routes))
    assessment.add(Api(app, bus, "assessment", routes))
    evidence.add(Api(app, bus, "evidence", routes))
    registers.add(Api(app, bus, "registers", routes))
    reports.add(Api(app, bus, "report", routes))
    reviews.add(Api(app, bus, "review", routes))
    guidelines.add(Api(app, bus, "review", routes), settings.catalogue())
    accounts.add(Api(app, bus, "accounts", routes), settings.mcp_url)
    sign_in.add(Api(app, bus, "sign-in", routes))
    health.add(Api(app, bus, "health", routes))

    app.state.routes = routes
    app.openapi = cache(lambda: describe(routes))  # type: ignore[method-assign]

    async def openapi(_: Request) -> Response:
        return JSONResponse(app.openapi())

    for prefix in ("", PREFIX):
        app.add_route(f"{prefix}/openapi.json", openapi)
    serve_workbench(app, settings.workbench)
    return app


class _DefaultHeaders:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_defaults(message: Message) -> None:
            if message["type"] == "http.response.start":
                own = {name for name, _ in message["headers"]}
                missing = (header for header in _DEFAULT_HEADERS if header[0] not in own)
                message["headers"] = [*message["headers"], *missing]
            await send(message)

        await self._app(scope, receive, send_with_defaults)
