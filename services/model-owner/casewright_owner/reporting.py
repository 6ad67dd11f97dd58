"""Baselines, the evidence register, and what the owner knows that goes into a report."""

from sqlalchemy import Connection

from casewright_core.digests import digest
from casewright_core.queries.paging import Page
from casewright_core.refusal import Refusal
from casewright_core.report.baselines import Baseline
from casewright_owner.access import Admitted
from casewright_owner.administration import audit
from casewright_owner.owner import Owner, new_id
from casewright_owner.reading import in_view
from casewright_owner.store import baselines, cases
from casewright_wire.bus import CaseEvent
from casewright_wire.messages import reports as messages


async def name_baseline(owner: Owner, call: messages.NameBaseline) -> Baseline:
    def work(db: Connection, by: Admitted) -> tuple[Baseline, int]:
        case = by.case
        cases.advance(db, case)
        if taken := baselines.named(db, case.id, call.name):
            detail = f"{taken.name!r} already names version {taken.version}, and always will."
            raise Refusal("already-exists", detail)
        version = call.version or case.accepted_version
        baseline = Baseline(
            id=new_id("bsl"),
            name=call.name,
            version=version,
            digest=digest(cases.document(db, case, version).content),
            note=call.note,
            author=by.caller.username,
            created_at=owner.clock(),
        )
        baselines.add(db, case.id, baseline)
        told = baseline.model_dump(include={"name", "version", "digest", "note"})
        summary = f"Named version {version} {call.name}"
        audit(owner, db, by, "baseline", summary, baseline_id=baseline.id, **told)
        return baseline, case.revision

    async with owner.turn(call.case_id):
        baseline, revision = await owner.write(call, work)
    await owner.bus.announce(
        CaseEvent(
            case_id=call.case_id, working_revision=revision, topic="baseline", for_assessors=True
        )
    )
    return baseline


async def list_baselines(owner: Owner, call: messages.ListBaselines) -> Page[Baseline]:
    listed = await owner.read(call, lambda db, by: baselines.listed(db, by.case.id))
    return Page[Baseline](**call.page(listed))


async def list_evidence(owner: Owner, call: messages.ListEvidence) -> messages.Register:
    by, asked = await owner.admit(call), messages.RegisterQuery.model_validate(dict(call))
    register, where = await in_view(
        owner, by, call.view, messages.TakeRegister, asked=asked, now=owner.clock()
    )
    return register.model_copy(update=where)
