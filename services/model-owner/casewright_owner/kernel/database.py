"""Transactions. Work is a function of a connection, and rolls back unless it returns."""

import asyncio
import logging
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from contextvars import copy_context
from typing import TypeVar

from sqlalchemy import Connection
from sqlalchemy.exc import DBAPIError, IntegrityError, ProgrammingError

from casewright_core.refusal import Refusal
from casewright_owner.kernel.engines import open_engines
from casewright_owner.settings import Settings

log = logging.getLogger(__name__)
T = TypeVar("T")

# After a failure that took this long, calls are refused for a moment without trying, so that
# those queued behind it do not each wait as long again. The shortest connect_timeout is 2 s.
_SLOW_SECONDS, _REST_SECONDS = 1.5, 1


class Raced(Exception):
    """Another writer changed the case since it was read. The call starts again."""


class Database:
    def __init__(self, settings: Settings, *, patient: bool = False) -> None:
        """`patient` lifts the time limits, for work whose length depends on all the data."""
        self._engines = open_engines(settings, patient=patient)
        self.is_server = self._engines.is_server
        self._readers = ThreadPoolExecutor(4, thread_name_prefix="database-reader")
        # Older SQLite can corrupt its log when two connections write and checkpoint at once.
        writers = 4 if self.is_server else 1
        self._writers = ThreadPoolExecutor(writers, thread_name_prefix="database-writer")
        self._resting_until = 0.0

    async def read(self, work: Callable[[Connection], T], *, loosely: bool = False) -> T:
        """Sees one moment. `loosely`, each statement sees its own, for two round trips less."""
        return await self._for_caller(self._readers, lambda: self.read_now(work, loosely=loosely))

    async def write(self, work: Callable[[Connection], T], case_id: str | None = None) -> T:
        """Runs alone, or, given the one case that it changes, beside writes to other cases."""
        return await self._for_caller(self._writers, lambda: self.write_now(work, case_id))

    def read_now(self, work: Callable[[Connection], T], *, loosely: bool = False) -> T:
        with _failures_named(), self._engines.reader.begin() as db:
            if not loosely:
                self._engines.begin_reading(db)
            return work(db)

    def write_now(self, work: Callable[[Connection], T], case_id: str | None = None) -> T:
        with _failures_named(), self._engines.writer.begin() as db:
            self._engines.begin_writing(db, case_id)
            return work(db)

    def close(self) -> None:
        self._readers.shutdown(cancel_futures=True)
        self._writers.shutdown(cancel_futures=True)
        self._engines.reader.dispose()
        self._engines.writer.dispose()

    async def _for_caller(self, threads: ThreadPoolExecutor, transaction: Callable[[], T]) -> T:
        def attempt() -> T:
            began = time.monotonic()
            if began < self._resting_until:
                raise _unavailable()
            try:
                return transaction()
            except Refusal as refusal:
                if refusal.code != "unavailable":
                    raise
                log.error("%s", refusal)
                if time.monotonic() - began > _SLOW_SECONDS:
                    self._resting_until = time.monotonic() + _REST_SECONDS
                raise _unavailable() from None

        loop = asyncio.get_running_loop()
        return await loop.run_in_executor(threads, copy_context().run, attempt)


def _unavailable() -> Refusal:
    # The cause may name hosts and users, and is for the log. When it was the answer to COMMIT
    # that went missing, the change is in.
    detail = "The database failed or did not answer. A change may or may not have been saved."
    return Refusal("unavailable", detail, service="database")


@contextmanager
def _failures_named() -> Iterator[None]:
    try:
        yield
    except DBAPIError as error:
        state = getattr(error.orig, "sqlstate", None) or ""
        # PostgreSQL's classes for a value that does not fit its column, or its index.
        if state.startswith(("22", "54")):
            raise Refusal("invalid-request", "A number or an id is too large to store.") from error
        # These are our own mistakes, but for a privilege that the operator has not granted.
        if isinstance(error, IntegrityError | ProgrammingError) and state != "42501":
            raise
        cause = str(error.orig).partition("\n")[0]
        action = "Mend the database or its address, then try again."
        raise Refusal("unavailable", f"The database failed: {cause}", action) from error
