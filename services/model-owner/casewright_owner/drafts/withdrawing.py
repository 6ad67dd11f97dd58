"""Taking operations out of the draft. What remains is replayed on a copy first."""

import secrets
from collections.abc import Sequence

from sqlalchemy import Connection

from casewright_core.drafts.groups import ACTIVE, dependents
from casewright_core.drafts.steps import Conflict, conflicts_in, draft_conflict
from casewright_core.refusal import Refusal
from casewright_owner.drafts import groups
from casewright_owner.drafts.authorship import require_authorship, require_stewardship
from casewright_owner.drafts.groups import HeldGroup
from casewright_owner.drafts.revision import Revision, revise
from casewright_owner.drafts.staging import append, batch_of
from casewright_owner.kernel import cases
from casewright_owner.kernel.access import require_person
from casewright_owner.kernel.owner import Owner
from casewright_owner.kernel.unit_of_work import Work, handles
from casewright_owner.snapshots.sources import SnapshotSource
from casewright_wire.messages import drafts
from casewright_wire.messages.snapshots import Revise


async def _replay(
    owner: Owner, revision: Revision, kept: dict[str, int], needed_by: Sequence[str] = ()
) -> str:
    """Leaves each group in `kept` that many steps, unless others need what goes."""
    source, conflicts = SnapshotSource.of(owner, revision.by.case), list[Conflict]()
    try:
        result = await source.send(Revise(kept=kept, dry_run=bool(needed_by)))
    except Refusal as refusal:
        if refusal.facts.get("broken") and not needed_by:
            raise
        conflicts = [] if refusal.facts.get("broken") else conflicts_in(refusal)
    if needed_by or conflicts:
        active = await _active(owner, revision)
        raise _needed(revision.group, active, needed_by, conflicts)
    await owner.database.read(lambda db: revision.replayed(db, result))
    return result.key


async def _active(owner: Owner, revision: Revision) -> dict[str, HeldGroup]:
    def load(db: Connection) -> dict[str, HeldGroup]:
        cases.ensure_unchanged(db, revision.by.case)
        return groups.in_states(db, revision.by.case.id, ACTIVE)

    return await owner.database.read(load)


async def _dependents(owner: Owner, revision: Revision) -> dict[str, HeldGroup]:
    known = await owner.database.read(lambda db: groups.depending(db, revision.by.case.id))
    return {id: known[id] for id in dependents(revision.group.id, known)}


def _needed(
    target: HeldGroup,
    active: dict[str, HeldGroup],
    needed_by: Sequence[str],
    conflicts: list[Conflict],
) -> Refusal:
    broken = [conflict.group_id for conflict in conflicts]
    ids = list(dict.fromkeys([*needed_by, *broken]))
    sentences = []
    for id in ids:
        reason = active[id].dependency_reasons.get(target.id, "needs it through another")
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
        needed_by = await _dependents(work.owner, revision)
        if call.with_dependents:
            why = f"Rejected with “{target.title}”, which it needs. {call.reason}"
            for group in needed_by.values():
                revision.move(group, "reject", why.strip())
            needed_by = {}
        gone = list(revision.groups)
        stored = await work.owner.database.read(lambda db: groups.batches_of(db, gone))
        revision.elements += (id for batch in stored for id in batch.elements)
        try:
            await _replay(work.owner, revision, dict.fromkeys(gone, 0), list(needed_by))
        except Refusal as refusal:
            # A draft that is already broken must be mendable one group at a time.
            if not refusal.facts.get("broken"):
                raise
            revision.columns["working_key"] = f"{case.id}:{revision.number}:{secrets.token_hex()}"
        return drafts.Revised(**revision.summary())

    return await revise(work, call, "rejected", decide, require_stewardship)


@handles(drafts.DiscardDraft, in_turn=True)
async def discard_draft(work: Work, call: drafts.DiscardDraft) -> drafts.Revised:
    async def decide(revision: Revision) -> drafts.Revised:
        held, stored = await work.owner.database.read(
            lambda db: (
                groups.in_states(db, call.case_id, [*ACTIVE, "needs_attention"]),
                groups.active_batches(db, call.case_id),
            )
        )
        for group in held.values():
            revision.move(group, "reject", f"The draft was discarded. {call.reason}".strip())
        revision.elements += (id for batch in stored for id in batch.elements)
        revision.columns["working_key"] = revision.by.case.accepted_key
        return drafts.Revised(**revision.summary())

    return await revise(work, call, "discarded", decide)


async def take_back(
    owner: Owner, revision: Revision, count: int | None, needed_by: Sequence[str] = ()
) -> str:
    """Removes the last operations of the revision's group; by default, its last batch."""
    id = revision.group.id
    revision.move(revision.group, "change")
    most = 1 if count is None else count
    for stored in await owner.database.read(lambda db: groups.last_batches(db, id, most)):
        if count != 0:
            held = len(stored.batch.steps)
            taken = min(count or held, held)
            revision.shorten(stored, held - taken)
            count = (count or taken) - taken
    return await _replay(owner, revision, {id: revision.group.operation_count}, needed_by)


@handles(drafts.UnstageOperations, in_turn=True)
async def unstage_operations(work: Work, call: drafts.UnstageOperations) -> drafts.Revised:
    async def decide(revision: Revision) -> drafts.Revised:
        if (call.count or 1) > (held := revision.group.operation_count):
            raise Refusal("invalid-request", f"Group {call.group_id} holds {held} operations.")
        await take_back(work.owner, revision, call.count)
        return drafts.Revised(**revision.summary())

    return await revise(work, call, "unstaged", decide, require_authorship)


async def emptied(owner: Owner, revision: Revision) -> SnapshotSource:
    """Takes all out of the revision's group. Returns the draft that is left."""
    group, needed_by = revision.group, list(await _dependents(owner, revision))
    key = await take_back(owner, revision, group.operation_count, needed_by)
    source = SnapshotSource.of(owner, revision.by.case)
    return source.with_draft(key, lambda other: other.group != group.id)


@handles(drafts.ReplaceGroup, in_turn=True)
async def replace_group(work: Work, call: drafts.ReplaceGroup) -> drafts.Staged:
    async def decide(revision: Revision) -> drafts.Staged:
        batch, case = batch_of(revision.group, call.operations), revision.by.case
        if revision.staleness:
            # Before its own operations are taken out, since they may have made the branches.
            await revision.staleness.require_fit(SnapshotSource.of(work.owner, case), None)
        source = await emptied(work.owner, revision)
        return await append(work.owner, revision, [batch], source)

    return await revise(work, call, "replaced", decide, require_authorship)
