"""When a server process ends: at a signal, or with the process that supervises it."""

import asyncio
import os
import signal
import sys
import threading
from collections.abc import Coroutine
from contextlib import suppress
from typing import Any

import uvloop

_SIGNALS = (signal.SIGINT, signal.SIGTERM)


def run_until_signalled(server: Coroutine[Any, Any, None]) -> None:
    """The first signal cancels the server, which then drains. A second ends the process."""

    async def run() -> None:
        loop = asyncio.get_running_loop()
        task = asyncio.create_task(server)

        def stop() -> None:
            for number in _SIGNALS:
                loop.remove_signal_handler(number)
                signal.signal(number, signal.SIG_DFL)
            task.cancel()

        for number in _SIGNALS:
            loop.add_signal_handler(number, stop)
        with suppress(asyncio.CancelledError):
            await task

    # A request needs the interpreter lock again after each wait. At the usual 5 ms a turn, one
    # busy thread would add tens of milliseconds to every call.
    sys.setswitchinterval(0.0005)
    uvloop.run(run())


async def for_ever() -> None:
    await asyncio.Future()


def end_with_supervisor() -> None:
    """The supervisor holds the other end of stdin, which closes however it dies."""

    def watch() -> None:
        while os.read(0, 1):
            pass
        os.killpg(os.getpid(), signal.SIGKILL)

    threading.Thread(target=watch, daemon=True).start()
