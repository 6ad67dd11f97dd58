"""Verdicts, nonconformities, sign-offs, and the server's signing keys."""

import sqlalchemy as sa
from alembic import op

revision = "0012"
down_revision = "0011"


def upgrade() -> None:
    op.create_table(
        "verdicts",
        _position(),
        sa.Column("id", sa.Text(), nullable=False, unique=True),
        _case(),
        *(sa.Column(name, sa.Text(), nullable=False) for name in ("assessor", "element")),
        sa.Column("version", sa.Integer(), nullable=False),
        _record(),
        sa.Column("known_lapsed", sa.Boolean(), nullable=False),
    )
    op.create_index("verdicts_by_element", "verdicts", ["case_id", "element", "assessor"])
    op.create_table(
        "verdict_watches", _case(key=True), sa.Column("due_at", sa.Text(), nullable=False)
    )
    op.create_table("sign_offs", _position(), _case(), _record())
    op.create_index("sign_offs_by_case", "sign_offs", ["case_id"])
    op.add_column("threads", sa.Column("number", sa.Integer()))
    for name in ("assignee", "answer_id", "due", "reminded"):
        op.add_column("threads", sa.Column(name, sa.Text()))
    op.create_index("threads_by_due", "threads", ["due"])
    op.create_table("signing_keys", _position(), _record())


def _position() -> sa.Column[int]:
    return sa.Column(
        "position", sa.BigInteger().with_variant(sa.Integer, "sqlite"), primary_key=True
    )


def _case(*, key: bool = False) -> sa.Column[str]:
    return sa.Column(
        "case_id", sa.Text(), sa.ForeignKey("cases.id"), primary_key=key, nullable=False
    )


def _record() -> sa.Column[object]:
    return sa.Column("record", sa.JSON(), nullable=False)
