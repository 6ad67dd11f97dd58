"""Whether a service is there. These subjects are open to every service and reveal nothing."""

import asyncio
from collections.abc import Awaitable, Callable, Iterable
from functools import cache

from casewright_core.refusal import Refusal
from casewright_wire.bus import Bus, Done, Request


@cache
def _ping(name: str) -> type[Request[Done]]:
    class Ping(Request[Done]):
        service = name
        namespace = f"health.{name}"
        timeout = 2

    return Ping


async def answer_pings(
    bus: Bus, service: str, check: Callable[[], Awaitable[None]] | None = None
) -> None:
    """Call this last, once the service answers everything else. `check` may refuse a ping."""

    async def pong(_: Request[Done]) -> Done:
        if check:
            await check()
        return Done()

    await bus.serve(_ping(service), pong)


async def silent(bus: Bus, services: Iterable[str]) -> list[str]:
    """Those of the services that do not answer, or what they in turn are waiting for."""

    async def name_if_silent(service: str) -> str | None:
        try:
            await bus.call(_ping(service)())
        except Refusal as refusal:
            return str(refusal.facts.get("service", service))
        return None

    return list(filter(None, await asyncio.gather(*map(name_if_silent, services))))
