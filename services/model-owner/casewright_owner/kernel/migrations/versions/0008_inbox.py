"""Inboxes, and the watch on the dates of each case's evidence."""

import sqlalchemy as sa
from alembic import op

revision = "0008"
down_revision = "0007"


def upgrade() -> None:
    texts = "username", "least_role", "kind", "subject_id", "title", "note"
    op.create_table(
        "inbox_items",
        sa.Column("position", sa.BigInteger().with_variant(sa.Integer, "sqlite"), primary_key=True),
        sa.Column("id", sa.Text(), nullable=False, unique=True),
        sa.Column("case_id", sa.Text(), sa.ForeignKey("cases.id"), nullable=False),
        *(sa.Column(name, sa.Text(), nullable=False) for name in texts),
        sa.Column("actor", sa.Text()),
        sa.Column("agent", sa.Text()),
        sa.Column("count", sa.Integer(), nullable=False),
        sa.Column("at", sa.Text(), nullable=False, index=True),
        sa.Column("read", sa.Boolean(), nullable=False),
        sa.Column("settled", sa.Boolean(), nullable=False),
        sa.Column("comment_position", sa.BigInteger()),
    )
    op.create_index("inbox_items_by_reader", "inbox_items", ["username", "position"])
    item = sa.ForeignKey("inbox_items.id", ondelete="CASCADE")
    op.create_table(
        "awaited_groups",
        sa.Column("item_id", sa.Text(), item, primary_key=True),
        sa.Column("group_id", sa.Text(), primary_key=True, index=True),
    )
    op.create_table(
        "expiry_watches",
        sa.Column("case_id", sa.Text(), sa.ForeignKey("cases.id"), primary_key=True),
        sa.Column("seen_until", sa.Text(), nullable=False),
        sa.Column("due_at", sa.Text()),
    )
    op.create_table(
        "announced_expiries",
        sa.Column("case_id", sa.Text(), sa.ForeignKey("cases.id"), primary_key=True),
        sa.Column("element_id", sa.Text(), primary_key=True),
        sa.Column("expires_at", sa.Text(), primary_key=True),
    )
