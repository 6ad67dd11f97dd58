"""Work on a large file, done in a process of its own so that other cases never wait for it."""

import asyncio
import gc
import os
import pickle
import sys
import traceback
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from importlib import import_module
from subprocess import PIPE, Popen
from threading import Thread
from typing import Any, ParamSpec, TypeVar

from casewright_core.refusal import Refusal
from casewright_materializer.bulk import in_bulk, in_thread

P = ParamSpec("P")
T = TypeVar("T")
# Work that hands over what is ready as it goes, so that both processes are busy at once.
Job = Callable[[], Iterator[Any]]

LARGE = 1024 * 1024
# After work of this size a worker is replaced, which gives back the memory that it took.
HEAVY = 16 * LARGE


class Workers:
    """A `size` is the bytes of file that the work reads. Small work is done in a thread."""

    def __init__(self, count: int) -> None:
        self._free = asyncio.Semaphore(count)
        # Of their own, so that waiting for workers never keeps small work from a thread.
        self._followers = ThreadPoolExecutor(count, thread_name_prefix="follower")
        self._is_closed = False
        # One is started ahead, since its imports take longer than many a job.
        self._idle = [_Worker()]

    def would_wait(self, size: int) -> bool:
        return size >= LARGE and self._free.locked()

    async def run(self, size: int, work: Callable[P, T], *given: P.args, **named: P.kwargs) -> T:
        result: T = await self.follow(size, partial(_once, partial(work, *given, **named)), _only)
        return result

    async def follow(self, size: int, job: Job, take: Callable[[Iterator[Any]], T]) -> T:
        """`take` runs in this process, and reads all that the job yields."""
        if size < LARGE:
            return await in_bulk(take, job())
        async with self._free:
            self._idle = [each for each in self._idle if each.is_alive()]
            worker = self._idle.pop() if self._idle else _Worker()
            worker.is_done = False
            try:
                return await in_thread(self._followers, partial(take, worker.do(job)))
            finally:
                if self._is_closed:
                    worker.end()
                elif worker.is_done and size < HEAVY:
                    self._idle.append(worker)
                else:
                    worker.end()
                    self._idle = self._idle or [_Worker()]

    def close(self) -> None:
        self._is_closed = True
        self._followers.shutdown(wait=False)
        for worker in self._idle:
            worker.end()


def _once(work: Callable[[], T]) -> Iterator[T]:
    yield work()


def _only(results: Iterator[T]) -> T:
    [result] = results
    return result


class _Worker:
    """Pickle passes only between this process and its own child."""

    def __init__(self) -> None:
        # In a process group of its own, or Ctrl-C would end it before the service had drained.
        # Not in a session of its own, to which Linux gives a full share however nice it is.
        command = [sys.executable, "-P", "-m", __name__]
        self._process = Popen(command, stdin=PIPE, stdout=PIPE, process_group=0)
        # From here, so that it also covers the imports.
        os.setpriority(os.PRIO_PROCESS, self._process.pid, os.nice(0) + 10)
        self.is_done = False

    def is_alive(self) -> bool:
        return self._process.poll() is None

    def do(self, job: Job) -> Iterator[Any]:
        jobs, results = self._process.stdin, self._process.stdout
        assert jobs
        assert results
        try:
            pickle.dump(job, jobs)
            jobs.flush()
            while not isinstance(result := pickle.load(results), Exception):
                yield result
        except (OSError, EOFError, pickle.UnpicklingError):
            detail = "The process that worked on the file ended early, perhaps for lack of memory."
            raise Refusal("unavailable", detail, service="materializer") from None
        self.is_done = True
        if not isinstance(result, StopIteration):
            raise result

    def end(self) -> None:
        self._process.kill()
        # A large process takes a while to go, and nobody need wait for that.
        Thread(target=self._reap).start()

    def _reap(self) -> None:
        with suppress(OSError), self._process:
            pass


def _serve() -> None:
    gc.disable()
    import_module("casewright_materializer.documents")
    # With the service gone, there is no job to read or nobody to answer.
    with suppress(EOFError, pickle.UnpicklingError, BrokenPipeError):
        while True:
            for result in _results(pickle.load(sys.stdin.buffer)):
                pickle.dump(result, sys.stdout.buffer)
                sys.stdout.flush()
            gc.collect()
    os._exit(0)


def _results(job: Job) -> Iterator[Any]:
    """The last is an exception, which says how the job ended."""
    try:
        yield from job()
        yield StopIteration()
    except Refusal as refusal:
        yield refusal
    except Exception as error:
        # Without the exception's own text, which may quote the case.
        stack = "".join(traceback.format_tb(error.__traceback__))
        yield RuntimeError(f"{type(error).__name__} in a worker:\n{stack}")


if __name__ == "__main__":
    _serve()
