"""Baselines, the evidence register, and what the owner knows that goes into a report."""

from typing import Any, Literal

from sqlalchemy import Connection

from casewright_core.approval.audit import AuditEntry
from casewright_core.queries.paging import Page
from casewright_core.queries.questions import GetOverview
from casewright_core.refusal import Refusal
from casewright_core.report.baselines import Baseline
from casewright_core.report.dossier import MOST_ELEMENTS, Dossier, require_within
from casewright_owner import impact
from casewright_owner.access import Admitted
from casewright_owner.auditing import audit
from casewright_owner.owner import Ground, Owner, new_id
from casewright_owner.reading import in_view
from casewright_owner.store import baselines, cases, logs, waivers
from casewright_owner.store.cases import CaseRow
from casewright_owner.store.database import Raced
from casewright_wire.messages import reports as messages
from casewright_wire.messages.cases import Export
from casewright_wire.messages.files import Download
from casewright_wire.messages.snapshots import Ask


async def name_baseline(owner: Owner, call: messages.NameBaseline) -> Baseline:
    def work(db: Connection, by: Admitted) -> tuple[Baseline, CaseRow]:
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
            digest=cases.document(db, case, version).digest(),
            note=call.note,
            author=by.caller.username,
            created_at=owner.clock(),
        )
        baselines.add(db, case.id, baseline)
        told = baseline.model_dump(include={"name", "version", "digest", "note"})
        summary = f"Named version {version} {call.name}"
        audit(owner, db, by, "baseline", summary, baseline_id=baseline.id, **told)
        return baseline, case

    async with owner.turn(call.case_id):
        baseline, case = await owner.write(call, work)
    await owner.announce(case, "baseline", for_assessors=True)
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


async def report(
    owner: Owner, case: CaseRow, call: Export, format: Literal["pdf", "docx"]
) -> Download:
    version, suspects = call.version or case.accepted_version, None
    if version == case.accepted_version:
        # The snapshot is at hand, so the refusal need not wait for the file to be read.
        size = await owner.materialize(
            Ground.of(case), Ask, question=GetOverview(), view="accepted"
        )
        require_within(size.answer["element_count"], MOST_ELEMENTS, "elements")
        suspects = await impact.suspects(owner, case)

    def gather(db: Connection) -> messages.PrintReport:
        if cases.by_id(db, case.id).accepted_version != case.accepted_version:
            raise Raced
        document = cases.document(db, case, version)
        since = _to_compare_with(db, case, call.baseline, version) if call.baseline else None
        entries, _ = logs.audit_entries(db, case.id)
        dossier = Dossier(
            case_id=case.id,
            name=case.name,
            version=version,
            latest_version=case.accepted_version,
            digest=document.digest(),
            now=owner.clock(),
            log=[_without_operations(entry) for entry in entries if _tells_of(entry, version)],
            baselines=[each for each in baselines.listed(db, case.id) if each.version <= version],
            since=since,
            waivers=waivers.active(db, case.id),
            suspects=suspects,
        )
        return messages.PrintReport(
            name=f"{case.name} report v{version}.{format}",
            format=format,
            language=call.language,
            document=document,
            baseline=cases.document(db, case, since.version) if since else None,
            dossier=dossier,
        )

    return await owner.bus.call(await owner.database.read(gather))


def _to_compare_with(db: Connection, case: CaseRow, name: str, version: int) -> Baseline:
    found = baselines.named(db, case.id, name)
    if found is None:
        raise Refusal("not-found", f"This case has no baseline {name!r}.", "List its baselines.")
    if found.version > version:
        detail = f"The baseline {found.name!r} is version {found.version}, later than {version}."
        raise Refusal("invalid-request", detail, "Choose an earlier baseline or a later version.")
    return found


def _tells_of(entry: dict[str, Any], version: int) -> bool:
    is_clearance = entry["kind"] == "clearance"
    of = entry["details"]["accepted_version"] if is_clearance else entry["version"]
    return of is not None and of <= version


def _without_operations(entry: dict[str, Any]) -> AuditEntry:
    groups = [group | {"operations": []} for group in entry["groups"]]
    return AuditEntry.model_validate(entry | {"groups": groups})
