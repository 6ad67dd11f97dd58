"""The one vocabulary of change, shared by drafts, direct edits and promotion."""

from collections.abc import Sequence
from datetime import date, datetime
from typing import Annotated, Any, Literal

from pydantic import (
    AfterValidator,
    BaseModel,
    ConfigDict,
    Field,
    StringConstraints,
    TypeAdapter,
    ValidationError,
)

from casewright_core.argument.records import ChallengeState, Role
from casewright_core.limits import MAX_OPERATIONS, MAX_TEXT
from casewright_core.refusal import Refusal, explain


def _date_or_time(value: str) -> str:
    if len(value) == 10:
        date.fromisoformat(value)
    elif value and datetime.fromisoformat(value).tzinfo is None:
        raise ValueError("give a date, or a time with its offset from UTC")
    return value


OptionalText = Annotated[str, StringConstraints(strip_whitespace=True, max_length=MAX_TEXT)]
Text = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=MAX_TEXT)]
Id = Annotated[str, Field(min_length=1, description="An id, or a $ref made earlier in the batch.")]
Ref = Annotated[
    str, Field(pattern=r"^\$?[^$\s]{1,100}$", description="A name such as $claim for later use.")
]
Language = Annotated[str, Field(pattern=r"^[A-Za-z]{2,3}(-[A-Za-z0-9]{1,8}){0,4}$")]

# The fields in which a $ref may stand.
ID_FIELDS = ("element", "parent", "child", "before", "from_parent", "module", "cites")


class _Operation(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, strict=True)


class CreateElement(_Operation):
    """Adds an element. With `parent` it is linked there, as support or context by its role."""

    type: Literal[
        "CreateClaim",
        "CreateStrategy",
        "CreateSolution",
        "CreateContext",
        "CreateAssumption",
        "CreateJustification",
    ]
    text: Text
    ref: Ref | None = None
    name: Text | None = None
    parent: Id | None = None
    before: Id | None = None
    module: Id | None = None


class UpdateElementText(_Operation):
    """Rewords an element. With another `language`, sets that translation."""

    type: Literal["UpdateElementText"]
    element: Id
    text: OptionalText
    field: Literal["text", "description"] = "text"
    language: Language | None = None


class UpdateElementName(_Operation):
    type: Literal["UpdateElementName"]
    element: Id
    name: Text
    language: Language | None = None


class MarkUndeveloped(_Operation):
    """Says whether a goal or strategy is knowingly left without support."""

    type: Literal["SetUndeveloped", "ClearUndeveloped"]
    element: Id


class MarkDefeated(_Operation):
    """Says whether an element, or a support or context link, has been shown wrong."""

    type: Literal["SetDefeated", "ClearDefeated"]
    element: Id


class AddLink(_Operation):
    """Links two elements. The parent of a challenge may also be a link."""

    type: Literal["AddSupportedBy", "AddInContextOf", "AddChallenge"]
    parent: Id
    child: Id
    ref: Ref | None = None


class RemoveLink(_Operation):
    """Removes a link, and any challenge to it. Both ends stay."""

    type: Literal["RemoveSupportedBy", "RemoveInContextOf", "RemoveChallenge"]
    parent: Id
    child: Id


class RemoveElement(_Operation):
    """Removes an element and its links; with `descendants`, also what nothing else uses."""

    type: Literal["RemoveElement"]
    element: Id
    descendants: bool = False


class MoveElement(_Operation):
    """Moves an element to another parent, or among its siblings. `from_parent` picks the link."""

    type: Literal["MoveElement"]
    element: Id
    parent: Id
    before: Id | None = None
    from_parent: Id | None = None


class ChangeRole(_Operation):
    """Makes an element another kind, keeping its id and converting the links to its parents."""

    type: Literal["ChangeRole"]
    element: Id
    role: Role


class CreateModule(_Operation):
    type: Literal["CreateModule"]
    name: Text
    ref: Ref | None = None


class CreateCitation(_Operation):
    """Adds an away element under `parent`, standing for another module or one of its elements."""

    type: Literal["CreateCitation"]
    cites: Id
    parent: Id
    ref: Ref | None = None


class SetChallengeState(_Operation):
    type: Literal["SetChallengeState"]
    parent: Id
    child: Id
    state: ChallengeState
    reason: Text


class SetEvidence(_Operation):
    """Records what a solution stands for. An empty string clears a field.

    A new `location` without a `digest` drops the old digest. A `digest` with `of_location` takes
    effect only where the record has that location.
    """

    type: Literal["SetEvidence"]
    element: Id
    location: OptionalText | None = None
    digest: Annotated[str, Field(pattern=r"^(sha256:[0-9a-f]{64})?$")] | None = None
    version: OptionalText | None = None
    owner: OptionalText | None = None
    valid_until: Annotated[OptionalText, AfterValidator(_date_or_time)] | None = None
    of_location: Text | None = None


class CreateTerm(_Operation):
    """Defines a word: `name` is the word and `text` its meaning."""

    type: Literal["CreateTerm"]
    name: Text
    text: Text
    ref: Ref | None = None


class UpdateTerm(_Operation):
    type: Literal["UpdateTerm"]
    element: Id
    name: Text | None = None
    text: Text | None = None


class RemoveTerm(_Operation):
    type: Literal["RemoveTerm"]
    element: Id


Operation = Annotated[
    CreateElement
    | UpdateElementText
    | UpdateElementName
    | MarkUndeveloped
    | MarkDefeated
    | AddLink
    | RemoveLink
    | RemoveElement
    | MoveElement
    | ChangeRole
    | CreateModule
    | CreateCitation
    | SetChallengeState
    | SetEvidence
    | CreateTerm
    | UpdateTerm
    | RemoveTerm,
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
