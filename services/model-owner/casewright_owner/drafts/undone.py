"""The batches that each person has undone, and may put back."""

from datetime import timedelta

from sqlalchemy import Column, Connection, Index, Table, Text, bindparam, select

from casewright_core.drafts.steps import Batch
from casewright_core.timestamps import written
from casewright_owner.kernel.tables import SERIAL, case_column, metadata, required
from casewright_owner.kernel.timers import prune
from casewright_owner.kernel.transactions import CaseChange

undone = Table(
    "undone_batches",
    metadata,
    Column("position", SERIAL, primary_key=True),
    case_column(),
    *required(Text, "username", "batch", "at"),
    Index("undone_by_person", "case_id", "username"),
)
prune("undone batches", undone.c.at, after=timedelta(days=7))

_OWN = undone.c.case_id == bindparam("case"), undone.c.username == bindparam("person")
_FORGET = undone.delete().where(*_OWN)


def keep(batch: Batch, change: CaseChange) -> None:
    row = {"case_id": change.case.id, "username": change.actor, "at": written(change.now)}
    change.db.execute(undone.insert(), row | {"batch": batch.model_dump_json()})


def latest(db: Connection, case_id: str, username: str) -> tuple[int, Batch] | None:
    query = select(undone).where(*_OWN).order_by(undone.c.position.desc()).limit(1)
    row = db.execute(query, {"case": case_id, "person": username}).first()
    return (row.position, Batch.model_validate_json(row.batch)) if row else None


def drop(position: int, change: CaseChange) -> None:
    change.db.execute(undone.delete().filter_by(position=position))


def forget(change: CaseChange) -> None:
    change.db.execute(_FORGET, {"case": change.case.id, "person": change.actor})
