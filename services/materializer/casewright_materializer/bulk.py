"""Work that takes as long as the case is large, kept off the event loop."""

import asyncio
import gc
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from threading import Event, local
from typing import ParamSpec, TypeVar

P = ParamSpec("P")
T = TypeVar("T")

# They share the interpreter lock, so more would only keep a short job from waiting for long ones.
_THREADS = ThreadPoolExecutor(8, thread_name_prefix="bulk")
_here = local()
_LONGEST_PAUSE = 0.05


async def in_bulk(work: Callable[P, T], *given: P.args, **named: P.kwargs) -> T:
    loop = asyncio.get_running_loop()

    def uncollected() -> T:
        _here.loop = loop
        # Building many records would trigger the collector again and again, to find nothing.
        gc.disable()
        try:
            return work(*given, **named)
        finally:
            gc.enable()

    return await loop.run_in_executor(_THREADS, uncollected)


def giving_way(parts: Iterable[T]) -> Iterator[T]:
    """In such a thread: before each part, the event loop has a turn with the interpreter to itself.

    Left to fight for the lock, the loop falls behind and calls queue.
    """
    for part in parts:
        # A turn that reads a request only schedules its handler, which runs in the next.
        for _ in range(2):
            had_turn = Event()
            _here.loop.call_soon_threadsafe(had_turn.set)
            had_turn.wait(_LONGEST_PAUSE)
        yield part
