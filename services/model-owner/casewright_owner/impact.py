"""Reading which claims are suspect, and clearing them. Reading never clears."""

from typing import Any

from sqlalchemy import Connection

from casewright_core.impact import Suspect
from casewright_core.refusal import Refusal
from casewright_owner.access import Admitted
from casewright_owner.auditing import audit
from casewright_owner.owner import Ground, Owner
from casewright_owner.store import cases, impact
from casewright_owner.store.cases import CaseRow
from casewright_wire.messages import impact as messages
from casewright_wire.messages.snapshots import Assess, Assessment


def _remembered(db: Connection, case: CaseRow) -> tuple[CaseRow, dict[str, Any]]:
    return case, {"raised": impact.raised(db, case.id), "cleared": impact.cleared(db, case.id)}


async def _assess(
    owner: Owner, case: CaseRow, remembered: dict[str, Any], **wanted: Any
) -> Assessment:
    ground, now = Ground.of(case), owner.clock()
    return await owner.materialize(ground, Assess, now=now, **remembered, **wanted)


async def suspects(owner: Owner, case: CaseRow) -> list[Suspect]:
    loaded = await owner.database.read(lambda db: _remembered(db, case))
    return (await _assess(owner, *loaded)).suspects


async def get_impact(owner: Owner, call: messages.GetImpact) -> messages.Impact:
    case, remembered = await owner.read(call, lambda db, by: _remembered(db, by.case))
    elements = None if call.element is None else [call.element]
    page = {"offset": call.offset, "limit": call.limit}
    found = await _assess(owner, case, remembered, elements=elements, **page)
    return messages.Impact(
        **call.page_of(found.suspects, found.total),
        view="accepted",
        working_revision=case.revision,
        accepted_version=case.accepted_version,
    )


async def clear_claims(owner: Owner, call: messages.ClearClaims) -> messages.Cleared:
    def keep(db: Connection, by: Admitted) -> None:
        cases.advance(db, case)
        impact.clear(db, case.id, found.keys)
        ids = list(call.claims)
        summary = f"Cleared {', '.join(ids[:5])}" + (f" and {len(ids) - 5} more" if ids[5:] else "")
        seen = [suspect.model_dump() for suspect in found.suspects]
        told = {"reason": call.reason, "accepted_version": case.accepted_version, "claims": seen}
        audit(owner, db, by, "clearance", summary, **told)

    async with owner.turn(call.case_id):
        case, remembered = await owner.read(call, lambda db, by: _remembered(db, by.case))
        found = await _assess(owner, case, remembered, elements=list(call.claims))
        digests = {suspect.element: suspect.digest for suspect in found.suspects}
        if changed := [id for id, digest in call.claims.items() if digests.get(id) != digest]:
            what = "changed since it was read" if changed[0] in digests else "is not suspect"
            raise Refusal("impact-changed", f"{changed[0][:80]!r} {what}.", elements=changed)
        await owner.write(call, keep)
    await owner.announce(case, "impact", for_assessors=True)
    return messages.Cleared(elements=list(call.claims))
