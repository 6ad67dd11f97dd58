"""Carrying a stored draft over to a release that reads its case's file differently.

Each step has recorded the values that it relied on. A better reader may see other values in the
very same file, such as an evidence record that the old one missed. That is no change of meaning,
so before anything else is done with the draft, its steps record those values anew.
"""

from collections.abc import Awaitable, Callable

from casewright_core.drafts.groups import ACTIVE
from casewright_core.drafts.steps import conflicts_in
from casewright_core.refusal import Refusal
from casewright_owner.drafts import groups
from casewright_owner.drafts.groups import StoredBatch
from casewright_owner.kernel import cases
from casewright_owner.kernel.cases import CaseRow
from casewright_owner.kernel.owner import Owner
from casewright_owner.kernel.transactions import Transaction, transact
from casewright_wire.messages.snapshots import Materialized, Rebase

Send = Callable[[Rebase], Awaitable[Materialized]]


async def reread_draft(owner: Owner, case: CaseRow, send: Send) -> None:
    draft = await owner.database.read(lambda db: groups.active_batches(db, case.id))
    fitting, result = await _reread(send, draft)

    def keep(transaction: Transaction) -> None:
        db = transaction.db
        change = transaction.change(cases.by_id(db, case.id), actor="")
        change.rely_on(case)
        # A group that no longer applies stays in the draft, where reads report it as broken.
        key = result.key if len(fitting) == len(draft) else case.working_key
        change.update_case(needs_rereading=False, working_key=key)
        for stored, applied in zip(fitting, result.applied, strict=True):
            if applied.batch != stored.batch:
                groups.rewrite_batch(db, stored.position, applied.batch)
        held = groups.in_states(db, case.id, ACTIVE)
        changed = (
            held[id].model_copy(update={"depends_on": list(why), "dependency_reasons": why})
            for id, why in result.dependencies.items()
            if why != held[id].dependency_reasons
        )
        groups.save(db, changed)

    await transact(owner, keep, case.id)


async def _reread(send: Send, draft: list[StoredBatch]) -> tuple[list[StoredBatch], Materialized]:
    """The batches of the groups that still apply, and those batches as they now are."""
    while True:
        try:
            batches = [stored.batch for stored in draft]
            return draft, await send(Rebase(batches=batches, mode="reread"))
        except Refusal as refusal:
            broken = {conflict.group_id for conflict in conflicts_in(refusal)}
            draft = [stored for stored in draft if stored.group_id not in broken]
