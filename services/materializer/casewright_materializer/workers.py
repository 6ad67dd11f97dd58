"""Work on a large file, done in a process of its own so that other cases never wait for it.

A process does one job and ends, which gives back the memory of the parsed file.
"""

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
from typing import ParamSpec, TypeVar

from casewright_core.refusal import Refusal
from casewright_materializer.bulk import in_bulk

P = ParamSpec("P")
T = TypeVar("T")

LARGE = 1024 * 1024


class Workers:
    def __init__(self, count: int) -> None:
        self._free = asyncio.Semaphore(count)
        # Started ahead once large files are in use, since its imports take longer than many a job.
        self._spare: Process | None = None

    async def run(self, size: int, work: Callable[P, T], *given: P.args, **named: P.kwargs) -> T:
        """`size` is the bytes of file that the work reads."""
        job = partial(work, *given, **named)
        if size < LARGE:
            return await in_bulk(job)
        async with self._free:
            worker, self._spare = self._spare, None
            if worker is None or worker.returncode is not None:
                worker = await _start()
            try:
                # Pickle passes only between this process and its own child.
                output, _ = await worker.communicate(await in_bulk(partial(pickle.dumps, job)))
            finally:
                await _end(worker)
            if self._spare is None:
                self._spare = await _start()
        if worker.returncode != 0:
            raise Refusal(
                "unavailable",
                "The process that worked on the file ended early, perhaps for lack of memory.",
                service="materializer",
            )
        result: T | Exception = pickle.loads(output)
        if isinstance(result, Exception):
            raise result
        return result

    async def aclose(self) -> None:
        if self._spare:
            await _end(self._spare)


async def _start() -> Process:
    # In a session of its own, or Ctrl-C would end it before the service had drained.
    command = [sys.executable, "-P", "-m", __name__]
    return await asyncio.create_subprocess_exec(
        *command, stdin=PIPE, stdout=PIPE, start_new_session=True
    )


async def _end(worker: Process) -> None:
    if worker.returncode is None:
        with suppress(ProcessLookupError):
            worker.kill()
    await worker.wait()


def _work() -> None:
    import_module("casewright_materializer.documents")
    os.nice(10)
    gc.disable()
    # With the service gone, there is no job to read or nobody to answer.
    with suppress(EOFError, pickle.UnpicklingError, BrokenPipeError):
        job = pickle.load(sys.stdin.buffer)
        try:
            result = job()
        except Refusal as refusal:
            result = refusal
        except Exception as error:
            # Without the exception's own text, which may quote the case.
            stack = "".join(traceback.format_tb(error.__traceback__))
            result = RuntimeError(f"{type(error).__name__} in a worker:\n{stack}")
        pickle.dump(result, sys.stdout.buffer)
        sys.stdout.flush()
    os._exit(0)


if __name__ == "__main__":
    _work()
