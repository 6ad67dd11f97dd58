"""Waiting for the database and the file store at the start, and saying whether they answer."""

import asyncio
import logging
from collections.abc import Awaitable

from sqlalchemy import Connection

from casewright_core.refusal import Refusal
from casewright_owner import local
from casewright_owner.kernel import files
from casewright_owner.kernel.database import Database
from casewright_owner.kernel.file_store import WrongStore
from casewright_owner.kernel.owner import Owner
from casewright_owner.settings import Settings

log = logging.getLogger(__name__)
# Within the time that a ping is given, so that the database is named and not the owner.
_ANSWER_SECONDS = 1.5


def _greet(db: Connection) -> None:
    db.exec_driver_sql("SELECT 1")


async def prepare_when_up(database: Database, settings: Settings) -> str | None:
    """A server is waited for without end. A file that cannot be opened will not mend itself."""
    reported = None
    while True:
        try:
            # Unlike a migration, this gives up on a server that is frozen.
            await asyncio.to_thread(database.read_now, _greet)
            return await asyncio.to_thread(local.prepare, settings)
        except Refusal as refusal:
            remote = database.is_server or settings.store_is_bucket
            if refusal.code != "unavailable" or isinstance(refusal, WrongStore) or not remote:
                raise
            if refusal.detail != reported:
                log.warning(
                    "waiting for the %s. %s", refusal.facts.get("service", "database"), refusal
                )
            reported = refusal.detail
        await asyncio.sleep(1)


async def require_answers(owner: Owner) -> None:
    await asyncio.gather(
        _in_time("database", owner.database.read(_greet)),
        _in_time("file store", files.in_thread(owner.store.require_own)),
    )


async def _in_time(name: str, answer: Awaitable[None]) -> None:
    try:
        await asyncio.wait_for(answer, _ANSWER_SECONDS)
    except TimeoutError:
        raise Refusal("unavailable", f"The {name} did not answer.", service=name) from None
