"""Transactions. Work is a function of a connection, and rolls back unless it returns."""

import asyncio
import logging
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any, TypeVar

from alembic import command
from alembic.config import Config
from alembic.util import CommandError
from sqlalchemy import URL, Connection, Engine, create_engine, event, make_url
from sqlalchemy.exc import ArgumentError, InterfaceError, OperationalError

from casewright_core.refusal import Refusal
from casewright_owner.settings import Settings

log = logging.getLogger(__name__)
T = TypeVar("T")


class Raced(Exception):
    """Another writer changed the case since it was read. The call starts again."""


class Database:
    def __init__(self, settings: Settings) -> None:
        try:
            url = make_url(settings.database) if settings.database else _default_url(settings.data)
            sqlite = url.get_backend_name() == "sqlite"
            self._reader, self._writer = _sqlite_engines(url) if sqlite else _server_engines(url)
        except (ArgumentError, ImportError, OSError) as error:
            raise Refusal("invalid-request", f"The database cannot be opened: {error}") from error
        self._readers = ThreadPoolExecutor(4, thread_name_prefix="database-reader")
        # Older SQLite can corrupt its log when two connections write and checkpoint at once.
        self._writers = ThreadPoolExecutor(1 if sqlite else 4, thread_name_prefix="database-writer")

    async def read(self, work: Callable[[Connection], T]) -> T:
        loop = asyncio.get_running_loop()
        return await loop.run_in_executor(self._readers, _transact, self._reader, work)

    async def write(self, work: Callable[[Connection], T]) -> T:
        return await asyncio.get_running_loop().run_in_executor(self._writers, self.write_now, work)

    def write_now(self, work: Callable[[Connection], T]) -> T:
        return _transact(self._writer, work)

    def migrate(self) -> None:
        def upgrade(connection: Connection) -> None:
            config = Config(attributes={"connection": connection})
            config.set_main_option("script_location", "casewright_owner.store:migrations")
            command.upgrade(config, "head")

        try:
            self.write_now(upgrade)
        except CommandError as error:
            raise Refusal(
                "invalid-request",
                f"The database was written by a newer Casewright ({error}).",
                "Upgrade Casewright, or restore a backup made by this release.",
            ) from error

    def close(self) -> None:
        self._readers.shutdown()
        self._writers.shutdown()
        self._reader.dispose()
        self._writer.dispose()


def _transact(engine: Engine, work: Callable[[Connection], T]) -> T:
    try:
        with engine.begin() as connection:
            return work(connection)
    except (OperationalError, InterfaceError) as error:
        cause = str(error.orig).partition("\n")[0]
        log.error("The database failed: %s", cause)
        raise Refusal("unavailable", f"The database failed: {cause}", service="database") from error


def _default_url(data: Path) -> URL:
    data.mkdir(mode=0o700, parents=True, exist_ok=True)
    return URL.create("sqlite", database=str(data / "casewright.db"))


def _sqlite_engines(url: URL) -> tuple[Engine, Engine]:
    def engine(begin: str) -> Engine:
        # The driver's own transactions would leave reads and migrations outside them.
        options = {"isolation_level": None, "timeout": 30}
        made = create_engine(url, connect_args=options, hide_parameters=True)
        event.listen(made, "connect", _configure_sqlite)
        event.listen(made, "begin", lambda connection: connection.exec_driver_sql(begin))
        return made

    return engine("BEGIN"), engine("BEGIN IMMEDIATE")


def _configure_sqlite(connection: Any, _: Any) -> None:
    for pragma in ("journal_mode=WAL", "synchronous=FULL", "foreign_keys=ON"):
        connection.execute(f"PRAGMA {pragma}")


def _server_engines(url: URL) -> tuple[Engine, Engine]:
    def engine(isolation: str) -> Engine:
        return create_engine(
            url, isolation_level=isolation, pool_pre_ping=True, hide_parameters=True
        )

    return engine("REPEATABLE READ"), engine("READ COMMITTED")
