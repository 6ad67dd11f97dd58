"""The dated evidence that each case has given up, found in its versions' changes."""

import hashlib
import json
from typing import Any

import sqlalchemy as sa
import zstandard
from alembic import op

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    former = op.create_table(
        "former_evidence",
        sa.Column("case_id", sa.Text(), sa.ForeignKey("cases.id"), primary_key=True),
        sa.Column("mark", sa.Text(), primary_key=True),
        sa.Column("item", sa.JSON(), nullable=False),
    )
    db, rows = op.get_bind(), dict[tuple[str, str], list[str]]()
    versions = sa.text("SELECT case_id, changes FROM versions WHERE version > 1 ORDER BY version")
    for case_id, packed in db.execute(versions):
        changes = json.loads(zstandard.decompress(packed))
        for old, new in ((_marked(each["before"]), _marked(each["after"])) for each in changes):
            rows |= {(case_id, mark): old[mark] for mark in old.keys() - new if old[mark][3]}
    op.bulk_insert(former, [{"case_id": c, "mark": m, "item": i} for (c, m), i in rows.items()])


def _marked(view: dict[str, Any] | None) -> dict[str, list[str]]:
    if not (view and (record := view.get("evidence"))):
        return {}
    known_by = {"digest": record["digest"], "location": record["location"], "text": view["text"]}
    item = [*known_by.values(), record["valid_until"], view["name"] or view["id"]]
    marks = (f"{field} {value}".encode() for field, value in known_by.items() if value)
    return {f"sha256:{hashlib.sha256(mark).hexdigest()}": item for mark in marks}
