"""The five statuses and their causes, as clients see them."""

from collections.abc import Iterable
from typing import Literal, get_args

from pydantic import BaseModel, Field

from casewright_core.argument.records import Role

Status = Literal["defeated", "undermined", "in_doubt", "incomplete", "supported"]
WORST_FIRST: tuple[Status, ...] = get_args(Status)

# Inside the core a status is a level, so that the worse of two is the greater.
SUPPORTED, INCOMPLETE, IN_DOUBT, UNDERMINED, DEFEATED = range(5)
BY_LEVEL = WORST_FIRST[::-1]

CauseKind = Literal[
    "marked-defeated",
    "challenge-upheld",
    "challenge-open",
    "challenge-reopened",
    "result-failed",
    "result-unknown",
    "evidence-expired",
    "unknown-value",
    "suspect",
    "undeveloped",
    "unsupported",
    "uninstantiated",
    "leads-nowhere",
    "support-cycle",
    "rows-uncovered",
]


def worst_of(statuses: Iterable[Status]) -> Status:
    """With no claim at all, nothing has been argued."""
    return min(statuses, key=WORST_FIRST.index, default="incomplete")


def is_worse(status: Status, than: Status) -> bool:
    return WORST_FIRST.index(status) < WORST_FIRST.index(than)


def in_words(status: Status) -> str:
    return status.replace("_", " ")


class _About(BaseModel):
    cause: CauseKind
    subject: str = Field(description="The element, link or row that it is about.")
    challenger: str | None = Field(description="For a challenge, the element that makes it.")
    detail: str


class StatusCause(_About):
    """One thing that keeps an element or link, and all that rests on it, from being supported."""

    status: Status = Field(description="What it makes its subject.")
    path: list[str] = Field(
        description="From the claim down to the subject. Past 50 steps, the middle is left out."
    )


class LiftedDoubt(_About):
    """Something on record against the case that a plan takes away without new evidence."""


class StatusChange(BaseModel):
    """`before` is null for a top claim that is new, and `after` for one that is removed."""

    element: str
    name: str
    role: Role
    text: str
    before: Status | None
    after: Status | None
    # Whether it is a top claim before and after.
    was_top: bool
    top: bool
