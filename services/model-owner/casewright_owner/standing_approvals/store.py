"""Standing approvals."""

from sqlalchemy import (
    JSON,
    Boolean,
    Column,
    Connection,
    Index,
    Table,
    Text,
    false,
    select,
)

from casewright_core.approval.grants import Grant
from casewright_owner.kernel.tables import SERIAL, case_column, metadata, required

grants = Table(
    "grants",
    metadata,
    Column("position", SERIAL, primary_key=True),
    Column("id", Text, nullable=False, unique=True),
    case_column(),
    *required(Text, "token_id"),
    *required(JSON, "record"),
    # By a restore, since it may have been revoked after the backup.
    Column("suspended", Boolean, nullable=False, server_default=false()),
    Index("grants_by_token", "case_id", "token_id"),
)


def listed(db: Connection, case_id: str, **only: str) -> list[Grant]:
    """The oldest first."""
    query = select(grants.c.record).select_from(grants).filter_by(case_id=case_id, **only)
    return [Grant(**record) for record in db.scalars(query.order_by(grants.c.position))]


def is_suspended(db: Connection, id: str) -> bool:
    return bool(db.scalar(select(grants.c.suspended).filter_by(id=id)))


def set_suspended(db: Connection, suspended: bool, **only: str) -> None:
    db.execute(grants.update().filter_by(**only), {"suspended": suspended})


def save(db: Connection, case_id: str, grant: Grant) -> None:
    row = {"record": grant.model_dump(mode="json")}
    if not db.execute(grants.update().where(grants.c.id == grant.id), row).rowcount:
        place = {"id": grant.id, "case_id": case_id, "token_id": grant.token_id}
        db.execute(grants.insert(), row | place)
