"""Taking operations out of the draft. What remains is replayed on a copy first."""

import secrets
from dataclasses import dataclass

from casewright_core.drafts.groups import ACTIVE, dependents
from casewright_core.drafts.steps import Batch, Conflict, conflicts_in, draft_conflict
from casewright_core.refusal import Refusal
from casewright_owner.drafts import groups
from casewright_owner.drafts.authorship import require_authorship, require_stewardship
from casewright_owner.drafts.groups import HeldGroup, StoredBatch
from casewright_owner.drafts.revision import Revision, revise
from casewright_owner.drafts.staging import append, batch_of
from casewright_owner.kernel.access import require_person
from casewright_owner.kernel.owner import Owner
from casewright_owner.kernel.unit_of_work import Work, handles
from casewright_owner.snapshots.reading import draft_error
from casewright_owner.snapshots.sources import SnapshotSource
from casewright_wire.messages import drafts
from casewright_wire.messages.snapshots import Rebase


@dataclass(frozen=True)
class _Draft:
    groups: dict[str, HeldGroup]
    batches: list[StoredBatch]


async def _load(owner: Owner, case_id: str) -> _Draft:
    return await owner.database.read(
        lambda db: _Draft(groups.in_states(db, case_id, ACTIVE), groups.active_batches(db, case_id))
    )


async def _replay(
    owner: Owner,
    revision: Revision,
    draft: _Draft,
    kept: list[tuple[StoredBatch, Batch]],
    needed_by: list[str],
) -> SnapshotSource:
    """Makes the kept batches the draft, unless that breaks one or others need what goes."""
    source, batches = SnapshotSource.of(owner, revision.by.case), [batch for _, batch in kept]
    conflicts: list[Conflict] = []
    try:
        result = await source.send(Rebase(batches=batches))
    except Refusal as refusal:
        conflicts = conflicts_in(refusal)
    if needed_by or conflicts:
        raise _needed(revision.group, draft, needed_by, conflicts)
    revision.rebased(result, [stored for stored, _ in kept], draft.groups.values())
    return source.with_draft(result.key, batches)


def _needed(
    target: HeldGroup, draft: _Draft, needed_by: list[str], conflicts: list[Conflict]
) -> Refusal:
    broken = [conflict.group_id for conflict in conflicts]
    ids = list(dict.fromkeys([*needed_by, *broken]))
    sentences = []
    for id in ids:
        reason = draft.groups[id].dependency_reasons.get(target.id, "needs it through another")
        sentences.append(f"{id} {reason}")
        if id not in broken:
            conflicts.append(
                Conflict(
                    group_id=id,
                    index=0,
                    operation="any",
                    subject=f"group {target.id}",
                    expected="in the draft",
                    actual="withdrawn",
                )
            )
    detail = f"Other groups depend on {target.id}: {'; '.join(sentences[:10])}."
    refusal = draft_conflict(conflicts, detail, dependents=ids)
    refusal.next_action = (
        "Have those groups withdrawn first. A person may instead reject it with_dependents."
    )
    return refusal


@handles(drafts.RejectGroup, in_turn=True)
async def reject_group(work: Work, call: drafts.RejectGroup) -> drafts.Revised:
    async def decide(revision: Revision) -> drafts.Revised:
        target, case = revision.group, revision.by.case
        if call.with_dependents:
            require_person(revision.by.caller)
        revision.move(target, "reject", call.reason or None)
        if target.state not in ACTIVE:
            return drafts.Revised(**revision.summary())
        draft = await _load(work.owner, case.id)
        needed_by = dependents(target.id, draft.groups)
        if call.with_dependents:
            for id in needed_by:
                revision.move(draft.groups[id], "reject", f"Rejected with {target.id}.")
            needed_by = []
        gone = set(revision.groups)
        revision.elements += (e for b in draft.batches if b.group_id in gone for e in b.elements)
        try:
            kept = [(each, each.batch) for each in draft.batches if each.group_id not in gone]
            await _replay(work.owner, revision, draft, kept, needed_by)
        except Refusal:
            # A draft that is already broken must be mendable one group at a time.
            if needed_by or not await draft_error(work.owner, case):
                raise
            revision.columns["working_key"] = f"{case.id}:{revision.number}:{secrets.token_hex()}"
        return drafts.Revised(**revision.summary())

    return await revise(work, call, "rejected", decide, require_stewardship)


