"""Carrying a stored draft over to a release that reads its case's file differently.

Each step has recorded the values that it relied on. A better reader may see other values in the
very same file, such as an evidence record that the old one missed. That is no change of meaning,
so before anything else is done with the draft, its steps record those values anew.
"""

from sqlalchemy import Connection

from casewright_core.drafts.groups import ACTIVE
from casewright_core.drafts.steps import conflicts_in
from casewright_core.refusal import Refusal
from casewright_owner.owner import Ground, Owner
from casewright_owner.store import cases, groups
from casewright_owner.store.cases import CaseRow
from casewright_owner.store.groups import StoredBatch
from casewright_wire.messages.snapshots import Materialized, Rebase


async def reread_draft(owner: Owner, case: CaseRow) -> None:
    draft = await owner.database.read(lambda db: groups.active_batches(db, case.id))
    fitting, result = await _reread(owner, Ground.of_accepted(case), draft)

    def keep(db: Connection) -> None:
        # A group that no longer applies stays in the draft, where reads report it as broken.
        key = result.key if len(fitting) == len(draft) else case.working_key
        cases.advance(db, case, needs_rereading=False, working_key=key)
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

    await owner.database.write(keep, case.id)


async def _reread(
    owner: Owner, ground: Ground, draft: list[StoredBatch]
) -> tuple[list[StoredBatch], Materialized]:
    """The batches of the groups that still apply, and those batches as they now are."""
    while True:
        try:
            batches = [stored.batch for stored in draft]
            return draft, await owner.materialize(ground, Rebase, batches=batches, mode="reread")
        except Refusal as refusal:
            broken = {conflict.group_id for conflict in conflicts_in(refusal)}
            draft = [stored for stored in draft if stored.group_id not in broken]
