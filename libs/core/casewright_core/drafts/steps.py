"""Operations as they are stored: with the ids they took and what they were authored against."""

from collections.abc import Iterable
from typing import Any, Literal, Self

from pydantic import BaseModel, ConfigDict

from casewright_core.drafts.ledger import Linking
from casewright_core.drafts.operations import Operation
from casewright_core.refusal import Refusal

# Facts by key. A key is an aspect and an id, such as "text G12"; None is absence.
Facts = dict[str, str | None]

# How strictly stored steps are held to what they recorded.
# - exact: every fact and all context.
# - overtaken: later groups of the same draft were just promoted ahead, so context may differ.
# - reread: the file is the very one that they were staged on, but a later release reads it. What
#   it now sees differently is recorded anew.
Replay = Literal["exact", "overtaken", "reread"]

Action = Literal[
    "created", "reworded", "translated", "renamed", "changed", "moved", "removed", "restored"
]


class Step(BaseModel):
    """One operation. Until it has been applied once, `facts` is None and a $ref may remain."""

    model_config = ConfigDict(frozen=True)

    operation: Operation
    # Choices made when it was first applied, by purpose. "id" is the record it created.
    pins: dict[str, str] = {}
    # What its effect rests on. If one differs, the step is never replayed.
    facts: Facts | None = None
    # What its author was looking at. Binding too, but for the values in `tolerated`.
    context: Facts = {}
    # What later groups made of that context before they were promoted ahead of this step. The
    # working argument held their changes beside it all along.
    tolerated: dict[str, list[str | None]] = {}
    linkings: dict[str, Linking] = {}
    # The same for all that one person, or one token, stages. Empty for anything else.
    author: str = ""


class Batch(BaseModel):
    """The operations of one call. All apply or none."""

    model_config = ConfigDict(frozen=True)

    group: str
    steps: list[Step]

    @classmethod
    def of(cls, group: str, operations: Iterable[Operation], author: str = "") -> Self:
        return cls(group=group, steps=[Step(operation=each, author=author) for each in operations])


class Touch(BaseModel):
    """What one step did to one record; provenance is made of these."""

    id: str
    action: Action
    # The step's place in its batch.
    index: int = 0
    before: str | None = None
    after: str | None = None


class Conflict(BaseModel):
    """A step that would now mean something else. `index` counts the group's operations."""

    group_id: str
    index: int
    operation: str
    subject: str
    expected: str | None
    actual: str | None
    # The active group that made it so. With none, it is so in accepted.
    changed_by: str | None = None


def describe_conflicts(conflicts: list[Conflict]) -> str:
    def short(value: str | None) -> str:
        return repr(value if len(value) < 200 else value[:199] + "…") if value else "nothing"

    return " ".join(
        f"Group {c.group_id}, operation {c.index} ({c.operation}), expects the {c.subject} to be "
        f"{short(c.expected)} and would find {short(c.actual)}."
        for c in conflicts[:5]
    )


def draft_conflict(conflicts: list[Conflict], detail: str = "", **facts: Any) -> Refusal:
    listed = [conflict.model_dump() for conflict in conflicts]
    detail = f"{detail} {describe_conflicts(conflicts)}".strip()
    return Refusal("draft-conflict", detail, conflicts=listed, **facts)


def conflicts_in(refusal: Refusal) -> list[Conflict]:
    """The conflicts that a refusal names. Any other refusal is raised again."""
    if refusal.code != "draft-conflict":
        raise refusal
    return [Conflict(**conflict) for conflict in refusal.facts["conflicts"]]
