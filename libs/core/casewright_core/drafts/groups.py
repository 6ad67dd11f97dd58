"""Groups: the unit of review and promotion."""

from collections.abc import Iterable, Mapping
from typing import Any, Literal

from pydantic import BaseModel

from casewright_core.argument.reach import reach
from casewright_core.digests import digest_json
from casewright_core.drafts.steps import Batch
from casewright_core.refusal import Refusal
from casewright_core.timestamps import Timestamp

Source = Literal["human", "mcp", "sccg_review", "legacy_proposal", "automation"]
State = Literal["building", "ready", "needs_attention", "rejected", "promoted"]
# The moves that stay on a group's record, with who made them and why.
DecisionKind = Literal["reopen", "request-changes", "reject", "restore", "revert", "reinstate"]
Move = DecisionKind | Literal["change", "submit", "promote"]

ACTIVE: tuple[State, ...] = ("building", "ready")

_MOVES: dict[tuple[State, Move], State] = {
    ("building", "change"): "building",
    ("building", "submit"): "ready",
    ("building", "reject"): "rejected",
    ("ready", "change"): "building",
    ("ready", "submit"): "ready",
    ("ready", "reopen"): "building",
    ("ready", "request-changes"): "building",
    ("ready", "reject"): "rejected",
    ("ready", "promote"): "promoted",
    ("needs_attention", "reject"): "rejected",
    ("needs_attention", "restore"): "building",
    ("needs_attention", "reinstate"): "promoted",
    ("rejected", "reinstate"): "promoted",
    ("rejected", "restore"): "building",
    ("promoted", "revert"): "needs_attention",
}


STATES_IN_WORDS: dict[State, str] = {
    "building": "in progress",
    "ready": "ready for review",
    "needs_attention": "set aside",
    "rejected": "rejected",
    "promoted": "promoted",
}


class Decision(BaseModel):
    kind: DecisionKind
    by: str
    # The token that they used, if any.
    agent: str | None
    at: Timestamp
    note: str


class Group(BaseModel):
    id: str
    title: str
    summary: str = ""
    rationale: str = ""
    source: Source
    # The person who made it, or who owns the token that did.
    author: str
    # The name of that token, or of the model that suggested it.
    agent: str | None = None
    # For a review's suggestion.
    guideline: str | None = None
    model: str | None = None
    review_id: str | None = None
    state: State = "building"
    depends_on: list[str] = []
    # Why, for each group in `depends_on`.
    dependency_reasons: dict[str, str] = {}
    # Why it needs attention, was rejected or was sent back. The next move ends that.
    reason: str | None = None
    # Oldest first. No later move ends these.
    decisions: list[Decision] = []
    # The revision at which its state or its operations last changed.
    revision: int = 0
    operation_count: int = 0
    created_at: Timestamp
    updated_at: Timestamp
    # The accepted version that holds it as it now is, also after a revert undid that version.
    promoted_in: int | None = None

    def after(self, move: Move) -> State:
        if (self.state, move) not in _MOVES:
            restorable = (self.state, "restore") in _MOVES
            raise Refusal(
                "invalid-request",
                f"The group “{self.title}” is {STATES_IN_WORDS[self.state]}, so {move} does not "
                "apply to it.",
                "Restore it first." if restorable else "Read the draft for each group's state.",
                group_id=self.id,
                state=self.state,
            )
        return _MOVES[self.state, move]


class GroupRecord(BaseModel):
    """All that an approval vouches for about a group. Its digest is in the plan."""

    id: str
    title: str
    summary: str
    rationale: str
    source: Source
    author: str
    agent: str | None
    operation_count: int
    # Assessors read this record, and operations can hold wording that was never accepted.
    operations_digest: str

    def digest(self) -> str:
        """Over the record as written, so that fields added later leave old plans good."""
        return digest_json(self.model_dump(mode="json", exclude_unset=True))


def operations_of(group_id: str, batches: Iterable[Batch]) -> list[dict[str, Any]]:
    return [
        step.operation.model_dump(exclude_none=True)
        | ({"created": step.pins["id"]} if "id" in step.pins else {})
        for batch in batches
        if batch.group == group_id
        for step in batch.steps
    ]


def record_of(group: Group, batches: Iterable[Batch]) -> GroupRecord:
    operations = operations_of(group.id, batches)
    counted = {"operation_count": len(operations), "operations_digest": digest_json(operations)}
    return GroupRecord.model_validate(group.model_dump() | counted)


def dependents(target: str, groups: Mapping[str, Group]) -> list[str]:
    """The groups that need the target, directly or through others."""
    needed_by: dict[str, list[str]] = {}
    for group in groups.values():
        for needed in group.depends_on:
            needed_by.setdefault(needed, []).append(group.id)
    return reach([target], lambda id: needed_by.get(id, ()))[1:]
