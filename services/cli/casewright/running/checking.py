"""Whether a service that has this process's settings is ready, for a container's health check."""

import asyncio
from http.client import HTTPConnection, HTTPException
from typing import Any

from casewright.running.services import LOOPBACK, Service
from casewright_wire.bus import Bus
from casewright_wire.messages.health import silent
from casewright_wire.nats import NatsTransport


def is_ready(service: Service, broker: str) -> bool:
    if service.port_field:
        settings: Any = service.settings({})
        host = LOOPBACK.get(settings.host, settings.host)
        return _is_serving(host, getattr(settings, service.port_field))
    return asyncio.run(_is_answering(service.name, broker))


def _is_serving(host: str, port: int) -> bool:
    connection = HTTPConnection(host, port, timeout=5)
    try:
        connection.request("GET", "/readyz")
        return connection.getresponse().status == 200
    except (OSError, HTTPException):
        return False
    finally:
        connection.close()


async def _is_answering(name: str, broker: str) -> bool:
    async with NatsTransport(broker, name).open() as transport:
        return not await silent(Bus(transport), [name])
