"""Reading what has happened to a case: its events, its audit log and its versions."""

import re

from sqlalchemy import Connection, select

from casewright_core.approval.audit import AuditEntry, EntrySummary
from casewright_core.queries.paging import Page
from casewright_core.queries.views import Comparison
from casewright_core.refusal import Refusal
from casewright_owner.cases import versions
from casewright_owner.kernel import audit_log, event_log
from casewright_owner.kernel.access import Admitted
from casewright_owner.kernel.unit_of_work import Work, handles
from casewright_owner.snapshots.reading import view_for
from casewright_wire.messages import approvals, drafts
from casewright_wire.messages.snapshots import Compare


@handles(drafts.ListEvents)
async def list_events(work: Work, call: drafts.ListEvents) -> drafts.DraftEvents:
    def load(db: Connection, by: Admitted) -> drafts.DraftEvents:
        page = event_log.revisions_after(db, by, call.after_revision, call.offset, call.limit)
        return drafts.DraftEvents(
            **call.page_of(*page),
            view=view_for(by, None),
            working_revision=by.case.revision,
            accepted_version=by.case.accepted_version,
        )

    return await work.read(load)


@handles(drafts.FollowEvents)
async def follow_events(work: Work, call: drafts.FollowEvents) -> drafts.News:
    def load(db: Connection, by: Admitted) -> drafts.News:
        revision = by.case.revision if call.after_revision is None else call.after_revision
        number = by.case.last_event if call.after_number is None else call.after_number
        return event_log.news(db, by, revision, number)

    return await work.read(load)


@handles(approvals.ListHistory)
async def list_history(work: Work, call: approvals.ListHistory) -> Page[AuditEntry]:
    page = await work.read(
        lambda db, by: audit_log.entries(db, by.case.id, call.offset, call.limit)
    )
    return Page[AuditEntry](**call.page_of(*page))


@handles(approvals.ListHistorySummaries)
async def list_history_summaries(
    work: Work, call: approvals.ListHistorySummaries
) -> Page[EntrySummary]:
    def load(db: Connection, by: Admitted) -> Page[EntrySummary]:
        case_id = by.case.id
        if call.version:
            made = 1 if call.version == 1 else versions.sequence_of(db, case_id, call.version)
            items = _summaries(db, case_id, made, 1) if made else []
            return Page[EntrySummary](items=items, next_cursor=None, total=len(items))
        total = audit_log.length(db, case_id)
        # The cursor is the sequence of the next entry to show.
        latest = min(int(call.cursor or total), total)
        return Page[EntrySummary](
            items=_summaries(db, case_id, latest, call.limit),
            next_cursor=str(latest - call.limit) if latest > call.limit else None,
            total=total,
        )

    return await work.read(load)


def _summaries(db: Connection, case_id: str, latest: int, limit: int) -> list[EntrySummary]:
    row = versions.versions.c
    query = select(row.version, row.based_on).where(
        row.case_id == case_id, row.based_on < row.version - 1
    )
    reverts = {each.version: each.based_on for each in db.execute(query.order_by(row.version))}
    summaries = audit_log.summaries(db, case_id, latest, limit)
    for summary in summaries:
        if summary.version:
            summary.undone_in = _undone_in(summary.version, reverts)
    return summaries


def _undone_in(version: int, reverts: dict[int, int]) -> int | None:
    """`reverts` has the version that each revert went back to. A later one may undo an earlier."""
    # Whether the case holds the version's changes, from each of these versions on.
    holds, undone = {0: False, version: True}, None
    for made, target in reverts.items():
        if made > version:
            holds[made] = holds[max(start for start in holds if start <= target)]
            undone = None if holds[made] else undone or made
    return undone


@handles(approvals.GetHistoryEntry)
async def get_history_entry(work: Work, call: approvals.GetHistoryEntry) -> AuditEntry:
    sequence = int(call.sequence) if re.fullmatch("[0-9]{1,9}", call.sequence) else 0
    if entry := await work.read(lambda db, by: audit_log.entry(db, by.case.id, sequence)):
        return entry
    raise Refusal("not-found", f"The audit log has no entry {call.sequence[:80]!r}.")


@handles(approvals.CompareVersions)
async def compare_versions(work: Work, call: approvals.CompareVersions) -> Comparison:
    old, new = call.from_version, call.to_version
    before, after = await work.read(
        lambda db, by: (versions.document(db, by.case, old), versions.document(db, by.case, new))
    )
    documents = await before.load(work.owner), await after.load(work.owner)
    return await work.owner.bus.call(Compare(from_version=old, to_version=new, documents=documents))
