"""Bringing inactive groups back: to their old place in the draft if they fit, else to its end."""

from sqlalchemy import Connection

from casewright_core.drafts.groups import ACTIVE, State
from casewright_core.drafts.steps import Conflict, conflicts_in, draft_conflict
from casewright_core.refusal import Refusal
from casewright_owner.drafts import groups
from casewright_owner.drafts.authorship import require_stewardship
from casewright_owner.drafts.groups import HeldGroup, StoredBatch
from casewright_owner.drafts.revision import Revision, revise
from casewright_owner.drafts.staging import append
from casewright_owner.kernel.access import require_person
from casewright_owner.kernel.owner import Owner
from casewright_owner.kernel.unit_of_work import Work, handles
from casewright_owner.snapshots.sources import SnapshotSource
from casewright_wire.messages import drafts
from casewright_wire.messages.snapshots import Rebase

_INACTIVE: tuple[State, ...] = ("rejected", "needs_attention")


@handles(drafts.RestoreGroup, in_turn=True)
async def restore_group(work: Work, call: drafts.RestoreGroup) -> drafts.Staged:
    async def decide(revision: Revision) -> drafts.Staged:
        target, read = revision.group, work.owner.database.read
        if target.source == "legacy_proposal" and not target.operation_count:
            detail = f"The group “{target.title}” has no operation that Casewright could read."
            raise Refusal("invalid-request", detail, "Stage what its rationale quotes by hand.")
        needed = await read(
            lambda db: groups.with_needed(db, call.case_id, target.depends_on, _INACTIVE)
        )
        needed.pop(target.id, None)
        for group in (*(needed.values() if call.with_dependencies else ()), target):
            require_stewardship(revision.by, group)
            if group.source == "legacy_proposal" or group.promoted_in:
                # It confirms a doubted proposal, or overrules a person's revert.
                require_person(revision.by.caller)
            revision.move(group, "restore", promoted_in=None)

        def load(db: Connection) -> tuple[dict[str, HeldGroup], list[StoredBatch]]:
            active = groups.in_states(db, call.case_id, ACTIVE)
            return active, groups.batches_of(db, [*active, *revision.groups])

        active, draft = await read(load)
        restored = [each for each in draft if each.group_id not in active]
        conflicts: list[Conflict] = []
        # What has never been applied has no ids yet, and so no old place.
        if all(step.facts is not None for each in restored for step in each.batch.steps):
            try:
                return await _put_back(work.owner, revision, active, draft)
            except Refusal as refusal:
                conflicts = conflicts_in(refusal)
        for each in restored:
            revision.shorten(each, 0)
        try:
            return await append(work.owner, revision, [each.batch for each in restored])
        except Refusal as refusal:
            if refusal.facts.get("broken"):
                raise
            missing = [] if call.with_dependencies else list(needed.values())
            raise _cannot(target, conflicts_in(refusal), conflicts, active, missing) from None

    return await revise(work, call, "restored", decide, require_stewardship)


async def _put_back(
    owner: Owner, revision: Revision, active: dict[str, HeldGroup], draft: list[StoredBatch]
) -> drafts.Staged:
    asked = Rebase(batches=[each.batch for each in draft], findings_of=set(revision.groups))
    result = await SnapshotSource.of(owner, revision.by.case).send(asked)
    ids = []
    for stored, applied in zip(draft, result.applied, strict=True):
        if stored.group_id not in active:
            revision.put_back(stored, applied)
            ids += [step.pins.get("id") for step in applied.batch.steps]
    revision.adopt(result, active.values())
    return drafts.Staged(**revision.summary(), ids=ids, findings=result.findings)


def _cannot(
    target: HeldGroup,
    at_end: list[Conflict],
    in_place: list[Conflict],
    active: dict[str, HeldGroup],
    missing: list[HeldGroup],
) -> Refusal:
    # Withdrawing those that break in its old place makes room, unless it breaks there itself.
    ids = [conflict.group_id for conflict in in_place]
    if not ids or not all(id in active for id in ids):
        ids = [each.changed_by for each in at_end if each.changed_by]
        ids = ids if len(ids) == len(at_end) else []
    blocking = [] if missing else [active[id] for id in dict.fromkeys(ids) if id in active]
    titles = ", ".join(f"“{group.title}”" for group in (missing or blocking)[:10])
    if missing:
        why, step = f"It needs {titles}.", "Restore those too, by sending with_dependencies."
    elif blocking:
        why, step = f"It conflicts with {titles}.", f"Reject {titles} first, or stage it anew."
    else:
        why, step = "The accepted case has changed under it.", "Stage what still applies anew."
    refusal = draft_conflict(
        at_end,
        f"The group “{target.title}” cannot be restored. {why}",
        needs=[{"id": group.id, "title": group.title} for group in missing],
        in_the_way=[{"id": group.id, "title": group.title} for group in blocking],
    )
    refusal.next_action = step
    return refusal
