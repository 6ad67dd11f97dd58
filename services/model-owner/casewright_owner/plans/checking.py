"""A stored plan beside the case as it now stands."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import Connection

from casewright_core.approval.evaluation import ApplyRequest, PlanState, evaluate
from casewright_core.checks.finding import Finding
from casewright_core.drafts.groups import GroupRecord, record_of
from casewright_core.drafts.steps import Replay, conflicts_in
from casewright_core.refusal import Refusal
from casewright_owner.cases.documents import StoredDocument
from casewright_owner.drafts import groups
from casewright_owner.drafts.groups import HeldGroup, StoredBatch
from casewright_owner.kernel.access import Admitted
from casewright_owner.kernel.owner import Owner
from casewright_owner.kernel.repeats import require_revision
from casewright_owner.kernel.unit_of_work import Work, handles
from casewright_owner.plans import store as plans
from casewright_owner.plans.reverting import Reversal, reversal
from casewright_owner.plans.store import StoredPlan
from casewright_owner.snapshots.sources import SnapshotSource
from casewright_owner.standing_approvals.handlers import covering
from casewright_wire.messages import approvals, commits
from casewright_wire.messages.files import Document
from casewright_wire.messages.snapshots import Replayed, Revise


@dataclass(frozen=True)
class CheckedPlan:
    by: Admitted
    stored: StoredPlan
    state: PlanState
    # Those of the plan's groups that are ready, with their batches in the draft.
    ready: dict[str, HeldGroup]
    records: list[GroupRecord]
    promoted: list[StoredBatch]
    reversal: Reversal


def check_plan(
    db: Connection, by: Admitted, plan_id: str, now: datetime, *, to_apply: bool = True
) -> CheckedPlan:
    case = by.case
    stored = plans.get(db, case.id, plan_id)
    plan, edit = stored.plan, stored.pending.edit
    ready = groups.in_states(db, case.id, ["ready"], plan.group_digests)
    promoted = groups.batches_of(db, ready)
    batches = [each.batch for each in promoted]
    records = [record_of(group, batches) for group in ready.values()]
    if edit:
        if not stored.receipt and edit.revision is not None:
            require_revision(db, by, edit.revision)
        records = [record_of(edit.group, [edit.applied.batch])]
    grant = None
    delegated = stored.receipt and stored.receipt.standing_approval
    # A token that lost the answer may ask again, although that use may have been its last.
    is_repeat = delegated and delegated.token_id == by.caller.id
    if to_apply and not (by.caller.is_person or is_repeat):
        grant = covering(db, by, stored, list(ready.values()), batches, now)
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
    return CheckedPlan(by, stored, state, ready, records, promoted, reversed_)


async def replay_remainder(owner: Owner, checked: CheckedPlan, *, dry_run: bool) -> Replayed | None:
    """The rest of the draft on the plan's result. What breaks is entered in the state."""
    state, stored = checked.state, checked.stored
    plan = stored.plan
    alive = plan.accepted_version == state.accepted_version and owner.clock() < plan.expires_at
    document = stored.document
    if not (alive and document) or state.ready_groups != plan.group_digests:
        return None
    try:
        return await replay_on(
            SnapshotSource.of(owner, checked.by.case),
            stored.pending.key,
            document,
            promoted=checked.ready,
            dry_run=dry_run,
        )
    except Refusal as refusal:
        state.conflicts = conflicts_in(refusal)
        return None


async def replay_on(
    source: SnapshotSource,
    key: str,
    document: Document | StoredDocument,
    *,
    promoted: Collection[str],
    dry_run: bool,
    findings: Iterable[Finding] = (),
) -> Replayed:
    """Puts a next version under the draft, in place of the groups that it is made of."""
    mode: Replay = "overtaken" if promoted else "exact"
    revise = Revise(kept=dict.fromkeys(promoted, 0), mode=mode, dry_run=dry_run)
    revise.problems = [each for each in findings if promoted and each.severity == "problem"]
    return await source.send(revise, source.with_accepted(key, lambda _: document))


@handles(commits.GetPlanState)
async def get_plan_state(work: Work, call: commits.GetPlanState) -> PlanState:
    found = await work.read(lambda db, by: check_plan(db, by, call.plan_id, work.owner.clock()))
    await replay_remainder(work.owner, found, dry_run=True)
    return found.state


@handles(approvals.GetPlanOutlook)
async def get_plan_outlook(work: Work, call: approvals.GetPlanOutlook) -> approvals.PlanOutlook:
    now = work.owner.clock()
    found = await work.read(lambda db, by: check_plan(db, by, call.plan_id, now, to_apply=False))
    await replay_remainder(work.owner, found, dry_run=True)
    plan = found.stored.plan
    request = ApplyRequest(
        schema_version=1, plan_digest=plan.plan_digest, granted_approvals=plan.required_approvals
    )
    result = evaluate(request, found.state, now)
    return approvals.PlanOutlook(
        can_apply=result.passed,
        **result.model_dump(include={"diagnostics", "conflicts", "receipt"}),
        groups_left=list(found.ready),
    )
