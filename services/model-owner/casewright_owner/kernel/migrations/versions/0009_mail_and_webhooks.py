"""How people want to be mailed, the cases' webhooks, and what waits to be sent to either."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0009"
down_revision = "0008"


def _texts(*names: str, nullable: bool = False) -> list[sa.Column[Any]]:
    return [sa.Column(name, sa.Text(), nullable=nullable) for name in names]


def upgrade() -> None:
    op.create_table(
        "mail_choices",
        sa.Column("username", sa.Text(), sa.ForeignKey("users.username"), primary_key=True),
        *_texts("frequency"),
        sa.Column("hour", sa.Integer(), nullable=False),
        sa.Column("confirmed", sa.Boolean(), nullable=False),
        *_texts("address", "code_digest", "code_sent_at", "failure", nullable=True),
    )
    item = sa.ForeignKey("inbox_items.id", ondelete="CASCADE")
    op.create_table(
        "waiting_mail",
        sa.Column("item_id", sa.Text(), item, primary_key=True),
        sa.Column("username", sa.Text(), nullable=False, index=True),
        *_texts("due_at"),
        sa.Column("attempts", sa.Integer(), nullable=False),
        *_texts("mail_id", nullable=True),
    )
    op.create_table(
        "webhooks",
        sa.Column("id", sa.Text(), primary_key=True),
        sa.Column("case_id", sa.Text(), sa.ForeignKey("cases.id"), nullable=False),
        *_texts("url", "secret", "created_by", "created_at"),
        sa.Column("kinds", sa.JSON(), nullable=False),
        sa.Column("case_text", sa.Boolean(), nullable=False),
    )
    op.create_index("webhooks_by_case", "webhooks", ["case_id"])
    webhook = sa.ForeignKey("webhooks.id", ondelete="CASCADE")
    op.create_table(
        "deliveries",
        sa.Column("position", sa.BigInteger().with_variant(sa.Integer, "sqlite"), primary_key=True),
        sa.Column("id", sa.Text(), nullable=False, unique=True),
        sa.Column("webhook_id", sa.Text(), webhook, nullable=False),
        sa.Column("case_id", sa.Text(), sa.ForeignKey("cases.id"), nullable=False),
        *_texts("kind", "subject_id", "title", "note", "case_name", "state"),
        *_texts("actor", "agent", "attempted_at", "outcome", nullable=True),
        sa.Column("count", sa.Integer(), nullable=False),
        sa.Column("attempts", sa.Integer(), nullable=False),
        sa.Column("at", sa.Text(), nullable=False, index=True),
        sa.Column("due_at", sa.Text(), index=True),
    )
    op.create_index("deliveries_by_webhook", "deliveries", ["webhook_id", "position"])
