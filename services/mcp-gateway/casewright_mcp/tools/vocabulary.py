"""The operations as one flat schema and a line of signatures each, made from their definitions."""

from typing import Any

from casewright_core.drafts.operations import OPERATION
from casewright_core.limits import MAX_OPERATIONS

# These are taken if sent. But they are for the pipeline that ran a test, and every field that is
# listed costs each agent its context.
_UNLISTED = ("result", "summary", "metric", "tests", "of_location", "fresh_for")
# So are these, which other tools stage, or which are for the people who keep the case.
_UNLISTED_KINDS = (
    *("SetFrontMatter", "SetRegister", "RemoveRegister", "SetRow", "RemoveRow", "IncludeRow"),
    *("SetInstance", "SetOrigin", "KeepAsIs", "SetMarks", "SetNotation"),
)
_KINDS: list[dict[str, Any]] = [
    kind | {"properties": {k: v for k, v in kind["properties"].items() if k not in _UNLISTED}}
    for name, kind in OPERATION.json_schema()["$defs"].items()
    if name not in _UNLISTED_KINDS
]


def _types(kind: dict[str, Any]) -> list[str]:
    tag = kind["properties"]["type"]
    return list(tag.get("enum") or [tag["const"]])


def _signature(kind: dict[str, Any]) -> str:
    names = [name for name in kind["properties"] if name != "type"]
    fields = ", ".join(name if name in kind["required"] else f"{name}?" for name in names)
    return f"{'|'.join(_types(kind))}({fields})"


def _fields() -> dict[str, Any]:
    fields: dict[str, Any] = {}
    for kind in _KINDS:
        for name, field in kind["properties"].items():
            field = field.get("anyOf", [field])[0]
            fields[name] = {key: field[key] for key in ("type", "enum") if key in field}
    return fields | {"type": {"type": "string", "enum": [t for k in _KINDS for t in _types(k)]}}


OPERATIONS_SCHEMA = {
    "type": "array",
    "description": "\n".join(
        [
            f"Up to {MAX_OPERATIONS:,} objects, applied in order, all or none: "
            '[{"type":"CreateClaim","ref":"$a","parent":"G1","text":"…"},'
            '{"type":"CreateSolution","parent":"$a","text":"…"}]. '
            "A $ref lasts for the call. Types:",
            *sorted(map(_signature, _KINDS)),
        ]
    ),
    "items": {"type": "object", "properties": _fields(), "required": ["type"]},
}
# A client in strict mode can send only the fields that are listed, so each tool lists them all.
BRIEF_SCHEMA = {
    "type": "array",
    "description": "As in stage_operations.",
    "items": {
        "type": "object",
        "properties": {name: {"type": field["type"]} for name, field in _fields().items()},
        "required": ["type"],
    },
}
