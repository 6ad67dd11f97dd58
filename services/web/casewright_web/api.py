"""How a route is declared, and what happens to every request before its handler runs.

Not FastAPI's path operations: they read a body whole, and refuse bad JSON, before any other check.
"""

import re
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Any, Generic, Literal, TypeVar

from fastapi import FastAPI
from pydantic import BaseModel, ValidationError
from starlette.requests import Request
from starlette.responses import Response

from casewright_core.limits import MAX_FILE_BYTES
from casewright_core.refusal import Refusal, explain
from casewright_web import bodies
from casewright_web.credentials import credential_of, refuse_foreign_write
from casewright_web.leaving import while_wanted
from casewright_web.shapes import Body, shape_of
from casewright_wire import bus as wire
from casewright_wire.messages.accounts import Identify
from casewright_wire.messages.calls import Need
from casewright_wire.messages.cases import GetCase

PREFIX = "/api/v1"
G = TypeVar("G", bound=BaseModel)
M = TypeVar("M", bound=BaseModel)
# For the documentation and for refusing a bad body: the owner decides who may do what.
# A delegate is a person, or a token with a standing approval.
Callers = Literal["anyone", "credential", "person", "delegate"]


@dataclass(frozen=True)
class Incoming(Generic[G]):
    """A request whose query or body has been read as `given`."""

    request: Request
    given: G

    def message(self, kind: type[M], /, **fields: Any) -> M:
        """The bus message made of the credential, the path and these fields."""
        addressed = {"credential": credential_of(self.request), **self.request.path_params}
        return kind.model_validate(fields | addressed)

    def caller(self) -> dict[str, Any]:
        """What every call about this case begins with."""
        return {
            "credential": credential_of(self.request),
            "case_id": self.request.path_params["case_id"],
        }


Handler = Callable[[Incoming[G]], Awaitable[BaseModel | Response]]


@dataclass(frozen=True)
class Route:
    method: str
    path: str
    name: str
    topic: str
    summary: str
    # The query of a GET; otherwise the JSON body.
    takes: type[BaseModel] | None
    # The multipart body.
    form: type[BaseModel] | None
    # A model, or the media type of anything else.
    gives: type[BaseModel] | str
    status: int
    callers: Callers
    # The problem document of a 409, when it has more members than usual.
    conflict: type[BaseModel] | None
    # What each server-sent event holds.
    events: type[BaseModel] | None

    @property
    def path_parameters(self) -> list[str]:
        return _parameters(self.path)


