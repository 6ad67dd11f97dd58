"""Reading what has happened to a case: its events, its audit log and its versions."""

from sqlalchemy import Connection

from casewright_core.approval.audit import AuditEntry
from casewright_core.queries.paging import Page
from casewright_core.queries.views import Comparison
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


@handles(approvals.CompareVersions)
async def compare_versions(work: Work, call: approvals.CompareVersions) -> Comparison:
    old, new = call.from_version, call.to_version
    before, after = await work.read(
        lambda db, by: (versions.document(db, by.case, old), versions.document(db, by.case, new))
    )
    documents = await before.load(work.owner), await after.load(work.owner)
    return await work.owner.bus.call(Compare(from_version=old, to_version=new, documents=documents))
