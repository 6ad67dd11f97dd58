"""Every error as an RFC 9457 problem document."""

import json
from typing import Any

from fastapi import FastAPI
from pydantic import BaseModel, ConfigDict, ValidationError
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.routing import Match

from casewright_core.approval.evaluation import Diagnostic, DiagnosticCode
from casewright_core.drafts.steps import Conflict
from casewright_core.refusal import Code, FieldFault, Refusal, explain

PROBLEM_JSON = "application/problem+json"
_HEADERS = {401: {"WWW-Authenticate": 'Bearer realm="casewright"'}, 429: {"Retry-After": "1"}}
_SEE_ROUTES = "See /openapi.json for the routes."


class Revision(BaseModel):
    """What one revision changed."""

    revision: int
    group_id: str | None
    elements: list[str]


class NamedGroup(BaseModel):
    id: str
    title: str


class Sides(BaseModel):
    """Something that both a file and the case have changed since the file's version."""

    subject: str
    base: str
    case: str
    file: str


class Problem(BaseModel):
    """Why a call was refused. The members after `next_action` come with some codes only."""

    model_config = ConfigDict(extra="allow")

    type: str
    title: str
    status: int
    code: Code | DiagnosticCode
    detail: str
    next_action: str
    current_working_revision: int | None = None
    changes: list[Revision] | None = None
    conflicts: list[Conflict] | None = None
    dependents: list[str] | None = None
    needs: list[NamedGroup] | None = None
    in_the_way: list[NamedGroup] | None = None
    sides: list[Sides] | None = None
    touches_batch: bool | None = None
    diagnostics: list[Diagnostic] | None = None
    faults: list[FieldFault] | None = None
    index: int | None = None
    line: int | None = None
    service: str | None = None
    retry_after: int | None = None


def problem_response(problem: dict[str, Any], headers: dict[str, str] | None = None) -> Response:
    status = problem["status"]
    if "retry_after" in problem:
        headers = {"Retry-After": str(problem["retry_after"])}
    # Escaped to ASCII, because a detail may quote text that UTF-8 cannot hold.
    return Response(json.dumps(problem), status, headers or _HEADERS.get(status), PROBLEM_JSON)


def answer_errors_as_problems(app: FastAPI) -> None:
    for kind in (Refusal, ValidationError, HTTPException, ClientDisconnect, Exception):
        app.add_exception_handler(kind, _answer)


async def _answer(request: Request, error: Exception) -> Response:
    match error:
        case Refusal():
            refusal = error
        case ValidationError():
            refusal = Refusal("invalid-request", explain(error))
            refusal.__cause__ = error
        case HTTPException(status_code=404):
            path = request.scope["path"][:200]
            refusal = Refusal("not-found", f"There is nothing at {path}.", _SEE_ROUTES)
        case HTTPException(status_code=405):
            detail = f"This address does not take {request.method}."
            problem = Refusal("invalid-request", detail, _SEE_ROUTES).problem()
            return problem_response(problem | {"status": 405}, {"Allow": _allowed(request)})
        case HTTPException():
            refusal = Refusal("invalid-request", f"The request cannot be read: {error.detail}")
        case ClientDisconnect():
            refusal = Refusal("invalid-request", "The body ended early.")
        case _:
            # The server logs the exception once this has been sent.
            refusal = Refusal("internal-error", "web failed; its log has the cause.", service="web")
    return problem_response(refusal.problem())


def _allowed(request: Request) -> str:
    """The router names only the first route of a path, and each method is a route of its own."""
    return ", ".join(
        method
        for method in ("GET", "POST", "PUT", "PATCH", "DELETE")
        if any(
            route.matches({**request.scope, "method": method})[0] is Match.FULL
            for route in request.app.routes
        )
    )
