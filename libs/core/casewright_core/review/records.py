"""What a review asks and what it yields."""

from typing import Annotated, Any, Literal, Self

from pydantic import BaseModel, Field, model_validator

from casewright_core.checks.finding import Severity
from casewright_core.guidelines.guideline import ReviewPass
from casewright_core.refusal import Refusal

MAX_REVIEWED = 200
_MAX_BYTES = 8 * 1024 * 1024

# Only a goal has guidelines enough to be worth splitting.
Pass = Literal[ReviewPass, "all"]
FailureKind = Literal[
    "timeout",
    "rate-limited",
    "refused",
    "truncated",
    "invalid-answer",
    "bad-request",
    "misconfigured",
    "unreachable",
    "provider-error",
]


def check_size(size: int) -> None:
    if size > _MAX_BYTES:
        detail = f"The review's requests would be over {_MAX_BYTES >> 20} MiB together."
        raise Refusal("too-large", detail, "Review fewer elements at a time.")


class Scope(BaseModel):
    """What to review: these elements, one with all below it, or all that the draft changed."""

    elements: Annotated[list[str], Field(min_length=1)] | None = None
    subtree: str | None = None
    changed: bool = False
    retry: str | None = Field(None, description="A review's id: its requests that got no answer.")

    @model_validator(mode="after")
    def _exactly_one(self) -> Self:
        if (self.elements is not None) + (self.subtree is not None) + self.changed + (
            self.retry is not None
        ) != 1:
            raise ValueError("give exactly one of elements, subtree, changed and retry")
        return self


class Prompt(BaseModel):
    """All that a model is sent."""

    instructions: str
    content: str = Field(repr=False)
    answer_schema: dict[str, Any]


class ReviewRequest(Prompt):
    """One pass over one element."""

    element: str
    review_pass: Pass
    guidelines: list[str]
    # The only elements that its answer may speak of or change.
    shown: list[str]
    # Of the prompt, in bytes.
    size: int

    def key(self) -> str:
        return f"{self.element} {self.review_pass}"


class ReviewFinding(BaseModel):
    """A model's opinion, which nothing has checked but for its form."""

    id: str
    severity: Severity = "advisory"
    guideline: str
    elements: list[str]
    message: str
    review_pass: Pass
    # The suggested correction, if it gave one that a review may make.
    operations: list[dict[str, Any]] = []
    # The group that holds the correction, from this run or an earlier one.
    groups: list[str] = []


class Dropped(BaseModel):
    """Part of an answer that was not used. A finding outlives its dropped suggestion."""

    what: Literal["finding", "suggestion"]
    element: str
    review_pass: Pass
    reason: str
    finding_id: str | None = None
    # The beginning of what the model gave, as JSON.
    given: str


class Failure(BaseModel):
    kind: FailureKind
    detail: str
    next_action: str


class FailedRequest(Failure):
    element: str
    review_pass: Pass


class Outcome(BaseModel):
    """What came of one request, or of several."""

    findings: list[ReviewFinding] = []
    dropped: list[Dropped] = []
    failures: list[FailedRequest] = []
