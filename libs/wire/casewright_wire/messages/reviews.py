"""AI review, as the web service asks for it."""

from typing import Any, ClassVar, Literal

from pydantic import BaseModel

from casewright_core.drafts.groups import Source
from casewright_core.queries.paging import Page, Paged
from casewright_core.review.records import Outcome, ReviewRequest, Scope
from casewright_core.timestamps import Timestamp
from casewright_wire.bus import R, Request
from casewright_wire.messages.calls import CaseCall, Credential, Need
from casewright_wire.messages.provider import Provider, ProviderStatus

ReviewState = Literal["running", "completed", "incomplete", "failed", "stale", "cancelled"]


class DraftSource(BaseModel):
    """A group whose unaccepted work would be sent."""

    id: str
    title: str
    source: Source
    author: str
    agent: str | None


class Preview(BaseModel):
    preview_digest: str
    view: Literal["working"] = "working"
    working_revision: int
    provider: Provider
    elements: list[str]
    includes_draft: bool
    draft_groups: list[DraftSource]
    # Of all the requests, in bytes.
    size: int
    requests: list[ReviewRequest]


class Review(BaseModel):
    """One run."""

    id: str
    state: ReviewState = "running"
    # Why it is neither running nor completed, and what to do about that.
    detail: str | None = None
    next_action: str | None = None
    initiator: str
    provider: Provider
    preview_digest: str
    # The revision that it reviewed.
    working_revision: int
    elements: list[str]
    includes_draft: bool
    requests_total: int
    # Those that have ended, in an answer or a failure.
    requests_done: int = 0
    # Those with no usable answer so far, each as its element and its pass.
    unanswered: list[str] = []
    # The groups that it staged.
    groups: list[str] = []
    started_at: Timestamp
    ended_at: Timestamp | None = None


class ReviewDetail(Review, Outcome):
    pass


class ToReviewer(Request[R]):
    service = "sccg-review"
    namespace = "review"
    credential: Credential


class GetProviderStatus(ToReviewer[ProviderStatus]):
    pass


class ReviewerCall(ToReviewer[R]):
    case_id: str

    def caller(self) -> dict[str, Any]:
        """What is passed on to the owner, which alone knows who is calling."""
        return {"credential": self.credential, "case_id": self.case_id}


class PreviewReview(ReviewerCall[Preview], Scope):
    """Sends nothing to the provider."""


class StartReview(ReviewerCall[Review]):
    """A preview starts one run, and a repeat answers with it. To review again, preview again."""

    needs: ClassVar[Need] = Need("author", person=True, ai_review=True)
    preview_digest: str


class ListReviews(CaseCall[Page[Review]], Paged):
    """Newest first; with `element`, those that reviewed it."""

    needs = Need("viewer")
    element: str | None = None


class GetReview(CaseCall[ReviewDetail]):
    needs = Need("viewer")
    review_id: str


class CancelReview(CaseCall[Review]):
    needs = Need("author")
    review_id: str
