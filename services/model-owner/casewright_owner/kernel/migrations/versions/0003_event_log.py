"""One log of every change to a case, in place of the log of its revisions; and pruning."""

from datetime import UTC, datetime

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    log = op.create_table(
        "event_log",
        sa.Column("case_id", sa.Text(), sa.ForeignKey("cases.id"), primary_key=True),
        sa.Column("number", sa.BigInteger(), primary_key=True),
        sa.Column("topic", sa.Text(), nullable=False),
        sa.Column("actor", sa.Text(), nullable=False),
        sa.Column("at", sa.Text(), nullable=False),
        sa.Column("revision", sa.BigInteger(), nullable=False),
        sa.Column("for_assessors", sa.Boolean(), nullable=False),
        sa.Column("subject_id", sa.Text()),
        sa.Column("event", sa.JSON()),
    )
    op.create_index("event_log_by_revision", "event_log", ["case_id", "topic", "revision"])
    old = sa.Table("events", sa.MetaData(), autoload_with=op.get_bind()).c
    copied = {
        "case_id": old.case_id,
        "number": old.revision.label("number"),
        "topic": sa.literal("revision"),
        "actor": old.event["actor"].as_string(),
        "at": old.event["at"].as_string(),
        "revision": old.revision,
        "for_assessors": old.kind == "accepted",
        "subject_id": old.event["group_id"].as_string(),
        "event": old.event,
    }
    op.execute(log.insert().from_select(list(copied), sa.select(*copied.values())))
    op.drop_table("events")
    op.add_column(
        "cases", sa.Column("last_event", sa.BigInteger(), nullable=False, server_default="0")
    )
    op.execute("UPDATE cases SET last_event = revision")

    op.add_column("answers", sa.Column("created_at", sa.Text(), nullable=False, server_default=""))
    now = datetime.now(UTC).isoformat(timespec="milliseconds").replace("+00:00", "Z")
    op.execute(sa.table("answers", sa.column("created_at")).update().values(created_at=now))
    op.create_index("ix_answers_created_at", "answers", ["created_at"])
    op.create_table(
        "timers",
        sa.Column("name", sa.Text(), primary_key=True),
        sa.Column("ran_at", sa.Text(), nullable=False),
        sa.Column("reached", sa.Text(), nullable=False),
    )
