"""A person's undo and redo, a batch at a time."""

from functools import partial

from sqlalchemy import Connection

from casewright_core.drafts.groups import ACTIVE, operations_of
from casewright_core.drafts.steps import Batch
from casewright_core.refusal import Refusal
from casewright_owner.drafts import groups, undone
from casewright_owner.drafts.groups import HeldGroup
from casewright_owner.drafts.revision import Revision, revise
from casewright_owner.drafts.staging import append
from casewright_owner.drafts.withdrawing import take_back
from casewright_owner.kernel.access import Admitted
from casewright_owner.kernel.unit_of_work import Work, handles
from casewright_wire.messages import drafts

_SHOWN = 20


def _to_undo(db: Connection, by: Admitted) -> tuple[HeldGroup, Batch] | None:
    group = groups.last_edited(db, by.case.id, by.caller.username)
    return (group, groups.last_batches(db, group.id, 1)[0].batch) if group else None


def _to_redo(db: Connection, by: Admitted) -> tuple[HeldGroup, Batch, int] | None:
    found = undone.latest(db, by.case.id, by.caller.username)
    group = groups.group(db, found[1].group) if found else None
    return (group, found[1], found[0]) if found and group and group.state in ACTIVE else None


def _shown(group: HeldGroup, batch: Batch) -> drafts.Undoable:
    operations = operations_of(group.id, [batch])
    return drafts.Undoable(
        group=group, operations=operations[:_SHOWN], operation_count=len(operations)
    )


@handles(drafts.GetUndoState)
async def get_undo_state(work: Work, _: drafts.GetUndoState) -> drafts.UndoState:
    def load(db: Connection, by: Admitted) -> drafts.UndoState:
        undo, redo = _to_undo(db, by), _to_redo(db, by)
        return drafts.UndoState(
            view="working",
            working_revision=by.case.revision,
            undo=_shown(*undo) if undo else None,
            redo=_shown(*redo[:2]) if redo else None,
        )

    return await work.read(load)


@handles(drafts.UndoLastBatch, in_turn=True)
async def undo_last_batch(work: Work, call: drafts.UndoLastBatch) -> drafts.Revised:
    async def decide(revision: Revision) -> drafts.Revised:
        found = await work.owner.database.read(lambda db: _to_undo(db, revision.by))
        if found is None:
            detail = f"The draft holds no edit by {revision.by.caller.username}."
            raise Refusal("invalid-request", detail, "To undo an approval, plan a revert.")
        group, batch = found
        revision.group_id, revision.groups[group.id] = group.id, group
        await take_back(work.owner, revision, None)
        revision.also.append(partial(undone.keep, batch))
        return drafts.Revised(**revision.summary())

    return await revise(work, call, "unstaged", decide)


@handles(drafts.RedoLastBatch, in_turn=True)
async def redo_last_batch(work: Work, call: drafts.RedoLastBatch) -> drafts.Staged:
    async def decide(revision: Revision) -> drafts.Staged:
        found = await work.owner.database.read(lambda db: _to_redo(db, revision.by))
        if found is None:
            raise Refusal("invalid-request", "There is nothing to redo.", "Make the edit again.")
        group, batch, position = found
        revision.group_id = group.id
        revision.move(group, "change")
        revision.also.append(partial(undone.drop, position))
        return await append(work.owner, revision, [batch])

    return await revise(work, call, "restored", decide)
