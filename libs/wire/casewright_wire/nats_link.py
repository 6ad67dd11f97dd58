"""A connection to the broker that is made again for as long as the process lives.

The client's own reconnection ends for good at some errors from the server, and cannot take
subscriptions before its first connection. So each connection here is a new client.
"""

import asyncio
import logging
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from urllib.parse import unquote, urlsplit

from nats.aio.client import Client
from nats.aio.msg import Msg
from nats.aio.subscription import Subscription
from nats.errors import Error

from casewright_wire.bus import Unreachable
from casewright_wire.settings import broker_nodes

log = logging.getLogger(__name__)
_FAULTS = (Error, OSError)


@dataclass(eq=False)
class Interest:
    """A subscription that outlasts connections."""

    subject: str
    deliver: Callable[[Msg], Awaitable[None]]
    queue: str = ""


class _Client(Client):
    async def flush(self, timeout: int = 10) -> None:  # noqa: ASYNC109
        """The first ping overtakes what is buffered, so only a second shows that it arrived.

        Draining relies on this, or a request sent just before the broker knew would be dropped.
        """
        await super().flush(timeout)
        await super().flush(timeout)


class Link:
    def __init__(self, url: str, name: str, on_loss: Callable[[], None]) -> None:
        nodes = [urlsplit(each) for each in broker_nodes(url)]
        self._nodes = [f"{node.scheme}://{node.netloc.rpartition('@')[2]}" for node in nodes]
        self._address, parts = ", ".join(self._nodes), nodes[0]
        # Given apart from the address: the client would not undo their percent-encoding.
        self._user, self._password = (
            unquote(part) if part else None for part in (parts.username, parts.password)
        )
        self._name = name
        self._on_loss = on_loss
        self._client: Client = _Client()
        self._interests: dict[Interest, Subscription | None] = {}
        self._reported: set[str] = set()
        self._tried = asyncio.Event()

    @asynccontextmanager
    async def kept_up(self) -> AsyncIterator[None]:
        """Is entered once the first attempt to connect has ended, either way."""
        task = asyncio.create_task(self._keep_up())
        try:
            await self._tried.wait()
            yield
        finally:
            # While it connects, the client can swallow a cancellation.
            while task.cancel():
                await asyncio.wait([task], timeout=1)

    @property
    def max_payload(self) -> int:
        return self._client.max_payload

    async def publish(self, subject: str, payload: bytes, reply: str = "") -> None:
        try:
            await self._client.publish(subject, payload, reply)
        except _FAULTS as error:
            raise Unreachable(subject) from error

    async def subscribe(self, *interests: Interest) -> None:
        """On return, the broker knows of them, or will as soon as it is reached."""
        self._interests |= dict.fromkeys(interests)
        if self._client.is_connected:
            with suppress(*_FAULTS):
                await self._declare(*interests)

    async def unsubscribe(self, interest: Interest, *, drain: bool = False) -> None:
        """With `drain`, what the broker has already sent is delivered first."""
        if subscription := self._interests.pop(interest, None):
            with suppress(*_FAULTS):
                if drain:
                    await subscription.drain()  # type: ignore[no-untyped-call]
                else:
                    await subscription.unsubscribe()

    async def _keep_up(self) -> None:
        while True:
            client = _Client()
            try:
                await self._connect(client)
                # The client skips its callback when the socket fails as it closes.
                while client.is_connected:  # noqa: ASYNC110
                    await asyncio.sleep(0.25)
                log.warning("lost NATS at %s", self._address)
            except Exception as error:
                await self._report(error)
                await asyncio.sleep(1)
            finally:
                self._on_loss()
                with suppress(*_FAULTS):
                    await asyncio.wait_for(client.close(), 2)

    async def _connect(self, client: Client) -> None:
        await client.connect(
            self._nodes,
            user=self._user,
            password=self._password,
            token=None if self._password else self._user,
            name=self._name,
            error_cb=self._report,
            allow_reconnect=False,
            max_reconnect_attempts=-1,
            reconnect_time_wait=1,
            connect_timeout=5,
            # Notices a broker that has gone silent in about 12 seconds.
            ping_interval=4,
            # Nothing is kept for a later connection, and publishing never waits. While it waits,
            # the client swallows cancellation.
            pending_size=0,
        )
        self._client = client
        await self._declare(*self._interests)
        if self._tried.is_set():
            log.info("connected to NATS at %s", self._address)
        self._reported.clear()
        self._tried.set()

    async def _declare(self, *interests: Interest) -> None:
        client = self._client
        for interest in interests:
            if interest in self._interests:
                self._interests[interest] = await client.subscribe(
                    interest.subject, interest.queue, interest.deliver
                )
        await client.flush()

    async def _report(self, error: Exception) -> None:
        # A denied publish is heard of only here. To its caller it looks like silence.
        fault = f"{type(error).__name__}: {error}"
        if fault not in self._reported:
            log.warning("NATS at %s: %s", self._address, fault)
        self._reported.add(fault)
        self._tried.set()