class Api:
    """Serves the routes of one topic, and lists them in `routes`."""

    def __init__(self, app: FastAPI, bus: wire.Bus, topic: str, routes: list[Route]) -> None:
        self.bus = bus
        self._app = app
        self._topic = topic
        self._routes = routes

    def route(
        self,
        address: str,
        summary: str,
        *,
        gives: type[BaseModel] | str,
        takes: type[BaseModel] | None = None,
        form: type[BaseModel] | None = None,
        streams: bool = False,
        status: int = 200,
        sends: type[wire.Request[Any]] | None = None,
        public: bool = False,
        conflict: type[BaseModel] | None = None,
        events: type[BaseModel] | None = None,
        name: str = "",
        prefix: str = PREFIX,
    ) -> Callable[[Handler[Any]], None]:
        """Serves the decorated handler at an address such as "GET /cases".

        It needs a credential unless it is `public`, and a person if the message it `sends` does.
        A handler that `streams` reads the body itself, which `form` then only describes.
        """
        method, path = address.split()

        def add(handler: Handler[Any]) -> None:
            route = Route(
                method=method,
                path=prefix + path,
                name=name or handler.__name__,
                topic=self._topic,
                summary=summary,
                takes=takes,
                form=form,
                gives=gives,
                status=204 if gives is wire.Done else status,
                callers="anyone" if public else _callers_of(sends),
                conflict=conflict,
                events=events,
            )

            async def answer(request: Request) -> Response:
                given = await (
                    self._admit_unread(request) if streams else self._admit(route, request)
                )
                reply = await handler(Incoming(request, given))
                return reply if isinstance(reply, Response) else respond(reply, route.status)

            async def endpoint(request: Request) -> Response:
                answering = answer(request)
                return await (while_wanted(request, answering) if method == "GET" else answering)

            self._routes.append(route)
            self._app.add_route(route.path, endpoint, [method], route.name)

        return add

    def relay(
        self,
        address: str,
        kind: type[wire.Request[Any]],
        summary: str,
        *,
        status: int = 200,
    ) -> None:
        """A route that is exactly one bus request: the path and query or body are its fields."""
        takes = shape_of(kind, without=_parameters(address))

        @self.route(
            address,
            summary,
            takes=takes if takes.model_fields else None,
            gives=wire.parameter_of(kind),
            status=status,
            sends=kind,
            name=operation_name(kind),
        )
        async def relayed(incoming: Incoming[BaseModel]) -> BaseModel:
            reply: BaseModel = await self.bus.call(incoming.message(kind, **dict(incoming.given)))
            return reply

    async def _admit_unread(self, request: Request) -> BaseModel:
        credential = credential_of(request)
        refuse_foreign_write(request)
        await self.bus.call(GetCase(credential=credential, case_id=request.path_params["case_id"]))
        return Body()

    async def _admit(self, route: Route, request: Request) -> BaseModel:
        credential = None if route.callers == "anyone" else credential_of(request)
        refuse_foreign_write(request)
        if credential is None:
            return await _read(route, request)
        if _may_be_large(request):
            # Or anyone at all could have us hold 64 MiB.
            await self.bus.call(Identify(credential=credential))
            return await _read(route, request)
        try:
            return await _read(route, request)
        except (ValidationError, Refusal) as error:
            # Credential and membership are checked first, so they answer even a bad body.
            if case_id := request.path_params.get("case_id"):
                await self.bus.call(GetCase(credential=credential, case_id=case_id))
            else:
                await self.bus.call(Identify(credential=credential))
            if route.callers == "person" and credential.door == "bearer":
                raise Refusal("human-approval-required", "No token may do this.") from None
            if route.callers == "delegate" and credential.door == "bearer":
                fault = error.detail if isinstance(error, Refusal) else explain(error)
                detail = f"A token needs a standing approval, and a valid request: {fault}"
                raise Refusal("human-approval-required", detail) from None
            raise


def respond(reply: BaseModel, status: int = 200) -> Response:
    if isinstance(reply, wire.Done):
        return Response(status_code=204)
    return Response(reply.model_dump_json(), status, media_type="application/json")


def operation_name(message: type[BaseModel]) -> str:
    return re.sub(r"(?<!^)(?=[A-Z])", "_", message.__name__).lower()


def _callers_of(message: type[BaseModel] | None) -> Callers:
    needs: Need = getattr(message, "needs", Need())
    return "delegate" if needs.delegable else "person" if needs.person else "credential"


def _parameters(path: str) -> list[str]:
    return re.findall(r"{(\w+)}", path)


def _may_be_large(request: Request) -> bool:
    headers = request.headers
    return (
        "transfer-encoding" in headers or int(headers.get("content-length", 0)) > bodies.SMALL_BODY
    )


async def _read(route: Route, request: Request) -> BaseModel:
    takes = route.takes or Body
    if route.method == "GET":
        query = request.query_params
        return takes.model_validate({k: v for k, v in query.items() if k in takes.model_fields})
    if route.form and bodies.media_type(request) == bodies.MULTIPART:
        return route.form.model_validate(await bodies.read_form(request))
    if route.form and not route.takes:
        raise Refusal("invalid-request", f"Send the files as {bodies.MULTIPART}, named `file`.")
    limit = MAX_FILE_BYTES if "operations" in takes.model_fields else bodies.SMALL_BODY
    # Strictly, so that "false" or 1 never grants a consent and `true` is never version 1.
    return takes.model_validate(await bodies.read_json(request, limit), strict=True)