@handles(drafts.DiscardDraft, in_turn=True)
async def discard_draft(work: Work, call: drafts.DiscardDraft) -> drafts.Revised:
    async def decide(revision: Revision) -> drafts.Revised:
        draft = await _load(work.owner, call.case_id)
        waiting = await work.owner.database.read(
            lambda db: groups.in_states(db, call.case_id, ["needs_attention"])
        )
        for group in (draft.groups | waiting).values():
            revision.move(group, "reject", "The draft was discarded.")
        revision.elements += (id for batch in draft.batches for id in batch.elements)
        revision.columns["working_key"] = revision.by.case.accepted_key
        return drafts.Revised(**revision.summary())

    return await revise(work, call, "discarded", decide)


async def _take_back(
    owner: Owner, revision: Revision, draft: _Draft, count: int | None, needed_by: list[str]
) -> SnapshotSource:
    """Removes the last operations of the revision's group; by default, its last batch."""
    group, kept = revision.group, []
    revision.move(group, "change")
    for stored in reversed(draft.batches):
        batch = stored.batch
        if stored.group_id == group.id and count != 0:
            taken = min(count or len(batch.steps), len(batch.steps))
            batch, count = (
                revision.shorten(stored, len(batch.steps) - taken),
                (count or taken) - taken,
            )
        if batch.steps:
            kept.append((stored, batch))
    return await _replay(owner, revision, draft, kept[::-1], needed_by)


@handles(drafts.UnstageOperations, in_turn=True)
async def unstage_operations(work: Work, call: drafts.UnstageOperations) -> drafts.Revised:
    async def decide(revision: Revision) -> drafts.Revised:
        if (call.count or 1) > (held := revision.group.operation_count):
            raise Refusal("invalid-request", f"Group {call.group_id} holds {held} operations.")
        await _take_back(
            work.owner, revision, await _load(work.owner, call.case_id), call.count, []
        )
        return drafts.Revised(**revision.summary())

    return await revise(work, call, "unstaged", decide, require_authorship)


@handles(drafts.UndoLastBatch, in_turn=True)
async def undo_last_batch(work: Work, call: drafts.UndoLastBatch) -> drafts.Revised:
    async def decide(revision: Revision) -> drafts.Revised:
        draft, me = await _load(work.owner, call.case_id), revision.by.caller.username
        latest_first = (draft.groups[stored.group_id] for stored in reversed(draft.batches))
        group = next((g for g in latest_first if (g.source, g.author) == ("human", me)), None)
        if group is None:
            detail = f"The draft holds no edit by {me}."
            raise Refusal("invalid-request", detail, "To undo an approval, plan a revert.")
        revision.group_id, revision.groups[group.id] = group.id, group
        await _take_back(work.owner, revision, draft, None, [])
        return drafts.Revised(**revision.summary())

    return await revise(work, call, "unstaged", decide)


@handles(drafts.ReplaceGroup, in_turn=True)
async def replace_group(work: Work, call: drafts.ReplaceGroup) -> drafts.Staged:
    async def decide(revision: Revision) -> drafts.Staged:
        batch, draft = (
            batch_of(call.group_id, call.operations),
            await _load(work.owner, call.case_id),
        )
        count, needed_by = revision.group.operation_count, dependents(call.group_id, draft.groups)
        source = await _take_back(work.owner, revision, draft, count, needed_by)
        return await append(work.owner, revision, [batch], source)

    return await revise(work, call, "replaced", decide, require_authorship)
