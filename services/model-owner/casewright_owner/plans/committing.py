"""The one transaction that changes accepted."""

from casewright_core.approval.audit import AuditEntry
from casewright_core.approval.audit_details import PlanApproved, Planner
from casewright_core.approval.evaluation import Result, evaluate
from casewright_core.argument.labels import highest_of
from casewright_core.drafts.scope import keys_of_change
from casewright_core.queries.views import LinkView
from casewright_core.refusal import Refusal
from casewright_owner.cases import versions
from casewright_owner.drafts import groups, provenance
from casewright_owner.drafts.revision import Revision
from casewright_owner.kernel.access import Admitted
from casewright_owner.kernel.database import Raced
from casewright_owner.kernel.repeats import Repeat
from casewright_owner.kernel.transactions import CaseChange
from casewright_owner.kernel.unit_of_work import Work, handles
from casewright_owner.plans import signing_keys
from casewright_owner.plans import store as plans
from casewright_owner.plans.accepted import VersionAccepted
from casewright_owner.plans.checking import CheckedPlan, check_plan, replay_remainder
from casewright_wire.messages import commits
from casewright_wire.messages.snapshots import Replayed


@handles(commits.CommitPlan, in_turn=True, counted=False)
async def commit_plan(work: Work, call: commits.CommitPlan) -> Result:
    found = await work.read(lambda db, by: check_plan(db, by, call.plan_id, work.owner.clock()))
    remainder = await replay_remainder(work.owner, found, dry_run=False)
    if remainder and found.stored.document:
        # A file that has been lost or damaged since the plan was made must not become a version.
        await found.stored.document.parts(work.owner)

    def decide(change: CaseChange, _: Admitted) -> Result:
        # The case's stamp guards all else that was read; the clock alone moves by itself.
        result = evaluate(call.request, found.state, change.now)
        if not result.passed:
            return result
        if remainder is None:
            raise Raced
        return _commit(change, call, found, remainder, result)

    # A refusal changes nothing. What passes is guarded by its revision.
    return await work.commit(decide, guarded=False)


def _commit(
    change: CaseChange,
    call: commits.CommitPlan,
    found: CheckedPlan,
    remainder: Replayed,
    result: Result,
) -> Result:
    case, plan, pending = found.by.case, found.stored.plan, found.stored.pending
    version, edit, receipt = case.accepted_version + 1, pending.edit, call.receipt
    db, revision = change.db, Revision(found.by, receipt.approved_at, "accepted")
    document = found.stored.document
    signed = (receipt.case_id, receipt.plan_digest, receipt.version, receipt.approver)
    if signed != (case.id, plan.plan_digest, version, found.state.approver) or (
        receipt.standing_approval != found.state.standing_approval
    ):
        raise Refusal("invalid-request", "The receipt is not for this approval.")
    signing_keys.require_current(db, receipt.key_id)
    if not document or {receipt.result_digest, document.digest} != {plan.result_digest}:
        raise Refusal("internal-error", "The stored result is not the one that was approved.")

    _move_groups(found, revision, version)
    revision.replayed(db, remainder)
    revision.columns |= {
        "accepted_version": version,
        "accepted_digest": plan.result_digest,
        "accepted_key": pending.key,
        "dialect": pending.dialect,
        "counters": highest_of(case.counters, pending.counters),
    }
    added = revision.commit(change)
    titles = {batch.position: found.ready[batch.group_id].title for batch in found.promoted}
    titles |= dict.fromkeys(added, edit.group.title) if edit else {}
    provenance.accept(db, titles, version)
    groups.pack_batches(db, found.promoted)
    summary = _summary(found)
    attribution = revision.attribution(pending.planner, summary, None)
    provenance.add(db, case.id, pending.touches, attribution, version=version)
    plans.spend(db, found.stored, receipt)
    if delegation := receipt.standing_approval:
        summary += f", applied by {delegation.token_name} under a standing approval"
    entry = AuditEntry(
        case_id=case.id,
        kind=plan.kind,
        at=receipt.approved_at,
        actor=receipt.approver,
        summary=summary,
        details=PlanApproved.of(
            plan,
            Planner(**dict(pending.planner)),
            undone=[group.id for group in found.reversal.undone],
            reinstated=[group.id for group in found.reversal.reinstated],
        ),
        version=version,
        result_digest=plan.result_digest,
        id_map_digest=document.id_map_digest,
        approver=receipt.approver,
        project_state_digest=plan.project_state_digest,
        plan_digest=plan.plan_digest,
        plan=plan.terms(),
        granted_approvals=call.request.granted_approvals,
        groups=found.records,
        sources=sorted({record.source for record in found.records}),
        receipt=receipt,
    )
    sequence = change.add_entry(entry)
    based_on = plan.revert_to or case.accepted_version
    authors = [] if plan.revert_to else found.state.authors
    versions.add(db, case.id, version, document, based_on, authors, sequence)
    change.tell(VersionAccepted(plan, pending, receipt, sequence))
    result.receipt, result.accepted_version = receipt, version
    result.working_revision = revision.number
    if edit:
        result = result.of_edit(plan)
        result.created = edit.applied.created
        Repeat(edit.repeat_place, edit.request_digest).keep(db, result, change.now)
    return result


def _move_groups(found: CheckedPlan, revision: Revision, version: int) -> None:
    plan, edit = found.stored.plan, found.stored.pending.edit
    chosen = (
        [revision.begin(**dict(edit.group))] if edit else [found.ready[id] for id in plan.groups]
    )
    for group in chosen:
        revision.move(group, "promote", promoted_in=version)
    if edit:
        revision.add(edit.applied)
    revision.group_id = chosen[0].id if len(chosen) == 1 else None
    keys = revision.keys["accepted"] = set()
    for change in plan.changes:
        is_order = change.kind == "order"
        keys.update(
            [f"children {change.id}"] if is_order else keys_of_change(change.before, change.after)
        )
        shown = change.after or change.before
        if isinstance(shown, LinkView):
            revision.elements += [shown.parent, shown.child]
        elif change.kind in ("element", "order"):
            revision.elements.append(change.id)
    for group in found.reversal.undone:
        why = f"Undone by the revert to version {plan.revert_to}. {plan.reason}"
        revision.move(group, "revert", why.strip())
    for group in found.reversal.reinstated:
        revision.move(group, "reinstate")


def _summary(found: CheckedPlan) -> str:
    plan, titles = found.stored.plan, [record.title for record in found.records]
    if plan.kind == "revert":
        return f"Reverted to version {plan.revert_to}" + (f": {plan.reason}" if plan.reason else "")
    if plan.kind == "revised_file":
        return f"Took a revised file from {found.stored.pending.planner}"
    return "; ".join(titles[:3]) + (f" and {len(titles) - 3} more" if titles[3:] else "")
