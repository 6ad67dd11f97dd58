"""Gives each HTTP request to an edge its id, and measures it."""

import re
import secrets

from starlette.applications import Starlette
from starlette.routing import Route
from starlette.types import Message, Receive, Scope, Send

from casewright_wire.logs import request_id
from casewright_wire.metrics import Measurement, expect

_HEADER = b"x-request-id"
# A proxy's own id is kept, if it is plainly no more than an id.
_PLAIN_ID = re.compile(rb"[0-9A-Fa-f-]{16,64}")
_METHODS = ("GET", "HEAD", "POST", "PUT", "DELETE")
_PROBES = ("/healthz", "/readyz")


class Traced:
    """Goes outside the whole app, so that the answer to a crash has its id too."""

    def __init__(self, app: Starlette, service: str) -> None:
        self._app = app
        self._paths = {r.endpoint: r.path for r in reversed(app.routes) if isinstance(r, Route)}
        self._service = service
        expect(service, "http", "other", "500")
        for route in (each for each in app.routes if isinstance(each, Route)):
            guesses = ("401", "429") if route.path.endswith("/login") else ()
            for method in (route.methods or set(_METHODS)) - {"HEAD"}:
                expect(service, "http", f"{method} {self._paths[route.endpoint]}", "500", *guesses)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self._app(scope, receive, send)
            return
        given = dict(scope["headers"]).get(_HEADER, b"")
        id = given.decode() if _PLAIN_ID.fullmatch(given) else secrets.token_hex(16)
        # Never reset: the request has a task of its own, in which the server logs a crash.
        request_id.set(id)
        measured = Measurement(self._service, "http", "other", logged=scope["path"] not in _PROBES)

        async def send_with_id(message: Message) -> None:
            if message["type"] == "http.response.start":
                message["headers"] = [*message.get("headers", ()), (_HEADER, id.encode())]
                measured.outcome = str(message["status"])
            await send(message)

        with measured:
            try:
                await self._app(scope, receive, send_with_id)
            finally:
                # The route as declared. The address that was sent may hold case text.
                if scope.get("endpoint") in self._paths and scope["method"] in _METHODS:
                    measured.request = f"{scope['method']} {self._paths[scope['endpoint']]}"
