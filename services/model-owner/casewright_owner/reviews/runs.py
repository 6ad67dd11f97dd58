"""A run's life. Whoever carries it out holds a lease, and without one the run has failed."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from datetime import timedelta

from sqlalchemy import Connection

from casewright_core.queries.paging import Page
from casewright_core.refusal import Refusal
from casewright_core.review.excerpts import Excerpt
from casewright_core.review.records import Scope
from casewright_core.timestamps import written
from casewright_owner.kernel import cases
from casewright_owner.kernel.access import (
    Admitted,
    require_ai_consent,
    require_in_use,
    still_member,
)
from casewright_owner.kernel.accounts import Caller
from casewright_owner.kernel.cases import CaseRow
from casewright_owner.kernel.owner import Owner
from casewright_owner.kernel.transactions import CaseChange, Transaction, transact
from casewright_owner.kernel.unit_of_work import Work, handles
from casewright_owner.reviews import store as reviews
from casewright_owner.snapshots.sources import SnapshotSource
from casewright_wire.messages import reviews as messages
from casewright_wire.messages import runs
from casewright_wire.messages.reviews import Review, ReviewState

_AGAIN = "Preview the review and start it again."


@dataclass(frozen=True)
class Ending:
    state: ReviewState
    detail: str | None = None
    next_action: str | None = None

    def record(self, change: CaseChange, review: Review) -> None:
        review.state, review.detail, review.next_action = self.state, self.detail, self.next_action
        review.ended_at = change.now
        _save(change, review)


def _save(change: CaseChange, review: Review) -> None:
    reviews.save(change.db, review)
    change.publish("review", review.id)


_INTERRUPTED = Ending("failed", "The review was interrupted. Nothing is sent again.", _AGAIN)


def fail_overdue(change: CaseChange) -> None:
    for id in reviews.overdue(change.db, change.case.id, written(change.now)):
        _INTERRUPTED.record(change, find_review(change.db, change.case.id, id))


async def excerpts_now(owner: Owner, case: CaseRow, scope: Scope) -> list[Excerpt]:
    """Of a scope that was once good. Empty if the draft no longer has it."""
    try:
        return (await SnapshotSource.of(owner, case).send(runs.TakeExcerpts(scope=scope))).excerpts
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

    def confirm(change: CaseChange, review: Review) -> None:
        # Last of all, because the materializer may have taken a while.
        if isinstance(
            ending := by if isinstance(by, Ending) else admitted(change.db, review), Ending
        ):
            ending.record(change, review)

    running = (await while_running(owner, call, confirm)).running
    return (by, review) if running and isinstance(by, Admitted) else None


async def while_running(
    owner: Owner, call: runs.RunCall, step: Callable[[CaseChange, Review], None]
) -> runs.RunProgress:
    """Takes a step in the run, in its initiator's name, unless it has ended."""

    def decide(transaction: Transaction) -> runs.RunProgress:
        db = transaction.db
        initiator = find_review(db, call.case_id, call.review_id).initiator
        change = transaction.change(cases.by_id(db, call.case_id), initiator)
        fail_overdue(change)
        review = find_review(db, call.case_id, call.review_id)
        if review.state == "running":
            step(change, review)
        return runs.RunProgress(running=review.state == "running")

    return await transact(owner, decide, call.case_id)


@handles(runs.ClearRequest)
async def clear_request(work: Work, call: runs.ClearRequest) -> runs.RunProgress:
    return runs.RunProgress(running=await clearance(work.owner, call, call.element) is not None)


@handles(runs.WatchRun)
async def watch_run(work: Work, call: runs.WatchRun) -> runs.RunProgress:
    """It is asked twice a second, so it writes only to end the run."""

    def may_go_on(db: Connection) -> bool:
        review = find_review(db, call.case_id, call.review_id)
        with suppress(Refusal):
            admit_review(db, call.case_id, review)
            return review.state == "running"
        return False

    if await work.owner.database.read(may_go_on):
        return runs.RunProgress(running=True)
    return runs.RunProgress(running=await clearance(work.owner, call) is not None)


@handles(runs.RenewLease)
async def renew_lease(work: Work, call: runs.RenewLease) -> runs.RunProgress:
    lease = timedelta(seconds=call.lease_seconds)
    return await while_running(
        work.owner,
        call,
        lambda change, review: reviews.renew(change.db, review.id, work.owner.after(lease)),
    )


@handles(runs.RecordOutcome)
async def record_outcome(work: Work, call: runs.RecordOutcome) -> runs.RunProgress:
    def record(change: CaseChange, review: Review) -> None:
        review.requests_done = reviews.keep_outcome(
            change.db, review.id, call.position, call.outcome
        )
        if not call.outcome.failures:
            review.unanswered = [each for each in review.unanswered if each != call.request]
        _save(change, review)

    return await while_running(work.owner, call, record)


@handles(runs.AbandonRun)
async def abandon_run(work: Work, call: runs.AbandonRun) -> runs.RunProgress:
    return await while_running(work.owner, call, _INTERRUPTED.record)


@handles(messages.CancelReview)
async def cancel_review(work: Work, call: messages.CancelReview) -> Review:
    def decide(change: CaseChange, by: Admitted) -> Review:
        review = find_review(change.db, by.case.id, call.review_id)
        if review.initiator != change.actor and not by.is_at_least("approver"):
            raise Refusal("forbidden", f"Only {review.initiator} or an approver may cancel it.")
        if review.state == "running":
            Ending("cancelled", f"{change.actor} cancelled it.", _AGAIN).record(change, review)
        return review

    return await work.commit(decide, guarded=False)


@handles(messages.ListReviews)
async def list_reviews(work: Work, call: messages.ListReviews) -> Page[Review]:
    await _catch_up(work)
    listed = await work.read(lambda db, by: reviews.listed(db, by.case.id))
    return Page[Review](**call.page([r for r in listed if call.element in (None, *r.elements)]))


@handles(messages.GetReview)
async def get_review(work: Work, call: messages.GetReview) -> messages.ReviewDetail:
    def load(db: Connection, by: Admitted) -> messages.ReviewDetail:
        review = find_review(db, by.case.id, call.review_id)
        return messages.ReviewDetail(**dict(review), **dict(reviews.outcome(db, review.id)))

    await _catch_up(work)
    return await work.read(load)


async def _catch_up(work: Work) -> None:
    """Nothing watches the leases: whoever looks first finds that one has run out."""
    if await work.read(lambda db, by: reviews.overdue(db, by.case.id, work.owner.now())):
        await work.commit(lambda change, _: fail_overdue(change), guarded=False)


def find_review(db: Connection, case_id: str, id: str) -> Review:
    for review in reviews.listed(db, case_id, id=id):
        return review
    raise Refusal("not-found", f"This case has no review {id[:80]!r}.")


def admit_review(db: Connection, case_id: str, review: Review) -> Admitted:
    """A run holds no secret: it goes on only while its initiator could start it again."""
    initiator = review.initiator
    found = still_member(db, initiator, case_id, review.started_at)
    caller = Caller(review.id, initiator, "personal", None, [case_id], "draft", created_at="")
    admitted = found and Admitted(caller, found[1], found[0])
    if not (admitted and admitted.is_at_least(runs.OpenRun.needs.role)):
        raise Refusal("forbidden", f"{initiator}, who started it, may no longer review this case.")
    require_in_use(admitted.case)
    require_ai_consent(admitted.case)
    return admitted
