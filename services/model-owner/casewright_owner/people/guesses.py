"""When each allowance of wrong passwords is whole again."""

from datetime import datetime

from sqlalchemy import (
    Column,
    Connection,
    Table,
    Text,
    select,
)

from casewright_core.digests import digest, digest_json
from casewright_core.timestamps import written
from casewright_owner.kernel.tables import metadata

# Allowances of wrong passwords. One that is whole again has no row.
guesses = Table(
    "guesses",
    metadata,
    Column("key_digest", Text, primary_key=True),
    Column("username_digest", Text, nullable=False, index=True),
    Column("whole_at", Text, nullable=False, index=True),
)

# Only digests are kept, because people type passwords where the name belongs.


def whole_at(db: Connection, username: str, key: str, now: datetime) -> datetime:
    query = select(guesses.c.whole_at).filter_by(key_digest=digest_json([username, key]))
    stored = db.scalar(query)
    return max(datetime.fromisoformat(stored), now) if stored else now


def set_whole_at(db: Connection, username: str, key: str, time: datetime, now: datetime) -> None:
    place = {"key_digest": digest_json([username, key])}
    spent = (guesses.c.key_digest == place["key_digest"]) | (guesses.c.whole_at <= written(now))
    db.execute(guesses.delete().where(spent))
    if time > now:
        row = {"username_digest": digest(username.encode()), "whole_at": written(time)}
        db.execute(guesses.insert(), place | row)


def forget(db: Connection, username: str) -> None:
    db.execute(guesses.delete().filter_by(username_digest=digest(username.encode())))
