"""What only sccg-review may ask of the owner, and what the owner then asks of the materializer."""

from pydantic import BaseModel

from casewright_core.drafts.steps import Batch
from casewright_core.review.excerpts import Excerpt
from casewright_core.review.records import Outcome, ReviewRequest, Scope
from casewright_wire.bus import Done, R
from casewright_wire.messages.accounts import Identify
from casewright_wire.messages.calls import CaseCall, Need, ToOwner
from casewright_wire.messages.provider import Provider
from casewright_wire.messages.reviews import DraftSource, Preview, Review, StartReview
from casewright_wire.messages.snapshots import Counters, Materialized, OnSnapshot


class Excerpts(BaseModel):
    excerpts: list[Excerpt]


class Gathered(Excerpts):
    working_revision: int
    draft_groups: list[DraftSource]
    content_digest: str
    # For a retry, its elements, and the keys of the requests that are wanted.
    scope: Scope
    only: list[str] | None


class OpenedRun(BaseModel):
    review: Review
    # Empty when the run was started before.
    requests: list[ReviewRequest]


class RunProgress(BaseModel):
    running: bool


class IdentifyCaller(Identify):
    namespace = "runs"


class FromReviewer(CaseCall[R]):
    namespace = "runs"


class Gather(FromReviewer[Gathered]):
    needs = Need("author", ai_review=True)
    scope: Scope


class StorePreview(FromReviewer[Done]):
    needs = Need("author", ai_review=True)
    preview: Preview
    scope: Scope
    content_digest: str


class OpenRun(FromReviewer[OpenedRun]):
    needs = StartReview.needs
    preview_digest: str
    provider: Provider | None
    lease_seconds: float


class RunCall(ToOwner[RunProgress]):
    """Carries no credential: the owner looks up what the run's initiator may do now."""

    namespace = "runs"
    case_id: str
    review_id: str


class RenewLease(RunCall):
    lease_seconds: float


class WatchRun(RunCall):
    """Whether the run may go on. If not, it ends."""


class ClearRequest(RunCall):
    """Whether a request about this element may go out now. If not, the run ends."""

    element: str


class RecordOutcome(RunCall):
    position: int
    request: str
    outcome: Outcome


class FinishRun(RunCall):
    """Stages the suggestions."""


class AbandonRun(RunCall):
    pass


class TakeExcerpts(OnSnapshot[Excerpts]):
    scope: Scope


class Suggested(Materialized):
    # By group: why it was not staged.
    reasons: dict[str, str]


class AppendSuggestions(OnSnapshot[Suggested]):
    batches: list[Batch]
    counters: Counters
