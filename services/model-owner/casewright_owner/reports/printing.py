"""Gathering what the owner knows that goes into a report."""

from typing import Any, Literal

from sqlalchemy import Connection

from casewright_core.approval.audit import AuditEntry
from casewright_core.impact.memory import latest_reasons
from casewright_core.queries.questions import GetOverview
from casewright_core.refusal import Refusal
from casewright_core.report.baselines import Baseline
from casewright_core.report.dossier import MOST_ELEMENTS, Dossier, require_within
from casewright_core.timestamps import written
from casewright_owner.cases import versions
from casewright_owner.cases.documents import StoredDocument
from casewright_owner.cases.moments import Moment, find_baseline
from casewright_owner.impact.handlers import recall
from casewright_owner.kernel import audit_log, cases
from casewright_owner.kernel.cases import CaseRow
from casewright_owner.kernel.database import Raced
from casewright_owner.kernel.unit_of_work import Work
from casewright_owner.reports import baselines
from casewright_owner.waivers import store as waivers
from casewright_wire.messages import reports as messages
from casewright_wire.messages.cases import Export
from casewright_wire.messages.files import Download
from casewright_wire.messages.snapshots import Ask, Assess


async def report(work: Work, call: Export, format: Literal["pdf", "docx"]) -> Download:
    moment, source, memory = await recall(work, call)
    owner = work.owner
    case, version = moment.case, moment.version
    # Asked first, so that the refusal need not wait for a worker.
    size = await source.send(Ask(question=GetOverview(), now=moment.at))
    require_within(size.answer["element_count"], MOST_ELEMENTS, "elements")
    suspects = (await source.send(Assess(now=moment.at, memory=memory))).suspects

    def gather(db: Connection) -> tuple[Dossier, StoredDocument, StoredDocument | None]:
        current = cases.by_id(db, case.id)
        if (current.accepted_key, current.suspicion_key) != (case.accepted_key, case.suspicion_key):
            raise Raced
        document = versions.document(db, case, version)
        since = _to_compare_with(db, case, call.baseline, version) if call.baseline else None
        entries, _ = audit_log.entries(db, case.id, limit=moment.sequence)
        dossier = Dossier(
            case_id=case.id,
            name=case.name,
            version=version,
            latest_version=case.accepted_version,
            digest=document.digest,
            made_at=owner.clock(),
            now=moment.at,
            as_baseline=moment.baseline,
            log=[
                AuditEntry.model_validate(entry) for entry in entries if _tells_of(entry, version)
            ],
            baselines=_baselines_at(db, moment),
            since=since,
            waivers=(
                waivers.active_at(db, case.id, written(moment.at))
                if moment.sequence
                else waivers.active(db, case.id)
            ),
            suspects=suspects,
            uncleared=latest_reasons(memory.raised),
        )
        return dossier, document, versions.document(db, case, since.version) if since else None

    dossier, document, baseline = await owner.database.read(gather)
    return await owner.bus.call(
        messages.PrintReport(
            name=f"{case.name} report v{version}.{format}",
            format=format,
            language=call.language,
            document=await document.load(owner),
            baseline=await baseline.load(owner) if baseline else None,
            dossier=dossier,
        )
    )


def _baselines_at(db: Connection, moment: Moment) -> list[Baseline]:
    """A name given to a version after it was superseded is still its name."""
    case_id, baseline = moment.case.id, moment.baseline
    until = baselines.sequence_of(db, case_id, baseline) if baseline else None
    return [each for each in baselines.listed(db, case_id, until) if each.version <= moment.version]


def _to_compare_with(db: Connection, case: CaseRow, name: str, version: int) -> Baseline:
    found = find_baseline(db, case, name)
    if found.version > version:
        detail = f"The baseline {found.name!r} is version {found.version}, later than {version}."
        raise Refusal("invalid-request", detail, "Choose an earlier baseline or a later version.")
    return found


def _tells_of(entry: dict[str, Any], version: int) -> bool:
    is_clearance = entry["kind"] == "clearance"
    of = entry["details"]["accepted_version"] if is_clearance else entry["version"]
    return of is not None and of <= version
