"""One request and its reply, as frames between a caller and the replica that took it.

A frame is one byte that says what it is, then a body. A small exchange is one round trip:

    caller:   LAST request
    replica:  TAKEN its-id, LAST reply

A payload too large for one message goes as MORE frames and then LAST. Each MORE waits for a NEXT,
so a slow reader never has more than one chunk queued, which is what brokers disconnect for.

Silence does not tell a dead replica from a busy one, but the broker can: a dead process has no
subscriptions, and a message that nobody subscribes to is answered with an empty one. So a waiting
caller sends a PROBE each second to the replica that took its request.

A caller that gives up sends GONE, which also stops the work if that is safe to stop.
"""

import asyncio
from abc import ABC, abstractmethod
from contextlib import suppress

from casewright_wire.bus import Unreachable
from casewright_wire.nats_link import Link

MORE, LAST, NEXT, TAKEN, PROBE = b"M", b"L", b"N", b"T", b"P"
# The exchange is over. It is empty, so that the broker's "no responders" reads as the same thing.
GONE = b""

_CHUNK_BYTES = 512 * 1024
PROBE_SECONDS = 1.0
# How many probes in a row may go unanswered. Until a replica has taken the request there is
# nobody to ask the broker about, so the wait is shorter. Counting probes rather than time keeps
# a pause of our own from being blamed on the other side.
UNTAKEN_PROBES = 15
TAKEN_PROBES = 90


class Exchange(ABC):
    def __init__(self, link: Link, inbox: str) -> None:
        self._link = link
        self.inbox = inbox
        self._frames: asyncio.Queue[bytes] = asyncio.Queue()

    def deliver(self, frame: bytes) -> None:
        self._frames.put_nowait(frame)

    async def send(self, payload: bytes) -> None:
        size = min(_CHUNK_BYTES, self._link.max_payload - 1)
        rest = memoryview(payload)
        while len(rest) > size:
            await self.say(MORE + rest[:size])
            rest = rest[size:]
            await self._hear(NEXT)
        await self.say(LAST + rest)

    async def receive(self) -> bytes:
        chunks = []
        while True:
            frame = await self._hear(MORE, LAST)
            chunks.append(memoryview(frame)[1:])
            if frame.startswith(LAST):
                return b"".join(chunks)
            await self.say(NEXT)

    async def _hear(self, *expected: bytes) -> bytes:
        frame = await self._next_frame()
        if not frame.startswith(expected):
            raise Unreachable(self.inbox)
        return frame

    async def _frame_or_silence(self) -> bytes | None:
        if not self._frames.empty():
            return self._frames.get_nowait()
        try:
            async with asyncio.timeout(PROBE_SECONDS):
                return await self._frames.get()
        except TimeoutError:
            return None

    @abstractmethod
    async def say(self, frame: bytes) -> None: ...

    @abstractmethod
    async def _next_frame(self) -> bytes: ...


class Asking(Exchange):
    """The caller's side. It speaks to the queue group, then to the replica that answered."""

    def __init__(self, link: Link, inbox: str, subject: str) -> None:
        super().__init__(link, inbox)
        self._subject = subject
        self._replica = ""

    async def say(self, frame: bytes) -> None:
        await self._link.publish(self._subject + self._replica, frame, self.inbox)

    async def abandon(self) -> None:
        """Tells the replica, as soon as we know which one took the request."""
        with suppress(Unreachable, TimeoutError):
            async with asyncio.timeout(TAKEN_PROBES * PROBE_SECONDS):
                if not self._replica and (frame := await self._frames.get()).startswith(TAKEN):
                    self._replica = f".{frame[1:].hex()}"
            if self._replica:
                await self.say(GONE)

    async def _next_frame(self) -> bytes:
        unanswered = 0
        while unanswered < (TAKEN_PROBES if self._replica else UNTAKEN_PROBES):
            frame = await self._frame_or_silence()
            if frame is None:
                unanswered += 1
                await self.say(PROBE)
            elif frame.startswith(TAKEN):
                unanswered = 0
                self._replica = f".{frame[1:].hex()}"
            else:
                return frame
        return GONE


class Answering(Exchange):
    """The replica's side. It speaks only into the caller's inbox."""

    work_to_stop: asyncio.Task[None] | None = None

    def deliver(self, frame: bytes) -> None:
        super().deliver(frame)
        if frame == GONE and self.work_to_stop:
            self.work_to_stop.cancel()

    async def say(self, frame: bytes) -> None:
        await self._link.publish(self.inbox, frame)

    async def _next_frame(self) -> bytes:
        for _ in range(TAKEN_PROBES):
            if (frame := await self._frame_or_silence()) is not None:
                return frame
        return GONE
