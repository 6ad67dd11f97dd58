"""Each person's part in each thread: how far they have read, and whether it mentions them."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    Connection,
    ForeignKey,
    Select,
    Table,
    Text,
    and_,
    exists,
    func,
    select,
)

from casewright_owner.comments.store import Condition, replies, threads
from casewright_owner.kernel.json_fields import text_in
from casewright_owner.kernel.tables import metadata, required
from casewright_wire.messages.comments import Audience

thread_readers = Table(
    "thread_readers",
    metadata,
    Column("thread_id", Text, ForeignKey("threads.id"), primary_key=True),
    Column("username", Text, primary_key=True),
    # The position of the last reply that was read.
    *required(BigInteger, "read_until"),
    *required(Boolean, "mentioned"),
)
_NOTHING, _FIRST_COMMENT = -1, 0


def _row(db: Connection, thread_id: str, username: str) -> Condition:
    place = {"thread_id": thread_id, "username": username}
    if not db.execute(select(thread_readers).filter_by(**place)).first():
        db.execute(thread_readers.insert(), place | {"read_until": _NOTHING, "mentioned": False})
    return (thread_readers.c.thread_id == thread_id) & (thread_readers.c.username == username)


def mention(db: Connection, thread_id: str, usernames: Iterable[str]) -> None:
    for name in usernames:
        db.execute(thread_readers.update().where(_row(db, thread_id, name)), {"mentioned": True})


def mark_read(db: Connection, thread_id: str, username: str, comment_id: str) -> None:
    reply = select(replies.c.position).where(text_in(replies.c.record, "id") == comment_id)
    position = db.scalar(reply.filter_by(thread_id=thread_id)) or _FIRST_COMMENT
    behind = _row(db, thread_id, username), thread_readers.c.read_until < position
    db.execute(thread_readers.update().where(*behind), {"read_until": position})


def _by(table: Table, username: str) -> Condition:
    """What a person's agent writes is news to them too."""
    record = table.c.record
    return and_(text_in(record, "author") == username, text_in(record, "agent").is_(None))


def _own_row(username: str) -> tuple[Condition, ...]:
    return thread_readers.c.thread_id == threads.c.id, thread_readers.c.username == username


def involving(username: str) -> Condition:
    replied = exists().where(replies.c.thread_id == threads.c.id, _by(replies, username))
    named = exists().where(*_own_row(username), thread_readers.c.mentioned)
    return _by(threads, username) | replied | named


def _unread(username: str, audiences: Sequence[Audience]) -> tuple[Condition, Select[str]]:
    """For each thread: whether its first comment is unread, and the ids of its unread replies."""
    read = select(thread_readers.c.read_until).where(*_own_row(username)).correlate(threads)
    until = func.coalesce(read.scalar_subquery(), _NOTHING)
    is_open, resolved_at = threads.c.state == "open", text_in(threads.c.record, "resolved_at")
    later = select(text_in(replies.c.record, "id")).where(
        replies.c.thread_id == threads.c.id,
        replies.c.position > until,
        replies.c.audience.in_(audiences),
        ~_by(replies, username),
        # What was said before a thread was resolved is settled with it.
        is_open | (text_in(replies.c.record, "created_at") >= resolved_at),
    )
    return is_open & (until == _NOTHING) & ~_by(threads, username), later


def having_unread(username: str, audiences: Sequence[Audience]) -> Condition:
    first, later = _unread(username, audiences)
    return first | later.correlate(threads).exists()


def unread(
    db: Connection, username: str, audiences: Sequence[Audience], thread_ids: list[str]
) -> dict[str, list[str]]:
    """By thread: the ids of its unread comments."""
    (first, later), chosen = _unread(username, audiences), threads.c.id.in_(thread_ids)
    found = defaultdict(
        list, {id: [id] for id in db.scalars(select(threads.c.id).where(chosen, first))}
    )
    query = later.add_columns(threads.c.id).where(chosen).order_by(replies.c.position)
    for id, thread_id in db.execute(query):
        found[thread_id].append(id)
    return found
