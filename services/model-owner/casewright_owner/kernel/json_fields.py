"""Reading one field of a stored JSON record in SQL. Use this, and not the column's own `[]`."""

from typing import Any

from sqlalchemy import JSON, ColumnElement
from sqlalchemy.ext.compiler import compiles
from sqlalchemy.sql.compiler import SQLCompiler
from sqlalchemy.sql.functions import FunctionElement


def text_in(record: ColumnElement[Any], *path: str | int) -> ColumnElement[str]:
    found: ColumnElement[str] = _Readable(record)[path].as_string()
    return found


class _Readable(FunctionElement[Any]):
    type = JSON()
    inherit_cache = True


@compiles(_Readable)
def _as_stored(record: _Readable, compiler: SQLCompiler, **options: Any) -> str:
    return compiler.process(record.clauses, **options)


@compiles(_Readable, "postgresql")
def _without_nul(record: _Readable, compiler: SQLCompiler, **options: Any) -> str:
    """PostgreSQL stores a NUL in JSON, and then fails to read any field of that record."""
    text = f"CAST({_as_stored(record, compiler, **options)} AS TEXT)"
    return f"CAST(replace({text}, chr(92) || 'u0000', chr(92) || 'ufffd') AS JSON)"
