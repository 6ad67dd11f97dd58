"""What only grows: the event of each revision, the audit log, and answers kept for repeats."""

from datetime import datetime
from typing import Any

from sqlalchemy import Connection, bindparam, func, select

from casewright_core.approval.audit import AuditEntry
from casewright_owner.store.tables import answers, audit, events
from casewright_wire.messages.drafts import DraftEvent

# Built once, since building a statement takes longer than running it.
_ADD_EVENT, _KEEP_ANSWER = events.insert(), answers.insert()
_KEPT_ANSWER = select(answers.c.request_digest, answers.c.answer).where(
    *(column == bindparam(column.name) for column in answers.primary_key)
)


def add_event(db: Connection, case_id: str, event: DraftEvent) -> None:
    row = {"case_id": case_id, "revision": event.revision, "kind": event.kind}
    db.execute(_ADD_EVENT, row | {"event": event.model_dump(mode="json")})


def events_after(
    db: Connection, case_id: str, revision: int, offset: int, limit: int, kind: str | None = None
) -> tuple[list[DraftEvent], int]:
    """One page of them, and how many there are."""
    where = [events.c.case_id == case_id, events.c.revision > revision]
    where += [events.c.kind == kind] if kind else []
    query = select(events.c.event).where(*where).order_by(events.c.revision)
    page = [DraftEvent(**event) for event in db.scalars(query.offset(offset).limit(limit))]
    return page, db.execute(select(func.count()).where(*where)).scalar_one()


def add_audit_entry(db: Connection, entry: AuditEntry) -> int:
    """Returns its sequence."""
    query = select(audit.c.sequence, audit.c.hash).where(audit.c.case_id == entry.case_id)
    sequence, head = db.execute(query.order_by(audit.c.sequence.desc()).limit(1)).first() or (
        0,
        None,
    )
    entry = entry.chained(sequence + 1, head)
    row = entry.model_dump(include={"case_id", "sequence", "hash"})
    db.execute(audit.insert(), row | {"entry": entry.model_dump(mode="json")})
    return entry.sequence


def hash_of(db: Connection, case_id: str, sequence: int) -> str:
    query = select(audit.c.hash).filter_by(case_id=case_id, sequence=sequence)
    return str(db.execute(query).scalar_one())


def time_of(db: Connection, case_id: str, sequence: int) -> datetime:
    query = select(audit.c.entry).filter_by(case_id=case_id, sequence=sequence)
    return datetime.fromisoformat(db.execute(query).scalar_one()["at"])


def audit_entries(
    db: Connection, case_id: str, offset: int = 0, limit: int | None = None
) -> tuple[list[dict[str, Any]], int]:
    """One page of them, and how many there are."""
    mine = audit.c.case_id == case_id
    query = select(audit.c.entry).where(mine).order_by(audit.c.sequence).offset(offset).limit(limit)
    return list(db.scalars(query)), db.execute(select(func.count()).where(mine)).scalar_one()


def kept_answer(db: Connection, place: dict[str, str]) -> tuple[str, str] | None:
    """The digest of the first request with this key, and its answer."""
    row = db.execute(_KEPT_ANSWER, place).first()
    return (row.request_digest, row.answer) if row else None


def keep_answer(db: Connection, place: dict[str, str], request_digest: str, answer: str) -> None:
    db.execute(_KEEP_ANSWER, place | {"request_digest": request_digest, "answer": answer})
