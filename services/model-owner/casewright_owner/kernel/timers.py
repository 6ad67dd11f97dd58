"""Pruning what can no longer be used. Every replica tries, and the first one does it.

Deleting is for good, and a clock can jump ahead and come back. So a job has a time of its own,
which follows the clock but gains at most two intervals in each run.
"""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from datetime import datetime, timedelta
from functools import partial

from sqlalchemy import Column, ColumnElement, Connection, select, tuple_

from casewright_core.refusal import Refusal
from casewright_core.timestamps import written
from casewright_owner.kernel.owner import Owner
from casewright_owner.kernel.tables import timers

log = logging.getLogger(__name__)
INTERVAL = timedelta(minutes=10)
_POLL_SECONDS = 60
# In one transaction, for which other writers wait.
_ROWS = 2_000


# It is given its own time.
Job = Callable[[Owner, datetime], Awaitable[None]]
_JOBS: dict[str, Job] = {}


def regularly(name: str) -> Callable[[Job], Job]:
    return lambda job: _JOBS.setdefault(name, job)


def prune(
    name: str, time: Column[str], *only: ColumnElement[bool], after: timedelta = timedelta()
) -> None:
    """Has the rows of a table deleted once their `time` lies more than `after` in the past."""

    @regularly(name)
    async def _(owner: Owner, reached: datetime) -> None:
        table = time.table
        old = select(*table.primary_key).where(time < written(reached - after), *only)
        deletion = table.delete().where(tuple_(*table.primary_key).in_(old.limit(_ROWS)))
        while await owner.database.write(lambda db: db.execute(deletion).rowcount) == _ROWS:
            pass


async def keep_running(owner: Owner) -> None:
    while True:
        await asyncio.sleep(_POLL_SECONDS)
        try:
            await run_due(owner)
        except Refusal as refusal:
            log.warning("pruning is put off. %s", refusal)
        except Exception:
            log.exception("pruning failed")


async def run_due(owner: Owner) -> None:
    database, now = owner.database, owner.clock()
    for name, job in _JOBS.items():
        # Looked at first, since a write takes the whole site's lock.
        if await database.read(partial(_due, name=name, now=now)) is None:
            continue
        if reached := await database.write(partial(_take_lease, name=name, now=now)):
            await job(owner, reached)


def _due(db: Connection, name: str, now: datetime) -> datetime | None:
    """The time that the job may reach now, unless some replica has run it within the interval."""
    last = db.execute(select(timers).filter_by(name=name)).first()
    if last is None:
        return now
    if abs(now - datetime.fromisoformat(last.ran_at)) < INTERVAL:
        return None
    return min(now, datetime.fromisoformat(last.reached) + 2 * INTERVAL)


def _take_lease(db: Connection, name: str, now: datetime) -> datetime | None:
    if reached := _due(db, name, now):
        row = {"name": name, "ran_at": written(now), "reached": written(reached)}
        db.execute(timers.delete().filter_by(name=name))
        db.execute(timers.insert(), row)
    return reached
