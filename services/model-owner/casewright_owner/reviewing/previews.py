"""What a review would send, and a person's confirmation of exactly that."""

from datetime import timedelta

from sqlalchemy import Connection

from casewright_core.digests import digest_json
from casewright_core.drafts.groups import ACTIVE
from casewright_core.refusal import Refusal
from casewright_core.review.excerpts import Excerpt
from casewright_owner.access import Admitted
from casewright_owner.auditing import audit
from casewright_owner.owner import Ground, Owner, new_id
from casewright_owner.reviewing.runs import excerpts_now, fail_overdue, find_review
from casewright_owner.store import cases, groups, reviews
from casewright_owner.store.cases import CaseRow
from casewright_owner.store.reviews import StoredPreview
from casewright_wire.bus import Done
from casewright_wire.messages import runs
from casewright_wire.messages.reviews import DraftSource, Preview, Review

_PREVIEW_LIFE = timedelta(hours=1)
_MOST_RUNNING = 3


def _content_digest(excerpts: list[Excerpt]) -> str:
    return digest_json([excerpt.material for excerpt in excerpts])


async def gather(owner: Owner, call: runs.Gather) -> runs.Gathered:
    case, active = await owner.read(
        call, lambda db, by: (by.case, groups.in_states(db, by.case.id, ACTIVE))
    )
    taken = await owner.materialize(Ground.of(case), runs.TakeExcerpts, scope=call.scope)
    shown = {id for excerpt in taken.excerpts for id in excerpt.groups}
    return runs.Gathered(
        excerpts=taken.excerpts,
        working_revision=case.revision,
        draft_groups=[
            DraftSource.model_validate(dict(g)) for g in active.values() if g.id in shown
        ],
        content_digest=_content_digest(taken.excerpts),
    )


async def store_preview(owner: Owner, call: runs.StorePreview) -> Done:
    stored = StoredPreview.model_validate(dict(call))

    def work(db: Connection, by: Admitted) -> None:
        # Orders two previews of the same content.
        cases.advance(db, by.case)
        reviews.keep_preview(db, by.case.id, stored, owner.now(), owner.after(_PREVIEW_LIFE))

    async with owner.turn(call.case_id):
        await owner.write(call, work)
    return Done()


async def open_run(owner: Owner, call: runs.OpenRun) -> runs.OpenedRun:
    def load(db: Connection, by: Admitted) -> tuple[CaseRow, StoredPreview]:
        stored = reviews.preview(db, by.case.id, call.preview_digest, owner.now())
        if stored is None:
            raise Refusal("preview-changed", "No preview of the last hour has that digest.")
        return by.case, stored

    def work(db: Connection, by: Admitted) -> runs.OpenedRun:
        cases.advance(db, case)
        fail_overdue(owner, db, case.id)
        if stored.review_id:
            return runs.OpenedRun(review=find_review(db, case.id, stored.review_id), requests=[])
        opened = _open(owner, db, by, call, stored.preview, excerpts)
        reviews.spend_preview(db, case.id, stored, opened.review.id)
        return opened

    async with owner.turn(call.case_id):
        case, stored = await owner.read(call, load)
        # A repeat is not compared: the first run's own suggestions may have changed what it showed.
        excerpts = [] if stored.review_id else await _as_previewed(owner, case, call, stored)
        opened = await owner.write(call, work)
    await owner.announce(case, "review")
    return opened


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
    owner: Owner,
    db: Connection,
    by: Admitted,
    call: runs.OpenRun,
    preview: Preview,
    excerpts: list[Excerpt],
) -> runs.OpenedRun:
    running = reviews.listed(db, by.case.id, state="running")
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
        initiator=by.caller.username,
        working_revision=by.case.revision,
        elements=preview.elements,
        requests_total=len(preview.requests),
        started_at=owner.clock(),
    )
    fingerprints = {excerpt.element: excerpt.fingerprint for excerpt in excerpts}
    until = owner.after(timedelta(seconds=call.lease_seconds))
    reviews.add(db, by.case.id, review, fingerprints, until)
    summary = f"Started an AI review by {review.provider.model}"
    audit(owner, db, by, "review", summary, review_id=review.id, **told)
    return runs.OpenedRun(review=review, requests=preview.requests)
