"""What differs between SQLite and PostgreSQL: how to connect, and how writers take turns."""

import zlib
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from sqlalchemy import URL, Connection, Engine, create_engine, event, make_url
from sqlalchemy.exc import ArgumentError

from casewright_core.refusal import Refusal
from casewright_owner.settings import Settings


@dataclass(frozen=True)
class Engines:
    """Their drivers begin no transaction by themselves."""

    reader: Engine
    writer: Engine

    @property
    def is_server(self) -> bool:
        return self.writer.name == "postgresql"

    def begin_reading(self, db: Connection) -> None:
        db.exec_driver_sql("BEGIN ISOLATION LEVEL REPEATABLE READ" if self.is_server else "BEGIN")

    def begin_writing(self, db: Connection, case_id: str | None) -> None:
        """Gives a writer what SQLite's one lock does, except that cases go side by side.

        So no write need think of another between its reads and its commit, in any replica.
        """
        if not self.is_server:
            db.exec_driver_sql("BEGIN IMMEDIATE")
            return
        turn = "pg_advisory_xact_lock(1, 0)"
        if case_id is not None:
            number = zlib.crc32(case_id.encode()) >> 1
            turn = f"pg_advisory_xact_lock_shared(1, 0), pg_advisory_xact_lock(2, {number})"
        # At this level it sees what committed while it waited for its turn.
        db.exec_driver_sql(f"BEGIN ISOLATION LEVEL READ COMMITTED; SELECT {turn}")


def open_engines(settings: Settings, *, patient: bool) -> Engines:
    url = _parsed(settings.database) if settings.database else _default_url(settings.data)
    if url.get_backend_name() == "sqlite":
        engines = Engines(_sqlite(url), _sqlite(url))
    else:
        # The driver takes a quarter of a second to import.
        from casewright_owner.kernel.postgresql import engine

        engines = Engines(engine(url, patient=patient), engine(url, patient=patient))
    event.listen(engines.writer, "before_cursor_execute", _refuse_nul)
    event.listen(engines.reader, "before_cursor_execute", _refuse_nul)
    return engines


def _parsed(database: str) -> URL:
    try:
        url = make_url(database)
    except (ArgumentError, ValueError):
        url = None
    if url and url.drivername in ("postgres", "postgresql", "postgresql+psycopg"):
        return url.set(drivername="postgresql+psycopg")
    if url and url.drivername == "sqlite" and url.database not in (None, "", ":memory:"):
        return url
    raise Refusal(
        "invalid-request",
        "CASEWRIGHT_DATABASE must look like postgresql://USER:PASSWORD@HOST/NAME or sqlite:///FILE.",
        "Correct it and start again.",
    )


def _default_url(data: Path) -> URL:
    try:
        data.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise Refusal("invalid-request", f"The database cannot be opened: {error}") from error
    return URL.create("sqlite", database=str(data / "casewright.db"))


def _sqlite(url: URL) -> Engine:
    options = {"isolation_level": None, "timeout": 30}
    engine = create_engine(url, connect_args=options, hide_parameters=True)
    event.listen(engine, "connect", _configure_sqlite)
    return engine


def _configure_sqlite(connection: Any, _: Any) -> None:
    for pragma in ("journal_mode=WAL", "synchronous=FULL", "foreign_keys=ON"):
        connection.execute(f"PRAGMA {pragma}")


def _refuse_nul(_: Connection, _cursor: Any, _statement: str, given: Any, *_rest: Any) -> None:
    """PostgreSQL cannot hold one. Nor may SQLite, so that its backups restore anywhere."""
    for row in given if isinstance(given, list) else [given]:
        values = row.values() if isinstance(row, dict) else row
        if any(isinstance(value, str) and "\0" in value for value in values):
            raise Refusal("invalid-request", "A name or id holds a NUL character.")
