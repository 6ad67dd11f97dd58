"""Services in this process: all of them over memory, or one of them over NATS."""

import gc
import logging
from collections.abc import AsyncIterator, Sequence
from contextlib import AsyncExitStack, asynccontextmanager

from casewright.running.data import prepare_directory
from casewright.running.edges import bind, serving
from casewright.running.services import SERVICES, Given, Service
from casewright_wire import metrics
from casewright_wire.bus import Bus
from casewright_wire.memory import MemoryTransport
from casewright_wire.nats import NatsTransport
from casewright_wire.requests import Traced
from casewright_wire.settings import Settings, load

log = logging.getLogger(__name__)


@asynccontextmanager
async def embedded(given: Given) -> AsyncIterator[None]:
    async with _running(SERVICES, Bus(MemoryTransport()), given):
        yield


@asynccontextmanager
async def on_broker(service: Service, url: str) -> AsyncIterator[None]:
    if data := getattr(service.settings({}), "data", None):
        prepare_directory(data)
    async with (
        NatsTransport(url, service.name).open() as transport,
        _running([service], Bus(transport), {}),
    ):
        log.info("%s has started", service.name)
        try:
            yield
        finally:
            # While the service still has its database and caches.
            await transport.drain()


@asynccontextmanager
async def _running(services: Sequence[Service], bus: Bus, given: Given) -> AsyncIterator[None]:
    process = load(Settings)
    async with AsyncExitStack() as stack:
        stack.enter_context(metrics.exposed(process.metrics_host, process.metrics_port))
        for service in services:
            settings = service.settings(given)
            if service.port_field:
                listener = stack.enter_context(bind(service, settings))
                app = service.module("app").create_app(bus, settings)
                await stack.enter_async_context(serving(Traced(app, service.name), listener))
            else:
                await stack.enter_async_context(service.module("service").running(bus, settings))
        # What the imports built stays for good, so no collection need walk it again.
        gc.freeze()
        yield
