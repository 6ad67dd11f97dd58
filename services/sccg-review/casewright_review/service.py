"""Wires the reviewer to the bus."""

from collections.abc import AsyncIterator
from contextlib import aclosing, asynccontextmanager

from casewright_review.reviewer import Reviewer
from casewright_review.settings import Settings
from casewright_wire.bus import Bus
from casewright_wire.messages import reviews
from casewright_wire.messages.health import answer_pings


@asynccontextmanager
async def running(bus: Bus, settings: Settings) -> AsyncIterator[None]:
    async with aclosing(Reviewer(bus, settings)) as reviewer:
        await bus.serve(reviews.GetProviderStatus, reviewer.provider_status)
        await bus.serve(reviews.PreviewReview, reviewer.preview)
        await bus.serve(reviews.StartReview, reviewer.start)
        await answer_pings(bus, "sccg-review")
        yield
