"""Each accepted change to an evidence record. A record that has none is as version 1 had it."""

from typing import Any

from sqlalchemy import JSON, Column, Connection, Index, Integer, Table, Text, exists, func, select

from casewright_core.evidence.files import Issue
from casewright_core.queries.paging import Page
from casewright_core.queries.questions import GetElement
from casewright_core.queries.views import AnnexView, EvidenceView
from casewright_core.timestamps import written
from casewright_owner.evidence import store
from casewright_owner.kernel.access import Admitted
from casewright_owner.kernel.tables import case_column, metadata, required
from casewright_owner.kernel.transactions import CaseChange, subscribes
from casewright_owner.kernel.unit_of_work import Work, handles
from casewright_owner.plans.accepted import VersionAccepted
from casewright_owner.snapshots.sources import SnapshotSource
from casewright_wire.messages.evidence import ListIssues
from casewright_wire.messages.snapshots import Ask

issues = Table(
    "evidence_issues",
    metadata,
    case_column(key=True),
    Column("element_id", Text, primary_key=True),
    Column("version", Integer, primary_key=True),
    *required(Text, "at", "digest"),
    # The fields that are not empty.
    *required(JSON, "record"),
    Index("evidence_issues_by_digest", "case_id", "digest"),
)

_EMPTY = dict.fromkeys(EvidenceView.model_fields, "")


def is_named(db: Connection, case_id: str, digest: str) -> bool:
    return bool(
        db.scalar(select(exists().where(issues.c.case_id == case_id, issues.c.digest == digest)))
    )


@subscribes(VersionAccepted)
def note_issues(change: CaseChange, accepted: VersionAccepted) -> None:
    db, case, rows = change.db, change.case, list[dict[str, Any]]()

    def note(id: str, version: int, at: str, record: EvidenceView | None) -> None:
        stated = {name: value for name, value in record or () if value}
        place = {"element_id": id, "version": version, "at": at}
        rows.append(place | {"digest": _plain(stated.get("digest", "")), "record": stated})

    sides = {
        each.id: (getattr(each.before, "evidence", None), getattr(each.after, "evidence", None))
        for each in accepted.plan.changes
        if each.kind == "element"
    }
    changed = {id: (old, new) for id, (old, new) in sides.items() if old != new}
    query = select(issues.c.element_id).filter_by(case_id=case.id).distinct()
    parts = (query.where(issues.c.element_id.in_(some)) for some in store.in_parts(changed))
    known = {id for part in parts for id in db.scalars(part)}
    for id, (old, new) in changed.items():
        if old and id not in known:
            note(id, 1, case.created_at, old)
        note(id, accepted.receipt.version, written(accepted.receipt.approved_at), new)
    if rows:
        db.execute(issues.insert().values(case_id=case.id), rows)
        named = (row["record"].get(name, "") for row in rows for name in ("digest", "tests"))
        store.accept(db, case.id, map(_plain, named))


@subscribes(VersionAccepted)
def keep_logo(change: CaseChange, accepted: VersionAccepted) -> None:
    annexes = (each.after for each in accepted.plan.changes if isinstance(each.after, AnnexView))
    store.accept(change.db, change.case.id, (_plain(a.fields.get("Logo", "")) for a in annexes))


def _plain(digest: str) -> str:
    """An imported file may hold any text there, and an index takes only so much."""
    return digest[:100]


@handles(ListIssues)
async def list_issues(work: Work, call: ListIssues) -> Page[Issue]:
    def load(db: Connection, by: Admitted) -> tuple[Admitted, int, list[Any]]:
        own = issues.c.case_id == by.case.id, issues.c.element_id == call.id.replace("\0", "")
        total = db.scalar(select(func.count()).where(*own)) or 0
        latest = select(issues.c.version, issues.c.at, issues.c.record).where(*own)
        page = latest.order_by(issues.c.version.desc()).offset(call.offset).limit(call.limit)
        return by, total, list(db.execute(page))

    by, total, rows = await work.read(load)
    if not total:
        asked = Ask(question=GetElement(id=call.id), now=work.owner.clock())
        element = (await SnapshotSource.of_accepted(work.owner, by.case).send(asked)).answer
        first = [(1, by.case.created_at, element["evidence"])] if element["evidence"] else []
        total, rows = len(first), first[call.offset :]
    digests = [_plain(record.get("digest", "")) for _, _, record in rows]
    files = await work.read(lambda db, by: store.visible(db, by, digests))
    items = [
        Issue(**_EMPTY | record, accepted_version=version, at=at, file=files.get(digest))
        for (version, at, record), digest in zip(rows, digests, strict=True)
    ]
    return Page[Issue](**call.page_of(items, total))
