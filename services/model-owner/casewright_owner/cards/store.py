"""What each person last saw of each group."""

from datetime import datetime, timedelta
from typing import NamedTuple

import zstandard
from pydantic import TypeAdapter
from sqlalchemy import Column, Connection, ForeignKey, LargeBinary, Table, Text, select

from casewright_core.approval.cards import GroupChange
from casewright_core.timestamps import written
from casewright_owner.kernel.tables import metadata, required
from casewright_owner.kernel.timers import prune

seen_cards = Table(
    "seen_cards",
    metadata,
    Column("group_id", Text, ForeignKey("groups.id"), primary_key=True),
    Column("username", Text, primary_key=True),
    *required(Text, "at"),
    # As packed JSON.
    *required(LargeBinary, "changes"),
)
prune("seen cards", seen_cards.c.at, after=timedelta(days=90))

_CHANGES = TypeAdapter(list[GroupChange])


class Seen(NamedTuple):
    at: datetime
    changes: list[GroupChange]


def seen(db: Connection, group_id: str, username: str) -> Seen | None:
    row = db.execute(select(seen_cards).filter_by(group_id=group_id, username=username)).first()
    if row is None:
        return None
    changes = _CHANGES.validate_json(zstandard.decompress(row.changes))
    return Seen(datetime.fromisoformat(row.at), changes)


def keep(db: Connection, group_id: str, username: str, what: Seen) -> None:
    place = {"group_id": group_id, "username": username}
    packed = zstandard.compress(_CHANGES.dump_json(what.changes))
    db.execute(seen_cards.delete().filter_by(**place))
    db.execute(seen_cards.insert(), place | {"at": written(what.at), "changes": packed})
