"""Groups and their batches."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

import zstandard
from pydantic import Field, ValidationError
from sqlalchemy import (
    JSON,
    Column,
    ColumnElement,
    Connection,
    ForeignKey,
    Index,
    LargeBinary,
    Table,
    Text,
    bindparam,
    func,
    select,
)

from casewright_core.drafts.groups import ACTIVE, Group, State
from casewright_core.drafts.steps import Batch, Conflict, draft_conflict
from casewright_owner.kernel.json_fields import text_in
from casewright_owner.kernel.tables import SERIAL, case_column, metadata, optional, required

groups = Table(
    "groups",
    metadata,
    Column("position", SERIAL, primary_key=True),
    Column("id", Text, nullable=False, unique=True),
    case_column(),
    *required(Text, "state"),
    # The token that the group belongs to. A person's own groups have none.
    *optional(Text, "token_id"),
    *required(JSON, "record"),
    Index("groups_by_state", "case_id", "state"),
)

batches = Table(
    "batches",
    metadata,
    Column("position", SERIAL, primary_key=True),
    Column("group_id", Text, ForeignKey("groups.id"), nullable=False, index=True),
    *required(Text, "batch"),
    *required(JSON, "elements"),
    # Once it is promoted it is seldom read, and is kept here compressed, with `batch` left empty.
    *optional(LargeBinary, "packed"),
    sqlite_autoincrement=True,
)


class HeldGroup(Group):
    """A group with what only the owner knows of it."""

    case_id: str = Field(exclude=True)
    token_id: str | None = Field(exclude=True)


@dataclass(frozen=True)
class StoredBatch:
    position: int
    group_id: str
    text: str
    elements: list[str]
    packed: bytes | None

    @cached_property
    def batch(self) -> Batch:
        """Read only when needed, so that a damaged batch can still be rejected."""
        try:
            text = zstandard.decompress(self.packed) if self.packed else self.text
            return Batch.model_validate_json(text)
        except (ValidationError, zstandard.ZstdError):
            conflict = Conflict(
                group_id=self.group_id,
                index=0,
                operation="unknown",
                subject="stored batch",
                expected="readable",
                actual="damaged",
            )
            raise draft_conflict([conflict], broken=True) from None


_GROUPS = select(groups.c.record, groups.c.case_id, groups.c.token_id).order_by(groups.c.position)
_BY_ID = _GROUPS.where(groups.c.id == bindparam("id"))
_UPDATE = groups.update().where(groups.c.id == bindparam("group_id"))
_ADD_BATCH = batches.insert().returning(batches.c.position)
_BATCHES = select(batches).join(groups).order_by(batches.c.position)


def group(db: Connection, id: str) -> HeldGroup | None:
    row = db.execute(_BY_ID, {"id": id}).first()
    return HeldGroup(**row.record, case_id=row.case_id, token_id=row.token_id) if row else None


def in_states(
    db: Connection, case_id: str, states: Sequence[State], ids: Iterable[str] | None = None
) -> dict[str, HeldGroup]:
    named = () if ids is None else (groups.c.id.in_(list(ids)),)
    return _groups(db, groups.c.case_id == case_id, groups.c.state.in_(states), *named)


def with_needed(
    db: Connection, case_id: str, ids: Iterable[str], states: Sequence[State]
) -> dict[str, HeldGroup]:
    """These and all that they need, as far as they are in those states, in the order begun."""
    wanted = set(ids)
    more = wanted.copy()
    while more:
        found = in_states(db, case_id, states, more).values()
        more = {id for each in found for id in each.depends_on} - wanted
        wanted |= more
    return in_states(db, case_id, states, wanted)


def depending(db: Connection, case_id: str) -> dict[str, HeldGroup]:
    """The active groups that depend on any other."""
    needs = text_in(groups.c.record, "depends_on", 0).is_not(None)
    return _groups(db, groups.c.case_id == case_id, groups.c.state.in_(ACTIVE), needs)


def last_edited(db: Connection, case_id: str, username: str) -> HeldGroup | None:
    """The active group that holds the latest batch which that person staged themselves."""
    record = groups.c.record
    own = text_in(record, "source") == "human", text_in(record, "author") == username
    active = groups.c.case_id == case_id, groups.c.state.in_(ACTIVE)
    latest = select(groups.c.id).join(batches).where(*active, *own)
    id = db.scalar(latest.order_by(batches.c.position.desc()).limit(1))
    return group(db, id) if id else None


def _groups(db: Connection, *where: ColumnElement[bool]) -> dict[str, HeldGroup]:
    rows = db.execute(_GROUPS.where(*where))
    held = (HeldGroup(**row.record, case_id=row.case_id, token_id=row.token_id) for row in rows)
    return {each.id: each for each in held}


def count_in_states(db: Connection, case_id: str, states: Sequence[State]) -> dict[str, int]:
    query = select(groups.c.state, func.count()).where(
        groups.c.case_id == case_id, groups.c.state.in_(states)
    )
    counted = dict(db.execute(query.group_by(groups.c.state)).all())
    return {state: counted.get(state, 0) for state in states}


def save(db: Connection, changed: Iterable[HeldGroup]) -> None:
    for each in changed:
        row = {"state": each.state, "record": each.model_dump(mode="json")}
        if not db.execute(_UPDATE, row | {"group_id": each.id}).rowcount:
            place = {"id": each.id, "case_id": each.case_id, "token_id": each.token_id}
            db.execute(groups.insert(), row | place)


def active_batches(db: Connection, case_id: str) -> list[StoredBatch]:
    return _batches(db, groups.c.case_id == case_id, groups.c.state.in_(ACTIVE))


def batches_of(db: Connection, group_ids: Iterable[str]) -> list[StoredBatch]:
    return _batches(db, groups.c.id.in_(list(group_ids)))


def last_batches(db: Connection, group_id: str, count: int) -> list[StoredBatch]:
    """The latest first."""
    query = _BATCHES.where(groups.c.id == group_id).order_by(None)
    rows = db.execute(query.order_by(batches.c.position.desc()).limit(count))
    return [StoredBatch(*row) for row in rows]


def _batches(db: Connection, *where: ColumnElement[bool]) -> list[StoredBatch]:
    return [StoredBatch(*row) for row in db.execute(_BATCHES.where(*where))]


def add_batch(db: Connection, batch: Batch, elements: list[str]) -> int:
    row = {"group_id": batch.group, "batch": batch.model_dump_json(), "elements": elements}
    position: int = db.execute(_ADD_BATCH, row).scalar_one()
    return position


def rewrite_batch(db: Connection, position: int, batch: Batch) -> None:
    row = {"batch": batch.model_dump_json(), "packed": None}
    db.execute(batches.update().where(batches.c.position == position), row)


def pack_batches(db: Connection, promoted: Iterable[StoredBatch]) -> None:
    for each in promoted:
        row = {"batch": "", "packed": zstandard.compress(each.batch.model_dump_json().encode())}
        db.execute(batches.update().where(batches.c.position == each.position), row)


def drop_batch(db: Connection, position: int) -> None:
    db.execute(batches.delete().where(batches.c.position == position))
