"""Plans, from the prospect that the gate asked for to the receipt that spends them."""

from dataclasses import dataclass
from datetime import timedelta

import zstandard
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
from casewright_core.queries.views import Change
from casewright_core.refusal import Refusal
from casewright_core.timestamps import written
from casewright_owner.cases.documents import StoredDocument
from casewright_owner.kernel.files import file_column
from casewright_owner.kernel.tables import case_column, metadata, optional, required
from casewright_owner.kernel.timers import prune
from casewright_wire.messages.snapshots import Applied, Counters

plans = Table(
    "plans",
    metadata,
    Column("id", Text, primary_key=True),
    case_column(),
    *required(Text, "expires_at"),
    # Both are packed JSON.
    *required(LargeBinary, "pending"),
    *optional(LargeBinary, "plan"),
    *optional(Text, "receipt"),
    # The proposed document, until the plan can no longer be applied.
    file_column("digest", nullable=True),
    file_column("id_map_digest", nullable=True),
    Index("plans_by_case", "case_id"),
)
# An approver who comes back to a plan is told for a day that it expired. An applied one is kept.
prune("plans", plans.c.expires_at, plans.c.receipt.is_(None), after=timedelta(days=1))


class PendingEdit(BaseModel):
    """A direct edit: it enters the record as a group, but is never part of the draft."""

    group: Group
    applied: Applied
    # None if the draft may move on meanwhile.
    revision: int | None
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
    dialect: Dialect
    counters: Counters
    planner: Attribution
    touches: list[Touch]
    consequences: Consequences
    edit: PendingEdit | None = None


class _Changes(BaseModel):
    """Only these of a plan's fields."""

    accepted_version: int
    changes: list[Change]


@dataclass(frozen=True)
class StoredPlan:
    plan: Plan
    pending: Pending
    receipt: Receipt | None
    # None once the case has a later version than the plan was made on.
    document: StoredDocument | None


def _is(case_id: str, id: str) -> ColumnElement[bool]:
    return (plans.c.case_id == case_id) & (plans.c.id == id)


def _packed(value: BaseModel) -> bytes:
    return zstandard.compress(value.model_dump_json().encode(), 7)


def add(
    db: Connection, case_id: str, id: str, pending: Pending, document: StoredDocument, until: str
) -> None:
    row = {"id": id, "case_id": case_id, "expires_at": until, "pending": _packed(pending)}
    db.execute(plans.insert(), row | document.columns())


def seal(db: Connection, case_id: str, plan: Plan) -> None:
    sealed = {"plan": _packed(plan), "expires_at": written(plan.expires_at)}
    unsealed = _is(case_id, plan.id) & plans.c.plan.is_(None)
    if not db.execute(plans.update().where(unsealed), sealed).rowcount:
        raise Refusal("not-found", "No prospect with that id is waiting to become a plan.")


def get(db: Connection, case_id: str, id: str) -> StoredPlan:
    row = db.execute(select(plans).where(_is(case_id, id))).first()
    if row is None or row.plan is None:
        raise Refusal("not-found", f"This case has no plan {id[:80]!r}.")
    return StoredPlan(
        Plan.model_validate_json(zstandard.decompress(row.plan)),
        Pending.model_validate_json(zstandard.decompress(row.pending)),
        Receipt.model_validate_json(row.receipt) if row.receipt else None,
        StoredDocument(row.digest, row.id_map_digest, f"plan {id}") if row.digest else None,
    )


def any_open(db: Connection, case_id: str) -> bool:
    query = select(plans.c.id).filter_by(case_id=case_id).where(plans.c.digest.is_not(None))
    return db.scalar(query.limit(1)) is not None


def changes_by_version(db: Connection, case_id: str) -> dict[int, list[Change]]:
    """Each version after the first was made by a plan, which is kept."""
    query = select(plans.c.plan).where(plans.c.case_id == case_id, plans.c.receipt.is_not(None))
    applied = (_Changes.model_validate_json(zstandard.decompress(p)) for p in db.scalars(query))
    return dict(sorted((each.accepted_version + 1, each.changes) for each in applied))


def spend(db: Connection, stored: StoredPlan, receipt: Receipt) -> None:
    """A new version also ends every other plan of the case."""
    open_plans = (plans.c.case_id == stored.plan.case_id) & plans.c.digest.is_not(None)
    db.execute(plans.update().where(open_plans), {"digest": None, "id_map_digest": None})
    # The commit has put these where they belong.
    rest = stored.pending.model_copy(update={"touches": [], "consequences": Consequences()})
    spent = {"receipt": receipt.model_dump_json(), "pending": _packed(rest)}
    db.execute(plans.update().where(plans.c.id == stored.plan.id), spent)
