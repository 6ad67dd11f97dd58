"""What a review would send, and a person's confirmation of exactly that."""

from datetime import timedelta

from sqlalchemy import Connection

from casewright_core.approval.audit_details import ReviewStarted
from casewright_core.digests import digest_json
from casewright_core.drafts.groups import ACTIVE
from casewright_core.refusal import Refusal
from casewright_core.review.excerpts import Excerpt
from casewright_core.review.records import Scope
from casewright_core.timestamps import written
from casewright_owner.drafts import groups
from casewright_owner.kernel.access import Admitted
from casewright_owner.kernel.cases import CaseRow
from casewright_owner.kernel.owner import Owner, new_id
from casewright_owner.kernel.transactions import CaseChange
from casewright_owner.kernel.unit_of_work import Work, handles
from casewright_owner.reviews import store as reviews
from casewright_owner.reviews.runs import excerpts_now, fail_overdue, find_review
from casewright_owner.reviews.store import StoredPreview
from casewright_owner.snapshots.sources import SnapshotSource
from casewright_wire.bus import Done
from casewright_wire.messages import runs
from casewright_wire.messages.reviews import DraftSource, Preview, Review

_PREVIEW_LIFE = timedelta(hours=1)
_MOST_RUNNING = 3


def _content_digest(excerpts: list[Excerpt]) -> str:
    return digest_json([excerpt.material for excerpt in excerpts])


@handles(runs.Gather)
async def gather(work: Work, call: runs.Gather) -> runs.Gathered:
    case, active = await work.read(
        lambda db, by: (by.case, groups.in_states(db, by.case.id, ACTIVE))
    )
    scope, only = call.scope, None
    if retried := scope.retry:
        review = await work.read(lambda db, by: find_review(db, by.case.id, retried))
        if review.state not in ("incomplete", "failed") or not review.unanswered:
            raise Refusal("invalid-request", "That review has no failed request to try again.")
        only = review.unanswered
        scope = Scope(elements=list(dict.fromkeys(key.rpartition(" ")[0] for key in only)))
    taken = await SnapshotSource.of(work.owner, case).send(runs.TakeExcerpts(scope=scope))
    shown = {id for excerpt in taken.excerpts for id in excerpt.groups}
    return runs.Gathered(
        excerpts=taken.excerpts,
        working_revision=case.revision,
        draft_groups=[
            DraftSource.model_validate(dict(g)) for g in active.values() if g.id in shown
        ],
        content_digest=_content_digest(taken.excerpts),
        scope=scope,
        only=only,
    )


@handles(runs.StorePreview, counted=False)
async def store_preview(work: Work, call: runs.StorePreview) -> Done:
    stored, until = StoredPreview.model_validate(dict(call)), work.owner.after(_PREVIEW_LIFE)
    await work.commit(
        lambda change, _: reviews.keep_preview(change.db, call.case_id, stored, until)
    )
    return Done()


@handles(runs.OpenRun, in_turn=True)
async def open_run(work: Work, call: runs.OpenRun) -> runs.OpenedRun:
    def load(db: Connection, by: Admitted) -> tuple[CaseRow, StoredPreview]:
        stored = reviews.preview(db, by.case.id, call.preview_digest, work.owner.now())
        if stored is None:
            raise Refusal("preview-changed", "No preview of the last hour has that digest.")
        return by.case, stored

    def decide(change: CaseChange, _: Admitted) -> runs.OpenedRun:
        db = change.db
        fail_overdue(change)
        if stored.review_id:
            return runs.OpenedRun(review=find_review(db, case.id, stored.review_id), requests=[])
        opened = _open(change, call, stored.preview, excerpts)
        reviews.spend_preview(db, case.id, stored, opened.review.id)
        return opened

    case, stored = await work.read(load)
    # A repeat is not compared: the first run's own suggestions may have changed what it showed.
    excerpts = [] if stored.review_id else await _as_previewed(work.owner, case, call, stored)
    return await work.commit(decide)


async def _as_previewed(
    owner: Owner, case: CaseRow, call: runs.OpenRun, stored: StoredPreview
) -> list[Excerpt]:
    if stored.preview.provider != call.provider:
        raise Refusal("preview-changed", "The provider or model is not the one previewed.")
    excerpts = await excerpts_now(owner, case, stored.scope)
    if _content_digest(excerpts) != stored.content_digest:
        raise Refusal("preview-changed", "What the preview showed has changed since.")
    return excerpts


def _open(
    change: CaseChange,
    call: runs.OpenRun,
    preview: Preview,
    excerpts: list[Excerpt],
) -> runs.OpenedRun:
    running = reviews.listed(change.db, change.case.id, state="running")
    for other in running:
        if other.preview_digest == preview.preview_digest:
            return runs.OpenedRun(review=other, requests=[])
    if len(running) >= _MOST_RUNNING:
        detail = f"{_MOST_RUNNING} reviews of this case are already running."
        raise Refusal("rate-limited", detail, "Wait for one to end, or cancel it.")
    told = preview.model_dump(include={"provider", "preview_digest", "includes_draft"})
    review = Review(
        **told,
        id=new_id("rev"),
        initiator=change.actor,
        working_revision=change.case.revision,
        elements=preview.elements,
        requests_total=len(preview.requests),
        unanswered=[request.key() for request in preview.requests],
        started_at=change.now,
    )
    fingerprints = {excerpt.element: excerpt.fingerprint for excerpt in excerpts}
    until = written(change.now + timedelta(seconds=call.lease_seconds))
    reviews.add(change.db, change.case.id, review, fingerprints, until)
    summary = f"Started an AI review by {review.provider.model}"
    change.audit(summary, ReviewStarted(review_id=review.id, **told), for_assessors=False)
    return runs.OpenedRun(review=review, requests=preview.requests)
