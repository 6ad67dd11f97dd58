"""Naming baselines, and listing the evidence register."""

from casewright_core.approval.audit_details import BaselineNamed
from casewright_core.evidence.files import holding_of
from casewright_core.queries.paging import Page
from casewright_core.refusal import Refusal
from casewright_core.report.baselines import Baseline
from casewright_owner.cases import versions
from casewright_owner.evidence import store as evidence
from casewright_owner.kernel.access import Admitted
from casewright_owner.kernel.owner import new_id
from casewright_owner.kernel.transactions import CaseChange
from casewright_owner.kernel.unit_of_work import Work, handles
from casewright_owner.reports import baselines
from casewright_owner.snapshots.reading import in_view
from casewright_owner.snapshots.sources import SnapshotSource
from casewright_wire.messages import reports as messages


@handles(messages.NameBaseline)
async def name_baseline(work: Work, call: messages.NameBaseline) -> Baseline:
    def decide(change: CaseChange, by: Admitted) -> Baseline:
        db, case = change.db, change.case
        if taken := baselines.named(db, case.id, call.name):
            detail = f"{taken.name!r} already names version {taken.version}, and always will."
            raise Refusal("already-exists", detail)
        version = call.version or case.accepted_version
        baseline = Baseline(
            id=new_id("bsl"),
            name=call.name,
            version=version,
            digest=versions.document(db, case, version).digest,
            note=call.note,
            author=by.caller.username,
            created_at=change.now,
        )
        told = baseline.model_dump(include={"name", "version", "digest", "note"})
        summary = f"Named version {version} {call.name}"
        sequence = change.audit(summary, BaselineNamed(baseline_id=baseline.id, **told))
        baselines.add(db, case.id, baseline, sequence)
        return baseline

    return await work.commit(decide)


@handles(messages.ListBaselines)
async def list_baselines(work: Work, call: messages.ListBaselines) -> Page[Baseline]:
    listed = await work.read(lambda db, by: baselines.listed(db, by.case.id))
    return Page[Baseline](**call.page(listed))


@handles(messages.ListEvidence)
async def list_evidence(work: Work, call: messages.ListEvidence) -> messages.Register:
    by, asked = await work.admit(), messages.RegisterQuery.model_validate(dict(call))
    request = messages.TakeRegister(asked=asked, now=work.owner.clock())
    register, where = await in_view(SnapshotSource.of(work.owner, by.case), by, call.view, request)
    digests = [entry.digest[:100] for entry in register.items]
    files = await work.read(lambda db, by: evidence.visible(db, by, digests))
    for entry in register.items:
        entry.file = files.get(entry.digest)
        entry.holding = holding_of(entry, entry.file)
    return register.model_copy(update=where)
