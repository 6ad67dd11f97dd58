"""The transport of the embedded server: the same bytes as on NATS, within one process."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from casewright_wire.bus import Responder, Unreachable


class Mailbox:
    """A listener's backlog. What a slow listener has no room for is lost."""

    def __init__(self) -> None:
        self._queue: asyncio.Queue[bytes] = asyncio.Queue(256)

    def deliver(self, payload: bytes) -> None:
        with suppress(asyncio.QueueFull):
            self._queue.put_nowait(payload)

    def __aiter__(self) -> "Mailbox":
        return self

    async def __anext__(self) -> bytes:
        return await self._queue.get()


class MemoryTransport:
    def __init__(self) -> None:
        self._responders: dict[str, tuple[Responder, bool]] = {}
        self._mailboxes: dict[Mailbox, str] = {}
        self._running: set[asyncio.Future[bytes]] = set()

    async def request(self, subject: str, payload: bytes) -> bytes:
        if subject not in self._responders:
            raise Unreachable(subject)
        responder, stoppable = self._responders[subject]
        work = asyncio.ensure_future(responder(payload))
        self._running.add(work)
        work.add_done_callback(self._running.discard)
        try:
            return await asyncio.shield(work)
        finally:
            if stoppable:
                work.cancel()

    async def respond(self, subject: str, responder: Responder, *, stoppable: bool = False) -> None:
        self._responders[subject] = responder, stoppable

    async def publish(self, subject: str, payload: bytes) -> None:
        for mailbox, wanted in self._mailboxes.items():
            if wanted == subject:
                mailbox.deliver(payload)

    @asynccontextmanager
    async def listen(self, subject: str) -> AsyncIterator[AsyncIterator[bytes]]:
        mailbox = Mailbox()
        self._mailboxes[mailbox] = subject
        try:
            yield mailbox
        finally:
            del self._mailboxes[mailbox]
