"""Comment threads and their replies. What is for the team alone is left out here, by the query."""

from collections.abc import Sequence
from typing import Any

from sqlalchemy import (
    JSON,
    Column,
    ColumnElement,
    Connection,
    ForeignKey,
    Index,
    Integer,
    Table,
    Text,
    func,
    select,
)

from casewright_owner.drafts.groups import groups
from casewright_owner.drafts.provenance import touches
from casewright_owner.kernel.accounts import Caller
from casewright_owner.kernel.json_fields import text_in
from casewright_owner.kernel.tables import SERIAL, audit, case_column, metadata, optional, required
from casewright_wire.messages.comments import Audience, Comment, Thread

threads = Table(
    "threads",
    metadata,
    Column("position", SERIAL, primary_key=True),
    Column("id", Text, nullable=False, unique=True),
    case_column(),
    *required(Text, "subject_id", "audience", "state"),
    *required(JSON, "record"),
    # Of a nonconformity. `due` is there only while it is open, and `reminded` is a due date too.
    *optional(Integer, "number"),
    *optional(Text, "assignee", "answer_id", "due", "reminded"),
    Index("threads_by_subject", "case_id", "subject_id"),
    Index("threads_by_due", "due"),
)

replies = Table(
    "replies",
    metadata,
    Column("position", SERIAL, primary_key=True),
    Column("thread_id", Text, ForeignKey("threads.id"), nullable=False, index=True),
    *required(Text, "credential_id", "audience"),
    *required(JSON, "record"),
)

Condition = ColumnElement[bool]


def _row(thread: Thread) -> dict[str, Any]:
    record = thread.model_dump(mode="json", exclude={"replies"})
    row = {"record": record} | {name: record[name] for name in ("subject_id", "audience", "state")}
    if raised := thread.nonconformity:
        row |= {"number": raised.number, "assignee": raised.assignee, "answer_id": raised.group_id}
        row["due"] = raised.due if raised.due and thread.state == "open" else None
    return row


def add(db: Connection, case_id: str, thread: Thread) -> None:
    db.execute(threads.insert(), _row(thread) | {"id": thread.id, "case_id": case_id})


def save(db: Connection, thread: Thread) -> None:
    db.execute(threads.update().filter_by(id=thread.id), _row(thread))


def add_reply(db: Connection, thread_id: str, credential_id: str, reply: Comment) -> None:
    row = {"thread_id": thread_id, "credential_id": credential_id, "audience": reply.audience}
    db.execute(replies.insert(), row | {"record": reply.model_dump(mode="json")})


def last_reply_by(db: Connection, thread_id: str, credential_id: str) -> str | None:
    query = select(replies.c.record).filter_by(thread_id=thread_id, credential_id=credential_id)
    record = db.scalar(query.order_by(replies.c.position.desc()).limit(1))
    return record["id"] if record else None


def having(**equal: str | None) -> list[Condition]:
    return [threads.c[name] == value for name, value in equal.items() if value is not None]


def near_group(case_id: str, group_id: str) -> Condition:
    return _near(case_id, groups.c.id == group_id)


def near_groups_of(case_id: str, caller: Caller) -> Condition:
    written = text_in(groups.c.record, "author") == caller.username
    # Against None, SQLAlchemy writes IS NULL.
    own = _near(case_id, written & (groups.c.token_id == caller.group_token))
    return own | (threads.c.assignee == caller.username)


def _near(case_id: str, chosen: Condition) -> Condition:
    ids = select(groups.c.id).where(groups.c.case_id == case_id, chosen)
    touched = (
        select(touches.c.subject).filter_by(case_id=case_id).where(touches.c.group_id.in_(ids))
    )
    return (
        threads.c.subject_id.in_(ids)
        | threads.c.subject_id.in_(touched)
        | threads.c.answer_id.in_(ids)
    )


def listed(
    db: Connection,
    case_id: str,
    audiences: Sequence[Audience],
    where: Sequence[Condition],
    offset: int = 0,
    limit: int = 1,
) -> tuple[list[Thread], int]:
    """One page of them, and how many there are."""
    where = [threads.c.case_id == case_id, threads.c.audience.in_(audiences), *where]
    query = select(threads.c.record).where(*where).order_by(threads.c.position)
    records = list(db.scalars(query.offset(offset).limit(limit)))
    _fill_in_by_assessor(db, case_id, records)
    page = {each["id"]: Thread(**each) for each in records}
    answers = select(replies.c.thread_id, replies.c.record).order_by(replies.c.position)
    answers = answers.where(replies.c.thread_id.in_(page), replies.c.audience.in_(audiences))
    for id, record in db.execute(answers):
        page[id].replies.append(Comment(**record))
    return list(page.values()), db.execute(select(func.count()).where(*where)).scalar_one()


def _fill_in_by_assessor(db: Connection, case_id: str, records: list[dict[str, Any]]) -> None:
    """Release 0.1.0 did not store this, but its audit log has every role that anyone was given."""
    unknown = [r for r in records if "by_assessor" not in r and r["audience"] == "everyone"]
    if not unknown:
        return
    is_membership = text_in(audit.c.entry, "kind") == "membership"
    query = select(audit.c.entry).where(audit.c.case_id == case_id, is_membership)
    entries = list(db.scalars(query.order_by(audit.c.sequence)))
    for record in unknown:
        own = [each for each in entries if each["details"].get("username") == record["author"]]
        began = record["created_at"]
        # A role given in the same millisecond may have come first or second, so both count.
        held = [each for each in own if each["at"] < began][-1:]
        held += [each for each in own if each["at"] == began]
        record["by_assessor"] = any(each["details"]["role"] == "assessor" for each in held)
