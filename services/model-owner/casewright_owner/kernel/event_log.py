"""The event log of each case: one row for every change, written in the same transaction."""

from typing import Any

from sqlalchemy import ColumnElement, Connection, func, select

from casewright_core.limits import MAX_PAGE
from casewright_owner.kernel.access import Admitted
from casewright_owner.kernel.cases import CaseRow
from casewright_owner.kernel.tables import event_log
from casewright_wire.messages.drafts import DraftEvent, LoggedEvent, News

# Built once, since building a statement takes longer than running it.
_ADD = event_log.insert()
_IS_REVISION = event_log.c.topic == "revision"
_MOST_REVISIONS = 5_000


def add(db: Connection, rows: list[dict[str, Any]]) -> None:
    db.execute(_ADD, rows)


def _seen_by(reader: Admitted) -> list[ColumnElement[bool]]:
    """An assessor is not told of work on the draft."""
    hidden = [] if reader.is_at_least("viewer") else [event_log.c.for_assessors.is_(True)]
    return [event_log.c.case_id == reader.case.id, *hidden]


def revisions_after(
    db: Connection, reader: Admitted, revision: int, offset: int, limit: int
) -> tuple[list[DraftEvent], int]:
    """One page of them, and how many there are."""
    where = *_seen_by(reader), _IS_REVISION, event_log.c.revision > revision
    query = select(event_log.c.event).where(*where).order_by(event_log.c.revision)
    page = [DraftEvent(**event) for event in db.scalars(query.offset(offset).limit(limit))]
    return page, db.execute(select(func.count()).where(*where)).scalar_one()


def keys_after(db: Connection, case: CaseRow, revision: int, view: str) -> set[str] | None:
    """What has changed in a view since that revision, up to the case's. None if not known."""
    if not 0 <= case.revision - revision <= _MOST_REVISIONS:
        return None
    between = event_log.c.revision.between(revision + 1, case.revision)
    query = select(event_log.c.changed).where(event_log.c.case_id == case.id, _IS_REVISION, between)
    noted = [None if changed is None else changed.get(view, []) for changed in db.scalars(query)]
    if None in noted or len(noted) != case.revision - revision:
        return None
    return {key for keys in noted for key in keys or ()}


def news(db: Connection, reader: Admitted, revision: int, number: int) -> News:
    """The revisions after one, and the other events after a number, in the order they happened."""
    case, log = reader.case, event_log.c
    next_revision = select(log.number).filter_by(case_id=case.id, topic="revision")
    first = db.scalar(next_revision.filter_by(revision=revision + 1)) or number + 1
    wanted = (_IS_REVISION & (log.revision > revision)) | (~_IS_REVISION & (log.number > number))
    query = select(event_log).where(*_seen_by(reader), log.number >= min(first, number + 1), wanted)
    rows = db.execute(query.order_by(log.number).limit(MAX_PAGE)).all()
    events = [LoggedEvent(number=row.number, topic=row.topic, event=row.event) for row in rows]
    if len(rows) == MAX_PAGE:
        last = rows[-1]
        return News(events=events, working_revision=last.revision, number=last.number, more=True)
    return News(events=events, working_revision=case.revision, number=case.last_event, more=False)
