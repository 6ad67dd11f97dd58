"""Reading which claims are suspect, and clearing them. Reading never clears."""

from sqlalchemy import Connection

from casewright_core.approval.audit_details import ClaimsCleared
from casewright_core.impact.memory import ImpactEntry, Memory
from casewright_core.refusal import Refusal
from casewright_owner.cases.moments import Moment, moment_of
from casewright_owner.impact import store
from casewright_owner.kernel.access import Admitted
from casewright_owner.kernel.transactions import CaseChange, subscribes
from casewright_owner.kernel.unit_of_work import Work, handles
from casewright_owner.plans.accepted import VersionAccepted
from casewright_owner.snapshots.sources import SnapshotSource
from casewright_wire.messages import impact as messages
from casewright_wire.messages.calls import AtVersion
from casewright_wire.messages.snapshots import Assess


async def recall(work: Work, asked: AtVersion) -> tuple[Moment, SnapshotSource, Memory]:
    """What it takes to assess a version's claims, from one reading of the database."""

    def load(db: Connection, by: Admitted) -> tuple[Moment, SnapshotSource, Memory]:
        moment = moment_of(db, by.case, asked, work.owner.clock())
        return moment, moment.source(work.owner, db), moment.memory(db)

    return await work.read(load)


@handles(messages.GetImpact)
async def get_impact(work: Work, call: messages.GetImpact) -> messages.Impact:
    moment, source, memory = await recall(work, call)
    only = None if call.element is None else [call.element]
    found = await source.send(
        Assess(now=moment.at, memory=memory, elements=only, offset=call.offset, limit=call.limit)
    )
    return messages.Impact(
        **call.page_of(found.suspects, found.total),
        view="accepted",
        working_revision=moment.case.revision,
        accepted_version=moment.version,
    )


@handles(messages.ClearClaims, in_turn=True)
async def clear_claims(work: Work, call: messages.ClearClaims) -> messages.Cleared:
    ids = list(call.claims)
    moment, source, memory = await recall(work, AtVersion())
    found = await source.send(Assess(now=moment.at, memory=memory, elements=ids))
    digests = {suspect.element: suspect.digest for suspect in found.suspects}
    if changed := [id for id, digest in call.claims.items() if digests.get(id) != digest]:
        what = "changed since it was read" if changed[0] in digests else "is not suspect"
        raise Refusal("impact-changed", f"{changed[0][:80]!r} {what}.", elements=changed)

    def decide(change: CaseChange, _: Admitted) -> messages.Cleared:
        summary = f"Cleared {', '.join(ids[:5])}" + (f" and {len(ids) - 5} more" if ids[5:] else "")
        told = ClaimsCleared(
            reason=call.reason, accepted_version=moment.version, claims=found.suspects
        )
        store.record(change, change.audit(summary, told), ImpactEntry(cleared=found.keys))
        return messages.Cleared(elements=ids)

    return await work.commit(decide)


@subscribes(VersionAccepted)
def raise_suspicions(change: CaseChange, accepted: VersionAccepted) -> None:
    store.record(change, accepted.sequence, ImpactEntry(consequences=accepted.pending.consequences))
