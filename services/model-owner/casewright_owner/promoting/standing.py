"""A stored plan beside the case as it now stands."""

from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import Connection

from casewright_core.approval.evaluation import PlanState
from casewright_core.approval.grants import Grant
from casewright_core.approval.plans import PlanKind
from casewright_core.drafts.groups import ACTIVE, GroupRecord, record_of
from casewright_core.drafts.steps import conflicts_in
from casewright_core.refusal import Refusal
from casewright_owner.access import Admitted
from casewright_owner.drafting.repeats import require_revision
from casewright_owner.owner import Ground, Owner
from casewright_owner.promoting.granting import covering
from casewright_owner.promoting.reverting import Reversal, reversal
from casewright_owner.store import groups, plans
from casewright_owner.store.groups import HeldGroup, StoredBatch
from casewright_owner.store.plans import StoredPlan
from casewright_wire.messages import commits
from casewright_wire.messages.snapshots import Materialized, Rebase


@dataclass(frozen=True)
class Standing:
    by: Admitted
    stored: StoredPlan
    state: PlanState
    active: dict[str, HeldGroup]
    # Those of the plan's groups that are ready, with their batches in the draft.
    records: list[GroupRecord]
    promoted: list[StoredBatch]
    remainder: list[StoredBatch]
    # When the caller is a token: what lets it apply the plan.
    grant: Grant | None
    reversal: Reversal


def standing(db: Connection, by: Admitted, plan_id: str, now: datetime) -> Standing:
    case = by.case
    stored = plans.get(db, case.id, plan_id)
    plan, edit = stored.plan, stored.pending.edit
    active, draft = groups.in_states(db, case.id, ACTIVE), groups.active_batches(db, case.id)
    promoted = [batch for batch in draft if batch.group_id in plan.group_digests]
    batches = [each.batch for each in promoted]
    ready = [g for g in active.values() if g.id in plan.group_digests and g.state == "ready"]
    records = [record_of(group, batches) for group in ready]
    if edit:
        if not stored.receipt:
            require_revision(db, case, edit.revision)
        records = [record_of(edit.group, [edit.applied.batch])]
    grant = None
    delegated = stored.receipt and stored.receipt.standing_approval
    # A token that lost the answer may ask again, although that use may have been its last.
    if not by.caller.is_person and not (delegated and delegated.token_id == by.caller.id):
        grant = covering(db, by, stored, ready, batches, now)
    reversed_ = reversal(db, case, plan.revert_to)
    uploader = [stored.pending.planner.author] if plan.kind == "revised_file" else []
    state = PlanState(
        terms=plan.terms(),
        plan_digest=plan.plan_digest,
        receipt=stored.receipt,
        accepted_version=case.accepted_version,
        accepted_digest=case.accepted_digest,
        ready_groups={record.id: record.digest() for record in records},
        conflicts=[],
        approver=grant.granted_by if grant else by.caller.username,
        standing_approval=grant.delegation() if grant else None,
        independent_approver=case.independent_approver,
        authors=[*(record.author for record in records), *uploader, *reversed_.authors],
    )
    remainder = [batch for batch in draft if batch.group_id not in plan.group_digests]
    return Standing(by, stored, state, active, records, promoted, remainder, grant, reversed_)


async def replay_remainder(owner: Owner, standing: Standing) -> Materialized | None:
    """The rest of the draft on the plan's result. What breaks is entered in the state."""
    state, stored = standing.state, standing.stored
    plan = stored.plan
    alive = plan.accepted_version == state.accepted_version and owner.clock() < plan.expires_at
    if not alive or state.ready_groups != plan.group_digests:
        return None
    ground = Ground.of(standing.by.case).with_accepted(
        stored.pending.key, lambda db: plans.document(db, stored)
    )
    try:
        return await replay_on(owner, ground, standing.remainder, plan.kind)
    except Refusal as refusal:
        state.conflicts = conflicts_in(refusal)
        return None


async def replay_on(
    owner: Owner, result: Ground, remainder: list[StoredBatch], kind: PlanKind
) -> Materialized:
    batches = [each.batch for each in remainder]
    mode = "overtaken" if kind == "promotion" else "exact"
    return await owner.materialize(result, Rebase, batches=batches, mode=mode)


async def get_plan_state(owner: Owner, call: commits.GetPlanState) -> PlanState:
    found = await owner.read(call, lambda db, by: standing(db, by, call.plan_id, owner.clock()))
    await replay_remainder(owner, found)
    return found.state
