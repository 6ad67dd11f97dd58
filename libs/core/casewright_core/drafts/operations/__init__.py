"""The one vocabulary of change, shared by drafts, direct edits and promotion.

An operation is one subclass of `BaseOperation`, with its fields and its effect. To add one, write
the class and name it in `Operation` below.
"""

from collections.abc import Sequence
from functools import cache
from typing import Annotated, Any, Literal, get_args

from pydantic import Field, TypeAdapter, ValidationError
from pydantic.fields import FieldInfo

from casewright_core.drafts.operations import (
    branches,
    claim_points,
    creation,
    defeat,
    evidence,
    fields,
    front_matter,
    linking,
    modules,
    patterns,
    registers,
    removal,
    structure,
    terms,
)
from casewright_core.drafts.operations.base import BaseOperation, Language, Text
from casewright_core.limits import MAX_OPERATIONS
from casewright_core.refusal import Refusal, explain

__all__ = ["OPERATION", "Language", "Operation", "Text", "parse_operations"]

Operation = Annotated[
    creation.CreateElement
    | fields.UpdateElementText
    | fields.UpdateElementName
    | fields.MarkUndeveloped
    | defeat.MarkDefeated
    | linking.AddLink
    | removal.RemoveLink
    | removal.RemoveElement
    | structure.MoveElement
    | structure.ChangeRole
    | creation.CreateSolution
    | branches.CreateBranch
    | branches.CopyBranch
    | modules.CreateModule
    | modules.RenameModule
    | modules.RemoveModule
    | modules.MoveToModule
    | claim_points.SetClaimPoint
    | creation.CreateCitation
    | linking.SetChallengeState
    | evidence.SetEvidence
    | terms.CreateTerm
    | terms.UpdateTerm
    | terms.RemoveTerm
    | registers.SetTrace
    | registers.ExcludeRow
    | registers.IncludeRow
    | registers.SetArguesOver
    | registers.SetRegister
    | registers.RemoveRegister
    | registers.SetRow
    | registers.RemoveRow
    | patterns.MarkPattern
    | patterns.SetNotation
    | patterns.SetMarks
    | patterns.KeepAsIs
    | patterns.SetOrigin
    | patterns.SetInstance
    | front_matter.SetFrontMatter,
    Field(discriminator="type"),
]
OPERATION: TypeAdapter[Operation] = TypeAdapter(Operation)
_KINDS: dict[str, type[BaseOperation]] = {
    tag: kind
    for kind in get_args(get_args(Operation)[0])
    for tag in get_args(kind.model_fields["type"].annotation)
}


def parse_operations(sent: Sequence[Any]) -> list[Operation]:
    if len(sent) > MAX_OPERATIONS:
        raise Refusal(
            "too-large", f"The batch has {len(sent):,} operations; the limit is {MAX_OPERATIONS:,}."
        )
    return [_parse(index, operation) for index, operation in enumerate(sent)]


def _without_blanks(sent: Any) -> Any:
    """Clients in strict mode fill in every field of every operation, with null or ""."""
    tag = sent.get("type") if isinstance(sent, dict) else None
    if not isinstance(tag, str) or (kind := _KINDS.get(tag)) is None:
        return sent

    def means_something(name: str, value: Any) -> bool:
        if (field := _fields(kind).get(name)) is None:
            return not (value is None or value is False or value == "")
        return field.is_required() or (
            _may_be_empty(kind, name) if value == "" else value is not None
        )

    return {name: value for name, value in sent.items() if means_something(name, value)}


@cache
def _fields(kind: type[BaseOperation]) -> dict[str, FieldInfo]:
    return {field.alias or name: field for name, field in kind.model_fields.items()}


@cache
def _may_be_empty(kind: type[BaseOperation], name: str) -> bool:
    try:
        TypeAdapter(_fields(kind)[name].rebuild_annotation()).validate_python("")
    except ValidationError:
        return False
    return True


def _parse(index: int, sent: Any) -> Operation:
    try:
        return OPERATION.validate_python(_without_blanks(sent))
    except ValidationError as error:
        too_long = any(fault["type"] == "string_too_long" for fault in error.errors())
        code: Literal["too-large", "invalid-operation"]
        code = "too-large" if too_long else "invalid-operation"
        raise Refusal(code, f"Operation {index}: {explain(error)}", index=index) from error
