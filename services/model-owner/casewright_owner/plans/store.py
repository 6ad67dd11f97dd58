"""Plans, from the prospect that the gate asked for to the receipt that spends them."""

from dataclasses import dataclass
from datetime import timedelta

from pydantic import BaseModel
from sqlalchemy import (
    Column,
    ColumnElement,
    Connection,
    Index,
    LargeBinary,
    Table,
    Text,
    select,
)

from casewright_core.approval.plans import Plan
from casewright_core.approval.receipts import Receipt
from casewright_core.argument.records import Dialect
from casewright_core.drafts.groups import Group, Source
from casewright_core.drafts.steps import Touch
from casewright_core.impact import Consequences
from casewright_core.refusal import Refusal
from casewright_core.timestamps import written
from casewright_owner.kernel.database import Raced
from casewright_owner.kernel.tables import case_column, metadata, optional, required
from casewright_owner.kernel.timers import prune
from casewright_wire.messages.files import Document
from casewright_wire.messages.snapshots import Applied, Counters

plans = Table(
    "plans",
    metadata,
    Column("id", Text, primary_key=True),
    case_column(),
    *required(Text, "expires_at", "pending"),
    *optional(Text, "plan", "receipt"),
    # The proposed file, until the plan can no longer be applied.
    *optional(LargeBinary, "packed"),
    Index("plans_by_case", "case_id"),
)  # An approver who comes back to a plan is told for a day that it expired. An applied one is kept.
prune("plans", plans.c.expires_at, plans.c.receipt.is_(None), after=timedelta(days=1))


class PendingEdit(BaseModel):
    """A direct edit: it enters the record as a group, but is never part of the draft."""

    group: Group
    applied: Applied
    revision: int
    repeat_place: dict[str, str] | None
    request_digest: str


class Attribution(BaseModel):
    author: str
    agent: str | None
    source: Source

    def __str__(self) -> str:
        return f"{self.agent} ({self.author})" if self.agent else self.author


class Pending(BaseModel):
    """What committing a plan needs beyond the plan itself."""

    key: str
    id_map: dict[str, str]
    dialect: Dialect
    counters: Counters
    planner: Attribution
    touches: list[Touch]
    consequences: Consequences
    edit: PendingEdit | None = None


@dataclass(frozen=True)
class StoredPlan:
    plan: Plan
    pending: Pending
    receipt: Receipt | None


def _is(case_id: str, id: str) -> ColumnElement[bool]:
    return (plans.c.case_id == case_id) & (plans.c.id == id)


def add(db: Connection, case_id: str, id: str, pending: Pending, packed: bytes, until: str) -> None:
    row = {"id": id, "case_id": case_id, "expires_at": until, "packed": packed}
    db.execute(plans.insert(), row | {"pending": pending.model_dump_json()})


def seal(db: Connection, case_id: str, plan: Plan) -> None:
    sealed = {"plan": plan.model_dump_json(), "expires_at": written(plan.expires_at)}
    unsealed = _is(case_id, plan.id) & plans.c.plan.is_(None)
    if not db.execute(plans.update().where(unsealed), sealed).rowcount:
        raise Refusal("not-found", "No prospect with that id is waiting to become a plan.")


def get(db: Connection, case_id: str, id: str) -> StoredPlan:
    query = select(plans.c.plan, plans.c.pending, plans.c.receipt).where(_is(case_id, id))
    row = db.execute(query).first()
    if row is None or row.plan is None:
        raise Refusal("not-found", f"This case has no plan {id[:80]!r}.")
    return StoredPlan(
        Plan.model_validate_json(row.plan),
        Pending.model_validate_json(row.pending),
        Receipt.model_validate_json(row.receipt) if row.receipt else None,
    )


def document(db: Connection, stored: StoredPlan) -> Document:
    packed = db.scalar(select(plans.c.packed).where(plans.c.id == stored.plan.id))
    if packed is None:
        # It expired or was overtaken just now, as evaluating it again will say.
        raise Raced
    return Document(packed=packed, id_map=stored.pending.id_map)


def spend(db: Connection, plan: Plan, receipt: Receipt) -> None:
    """A new version also ends every other plan of the case."""
    open_plans = (plans.c.case_id == plan.case_id) & plans.c.packed.is_not(None)
    db.execute(plans.update().where(open_plans), {"packed": None})
    db.execute(plans.update().where(plans.c.id == plan.id), {"receipt": receipt.model_dump_json()})
