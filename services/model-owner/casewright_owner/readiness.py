"""Waiting for the database at the start, and saying whether it still answers."""

import asyncio
import logging

from sqlalchemy import Connection

from casewright_core.refusal import Refusal
from casewright_owner import local
from casewright_owner.kernel.database import Database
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
            if refusal.code != "unavailable" or not database.is_server:
                raise
            if refusal.detail != reported:
                log.warning("waiting for the database. %s", refusal)
            reported = refusal.detail
        await asyncio.sleep(1)


async def require_answer(database: Database) -> None:
    try:
        await asyncio.wait_for(database.read(_greet), _ANSWER_SECONDS)
    except TimeoutError:
        raise Refusal("unavailable", "The database did not answer.", service="database") from None
