"""The names of accepted versions."""

from sqlalchemy import (
    JSON,
    Column,
    Connection,
    Index,
    Integer,
    Table,
    select,
)

from casewright_core.report.baselines import Baseline
from casewright_owner.kernel.tables import SERIAL, case_column, metadata, optional, required

baselines = Table(
    "baselines",
    metadata,
    Column("position", SERIAL, primary_key=True),
    case_column(),
    *required(JSON, "record"),
    # The audit entry that named it.
    *optional(Integer, "sequence"),
    Index("baselines_by_case", "case_id"),
)


def add(db: Connection, case_id: str, baseline: Baseline, sequence: int) -> None:
    row = {"case_id": case_id, "record": baseline.model_dump(mode="json"), "sequence": sequence}
    db.execute(baselines.insert(), row)


def listed(db: Connection, case_id: str, until: int | None = None) -> list[Baseline]:
    """With `until`, those named by that audit entry or an earlier one."""
    query = select(baselines.c.record).filter_by(case_id=case_id).order_by(baselines.c.position)
    query = query.where(baselines.c.sequence <= until) if until else query
    return [Baseline(**record) for record in db.scalars(query)]


def sequence_of(db: Connection, case_id: str, baseline: Baseline) -> int:
    query = select(baselines.c.record, baselines.c.sequence).filter_by(case_id=case_id)
    return int(next(row.sequence for row in db.execute(query) if row.record["id"] == baseline.id))


def named(db: Connection, case_id: str, name: str) -> Baseline | None:
    """By its id, or by its name in any letter case."""
    wanted = name.strip().casefold()
    return next((b for b in listed(db, case_id) if wanted in (b.id, b.name.casefold())), None)
