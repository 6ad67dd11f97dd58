"""The OpenAPI document, made from the same declarations that serve the routes.

Not FastAPI's: it describes only the parameters and bodies that FastAPI itself reads (see api.py).
"""

import re
from collections.abc import Iterable, Sequence
from http import HTTPStatus
from importlib.metadata import version
from typing import Any

from pydantic import BaseModel
from pydantic.json_schema import (
    GenerateJsonSchema,
    JsonSchemaMode,
    models_json_schema,
)

from casewright_web.api import Route
from casewright_web.bodies import MULTIPART
from casewright_web.credentials import COOKIE
from casewright_web.problems import PROBLEM_JSON, Problem

Json = dict[str, Any]
_SCHEMES = {
    "session": {
        "type": "apiKey",
        "in": "cookie",
        "name": COOKIE,
        "description": "A person who signed in at POST /login.",
    },
    "token": {"type": "http", "scheme": "bearer", "description": "A personal or automation token."},
}
_SECURITY: dict[str, list[Json]] = {
    "anyone": [],
    "credential": [{"session": []}, {"token": []}],
    "person": [{"session": []}],
    "delegate": [{"session": []}, {"token": []}],
}


class _Schemas(GenerateJsonSchema):
    def field_is_required(self, field: Any, total: bool) -> bool:
        # A response always holds every field, with a default or not.
        return self.mode == "serialization" or super().field_is_required(field, total)

    def field_title_should_be_set(self, schema: Any) -> bool:
        return False

    def normalize_name(self, name: str) -> str:
        return super().normalize_name(re.sub(r"^Page\[(\w+)\]", r"\1Page", name))


def describe(routes: Sequence[Route]) -> Json:
    references, definitions = models_json_schema(
        list(dict.fromkeys(model for route in routes for model in _models(route))),
        ref_template="#/components/schemas/{model}",
        schema_generator=_Schemas,
    )
    schemas = definitions["$defs"]
    # The one response whose optional members are left out.
    schemas["Problem"]["required"] = [n for n, f in Problem.model_fields.items() if f.is_required()]
    paths: Json = {}
    for route in routes:
        paths.setdefault(route.path, {})[route.method.lower()] = _operation(route, references)
    return {
        "openapi": "3.1.0",
        "info": {"title": "Casewright", "version": version("casewright")},
        "paths": paths,
        "components": {"schemas": schemas, "securitySchemes": _SCHEMES},
    }


def _models(route: Route) -> Iterable[tuple[type[BaseModel], JsonSchemaMode]]:
    if route.takes and route.method != "GET":
        yield route.takes, "validation"
    if route.form:
        yield route.form, "validation"
    for reply in (route.gives, route.conflict, route.events, Problem):
        if isinstance(reply, type) and (route.status != 204 or reply is Problem):
            yield reply, "serialization"


def _operation(route: Route, references: dict[Any, Json]) -> Json:
    operation: Json = {
        "operationId": route.name,
        "summary": route.summary,
        "tags": [route.topic],
        "security": _SECURITY[route.callers],
        "parameters": list(_parameters(route)),
        "responses": _responses(route, references),
    }
    bodies = {"application/json": route.takes, MULTIPART: route.form}
    if route.method != "GET" and (offered := {k: model for k, model in bodies.items() if model}):
        first = next(iter(offered.values()))
        operation["requestBody"] = {
            "required": any(field.is_required() for field in first.model_fields.values()),
            "content": {k: {"schema": references[m, "validation"]} for k, m in offered.items()},
        }
    return operation


def _parameters(route: Route) -> Iterable[Json]:
    for name in route.path_parameters:
        yield {"name": name, "in": "path", "required": True, "schema": {"type": "string"}}
    if route.method == "GET" and route.takes:
        query = route.takes.model_json_schema(schema_generator=_Schemas)
        for name, schema in query["properties"].items():
            required = name in query.get("required", ())
            # A query has no null: the parameter is left out instead.
            stated = schema["anyOf"][0] if "anyOf" in schema else schema
            yield {"name": name, "in": "query", "required": required, "schema": stated}


def _responses(route: Route, references: dict[Any, Json]) -> Json:
    success: Json = {"description": HTTPStatus(route.status).phrase}
    if route.events:
        success["description"] = f"Server-sent events, each holding a {route.events.__name__}"
        success["content"] = {route.gives: {"schema": references[route.events, "serialization"]}}
    elif isinstance(route.gives, str):
        success["content"] = {route.gives: {"schema": {"type": "string", "format": "binary"}}}
    elif route.status != 204:
        schema = references[route.gives, "serialization"]
        success["content"] = {"application/json": {"schema": schema}}
    problem = references[Problem, "serialization"]
    responses = {str(route.status): success, "default": _refused("Refused", problem)}
    if route.conflict:
        either = {"anyOf": [references[route.conflict, "serialization"], problem]}
        responses["409"] = _refused("The gate said no, or the draft has moved on", either)
    return responses


def _refused(description: str, schema: Json) -> Json:
    return {"description": description, "content": {PROBLEM_JSON: {"schema": schema}}}
