"""Work on a large file, done in a process of its own so that other cases never wait for it."""

import asyncio
import gc
import os
import pickle
import sys
import traceback
from asyncio.subprocess import PIPE, Process
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from importlib import import_module
from typing import Any, ParamSpec, TypeVar

from casewright_core.refusal import Refusal
from casewright_materializer.bulk import in_bulk

P = ParamSpec("P")
T = TypeVar("T")

LARGE = 1024 * 1024
# After work of this size a worker is replaced, which gives back the memory that it took.
HEAVY = 16 * LARGE
_HEADER = 8


class Workers:
    def __init__(self, count: int) -> None:
        self._free = asyncio.Semaphore(count)
        # Started ahead, since their imports take longer than many a job.
        self._idle: list[Process] = []

    async def warm_up(self) -> None:
        if not self._idle:
            self._idle.append(await _start())

    def would_wait(self, size: int) -> bool:
        return size >= LARGE and (self._free.locked() or not self._idle)

    async def run(self, size: int, work: Callable[P, T], *given: P.args, **named: P.kwargs) -> T:
        """`size` is the bytes of file that the work reads."""
        job = partial(work, *given, **named)
        if size < LARGE:
            return await in_bulk(job)
        async with self._free:
            self._idle = [each for each in self._idle if each.returncode is None]
            worker, stays = self._idle.pop() if self._idle else await _start(), False
            try:
                result = await _exchange(worker, job)
                stays = size < HEAVY
            finally:
                if stays:
                    self._idle.append(worker)
                else:
                    _kill(worker)
            await self.warm_up()
        if isinstance(result, Exception):
            raise result
        done: T = result
        return done

    async def aclose(self) -> None:
        for worker in self._idle:
            _kill(worker)
            await worker.wait()


async def _start() -> Process:
    # In a session of its own, or Ctrl-C would end it before the service had drained.
    command = [sys.executable, "-P", "-m", __name__]
    return await asyncio.create_subprocess_exec(
        *command, stdin=PIPE, stdout=PIPE, start_new_session=True
    )


def _kill(worker: Process) -> None:
    with suppress(ProcessLookupError):
        worker.kill()


async def _exchange(worker: Process, job: Callable[[], Any]) -> Any:
    """Pickle passes only between this process and its own child."""
    assert worker.stdin
    assert worker.stdout
    try:
        worker.stdin.write(await in_bulk(pickle.dumps, job))
        await worker.stdin.drain()
        size = int.from_bytes(await worker.stdout.readexactly(_HEADER))
        answer = await worker.stdout.readexactly(size)
    except (ConnectionError, asyncio.IncompleteReadError):
        detail = "The process that worked on the file ended early, perhaps for lack of memory."
        raise Refusal("unavailable", detail, service="materializer") from None
    return await in_bulk(pickle.loads, answer)


def _serve() -> None:
    os.nice(10)
    gc.disable()
    import_module("casewright_materializer.documents")
    # With the service gone, there is no job to read or nobody to answer.
    with suppress(EOFError, pickle.UnpicklingError, BrokenPipeError):
        while True:
            answer = pickle.dumps(_outcome(pickle.load(sys.stdin.buffer)))
            sys.stdout.buffer.writelines([len(answer).to_bytes(_HEADER), answer])
            sys.stdout.buffer.flush()
            gc.collect()
    os._exit(0)


def _outcome(job: Callable[[], Any]) -> Any:
    try:
        return job()
    except Refusal as refusal:
        return refusal
    except Exception as error:
        # Without the exception's own text, which may quote the case.
        stack = "".join(traceback.format_tb(error.__traceback__))
        return RuntimeError(f"{type(error).__name__} in a worker:\n{stack}")


if __name__ == "__main__":
    _serve()
