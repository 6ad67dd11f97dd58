"""Each case's status as it was last worked out."""

from importlib.metadata import version

from sqlalchemy import (
    Connection,
    Table,
    Text,
    select,
)

from casewright_core.status.values import Status
from casewright_core.timestamps import written
from casewright_owner.kernel.cases import CaseRow
from casewright_owner.kernel.tables import case_column, metadata, optional, required
from casewright_wire.messages.snapshots import Judgement

# Each case's status as it was last worked out, so that listing cases opens none. Only a cache.
case_statuses = Table(
    "case_statuses",
    metadata,
    case_column(key=True),
    *required(Text, "key", "status", "since"),
    *optional(Text, "until"),
)

_RELEASE = version("casewright")


def _key(case: CaseRow) -> str:
    """Of all that a status depends on but the time. Another release may have other rules."""
    return f"{_RELEASE} {case.accepted_key} {case.suspicion_key}"


def kept(db: Connection, case: CaseRow, now: str) -> Status | None:
    row = db.execute(select(case_statuses).filter_by(case_id=case.id, key=_key(case))).first()
    holds = row and row.since <= now and (row.until is None or now < row.until)
    return row.status if row and holds else None


def keep(db: Connection, case: CaseRow, now: str, judgement: Judgement) -> None:
    until = judgement.until and written(judgement.until)
    row = {"key": _key(case), "status": judgement.status, "since": now, "until": until}
    db.execute(case_statuses.delete().filter_by(case_id=case.id))
    db.execute(case_statuses.insert(), row | {"case_id": case.id})
