"""Giving up on a request whose client has gone."""

import asyncio
from collections.abc import Awaitable

from starlette.requests import Request
from starlette.responses import Response

# Nobody receives it. It is the outcome in the log and the metrics, where nginx uses it too.
_CLIENT_LEFT = 499


async def while_wanted(request: Request, answering: Awaitable[Response]) -> Response:
    """Cancels `answering` when the client disconnects. It must not read the request's body."""
    patience = asyncio.timeout(None)

    async def watch() -> None:
        while (await request.receive())["type"] != "http.disconnect":
            pass
        patience.reschedule(0)

    try:
        async with patience:
            watching = asyncio.create_task(watch())
            try:
                return await answering
            finally:
                watching.cancel()
    except TimeoutError:
        if not patience.expired():
            raise
        return Response(status_code=_CLIENT_LEFT)
