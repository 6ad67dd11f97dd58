"""Every row of a database, out of one and into another, of either kind and any schema so far."""

from base64 import b64decode
from collections.abc import Iterable, Iterator
from itertools import groupby, islice
from operator import itemgetter
from typing import Any

from sqlalchemy import (
    JSON,
    Connection,
    LargeBinary,
    MetaData,
    Table,
    Text,
    cast,
    column,
    func,
    select,
    table,
)

# A table's name, and the values by column.
Row = tuple[str, dict[str, Any]]


def _tables(db: Connection) -> list[Table]:
    """As the database has them, each after those that it refers to."""
    found = MetaData()
    found.reflect(db, only=lambda name, _: name != "alembic_version")
    return found.sorted_tables


def _at_once(source: Table) -> int:
    return 1 if _binary_columns(source) else 500


def _binary_columns(source: Table) -> list[str]:
    return [each.name for each in source.c if isinstance(each.type, LargeBinary)]


def holds_rows(db: Connection) -> bool:
    return any(db.scalar(select(1).select_from(each).limit(1)) for each in _tables(db))


def read_rows(db: Connection) -> Iterator[Row]:
    for source in _tables(db):
        # JSON stays the text that it is stored as.
        columns = [cast(c, Text).label(c.name) if isinstance(c.type, JSON) else c for c in source.c]
        query = select(*columns).order_by(*source.primary_key)
        for row in db.execute(query.execution_options(yield_per=_at_once(source))).mappings():
            yield str(source.name), {str(name): value for name, value in row.items()}


def write_rows(db: Connection, rows: Iterable[Row]) -> None:
    """Bytes come in base64."""
    targets = {each.name: each for each in _tables(db)}
    for name, run in groupby(rows, itemgetter(0)):
        target, values = targets[name], map(itemgetter(1), run)
        # Untyped, so that the text of JSON is not encoded a second time.
        insert = table(name, *(column(each.name) for each in target.c)).insert()
        while chunk := list(islice(values, _at_once(target))):
            for binary in _binary_columns(target):
                for row in chunk:
                    row[binary] = None if row[binary] is None else b64decode(row[binary])
            db.execute(insert, chunk)
    if db.dialect.name == "postgresql":
        for target in targets.values():
            if (serial := target.autoincrement_column) is not None:
                sequence = func.pg_get_serial_sequence(target.name, serial.name)
                db.execute(select(func.setval(sequence, func.max(serial))))
