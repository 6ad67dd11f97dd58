"""A run's life. Whoever carries it out holds a lease, and without one the run has failed."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import timedelta

from sqlalchemy import Connection

from casewright_core.queries.paging import Page
from casewright_core.refusal import Refusal
from casewright_core.review.excerpts import Excerpt
from casewright_core.review.records import Scope
from casewright_owner.access import Admitted, admit_review
from casewright_owner.owner import Ground, Owner
from casewright_owner.store import cases, reviews
from casewright_owner.store.cases import CaseRow
from casewright_wire.messages import reviews as messages
from casewright_wire.messages import runs
from casewright_wire.messages.reviews import Review, ReviewState

_AGAIN = "Preview the review and start it again."


@dataclass(frozen=True)
class Ending:
    state: ReviewState
    detail: str | None = None
    next_action: str | None = None

    def record(self, owner: Owner, db: Connection, review: Review) -> None:
        review.state, review.detail, review.next_action = self.state, self.detail, self.next_action
        review.ended_at = owner.clock()
        reviews.save(db, review)


_INTERRUPTED = Ending("failed", "The review was interrupted. Nothing is sent again.", _AGAIN)


def fail_overdue(owner: Owner, db: Connection, case_id: str) -> None:
    for id in reviews.overdue(db, case_id, owner.now()):
        if (review := reviews.lock(db, case_id, id)) and review.state == "running":
            _INTERRUPTED.record(owner, db, review)


async def excerpts_now(owner: Owner, case: CaseRow, scope: Scope) -> list[Excerpt]:
    """Of a scope that was once good. Empty if the draft no longer has it."""
    try:
        return (await owner.materialize(Ground.of(case), runs.TakeExcerpts, scope=scope)).excerpts
    except Refusal as refusal:
        if refusal.status >= 500:
            raise
        return []


async def clearance(
    owner: Owner, call: runs.RunCall, element: str | None = None
) -> tuple[Admitted, Review] | None:
    """For a run that may go on: its initiator as they stand now. Any other run is ended."""

    def admitted(db: Connection, review: Review) -> Admitted | Ending:
        try:
            return admit_review(db, call.case_id, review)
        except Refusal as refusal:
            # Not stale: what it showed still stands, and a person took away its leave to go on.
            return Ending("cancelled", refusal.detail, refusal.next_action)

    def load(db: Connection) -> tuple[Review, Admitted | Ending, dict[str, str]]:
        review = find_review(db, call.case_id, call.review_id)
        return review, admitted(db, review), reviews.fingerprints(db, review.id)

    review, by, shown = await owner.database.read(load)
    if review.state != "running":
        return None
    if isinstance(by, Admitted):
        ids = [element] if element else review.elements
        now = {
            e.element: e.fingerprint
            for e in await excerpts_now(owner, by.case, Scope(elements=ids))
        }
        if changed := [id for id in ids if now.get(id) != shown[id]]:
            which = f" of {', '.join(changed[:10])}" if now else ""
            by = Ending("stale", f"What the review{which} showed has changed since.", _AGAIN)

    def confirm(db: Connection, review: Review) -> None:
        # Last of all, because the materializer may have taken a while.
        if isinstance(ending := by if isinstance(by, Ending) else admitted(db, review), Ending):
            ending.record(owner, db, review)

    running = (await while_running(owner, call, confirm)).running
    return (by, review) if running and isinstance(by, Admitted) else None


async def while_running(
    owner: Owner, call: runs.RunCall, change: Callable[[Connection, Review], None]
) -> runs.RunProgress:
    """Makes a change to the run, unless it has ended."""

    def work(db: Connection) -> tuple[Review, Review, CaseRow]:
        before = find_review(db, call.case_id, call.review_id)
        fail_overdue(owner, db, call.case_id)
        review = reviews.lock(db, call.case_id, call.review_id) or before
        if review.state == "running":
            change(db, review)
        return before, review, cases.by_id(db, call.case_id)

    before, review, case = await owner.database.write(work, call.case_id)
    if review != before:
        await owner.announce(case, "review")
    return runs.RunProgress(running=review.state == "running")


async def clear_request(owner: Owner, call: runs.ClearRequest) -> runs.RunProgress:
    return runs.RunProgress(running=await clearance(owner, call, call.element) is not None)


async def renew_lease(owner: Owner, call: runs.RenewLease) -> runs.RunProgress:
    lease = timedelta(seconds=call.lease_seconds)
    return await while_running(
        owner, call, lambda db, review: reviews.renew(db, review.id, owner.after(lease))
    )


async def record_outcome(owner: Owner, call: runs.RecordOutcome) -> runs.RunProgress:
    def record(db: Connection, review: Review) -> None:
        review.requests_done = reviews.keep_outcome(db, review.id, call.position, call.outcome)
        reviews.save(db, review)

    return await while_running(owner, call, record)


async def abandon_run(owner: Owner, call: runs.AbandonRun) -> runs.RunProgress:
    return await while_running(owner, call, lambda db, run: _INTERRUPTED.record(owner, db, run))


async def cancel_review(owner: Owner, call: messages.CancelReview) -> Review:
    def work(db: Connection, by: Admitted) -> tuple[CaseRow, Review]:
        found, caller = find_review(db, by.case.id, call.review_id), by.caller.username
        if found.initiator != caller and not by.is_at_least("approver"):
            raise Refusal("forbidden", f"Only {found.initiator} or an approver may cancel it.")
        review = reviews.lock(db, by.case.id, found.id) or found
        if review.state == "running":
            Ending("cancelled", f"{caller} cancelled it.", _AGAIN).record(owner, db, review)
        return by.case, review

    case, review = await owner.write(call, work)
    await owner.announce(case, "review")
    return review


async def list_reviews(owner: Owner, call: messages.ListReviews) -> Page[Review]:
    await _catch_up(owner, call)
    listed = await owner.read(call, lambda db, by: reviews.listed(db, by.case.id))
    return Page[Review](**call.page([r for r in listed if call.element in (None, *r.elements)]))


async def get_review(owner: Owner, call: messages.GetReview) -> messages.ReviewDetail:
    def load(db: Connection, by: Admitted) -> messages.ReviewDetail:
        review = find_review(db, by.case.id, call.review_id)
        return messages.ReviewDetail(**dict(review), **dict(reviews.outcome(db, review.id)))

    await _catch_up(owner, call)
    return await owner.read(call, load)


async def _catch_up(owner: Owner, call: messages.ListReviews | messages.GetReview) -> None:
    """Nothing watches the leases: whoever looks first finds that one has run out."""
    if await owner.read(call, lambda db, by: reviews.overdue(db, by.case.id, owner.now())):
        await owner.write(call, lambda db, by: fail_overdue(owner, db, by.case.id))


def find_review(db: Connection, case_id: str, id: str) -> Review:
    for review in reviews.listed(db, case_id, id=id):
        return review
    raise Refusal("not-found", f"This case has no review {id[:80]!r}.")
