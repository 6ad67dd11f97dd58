"""A tool's arguments, taken from the message it sends, and their schema as agents read it."""

from collections.abc import Collection
from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field, create_model

from casewright_core.drafts.operations import Language
from casewright_mcp.tools.vocabulary import BRIEF_SCHEMA, OPERATIONS_SCHEMA

# Every tool's definition costs an agent its context, so an argument that its name explains, or the
# server's instructions do, has no description. These replace those of the HTTP API.
_MEANINGS = {
    "new": "Brought in by the draft.",
    "closed": "Also rejected and promoted.",
    "count": "By default, the last call's.",
    "mine": "On your work, or assigned to you.",
    "values": 'JSON: {"System":"pump","Hazard":"{Column}"}',
}


class OfCase(BaseModel):
    case_id: str


class InLanguage(BaseModel):
    language: Language | None = None


class InView(InLanguage):
    # Never the presentation view: an agent would take a tombstone for an element.
    view: Literal["working", "accepted"] | None = None


class InPart(BaseModel):
    part: Annotated[str, Field(pattern=r"^/.*@[0-9]{1,9}$", max_length=400)] | None = None


def arguments(*sources: type[BaseModel], omit: Collection[str] = ()) -> type[BaseModel]:
    """The fields of all the sources, and no others. A later source overrides an earlier one."""
    fields: dict[str, Any] = {
        name: (field.annotation, field)
        for source in sources
        for name, field in source.model_fields.items()
        if name not in ("credential", "ask", *omit)
    }
    config = ConfigDict(extra="forbid", coerce_numbers_to_str=True)
    return create_model("Arguments", __config__=config, **fields)


def input_schema(model: type[BaseModel], *, explains_operations: bool) -> dict[str, Any]:
    """Flat and plain, because model providers each reject some of JSON Schema."""
    schema = model.model_json_schema()
    properties = {name: _plain(name, field) for name, field in schema["properties"].items()}
    if "operations" in properties:
        properties["operations"] = OPERATIONS_SCHEMA if explains_operations else BRIEF_SCHEMA
    return {
        "type": "object",
        "properties": properties,
        "required": schema.get("required", []),
        "additionalProperties": False,
    }


def _plain(name: str, field: dict[str, Any]) -> dict[str, Any]:
    # An optional field is `anyOf` its type and null; leaving it out says the same.
    field = field | field.get("anyOf", [{}])[0] | {"description": _MEANINGS.get(name)}
    kept = ("type", "items", "enum", "description", *(() if name == "limit" else ("default",)))
    return {key: field[key] for key in kept if field.get(key) not in (None, "", False)}
