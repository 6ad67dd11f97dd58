"""Inbox items. Who may see one is decided by each query, from the reader's role at that time."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import timedelta
from typing import Any

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    ColumnElement,
    Connection,
    ForeignKey,
    Index,
    Select,
    Table,
    Text,
    exists,
    func,
    or_,
    select,
)

from casewright_owner.comments.readers import thread_readers
from casewright_owner.inbox.notices import Noticed, notice_columns
from casewright_owner.kernel.access import RANKS
from casewright_owner.kernel.accounts import Caller
from casewright_owner.kernel.tables import (
    SERIAL,
    case_column,
    cases,
    members,
    metadata,
    optional,
    required,
)
from casewright_owner.kernel.timers import prune
from casewright_owner.kernel.transactions import CaseChange
from casewright_wire.messages.calls import MemberRole

items = Table(
    "inbox_items",
    metadata,
    Column("position", SERIAL, primary_key=True),
    Column("id", Text, nullable=False, unique=True),
    *required(Text, "username", "least_role"),
    case_column(),
    *notice_columns(),
    *required(Boolean, "read", "settled"),
    # For a comment: how far its thread must have been read for it to be read too.
    *optional(BigInteger, "comment_position"),
    Index("inbox_items_by_reader", "username", "position"),
)

# The groups for which an item asks something of its reader. With none left, it is settled.
awaited_groups = Table(
    "awaited_groups",
    metadata,
    Column("item_id", Text, ForeignKey("inbox_items.id", ondelete="CASCADE"), primary_key=True),
    Column("group_id", Text, primary_key=True, index=True),
)

prune("inbox items", items.c.at, after=timedelta(days=90))

IS_READ = items.c.read | exists().where(
    thread_readers.c.thread_id == items.c.subject_id,
    thread_readers.c.username == items.c.username,
    thread_readers.c.read_until >= items.c.comment_position,
)


@dataclass(frozen=True)
class ItemAdded:
    """Told for each new item in anyone's inbox."""

    id: str
    username: str


def add(
    change: CaseChange,
    noticed: Noticed,
    usernames: Iterable[str],
    least_role: MemberRole,
    comment_position: int | None = None,
) -> list[str]:
    """Returns each person's item. One that they have for the same occasion counts this too."""
    ids = {name: noticed.id_for(change, name) for name in usernames}
    row = noticed.notice.row(change) | {"read": False, "settled": False}
    row |= {"least_role": least_role, "comment_position": comment_position}
    for name, id in ids.items():
        counted = items.update().filter_by(id=id).values(count=items.c.count + 1)
        if not change.db.execute(counted).rowcount:
            change.db.execute(items.insert(), row | {"id": id, "username": name})
            change.tell(ItemAdded(id, name))
    return list(ids.values())


def await_group(db: Connection, item_ids: list[str], group_id: str) -> None:
    if item_ids:
        rows = [{"item_id": id, "group_id": group_id} for id in item_ids]
        db.execute(awaited_groups.insert(), rows)


def settle_group(db: Connection, group_id: str) -> None:
    ending = awaited_groups.delete().filter_by(group_id=group_id)
    if ids := list(db.scalars(ending.returning(awaited_groups.c.item_id))):
        waits = exists().where(awaited_groups.c.item_id == items.c.id)
        done = items.update().where(items.c.id.in_(ids), ~waits)
        db.execute(done, {"read": True, "settled": True})


def visible(username: str, through: Caller | None = None) -> Select[*tuple[Any, ...]]:
    """What that person may read now, newest first, with each item's `case_name` and `is_read`."""
    case_ids, stopped = (through.cases, through.stopped_in) if through else (None, None)
    own = (members.c.case_id == items.c.case_id) & (members.c.username == items.c.username)
    ranks = (
        (items.c.least_role == role) & members.c.role.in_(RANKS[rank:])
        for rank, role in enumerate(RANKS)
    )
    return (
        select(items, cases.c.name.label("case_name"), IS_READ.label("is_read"))
        .join_from(items, members, own)
        .join(cases, cases.c.id == items.c.case_id)
        .where(items.c.username == username, or_(*ranks))
        # Nothing can be approved in an archived case.
        .where(~(cases.c.archived & (items.c.kind == "group-ready")))
        .where(*([] if case_ids is None else [items.c.case_id.in_(case_ids)]))
        .where(items.c.case_id.not_in(stopped or ()))
        .order_by(items.c.position.desc())
    )


def count(db: Connection, chosen: Select[*tuple[Any, ...]], *where: ColumnElement[bool]) -> int:
    counting = chosen.with_only_columns(func.count()).where(*where).order_by(None)
    return db.execute(counting).scalar_one()


def mark_read(db: Connection, chosen: Select[*tuple[Any, ...]]) -> None:
    ids = chosen.with_only_columns(items.c.id).where(~items.c.read).order_by(None).correlate(None)
    db.execute(items.update().where(items.c.id.in_(ids)), {"read": True})
