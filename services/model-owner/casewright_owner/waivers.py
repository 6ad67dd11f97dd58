"""Waiving findings. A waiver is audited, is no revision, and has no say in a plan."""

from sqlalchemy import Connection

from casewright_core.checks.finding import Waiver
from casewright_core.checks.waivers import HeldWaiver
from casewright_core.digests import digest_json
from casewright_core.queries.paging import Page
from casewright_core.refusal import Refusal
from casewright_owner.access import Admitted
from casewright_owner.auditing import audit
from casewright_owner.drafting.repeats import require_revision
from casewright_owner.owner import Ground, Owner, new_id
from casewright_owner.store import cases, waivers
from casewright_owner.store.cases import CaseRow
from casewright_wire.bus import Done
from casewright_wire.messages import waivers as messages
from casewright_wire.messages.waivers import WaiverDetail


async def waive_finding(owner: Owner, call: messages.WaiveFinding) -> WaiverDetail:
    def load(db: Connection, by: Admitted) -> tuple[CaseRow, list[HeldWaiver]]:
        if call.expected_working_revision is not None:
            require_revision(db, by.case, call.expected_working_revision)
        return by.case, waivers.active(db, by.case.id, finding_id=call.finding_id)

    def keep(db: Connection, by: Admitted) -> WaiverDetail:
        cases.advance(db, case)
        author, waived = by.caller.username, examined.waived
        waiver = Waiver(
            id=new_id("wvr"), reason=call.reason, author=author, created_at=owner.clock()
        )
        # The finding has outgrown these.
        waivers.end(db, (held.waiver.id for held in earlier), "lapsed", owner.now())
        waivers.add(
            db, case.id, HeldWaiver(waiver=waiver, waived=waived), of_accepted=examined.accepted
        )
        told = {"waiver_id": waiver.id, "finding_id": waived.finding_id, "reason": call.reason}
        if examined.accepted:
            audit(owner, db, by, "waiver", f"Waived {waived.finding_id}", **told)
        else:
            # Assessors read the log. The digest binds what they may not see.
            sealed = {"waiver_id": waiver.id, "waiver_digest": digest_json(told)}
            audit(owner, db, by, "waiver", "Waived a finding of the draft", **sealed)
        return waivers.listed(db, case.id, id=waiver.id)[0]

    async with owner.turn(call.case_id):
        case, earlier = await owner.read(call, load)
        examined = await owner.materialize(
            Ground.of(case), messages.ExamineFinding, finding_id=call.finding_id, waivers=earlier
        )
        if id := examined.covered_by:
            detail = f"Waiver {id} already covers that finding."
            raise Refusal("already-exists", detail, "Withdraw it to give another reason.")
        kept = await owner.write(call, keep)
    await owner.announce(case, "waiver")
    return kept


async def withdraw_waiver(owner: Owner, call: messages.WithdrawWaiver) -> Done:
    def work(db: Connection, by: Admitted) -> CaseRow:
        found = waivers.listed(db, by.case.id, id=call.waiver_id)
        if not found:
            raise Refusal("not-found", f"This case has no waiver {call.waiver_id[:80]!r}.")
        waiver = found[0]
        if waiver.author != by.caller.username and not by.is_at_least("approver"):
            raise Refusal("forbidden", f"Only {waiver.author} or an approver may withdraw it.")
        if waiver.state == "active":
            cases.advance(db, by.case)
            waivers.end(db, [waiver.id], "withdrawn", owner.now())
            audit(owner, db, by, "waiver", f"Withdrew waiver {waiver.id}", waiver_id=waiver.id)
        return by.case

    await owner.announce(await owner.write(call, work), "waiver")
    return Done()


async def list_waivers(owner: Owner, call: messages.ListWaivers) -> Page[WaiverDetail]:
    def load(db: Connection, by: Admitted) -> tuple[Admitted, list[WaiverDetail]]:
        return by, waivers.listed(db, by.case.id, **({"state": call.state} if call.state else {}))

    by, listed = await owner.read(call, load)
    if not by.is_at_least("viewer"):
        held = await owner.database.read(lambda db: waivers.active(db, by.case.id))
        sifted = await owner.materialize(Ground.of(by.case), messages.SiftWaivers, waivers=held)
        listed = [
            each.model_copy(update=finding.model_dump(include={"severity", "message", "elements"}))
            for each in listed
            if (finding := sifted.findings.get(each.id))
        ]
    return Page[WaiverDetail](**call.page(listed))
