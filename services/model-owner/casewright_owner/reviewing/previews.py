"""What a review would send, and a person's confirmation of exactly that."""

from datetime import timedelta

from sqlalchemy import Connection

from casewright_core.digests import digest_json
from casewright_core.drafts.groups import ACTIVE
from casewright_core.refusal import Refusal
from casewright_core.review.excerpts import Excerpt
from casewright_owner.access import Admitted
from casewright_owner.administration import audit
from casewright_owner.owner import Ground, Owner, new_id
from casewright_owner.reviewing.runs import excerpts_now, fail_overdue
from casewright_owner.store import cases, groups, reviews
from casewright_owner.store.reviews import StoredPreview
from casewright_wire.bus import Done
from casewright_wire.messages import runs
from casewright_wire.messages.reviews import DraftSource, Review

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
    def work(db: Connection, by: Admitted) -> runs.OpenedRun:
        cases.advance(db, case)
        fail_overdue(owner, db, case.id)
        running = reviews.listed(db, case.id, state="running")
        for other in running:
            if other.preview_digest == call.preview_digest:
                return runs.OpenedRun(review=other, requests=[])
        if len(running) >= _MOST_RUNNING:
            detail = f"{_MOST_RUNNING} reviews of this case are already running."
            raise Refusal("rate-limited", detail, "Wait for one to end, or cancel it.")
        review = Review(
            **preview.model_dump(include={"provider", "preview_digest", "includes_draft"}),
            id=new_id("rev"),
            initiator=by.caller.username,
            working_revision=case.revision,
            elements=preview.elements,
            requests_total=len(preview.requests),
            started_at=owner.clock(),
        )
        fingerprints = {excerpt.element: excerpt.fingerprint for excerpt in excerpts}
        until = owner.after(timedelta(seconds=call.lease_seconds))
        reviews.add(db, case.id, review, fingerprints, until)
        told = review.model_dump(include={"provider", "preview_digest", "includes_draft"})
        summary = f"Started an AI review by {review.provider.model}"
        audit(owner, db, by, "review", summary, review_id=review.id, **told)
        return runs.OpenedRun(review=review, requests=preview.requests)

    async with owner.turn(call.case_id):
        case, stored = await owner.read(
            call,
            lambda db, by: (
                by.case,
                reviews.preview(db, by.case.id, call.preview_digest, owner.now()),
            ),
        )
        if stored is None:
            raise Refusal("preview-changed", "No preview of the last hour has that digest.")
        preview = stored.preview
        if preview.provider != call.provider:
            raise Refusal("preview-changed", "The provider or model is not the one previewed.")
        excerpts = await excerpts_now(owner, case, stored.scope)
        if _content_digest(excerpts) != stored.content_digest:
            raise Refusal("preview-changed", "What the preview showed has changed since.")
        opened = await owner.write(call, work)
    await owner.announce(case, "review")
    return opened
