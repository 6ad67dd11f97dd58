"""A case's revisions as server-sent events."""

import asyncio
import json
from collections.abc import AsyncIterator
from contextlib import suppress
from typing import Annotated

from pydantic import Field
from sse_starlette import EventSourceResponse, ServerSentEvent
from starlette.responses import Response

from casewright_core.limits import MAX_PAGE
from casewright_core.refusal import Refusal
from casewright_web.api import Api, Incoming
from casewright_web.shapes import Body
from casewright_wire.bus import Bus, CaseEvent
from casewright_wire.messages.drafts import DraftEvent, ListEvents

# The longest that a lost notification delays an event, or a stream outlives its access.
_TICK_SECONDS = 2.0
# Reads count against the caller's rate limit, so a burst of revisions is read in one.
_PAUSE_SECONDS = 0.1
_RECONNECT_MILLISECONDS = 1_000


class Resumption(Body):
    after_revision: Annotated[int, Field(ge=0, lt=2**53)] | None = None


def add(api: Api) -> None:
    @api.route(
        "GET /cases/{case_id}/events",
        "Follow revisions: after Last-Event-ID, else after `after_revision`, else from now",
        takes=Resumption,
        gives="text/event-stream",
        events=DraftEvent,
    )
    async def follow_events(incoming: Incoming[Resumption]) -> Response:
        after = incoming.given.after_revision
        # A browser reconnects to the same address, so the header is the later word.
        if last := incoming.request.headers.get("last-event-id"):
            after = Resumption.model_validate({"after_revision": last}).after_revision
        # Read once before the stream opens, while a refusal can still have its status.
        now = await api.bus.call(incoming.message(ListEvents, limit=1))
        # A client can be ahead of a server that was restored from a backup.
        start = now.working_revision if after is None else min(after, now.working_revision)
        listing = incoming.message(ListEvents, after_revision=start, limit=MAX_PAGE)
        return EventSourceResponse(_follow(api.bus, listing), sep="\n", send_timeout=30)


async def _follow(bus: Bus, listing: ListEvents) -> AsyncIterator[ServerSentEvent]:
    """Notifications only wake the loop: what is sent was read with the caller's own rights."""
    async with bus.events(listing.case_id) as notifications:
        # The id gives a client that has heard nothing yet a place to resume from.
        yield ServerSentEvent(id=str(listing.after_revision), retry=_RECONNECT_MILLISECONDS)
        while True:
            try:
                page = await bus.call(listing)
            except Refusal as refusal:
                if refusal.code not in ("rate-limited", "unavailable"):
                    yield ServerSentEvent(json.dumps(refusal.problem()), event="refused")
                    return
                await asyncio.sleep(_TICK_SECONDS)
                continue
            for event in page.items:
                yield ServerSentEvent(event.model_dump_json(), id=str(event.revision))
                listing.after_revision = event.revision
            await asyncio.sleep(_PAUSE_SECONDS)
            if page.next_cursor is None:
                news = await _news(notifications, page.working_revision)
                # An assessor is not told of work on the draft.
                if news and (news.for_assessors or page.view == "working"):
                    yield ServerSentEvent("{}", event=news.topic)


async def _news(notifications: AsyncIterator[CaseEvent], known_revision: int) -> CaseEvent | None:
    """Waits for a notification that says something new. Gives it unless it is of a revision."""
    with suppress(TimeoutError):
        async with asyncio.timeout(_TICK_SECONDS):
            async for each in notifications:
                if each.topic != "revision":
                    return each
                if each.working_revision > known_revision:
                    break
    return None
