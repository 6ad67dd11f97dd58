"""Evidence files, and the history of each evidence record as the applied plans tell it."""

import json
from typing import Any

import sqlalchemy as sa
import zstandard
from alembic import op

revision = "0011"
down_revision = "0010"


def upgrade() -> None:
    op.create_table(
        "evidence_files",
        _case(),
        sa.Column("digest", sa.Text(), sa.ForeignKey("files.digest"), primary_key=True, index=True),
        *_texts("name", "kind", "uploaded_at"),
        sa.Column("size", sa.BigInteger(), nullable=False),
        sa.Column("accepted", sa.Boolean(), nullable=False),
    )
    op.create_index("evidence_files_by_age", "evidence_files", ["accepted", "uploaded_at"])
    op.create_table(
        "folder_members",
        _case(),
        sa.Column("folder", sa.Text(), primary_key=True),
        sa.Column("path", sa.Text(), primary_key=True),
        *_texts("digest"),
    )
    issues = op.create_table(
        "evidence_issues",
        _case(),
        sa.Column("element_id", sa.Text(), primary_key=True),
        sa.Column("version", sa.Integer(), primary_key=True),
        *_texts("at", "digest"),
        sa.Column("record", sa.JSON(), nullable=False),
    )
    op.create_index("evidence_issues_by_digest", "evidence_issues", ["case_id", "digest"])
    for case_id, created_at in (
        op.get_bind().execute(sa.text("SELECT id, created_at FROM cases")).all()
    ):
        op.bulk_insert(issues, _issues_of(case_id, created_at))


def _case() -> sa.Column[str]:
    return sa.Column("case_id", sa.Text(), sa.ForeignKey("cases.id"), primary_key=True)


def _texts(*names: str) -> list[sa.Column[str]]:
    return [sa.Column(name, sa.Text(), nullable=False) for name in names]


def _issues_of(case_id: str, created_at: str) -> list[dict[str, Any]]:
    applied = sa.text("SELECT plan, receipt FROM plans WHERE case_id = :id AND receipt IS NOT NULL")
    changes = []
    for packed, signed in op.get_bind().execute(applied, {"id": case_id}):
        receipt = json.loads(signed)
        for change in json.loads(zstandard.decompress(packed))["changes"]:
            old, new = ((change[side] or {}).get("evidence") for side in ("before", "after"))
            if old != new:
                changes.append((receipt["version"], receipt["approved_at"], change["id"], old, new))
    rows, known = [], set()
    for version, at, id, old, new in sorted(changes, key=lambda each: each[0]):
        first = [(1, created_at, old)] if old and id not in known else []
        known.add(id)
        for number, time, record in (*first, (version, at, new or {})):
            stated = {name: value for name, value in record.items() if value}
            place = {"case_id": case_id, "element_id": id, "version": number, "at": time}
            rows.append(place | {"digest": stated.get("digest", "")[:100], "record": stated})
    return rows
