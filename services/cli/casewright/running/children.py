"""Each service as a child process that is restarted when it dies, and ends with its parent."""

import asyncio
import logging
import os
import signal
import sys
import time
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager, suppress

from casewright.running.services import SERVICES, Given, Service
from casewright_core.refusal import Refusal
from casewright_wire.bus import Bus
from casewright_wire.messages.health import silent
from casewright_wire.nats import NatsTransport
from casewright_wire.settings import Settings, load

log = logging.getLogger(__name__)
_FIRST_DELAY, _LONGEST_DELAY = 0.25, 15.0
# A child that lived this long was healthy, and its next delay is the first again.
_HEALTHY_SECONDS = 30
_STOP_SECONDS = 20


@asynccontextmanager
async def supervised(given: Given, ready: asyncio.Event) -> AsyncIterator[None]:
    """Until `ready` is set, a child that gives up is misconfigured, and stops them all."""
    first_port = load(Settings).metrics_port
    if "database" not in given:
        await _refuse_second_owner(str(given["nats"]))
    try:
        async with asyncio.TaskGroup() as tasks, AsyncExitStack() as stack:
            for number, service in enumerate(SERVICES):
                own = {"metrics_port": first_port + number} if first_port else {}
                child = _Child(service, service.environment({**given, **own}))
                await child.start()
                stack.push_async_callback(child.stop)
                tasks.create_task(child.keep_running(ready))
            yield
    # Not `except*`, in which Python before 3.11.4 wraps what is raised in a group again.
    except ExceptionGroup as failures:
        refusals, others = failures.split(Refusal)
        if others or not refusals:
            raise
        raise refusals.exceptions[0] from None


async def _refuse_second_owner(url: str) -> None:
    # The broker would share requests between two owners with different data.
    async with NatsTransport(url, "serve").open() as transport:
        if not await silent(Bus(transport), ["model-owner"]):
            raise Refusal(
                "unavailable",
                "Another Casewright is already using this NATS server.",
                "Stop it, or give this one its own NATS server or account.",
            )


class _Child:
    def __init__(self, service: Service, environment: dict[str, str]) -> None:
        self._name = service.name
        self._environment = environment
        self._stopping = asyncio.Event()

    async def start(self) -> None:
        # Its own session keeps Ctrl-C from it, so that callers can be stopped first. -P keeps the
        # current directory off its import path.
        self._process = await asyncio.create_subprocess_exec(
            *(sys.executable, "-P", "-m", "casewright", "service", self._name, "--supervised"),
            env=self._environment,
            stdin=asyncio.subprocess.PIPE,
            start_new_session=True,
        )
        self._started = time.monotonic()
        log.info("started %s as process %d", self._name, self._process.pid)

    async def keep_running(self, ready: asyncio.Event) -> None:
        delay = _FIRST_DELAY
        while True:
            status = await self._process.wait()
            self._kill_group()
            if self._stopping.is_set():
                return
            if status > 0 and not ready.is_set():
                detail = f"{self._name} could not start."
                raise Refusal("unavailable", detail, "Its own message is above.")
            if time.monotonic() - self._started > _HEALTHY_SECONDS:
                delay = _FIRST_DELAY
            log.warning("%s ended with status %d; restarting in %g s", self._name, status, delay)
            with suppress(TimeoutError):
                await asyncio.wait_for(self._stopping.wait(), delay)
                return
            delay = min(delay * 2, _LONGEST_DELAY)
            await self.start()
            if self._stopping.is_set():
                await self.stop()

    async def stop(self) -> None:
        self._stopping.set()
        if self._process.returncode is None:
            with suppress(TimeoutError, ProcessLookupError):
                self._process.terminate()
                await asyncio.wait_for(self._process.wait(), _STOP_SECONDS)
            self._kill_group()
            await self._process.wait()

    def _kill_group(self) -> None:
        """The child and any workers that it started."""
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(self._process.pid, signal.SIGKILL)
