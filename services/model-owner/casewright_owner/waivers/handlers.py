"""Waiving findings. A waiver is audited, is no revision, and has no say in a plan."""

from sqlalchemy import Connection

from casewright_core.approval.audit_details import (
    Details,
    DraftFindingWaived,
    FindingWaived,
    WaiverWithdrawn,
)
from casewright_core.checks.finding import Waiver
from casewright_core.checks.waivers import HeldWaiver
from casewright_core.digests import digest_json
from casewright_core.queries.paging import Page
from casewright_core.refusal import Refusal
from casewright_core.timestamps import written
from casewright_owner.drafts.revision import WorkingChanged
from casewright_owner.kernel.access import Admitted
from casewright_owner.kernel.owner import new_id
from casewright_owner.kernel.transactions import CaseChange, subscribes
from casewright_owner.kernel.unit_of_work import Work, handles
from casewright_owner.plans.accepted import VersionAccepted
from casewright_owner.snapshots.sources import SnapshotSource
from casewright_owner.waivers import store
from casewright_wire.bus import Done
from casewright_wire.messages import waivers as messages
from casewright_wire.messages.waivers import WaiverDetail


@handles(messages.WaiveFinding, in_turn=True)
async def waive_finding(work: Work, call: messages.WaiveFinding) -> WaiverDetail:
    case, earlier = await work.read(
        lambda db, by: (by.case, store.active(db, by.case.id, finding_id=call.finding_id))
    )
    examined = await SnapshotSource.of(work.owner, case).send(
        messages.ExamineFinding(finding_id=call.finding_id, waivers=earlier)
    )
    if id := examined.covered_by:
        detail = f"Waiver {id} already covers that finding."
        raise Refusal("already-exists", detail, "Withdraw it to give another reason.")

    def decide(change: CaseChange, _: Admitted) -> WaiverDetail:
        db, now, waived = change.db, change.now, examined.waived
        waiver = Waiver(id=new_id("wvr"), reason=call.reason, author=change.actor, created_at=now)
        # The finding has outgrown these. But one of accepted still holds there, whatever the draft.
        kept = set() if examined.accepted else store.of_accepted(db, case.id)
        store.end(db, {held.waiver.id for held in earlier} - kept, "lapsed", written(now))
        store.add(
            db, case.id, HeldWaiver(waiver=waiver, waived=waived), of_accepted=examined.accepted
        )
        summary = f"Waived {waived.finding_id}"
        told: Details = FindingWaived(
            waiver_id=waiver.id, finding_id=waived.finding_id, reason=call.reason
        )
        if not examined.accepted:
            summary = "Waived a finding of the draft"
            told = DraftFindingWaived(waiver_id=waiver.id, waiver_digest=digest_json(dict(told)))
        change.audit(summary, told, for_assessors=False)
        return store.listed(db, case.id, id=waiver.id)[0]

    return await work.commit(decide)


@handles(messages.WithdrawWaiver)
async def withdraw_waiver(work: Work, call: messages.WithdrawWaiver) -> Done:
    def decide(change: CaseChange, by: Admitted) -> Done:
        found = store.listed(change.db, by.case.id, id=call.waiver_id)
        if not found:
            raise Refusal("not-found", f"This case has no waiver {call.waiver_id[:80]!r}.")
        waiver = found[0]
        if waiver.author != by.caller.username and not by.is_at_least("approver"):
            raise Refusal("forbidden", f"Only {waiver.author} or an approver may withdraw it.")
        if waiver.state == "active":
            store.end(change.db, [waiver.id], "withdrawn", written(change.now))
            summary, told = f"Withdrew waiver {waiver.id}", WaiverWithdrawn(waiver_id=waiver.id)
            change.audit(summary, told, for_assessors=False)
        return Done()

    return await work.commit(decide)


@handles(messages.ListWaivers)
async def list_waivers(work: Work, call: messages.ListWaivers) -> Page[WaiverDetail]:
    def load(db: Connection, by: Admitted) -> tuple[Admitted, list[WaiverDetail]]:
        return by, store.listed(db, by.case.id, **({"state": call.state} if call.state else {}))

    by, listed = await work.read(load)
    if not by.is_at_least("viewer"):
        held = await work.read(lambda db, by: store.active(db, by.case.id))
        source = SnapshotSource.of_accepted(work.owner, by.case)
        sifted = await source.send(messages.SiftWaivers(waivers=held))
        listed = [
            each.model_copy(update=finding.model_dump(include={"severity", "message", "elements"}))
            for each in listed
            if (finding := sifted.findings.get(each.id))
        ]
    return Page[WaiverDetail](**call.page(listed))


@subscribes(WorkingChanged)
def lapse_with_the_draft(change: CaseChange, changed: WorkingChanged) -> None:
    store.lapse(change.db, change.case.id, changed.records, written(changed.at))


@subscribes(VersionAccepted)
def lapse_with_accepted(change: CaseChange, accepted: VersionAccepted) -> None:
    db, case_id, at = change.db, change.case.id, written(accepted.receipt.approved_at)
    store.lapse(db, case_id, {touch.id for touch in accepted.pending.touches}, at)
    changed = {each.id for each in accepted.plan.changes if each.kind != "order"}
    store.lapse(db, case_id, changed, at, of_accepted=True)
    store.accept(db, case_id, changed)
