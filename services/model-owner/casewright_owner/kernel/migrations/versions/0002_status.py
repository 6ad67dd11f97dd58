"""Status, and the past of suspect claims, which is rebuilt from the plans that were applied."""

import json
import secrets
from collections import defaultdict
from typing import Any

import sqlalchemy as sa
import zstandard
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.add_column("cases", sa.Column("suspicion_key", sa.Text(), nullable=False, server_default=""))
    op.add_column(
        "cases",
        sa.Column("needs_rereading", sa.Boolean(), nullable=False, server_default=sa.false()),
    )
    op.add_column("versions", sa.Column("sequence", sa.Integer()))
    op.add_column("versions", sa.Column("changes", sa.LargeBinary()))
    op.add_column("baselines", sa.Column("sequence", sa.Integer()))
    op.create_table(
        "case_statuses",
        sa.Column("case_id", sa.Text(), sa.ForeignKey("cases.id"), primary_key=True),
        sa.Column("key", sa.Text(), nullable=False),
        sa.Column("status", sa.Text(), nullable=False),
        sa.Column("since", sa.Text(), nullable=False),
        sa.Column("until", sa.Text()),
    )
    op.create_table(
        "impact_log",
        sa.Column("case_id", sa.Text(), sa.ForeignKey("cases.id"), primary_key=True),
        sa.Column("sequence", sa.Integer(), primary_key=True),
        sa.Column("packed", sa.LargeBinary(), nullable=False),
    )
    db, found = op.get_bind(), sa.MetaData()
    found.reflect(db)
    cases, groups, plans = (found.tables[name] for name in ("cases", "groups", "plans"))
    drafting = sa.select(groups.c.case_id).where(groups.c.state.in_(("building", "ready")))
    db.execute(cases.update().where(cases.c.id.in_(drafting)), {"needs_rereading": True})
    # A plan that is still open was never asked which doubts it lifts.
    db.execute(plans.delete().where(plans.c.receipt.is_(None), plans.c.packed.is_not(None)))
    for case_id in db.scalars(sa.select(cases.c.id)).all():
        db.execute(cases.update().filter_by(id=case_id), {"suspicion_key": secrets.token_hex(12)})
        _trace(db, found.tables, case_id)


def _trace(db: sa.Connection, tables: Any, case_id: str) -> None:
    audit, plans, baselines = tables["audit"], tables["plans"], tables["baselines"]
    named = db.execute(sa.select(baselines).filter_by(case_id=case_id))
    positions = {row.record["id"]: row.position for row in named}
    log: dict[int, dict[str, Any]] = {}
    last_clearances: dict[str, int] = {}
    entries = sa.select(audit.c.sequence, audit.c.entry).filter_by(case_id=case_id)
    for sequence, entry in db.execute(entries.order_by(audit.c.sequence)).all():
        details = entry["details"]
        if entry["kind"] == "baseline":
            baseline = baselines.update().filter_by(position=positions[details["baseline_id"]])
            db.execute(baseline, {"sequence": sequence})
        elif entry["kind"] == "clearance":
            log[sequence] = {"cleared": {claim["element"]: [] for claim in details["claims"]}}
            last_clearances |= dict.fromkeys(log[sequence]["cleared"], sequence)
        elif entry["receipt"]:
            plan = db.execute(sa.select(plans).filter_by(id=details["plan_id"])).one()
            version = (
                tables["versions"].update().filter_by(case_id=case_id, version=entry["version"])
            )
            changes = _packed(json.loads(plan.plan)["changes"])
            db.execute(version, {"sequence": sequence, "changes": changes})
            log[sequence] = {"consequences": json.loads(plan.pending)["consequences"]}
    # When a claim was cleared of a challenge or an expiry was not kept. The latest that it can
    # have been never makes an earlier version look cleaner than it was.
    keys = defaultdict(list)
    for row in db.execute(sa.select(tables["clearances"]).filter_by(case_id=case_id)):
        keys[row.claim].append(row.cause)
    for claim, sequence in last_clearances.items():
        log[sequence]["cleared"][claim] = keys[claim]
    for sequence, told in log.items():
        place = {"case_id": case_id, "sequence": sequence}
        db.execute(tables["impact_log"].insert(), place | {"packed": _packed(told)})


def _packed(value: object) -> bytes:
    return zstandard.compress(json.dumps(value).encode())
