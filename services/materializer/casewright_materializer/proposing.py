"""The next version of a case. A worker makes the file; all else follows from what it changes."""

from functools import partial

from casewright_core import checkpoint, sacm
from casewright_core.approval.forecast import forecast
from casewright_core.argument.edit import Delta, compare
from casewright_core.argument.labels import highest_of
from casewright_core.checkpoint import Checkpoint
from casewright_core.drafts.interpreter import AppliedBatch
from casewright_core.drafts.steps import Touch
from casewright_core.drafts.touches import touches
from casewright_core.queries.changes import changes_in
from casewright_core.refusal import Refusal
from casewright_core.snapshot import Snapshot
from casewright_materializer import documents
from casewright_materializer.bulk import in_bulk
from casewright_materializer.documents import Successor
from casewright_materializer.keys import version_key
from casewright_materializer.library import Library
from casewright_materializer.staging import applied
from casewright_materializer.workers import Parsed
from casewright_wire.messages.snapshots import Propose, Proposed


async def propose(library: Library, request: Propose) -> Proposed:
    current, workers = request.current, library.workers
    size = sum(file.size for file in (current, request.earlier, request.revised) if file)
    if request.revised and workers.would_wait(size):
        await in_bulk(documents.screen, [request.revised])
    accepted = await library.accepted(request.address.model_copy(update={"document": current}))
    staged, results = await in_bulk(accepted.rebase, request.batches, request.counters)
    if request.revised:
        known = await in_bulk(checkpoint.pack_argument, accepted.argument)
        job = partial(documents.revise, current, request.revised, known, request.counters)
    elif request.earlier:
        job = partial(documents.revert, current, request.earlier)
    else:
        job = partial(documents.edit, current, [ran.batch for ran in results])
    parsed = await workers.parse(size, job)
    proposed, version, packed = await in_bulk(_judge, request, staged, results, parsed)
    await library.add_version(proposed.key, version, packed)
    return proposed


def _judge(
    request: Propose, staged: Snapshot, results: list[AppliedBatch], parsed: Parsed[Successor]
) -> tuple[Proposed, Snapshot, Checkpoint]:
    """`staged` is accepted with the request's batches, of which a whole new document has none."""
    accepted, argument, made = staged.accepted, parsed.argument, parsed.result
    is_replaced = bool(request.earlier or request.revised)
    if is_replaced:
        delta = compare(accepted.argument, argument)
        staged = accepted.replaced_by(delta)
    elif wrong := sacm.differences(staged.argument, argument):
        raise Refusal(
            "internal-error",
            f"The saved file would not say what was staged, so no plan is made: {wrong[0]}",
            "Tell the operator. Nothing was changed.",
        )
    else:
        # To the result as it was read back, which alone knows the order of the new file.
        delta = Delta(accepted.argument, argument, staged.delta.ids)
    ahead = forecast(
        staged, delta, request.version, request.now, request.raised, is_revert=bool(request.earlier)
    )
    address, id_map = request.address, made.document.id_map
    proposed = Proposed(
        key=version_key(address.case_id, address.next_revision, made.digest, id_map),
        document=made.document,
        digest=made.digest,
        dialect=argument.dialect,
        counters=highest_of(made.counters, results[-1].counters if results else {}),
        warnings=list(made.warnings),
        changes=changes_in(delta, staged.ledger.touched),
        diff=made.diff,
        findings=staged.new_findings(from_draft=request.from_draft),
        applied=[applied(ran) for ran in results],
        touches=_touches(delta, restoring=bool(request.earlier)) if is_replaced else [],
        consequences=ahead.consequences,
        suspects=ahead.suspects,
        suspect_count=ahead.suspect_count,
        status_changes=ahead.status_changes,
        status_change_count=ahead.status_change_count,
        lifted_doubts=ahead.lifted_doubts,
    )
    packed = Checkpoint(parsed.packed, checkpoint.pack_findings(ahead.version))
    return proposed, ahead.version, packed


def _touches(delta: Delta, *, restoring: bool) -> list[Touch]:
    found = list(touches(0, delta, moved={}))
    for touch in found:
        if restoring and touch.action == "created":
            touch.action = "restored"
    return found
