"""The dated evidence that each case has given up, found in the plans that were applied."""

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
    db, found = op.get_bind(), dict[tuple[str, str], tuple[int, list[str]]]()
    applied = sa.text("SELECT case_id, plan FROM plans WHERE receipt IS NOT NULL")
    for case_id, packed in db.execute(applied):
        plan = json.loads(zstandard.decompress(packed))
        for old, new in ((_marked(c["before"]), _marked(c["after"])) for c in plan["changes"]):
            for mark in old.keys() - new.keys():
                if old[mark][3]:
                    given_up = plan["accepted_version"], old[mark]
                    found[case_id, mark] = max(given_up, found.get((case_id, mark), given_up))
    rows = [{"case_id": id, "mark": mark, "item": item} for (id, mark), (_, item) in found.items()]
    op.bulk_insert(former, rows)


def _marked(view: dict[str, Any] | None) -> dict[str, list[str]]:
    if not (view and (record := view.get("evidence"))):
        return {}
    known_by = {"digest": record["digest"], "location": record["location"], "text": view["text"]}
    item = [*known_by.values(), record["valid_until"], view["name"] or view["id"]]
    marks = (f"{field} {value}".encode() for field, value in known_by.items() if value)
    return {f"sha256:{hashlib.sha256(mark).hexdigest()}": item for mark in marks}
