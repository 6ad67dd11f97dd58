"""Access that lapses without the issuer's word, or is suspended by a restore."""

from datetime import UTC, datetime, timedelta

import sqlalchemy as sa
from alembic import op

from casewright_core.timestamps import written

revision = "0013"
down_revision = "0012"


def upgrade() -> None:
    for table, name in (
        ("users", "lapses_at"),
        ("users", "reminded_of"),
        ("credentials", "lapses_at"),
    ):
        op.add_column(table, sa.Column(name, sa.Text()))
    for table in ("credentials", "grants"):
        op.add_column(
            table, sa.Column("suspended", sa.Boolean(), nullable=False, server_default=sa.false())
        )
    # From the upgrade, so that everyone is reminded before anything stops.
    given = {"at": written(datetime.now(UTC) + timedelta(days=7))}
    for statement in (
        "UPDATE users SET lapses_at = :at WHERE issuer IS NOT NULL",
        "UPDATE credentials SET lapses_at = :at "
        "WHERE username IN (SELECT username FROM users WHERE issuer IS NOT NULL)",
    ):
        op.get_bind().execute(sa.text(statement), given)
