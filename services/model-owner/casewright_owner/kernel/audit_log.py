"""The audit log of each case, which only grows."""

from datetime import datetime
from typing import Any

from sqlalchemy import Connection, func, select

from casewright_core.approval.audit import AuditEntry, EntrySummary
from casewright_owner.kernel.tables import audit


def add(db: Connection, entry: AuditEntry) -> int:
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


def entries(
    db: Connection, case_id: str, offset: int = 0, limit: int | None = None
) -> tuple[list[dict[str, Any]], int]:
    """One page of them, and how many there are."""
    query = select(audit.c.entry).where(audit.c.case_id == case_id, audit.c.sequence > offset)
    return list(db.scalars(query.order_by(audit.c.sequence).limit(limit))), length(db, case_id)


def entry(db: Connection, case_id: str, sequence: int) -> AuditEntry | None:
    written = db.scalar(select(audit.c.entry).filter_by(case_id=case_id, sequence=sequence))
    return AuditEntry(**written) if written else None


def length(db: Connection, case_id: str) -> int:
    """Sequences have no gaps, so nothing needs counting."""
    return db.scalar(select(func.max(audit.c.sequence)).filter_by(case_id=case_id)) or 0


def summaries(db: Connection, case_id: str, latest: int, limit: int) -> list[EntrySummary]:
    """From that sequence backwards."""
    wanted = audit.c.sequence.between(latest - limit + 1, latest)
    query = select(audit.c.entry).where(audit.c.case_id == case_id, wanted)
    written = db.scalars(query.order_by(audit.c.sequence.desc()))
    return [AuditEntry(**each).summarized() for each in written]
