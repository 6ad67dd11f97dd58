"""What is remembered about suspect claims: changes not yet cleared, and conditions that are."""

from collections import defaultdict
from collections.abc import Iterable

from sqlalchemy import Connection, Table, bindparam, select

from casewright_core.impact import Consequences, Raised
from casewright_owner.store.tables import clearances, suspicions


def raised(db: Connection, case_id: str) -> dict[str, Raised]:
    query = select(suspicions.c.claim, suspicions.c.raised).where(suspicions.c.case_id == case_id)
    return {claim: Raised.model_validate_json(stored) for claim, stored in db.execute(query)}


def cleared(db: Connection, case_id: str) -> dict[str, set[str]]:
    query = select(clearances.c.claim, clearances.c.cause).where(clearances.c.case_id == case_id)
    keys = defaultdict(set)
    for claim, cause in db.execute(query):
        keys[claim].add(cause)
    return dict(keys)


def record(db: Connection, case_id: str, consequences: Consequences) -> None:
    _forget(db, case_id, clearances, "cause", consequences.ended)
    _forget(db, case_id, clearances, "claim", consequences.reworded)
    if consequences.raised:
        earlier = raised(db, case_id)
        _forget(db, case_id, suspicions, "claim", earlier.keys() & consequences.raised)
        merged = {
            id: earlier.get(id, Raised()).then(new) for id, new in consequences.raised.items()
        }
        rows = [{"claim": id, "raised": each.model_dump_json()} for id, each in merged.items()]
        db.execute(suspicions.insert().values(case_id=case_id), rows)


def clear(db: Connection, case_id: str, keys: dict[str, list[str]]) -> None:
    _forget(db, case_id, suspicions, "claim", keys)
    if rows := [{"claim": claim, "cause": key} for claim in keys for key in keys[claim]]:
        db.execute(clearances.insert().values(case_id=case_id), rows)


def _forget(db: Connection, case_id: str, table: Table, column: str, values: Iterable[str]) -> None:
    where = table.c.case_id == case_id, table.c[column] == bindparam("value")
    if rows := [{"value": value} for value in values]:
        db.execute(table.delete().where(*where), rows)
