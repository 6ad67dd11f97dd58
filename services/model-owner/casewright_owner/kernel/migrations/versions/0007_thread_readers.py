"""How far each person has read each thread, and whether it mentions them."""

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"


def upgrade() -> None:
    op.create_table(
        "thread_readers",
        sa.Column("thread_id", sa.Text(), sa.ForeignKey("threads.id"), primary_key=True),
        sa.Column("username", sa.Text(), primary_key=True),
        sa.Column("read_until", sa.BigInteger(), nullable=False),
        sa.Column("mentioned", sa.Boolean(), nullable=False),
    )
