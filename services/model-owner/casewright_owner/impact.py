"""Reading which claims are suspect, and clearing them. Reading never clears."""

from typing import Any

from sqlalchemy import Connection

from casewright_core.impact.memory import ImpactEntry, Memory
from casewright_core.refusal import Refusal
from casewright_owner.access import Admitted
from casewright_owner.auditing import audit
from casewright_owner.moments import Moment, moment_of
from casewright_owner.owner import Ground, Owner
from casewright_owner.store import cases, impact
from casewright_wire.messages import impact as messages
from casewright_wire.messages.calls import AtVersion, CaseCall
from casewright_wire.messages.snapshots import Assess, Assessment


async def assess(
    owner: Owner, moment: Moment, ground: Ground, memory: Memory, **wanted: Any
) -> Assessment:
    return await owner.materialize(ground, Assess, now=moment.at, memory=memory, **wanted)


async def recall(
    owner: Owner, call: CaseCall[Any], asked: AtVersion
) -> tuple[Moment, Ground, Memory]:
    """What `assess` needs, from one reading of the database."""

    def load(db: Connection, by: Admitted) -> tuple[Moment, Ground, Memory]:
        moment = moment_of(db, by.case, asked, owner.clock())
        return moment, moment.ground(db), moment.memory(db)

    return await owner.read(call, load)


async def get_impact(owner: Owner, call: messages.GetImpact) -> messages.Impact:
    moment, ground, memory = await recall(owner, call, call)
    elements = None if call.element is None else [call.element]
    page = {"offset": call.offset, "limit": call.limit}
    found = await assess(owner, moment, ground, memory, elements=elements, **page)
    return messages.Impact(
        **call.page_of(found.suspects, found.total),
        view="accepted",
        working_revision=moment.case.revision,
        accepted_version=moment.version,
    )


async def clear_claims(owner: Owner, call: messages.ClearClaims) -> messages.Cleared:
    def keep(db: Connection, by: Admitted) -> None:
        cases.advance(db, case)
        ids = list(call.claims)
        summary = f"Cleared {', '.join(ids[:5])}" + (f" and {len(ids) - 5} more" if ids[5:] else "")
        seen = [suspect.model_dump() for suspect in found.suspects]
        told = {"reason": call.reason, "accepted_version": case.accepted_version, "claims": seen}
        sequence = audit(owner, db, by, "clearance", summary, **told)
        impact.record(db, case.id, sequence, ImpactEntry(cleared=found.keys))

    async with owner.turn(call.case_id):
        moment, ground, memory = await recall(owner, call, AtVersion())
        case = moment.case
        found = await assess(owner, moment, ground, memory, elements=list(call.claims))
        digests = {suspect.element: suspect.digest for suspect in found.suspects}
        if changed := [id for id, digest in call.claims.items() if digests.get(id) != digest]:
            what = "changed since it was read" if changed[0] in digests else "is not suspect"
            raise Refusal("impact-changed", f"{changed[0][:80]!r} {what}.", elements=changed)
        await owner.write(call, keep)
    await owner.announce(case, "impact", for_assessors=True)
    return messages.Cleared(elements=list(call.claims))
