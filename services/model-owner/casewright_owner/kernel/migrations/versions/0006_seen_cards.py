"""What each person last saw of each group, and room for promoted batches in packed form."""

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    op.create_table(
        "seen_cards",
        sa.Column("group_id", sa.Text(), sa.ForeignKey("groups.id"), primary_key=True),
        sa.Column("username", sa.Text(), primary_key=True),
        sa.Column("at", sa.Text(), nullable=False),
        sa.Column("changes", sa.LargeBinary(), nullable=False),
    )
    op.add_column("batches", sa.Column("packed", sa.LargeBinary()))
