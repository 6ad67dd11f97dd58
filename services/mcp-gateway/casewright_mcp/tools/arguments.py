"""A tool's arguments, taken from the message it sends, and their schema as agents read it."""

from collections.abc import Collection
from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field, create_model

from casewright_core.drafts.operations import Language
from casewright_mcp.tools.vocabulary import OPERATIONS_SCHEMA

# For an argument whose field has no description of its own.
_MEANINGS = {
    "case_id": "From list_cases.",
    "view": "working (the default) includes the draft; accepted is what people approved.",
    "language": "A tag such as ja: show that translation where there is one.",
    "cursor": "The next_cursor of the page before.",
    "part": "Only to read on in a cut value: a `part` from this call's `truncated`.",
    "expected_working_revision": "The working_revision of your latest read or change.",
    "idempotency_key": "A string of your own, new for each change. It makes a retry safe.",
    "query": "Words that must all occur in the id, name or texts. Case is ignored.",
    "module": "A module id.",
    "root_id": "The element to start from. By default, every root.",
    "depth": "Levels below the start. 0 lists the start alone.",
    "topic": "What the new claim or evidence is about, in the case's own words.",
    "check": "Only this check, such as duplicate-claim.",
    "new": "true: only findings that the draft brought in.",
    "element": "Only findings that name this element.",
    "after_revision": "The last revision that you know.",
    "closed": "Also list rejected and promoted groups.",
    "title": "The change in one line, as its reviewer will see it.",
    "summary": "What changes.",
    "rationale": "Why, with your sources. It is kept in the audit trail.",
    "count": "How many operations to take back. By default, those of the last call.",
    "comment_id": "The id of a thread, from list_comments.",
    "subject_id": "Only threads on this element, link or group.",
    "reason": "Why it is withdrawn.",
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


def input_schema(model: type[BaseModel]) -> dict[str, Any]:
    """Flat and plain, because model providers each reject some of JSON Schema."""
    schema = model.model_json_schema()
    return {
        "type": "object",
        "properties": {name: _plain(name, field) for name, field in schema["properties"].items()},
        "required": schema.get("required", []),
        "additionalProperties": False,
    }


def _plain(name: str, field: dict[str, Any]) -> dict[str, Any]:
    if name == "operations":
        return OPERATIONS_SCHEMA
    # An optional field is `anyOf` its type and null; leaving it out says the same.
    field = {"description": _MEANINGS.get(name)} | field | field.get("anyOf", [{}])[0]
    kept = ("type", "enum", "minimum", "maximum", "maxLength", "default", "description")
    return {key: field[key] for key in kept if field.get(key) not in (None, "")}
