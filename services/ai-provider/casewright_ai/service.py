"""Wires the model to the bus."""

from collections.abc import AsyncIterator
from contextlib import aclosing, asynccontextmanager

from casewright_ai.model import Model
from casewright_ai.settings import Settings
from casewright_wire.bus import Bus
from casewright_wire.messages.health import answer_pings
from casewright_wire.messages.provider import Complete, DescribeProvider


@asynccontextmanager
async def running(bus: Bus, settings: Settings) -> AsyncIterator[None]:
    async with aclosing(Model(settings)) as model:
        await bus.serve(DescribeProvider, model.describe)
        await bus.serve(Complete, model.complete)
        await answer_pings(bus, "ai-provider")
        yield
