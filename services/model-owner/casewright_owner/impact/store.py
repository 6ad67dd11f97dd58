"""What is remembered about suspect claims: changes not yet cleared, and conditions that are."""

import secrets
from collections import defaultdict
from collections.abc import Iterable

import zstandard
from sqlalchemy import (
    Column,
    Connection,
    Index,
    Integer,
    LargeBinary,
    Table,
    Text,
    bindparam,
    select,
)

from casewright_core.impact import Raised
from casewright_core.impact.memory import ImpactEntry, Memory, latest_reasons, with_raised
from casewright_owner.kernel.database import Raced
from casewright_owner.kernel.tables import case_column, cases, metadata, required
from casewright_owner.kernel.transactions import CaseChange

# The changes below each claim that nobody has cleared.
suspicions = Table(
    "suspicions",
    metadata,
    case_column(key=True),
    Column("claim", Text, primary_key=True),
    *required(Text, "raised"),
)

# The challenges and expiries that each claim was cleared of.
clearances = Table(
    "clearances",
    metadata,
    case_column(key=True),
    Column("claim", Text, primary_key=True),
    Column("cause", Text, primary_key=True),
    Index("clearances_by_cause", "case_id", "cause"),
)

# What each audit entry did to the two tables above, as packed JSON. Their past follows from it.
impact_log = Table(
    "impact_log",
    metadata,
    case_column(key=True),
    Column("sequence", Integer, primary_key=True),
    *required(LargeBinary, "packed"),
)


def raised(db: Connection, case_id: str) -> dict[str, Raised]:
    query = select(suspicions.c.claim, suspicions.c.raised).where(suspicions.c.case_id == case_id)
    return {claim: Raised.model_validate_json(stored) for claim, stored in db.execute(query)}


def _cleared(db: Connection, case_id: str) -> dict[str, set[str]]:
    query = select(clearances.c.claim, clearances.c.cause).where(clearances.c.case_id == case_id)
    keys = defaultdict(set)
    for claim, cause in db.execute(query):
        keys[claim].add(cause)
    return dict(keys)


def memory(db: Connection, case_id: str, until: int | None = None) -> Memory:
    """As it is, or as it was after the audit entry `until`."""
    if until is None:
        return Memory(raised=raised(db, case_id), cleared=_cleared(db, case_id))
    log = select(impact_log.c.packed).filter_by(case_id=case_id).order_by(impact_log.c.sequence)
    packed = db.scalars(log.where(impact_log.c.sequence <= until))
    return Memory.after(ImpactEntry.model_validate_json(zstandard.decompress(e)) for e in packed)


def record(change: CaseChange, sequence: int, entry: ImpactEntry) -> None:
    """`sequence` is that of the audit entry which tells of it."""
    if entry == ImpactEntry():
        return
    db, case_id = change.db, change.case.id
    made, packed = entry.consequences, zstandard.compress(entry.model_dump_json().encode())
    db.execute(impact_log.insert(), {"case_id": case_id, "sequence": sequence, "packed": packed})
    _forget(db, case_id, clearances, "cause", made.ended)
    _forget(db, case_id, clearances, "claim", made.reworded)
    if made.raised:
        earlier = raised(db, case_id)
        _forget(db, case_id, suspicions, "claim", earlier.keys() & made.raised)
        merged = with_raised(earlier, made.raised)
        rows = [{"claim": id, "raised": each.model_dump_json()} for id, each in merged.items()]
        db.execute(suspicions.insert().values(case_id=case_id), rows)
    _forget(db, case_id, suspicions, "claim", entry.cleared)
    if rows := [{"claim": id, "cause": key} for id, keys in entry.cleared.items() for key in keys]:
        db.execute(clearances.insert().values(case_id=case_id), rows)
    if made.raised or entry.cleared:
        # Random, so that no key means something else after a backup is restored.
        change.update_case(suspicion_key=secrets.token_hex(12))


def uncleared(db: Connection, case_id: str, key: str) -> dict[str, str]:
    """The claims that `key` names, each with its latest reason."""
    found = latest_reasons(raised(db, case_id))
    if db.scalar(select(cases.c.suspicion_key).filter_by(id=case_id)) != key:
        raise Raced
    return found


def _forget(db: Connection, case_id: str, table: Table, column: str, values: Iterable[str]) -> None:
    where = table.c.case_id == case_id, table.c[column] == bindparam("value")
    if rows := [{"value": value} for value in values]:
        db.execute(table.delete().where(*where), rows)
