"""One worker process: the service's end of its two pipes, and the loop that runs at the other.

The service sends a job. The worker sends back the argument, if the job hands one over, and then
the result or an exception. Pickle passes only between a process and its own child.
"""

import asyncio
import gc
import os
import pickle
import sys
import traceback
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from subprocess import PIPE, Popen
from typing import Any, TypeVar

import psutil

from casewright_core.argument.graph import Argument
from casewright_core.checkpoint import pack_argument
from casewright_core.refusal import Refusal
from casewright_materializer.documents import Job

T = TypeVar("T")

# While the service waits for a worker, it looks this often at the processor time that it has used.
# Slow work goes on using some, however busy the machine is. A stopped or deadlocked process does
# not. Counting looks rather than seconds keeps a pause of our own from being blamed on the worker.
LOOK_SECONDS = 1.0
STALLED_LOOKS, FROZEN_LOOKS = 5, 15


class Worker:
    def __init__(self) -> None:
        # In a process group of its own, or Ctrl-C would end it before the service had drained.
        # Not in a session of its own, to which Linux gives a full share however nice it is.
        command = [sys.executable, "-P", "-m", __name__]
        self._process = Popen(command, stdin=PIPE, stdout=PIPE, process_group=0)
        self._watched = psutil.Process(self._process.pid)
        # From here, so that it also covers the imports.
        self._watched.nice(os.nice(0) + 10)
        # A thread of its own, so that waiting for it never keeps small work from a thread.
        self._pipes = ThreadPoolExecutor(1, thread_name_prefix="worker")
        self._idle_looks = 0

    def is_usable(self) -> bool:
        return self._process.poll() is None and self._watched.status() != psutil.STATUS_STOPPED

    def is_stalled(self) -> bool:
        return self._idle_looks >= STALLED_LOOKS

    async def send(self, job: Job[Any]) -> None:
        await self._wait_for(lambda: _write(self._process.stdin, job))

    async def receive(self) -> Any:
        results = self._process.stdout
        assert results
        message = await self._wait_for(lambda: pickle.load(results))
        if isinstance(message, Exception):
            raise message
        return message

    def end(self) -> None:
        self._process.kill()
        # A large process takes a while to go, and nobody need wait for that.
        self._pipes.submit(self._process.__exit__, None, None, None)
        self._pipes.shutdown(wait=False)

    async def _wait_for(self, use_pipe: Callable[[], T]) -> T:
        waiting, used = asyncio.wrap_future(self._pipes.submit(use_pipe)), None
        try:
            while not (await asyncio.wait([waiting], timeout=LOOK_SECONDS))[0]:
                before, used = used, self._watched.cpu_times()
                self._idle_looks = self._idle_looks + 1 if used == before else 0
                if self._idle_looks >= FROZEN_LOOKS:
                    raise Lost("froze, and has been replaced")
            return waiting.result()
        except (OSError, EOFError, pickle.UnpicklingError, psutil.Error):
            raise Lost("ended early, perhaps for lack of memory") from None
        finally:
            self._idle_looks = 0
            waiting.cancel()


class Lost(Exception):
    """The worker will not answer. The text says what became of it."""


def _write(pipe: Any, message: object) -> None:
    pickle.dump(message, pipe)
    pipe.flush()


def _do(job: Job[Any]) -> None:
    # Kept until the result is sent, because freeing a large argument takes a while.
    handed: list[Argument] = []

    def hand_over(argument: Argument) -> None:
        handed.append(argument)
        _write(sys.stdout.buffer, pack_argument(argument))

    try:
        result = job(hand_over)
    except Refusal as refusal:
        result = refusal
    except Exception as error:
        # Without the exception's own text, which may quote the case.
        stack = "".join(traceback.format_tb(error.__traceback__))
        result = RuntimeError(f"{type(error).__name__} in a worker:\n{stack}")
    _write(sys.stdout.buffer, result)


if __name__ == "__main__":
    gc.disable()
    # With the service gone, there is no job to read or nobody to answer.
    with suppress(EOFError, pickle.UnpicklingError, BrokenPipeError):
        while True:
            _do(pickle.load(sys.stdin.buffer))
            gc.collect()
    os._exit(0)
