"""The one vocabulary of change, shared by drafts, direct edits and promotion.

An operation is one subclass of `BaseOperation`, with its fields and its effect. To add one, write
the class and name it in `Operation` below.
"""

from collections.abc import Sequence
from typing import Annotated, Any, Literal

from pydantic import Field, TypeAdapter, ValidationError

from casewright_core.drafts.operations import (
    creation,
    defeat,
    evidence,
    fields,
    linking,
    removal,
    structure,
    terms,
)
from casewright_core.drafts.operations.base import Language, Text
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
    | creation.CreateModule
    | creation.CreateCitation
    | linking.SetChallengeState
    | evidence.SetEvidence
    | terms.CreateTerm
    | terms.UpdateTerm
    | terms.RemoveTerm,
    Field(discriminator="type"),
]
OPERATION: TypeAdapter[Operation] = TypeAdapter(Operation)


def parse_operations(sent: Sequence[Any]) -> list[Operation]:
    if len(sent) > MAX_OPERATIONS:
        raise Refusal(
            "too-large", f"The batch has {len(sent):,} operations; the limit is {MAX_OPERATIONS:,}."
        )
    return [_parse(index, operation) for index, operation in enumerate(sent)]


def _parse(index: int, sent: Any) -> Operation:
    try:
        return OPERATION.validate_python(sent)
    except ValidationError as error:
        too_long = any(fault["type"] == "string_too_long" for fault in error.errors())
        code: Literal["too-large", "invalid-operation"]
        code = "too-large" if too_long else "invalid-operation"
        raise Refusal(code, f"Operation {index}: {explain(error)}", index=index) from error
