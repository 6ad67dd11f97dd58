"""Work that takes as long as the case is large, kept off the event loop."""

import asyncio
import gc
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import ParamSpec, TypeVar

P = ParamSpec("P")
T = TypeVar("T")

# They share the interpreter lock, so more would only keep a short job from waiting for long ones.
_THREADS = ThreadPoolExecutor(8, thread_name_prefix="bulk")


async def in_bulk(work: Callable[P, T], *given: P.args, **named: P.kwargs) -> T:
    def uncollected() -> T:
        # Building many records would trigger the collector again and again, to find nothing.
        gc.disable()
        try:
            return work(*given, **named)
        finally:
            gc.enable()

    return await asyncio.get_running_loop().run_in_executor(_THREADS, uncollected)
