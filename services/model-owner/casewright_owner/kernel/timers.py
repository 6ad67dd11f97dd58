"""Work that no call asks for. Every replica tries, and the first one does it.

A job that runs `regularly`, such as pruning, runs every ten minutes. Deleting is for good, and a
clock can jump ahead and come back. So such a job has a time of its own, which follows the clock but
gains at most two intervals in each run.

Work that is done `promptly`, such as sending mail, waits in rows that say when they are due.
"""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import partial

from sqlalchemy import Column, ColumnElement, Connection, select, tuple_

from casewright_core.refusal import Refusal
from casewright_core.timestamps import written
from casewright_owner.kernel.owner import Owner
from casewright_owner.kernel.tables import timers

log = logging.getLogger(__name__)
INTERVAL = timedelta(minutes=10)
_POLL_SECONDS, _PROMPT_SECONDS, _AFTER_FAILURE_SECONDS = 60, 1, 10
# In one transaction, for which other writers wait.
_ROWS = 2_000


# It is given its own time.
Job = Callable[[Owner, datetime], Awaitable[None]]
_JOBS: dict[str, Job] = {}


def regularly(name: str) -> Callable[[Job], Job]:
    return lambda job: _JOBS.setdefault(name, job)


# It is given a key, such as the id of a webhook.
Task = Callable[[Owner, str], Awaitable[None]]
FindDue = Callable[[Owner, Connection], list[str]]


@dataclass(frozen=True)
class _Queue:
    due: FindDue
    task: Task
    at_once: int


_QUEUES: list[_Queue] = []


def promptly(due: FindDue, *, at_once: int) -> Callable[[Task], Task]:
    """Runs the task for each key that `due` gives, side by side, so that a slow one holds no other.

    Other replicas find the same keys. So a task begins by putting off its row's due time, in a
    transaction. If its process dies, that time comes and the row is taken again.
    """

    def register(task: Task) -> Task:
        _QUEUES.append(_Queue(due, task, at_once))
        return task

    return register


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
    async with asyncio.TaskGroup() as tasks:
        tasks.create_task(_repeat(owner, partial(run_due, owner), _POLL_SECONDS))
        runner = PromptRunner(owner, tasks)
        tasks.create_task(_repeat(owner, runner.start_due, _PROMPT_SECONDS))


async def _repeat(owner: Owner, work: Callable[[], Awaitable[None]], seconds: float) -> None:
    while True:
        began = owner.clock()
        await asyncio.sleep(seconds)
        # Timed work follows the owner's clock, and rests while that stands still.
        if owner.clock() != began and not await _succeeds(work):
            await asyncio.sleep(_AFTER_FAILURE_SECONDS)


async def _succeeds(work: Callable[[], Awaitable[None]]) -> bool:
    try:
        await work()
    except Refusal as refusal:
        log.warning("timed work is put off. %s", refusal)
    except Exception:
        log.exception("timed work failed")
    else:
        return True
    return False


class PromptRunner:
    """Keeps one process from working on a key twice at once."""

    def __init__(self, owner: Owner, tasks: asyncio.TaskGroup) -> None:
        self._owner, self._tasks = owner, tasks
        self._begun = set[tuple[_Queue, str]]()
        self._turns = {queue: asyncio.Semaphore(queue.at_once) for queue in _QUEUES}

    async def start_due(self) -> None:
        def find(db: Connection) -> list[tuple[_Queue, str]]:
            return [(queue, key) for queue in _QUEUES for key in queue.due(self._owner, db)]

        for each in await self._owner.database.read(find, loosely=True):
            if each not in self._begun:
                self._begun.add(each)
                self._tasks.create_task(self._run(*each))

    async def _run(self, queue: _Queue, key: str) -> None:
        async with self._turns[queue]:
            await _succeeds(partial(queue.task, self._owner, key))
        self._begun.remove((queue, key))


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
