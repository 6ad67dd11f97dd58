"""Serving an edge's app over HTTP."""

import asyncio
import signal
import socket
from collections.abc import AsyncIterator
from contextlib import AbstractContextManager, asynccontextmanager, nullcontext
from typing import Any

import uvicorn

from casewright.running.services import Service
from casewright_core.refusal import Refusal
from casewright_wire.settings import variable

_DRAIN_SECONDS = 10


def bind(edge: Service, settings: Any) -> socket.socket:
    assert edge.port_field
    host, port = settings.host, getattr(settings, edge.port_field)
    try:
        family, *_, address = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)[0]
        return socket.create_server(address, family=family)
    except (OSError, UnicodeError) as error:
        cause = str(getattr(error, "strerror", error)).partition(" (")[0]
        option = f"--{edge.port_field.replace('_', '-')} or {variable(edge.port_field)}"
        raise Refusal(
            "unavailable",
            f"{edge.name} cannot listen on {host}, port {port}: {cause}.",
            f"Choose a free port with {option}, on an address of this machine (--host).",
        ) from error


class _Server(uvicorn.Server):
    def capture_signals(self) -> AbstractContextManager[None]:  # type: ignore[override]
        # Several share a process, which stops them in its own order.
        return nullcontext()


@asynccontextmanager
async def serving(app: Any, listener: socket.socket) -> AsyncIterator[None]:
    config = uvicorn.Config(
        app,
        lifespan="on",
        ws="none",
        log_config=None,
        # A query string may hold case text.
        access_log=False,
        server_header=False,
        # Longer than clients and proxies keep an idle connection, so none reuses a closing one.
        timeout_keep_alive=75,
        timeout_graceful_shutdown=_DRAIN_SECONDS,
    )
    server = _Server(config)
    task = asyncio.create_task(server.serve([listener]))
    try:
        yield
    finally:
        # Event streams learn of the shutdown through this method, and end.
        server.handle_exit(signal.SIGTERM, None)
        await task
