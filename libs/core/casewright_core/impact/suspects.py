"""A suspect claim, as it is shown and as it is remembered."""

from typing import Literal

from pydantic import BaseModel

CauseKind = Literal[
    "evidence-changed",
    "evidence-expired",
    "result-failed",
    "result-unknown",
    "reworded",
    "removed",
    "context-changed",
    "term-changed",
    "row-changed",
    "challenge-open",
    "challenge-upheld",
]
# One claim lists this many reasons, the nearest first.
MAX_REASONS = 20


class Reason(BaseModel):
    cause: CauseKind
    # The element or term that changed, expired, went or challenges.
    subject: str
    detail: str
    # From the claim to the subject: down, or up to context that the claim inherits. One of over
    # 50 steps leaves out those before the last.
    path: list[str]
    # The version that made the change. None for what simply stands: a challenge, an expiry.
    version: int | None = None


class Suspect(BaseModel):
    element: str
    name: str
    text: str
    reasons: list[Reason]
    # Whether there are more reasons than those listed.
    more: bool
    # Of the claim and all its reasons. Clearing quotes it, to be bound to what was seen.
    digest: str


class Raised(BaseModel):
    """The changes below a claim that nobody has cleared. The latest come first."""

    reasons: list[Reason] = []
    more: bool = False

    def then(self, later: "Raised") -> "Raised":
        reasons = later.reasons + self.reasons
        more = self.more or later.more or len(reasons) > MAX_REASONS
        return Raised(reasons=reasons[:MAX_REASONS], more=more)
