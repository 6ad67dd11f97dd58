"""Who did what to each record."""

from collections.abc import Mapping, Sequence
from typing import Any

from sqlalchemy import (
    JSON,
    BigInteger,
    Column,
    Connection,
    ForeignKey,
    Index,
    Integer,
    Table,
    Text,
    bindparam,
    func,
    select,
)

from casewright_core.drafts.groups import ACTIVE
from casewright_core.drafts.steps import Touch
from casewright_core.queries.answers import Contribution
from casewright_owner.drafts.groups import groups
from casewright_owner.kernel.json_fields import text_in
from casewright_owner.kernel.tables import SERIAL, case_column, metadata, optional, required

# Provenance. A row belongs to a batch of the draft until it belongs to a version.
touches = Table(
    "touches",
    metadata,
    Column("position", SERIAL, primary_key=True),
    case_column(),
    *required(Text, "subject"),
    Column("batch", BigInteger, ForeignKey("batches.position", ondelete="CASCADE"), index=True),
    *required(Integer, "step"),
    *optional(Integer, "version"),
    # The group's title as it was approved.
    *optional(Text, "group_id", "title"),
    *required(JSON, "contribution"),
    Index("touches_by_subject", "case_id", "subject"),
)

# Stored contributions leave out what is null or has a column, since there is one for each change.
_OWN, _LEFT_OUT = {"action", "before", "after"}, dict.fromkeys(("agent", "before", "after"))
_ADD = touches.insert().inline()
# A group may be given another title when it is submitted.
_TITLE = func.coalesce(touches.c.title, text_in(groups.c.record, "title"))
_ALL = (
    select(touches.c.contribution, touches.c.group_id, touches.c.version, groups.c.state, _TITLE)
    .outerjoin(groups, groups.c.id == touches.c.group_id)
    .where(touches.c.case_id == bindparam("case_id"), touches.c.subject == bindparam("subject"))
    .order_by(touches.c.version.nulls_last(), touches.c.position)
)
_ACCEPTED = _ALL.where(touches.c.version.is_not(None))
_WITH_DRAFT = _ALL.where(touches.c.version.is_not(None) | groups.c.state.in_(ACTIVE))


def add(
    db: Connection,
    case_id: str,
    touched: Sequence[Touch],
    attribution: dict[str, Any],
    *,
    batch: int | None = None,
    version: int | None = None,
) -> None:
    """`attribution` holds the fields of a Contribution that all these touches share."""
    place = {"case_id": case_id, "batch": batch, "version": version}
    shared = {k: v for k, v in attribution.items() if k != "group_id" and v is not None}
    rows = [
        {
            "subject": touch.id,
            "step": touch.index,
            "group_id": attribution["group_id"],
            "contribution": shared | touch.model_dump(include=_OWN, exclude_none=True),
            **place,
        }
        for touch in touched
    ]
    if rows:
        db.execute(_ADD, rows)


def subjects_of(db: Connection, batch: int, first: int) -> list[str]:
    """What a batch of the draft touched, from that step on."""
    query = select(touches.c.subject).where(touches.c.batch == batch, touches.c.step >= first)
    return list(db.scalars(query))


def is_drafted(db: Connection, case_id: str, subjects: Sequence[str]) -> bool:
    """Whether an active group has touched any of them."""
    drafted = select(touches.c.position).join(groups, groups.c.id == touches.c.group_id)
    own = touches.c.case_id == case_id, touches.c.subject.in_(subjects), touches.c.version.is_(None)
    return db.execute(drafted.where(*own, groups.c.state.in_(ACTIVE)).limit(1)).first() is not None


def forget_steps(db: Connection, batch: int, first: int) -> None:
    db.execute(touches.delete().where(touches.c.batch == batch, touches.c.step >= first))


def accept(db: Connection, titles: Mapping[int, str], version: int) -> None:
    """From here on these batches' rows are history, whatever becomes of their groups."""
    for batch, title in titles.items():
        accepted = {"batch": None, "version": version, "title": title}
        db.execute(touches.update().where(touches.c.batch == batch), accepted)


def of(db: Connection, case_id: str, subject: str, *, with_draft: bool) -> list[Contribution]:
    given = {"case_id": case_id, "subject": subject}
    rows = db.execute(_WITH_DRAFT if with_draft else _ACCEPTED, given)
    return [
        Contribution(
            **_LEFT_OUT
            | contribution
            | {"group_id": group_id, "group_title": now_titled or contribution["group_title"]},
            version=version,
            state="promoted" if version else state,
        )
        for contribution, group_id, version, state, now_titled in rows
    ]
