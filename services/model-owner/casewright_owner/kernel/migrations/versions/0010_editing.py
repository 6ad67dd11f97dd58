"""What each revision changed, the batches that were undone, and the use and stopping of tokens."""

import sqlalchemy as sa
from alembic import op

revision = "0010"
down_revision = "0009"


def upgrade() -> None:
    op.add_column("event_log", sa.Column("changed", sa.JSON()))
    op.add_column("credentials", sa.Column("used_at", sa.Text()))
    op.add_column("credentials", sa.Column("stopped_in", sa.JSON()))
    op.create_table(
        "undone_batches",
        sa.Column("position", sa.BigInteger().with_variant(sa.Integer, "sqlite"), primary_key=True),
        sa.Column("case_id", sa.Text(), sa.ForeignKey("cases.id"), nullable=False),
        *(sa.Column(name, sa.Text(), nullable=False) for name in ("username", "batch", "at")),
    )
    op.create_index("undone_by_person", "undone_batches", ["case_id", "username"])
