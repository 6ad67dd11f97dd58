"""A case's event log as server-sent events."""

import asyncio
import json
from collections.abc import AsyncIterator
from contextlib import suppress
from typing import Annotated

from pydantic import Field
from sse_starlette import EventSourceResponse, ServerSentEvent
from starlette.responses import Response

from casewright_core.refusal import Refusal
from casewright_web.api import Api, Incoming
from casewright_web.shapes import Body
from casewright_wire.bus import Bus, CaseEvent
from casewright_wire.messages.drafts import DraftEvent, FollowEvents

# The longest that a lost notification delays an event, or a stream outlives its access.
_TICK_SECONDS = 2.0
# Reads count against the caller's rate limit, so a burst of revisions is read in one.
_PAUSE_SECONDS = 0.1
_RECONNECT_MILLISECONDS = 1_000
# An event is named for its topic, but for these.
_NAMES = {"clearance": "impact"}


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
        now = await api.bus.call(incoming.message(FollowEvents))
        # A client can be ahead of a server that was restored from a backup.
        start = now.working_revision if after is None else min(after, now.working_revision)
        cursor = incoming.message(FollowEvents, after_revision=start, after_number=now.number)
        return EventSourceResponse(_follow(api.bus, cursor), sep="\n", send_timeout=30)


async def _follow(bus: Bus, cursor: FollowEvents) -> AsyncIterator[ServerSentEvent]:
    """Notifications only wake the loop: what is sent was read with the caller's own rights."""
    async with bus.events(cursor.case_id) as notifications:
        # The id gives a client that has heard nothing yet a place to resume from.
        yield ServerSentEvent(id=str(cursor.after_revision), retry=_RECONNECT_MILLISECONDS)
        while True:
            try:
                news = await bus.call(cursor)
            except Refusal as refusal:
                if refusal.code not in ("rate-limited", "unavailable"):
                    yield ServerSentEvent(json.dumps(refusal.problem()), event="refused")
                    return
                await asyncio.sleep(_TICK_SECONDS)
                continue
            hinted = set[str]()
            for each in news.events:
                if each.event:
                    yield ServerSentEvent(each.event.model_dump_json(), id=str(each.event.revision))
                elif each.topic not in hinted:
                    hinted.add(each.topic)
                    yield ServerSentEvent("{}", event=_NAMES.get(each.topic, each.topic))
            cursor.after_revision = news.working_revision
            cursor.after_number = max(cursor.after_number or 0, news.number)
            await asyncio.sleep(_PAUSE_SECONDS)
            if not news.more:
                await _wait_for_news(notifications, news.number)


async def _wait_for_news(notifications: AsyncIterator[CaseEvent], known: int) -> None:
    with suppress(TimeoutError):
        async with asyncio.timeout(_TICK_SECONDS):
            async for each in notifications:
                if each.number > known:
                    return
