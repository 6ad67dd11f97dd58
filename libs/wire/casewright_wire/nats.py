"""The transport of the hosted server. It needs only core NATS, and stores nothing there.

For a request `casewright.<namespace>.<Name>` made by the service `<caller>`:

    casewright.<namespace>.<Name>.<caller>            its first frame, to the queue group
    casewright.<namespace>.<Name>.<caller>.<replica>  its later frames, to the one that took it
    _INBOX.<caller>.<process>.<number>                everything that comes back

So a caller publishes only within the namespaces it may call and subscribes only to its own
inboxes, and a responder publishes only into the inboxes of the caller that the subject names.
"""

import asyncio
import itertools
import secrets
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from functools import partial
from weakref import WeakValueDictionary

from nats.aio.msg import Msg

from casewright_wire.bus import Responder, Unreachable
from casewright_wire.memory import Mailbox
from casewright_wire.nats_exchange import GONE, LAST, MORE, PROBE, TAKEN, Answering, Asking
from casewright_wire.nats_link import Interest, Link

# For each subject, so that a flood of one request leaves room for the others. Past it, callers
# are turned away at once.
MAX_REQUESTS = 1_000
_DRAIN_SECONDS = 15


class NatsTransport:
    def __init__(self, url: str, service: str) -> None:
        self._link = Link(url, service, self._end_exchanges)
        self._service = service
        self._id = secrets.token_bytes(12)
        self._inboxes = f"_INBOX.{service}.{self._id.hex()}"
        self._numbers = itertools.count()
        # An exchange is listed for as long as some task waits on it.
        self._asking = WeakValueDictionary[str, Asking]()
        self._answering: dict[str, Answering] = {}
        self._abandoning: set[asyncio.Task[None]] = set()
        self._queues: dict[Interest, set[asyncio.Task[None]]] = {}

    @asynccontextmanager
    async def open(self) -> AsyncIterator["NatsTransport"]:
        """Does not wait for a broker that is down: until it is up, requests are Unreachable."""
        await self._link.subscribe(Interest(f"{self._inboxes}.*", self._hear_reply))
        async with self._link.kept_up():
            try:
                yield self
            finally:
                await self.drain()
                for task in self._abandoning:
                    task.cancel()

    async def drain(self) -> None:
        """Takes no more requests, and finishes those it has. They may still make their own."""
        queues, self._queues = self._queues, {}
        with suppress(TimeoutError):
            async with asyncio.timeout(_DRAIN_SECONDS):
                await asyncio.gather(*(self._link.unsubscribe(q, drain=True) for q in queues))
                if tasks := set().union(*queues.values()):
                    await asyncio.wait(tasks)
        for task in set().union(*queues.values()):
            task.cancel()

    async def request(self, subject: str, payload: bytes) -> bytes:
        inbox = f"{self._inboxes}.{next(self._numbers)}"
        exchange = self._asking[inbox] = Asking(self._link, inbox, f"{subject}.{self._service}")
        try:
            await exchange.send(payload)
            return await exchange.receive()
        except asyncio.CancelledError:
            task = asyncio.create_task(exchange.abandon())
            self._abandoning.add(task)
            task.add_done_callback(self._abandoning.discard)
            raise

    async def respond(self, subject: str, responder: Responder, *, stoppable: bool = False) -> None:
        tasks: set[asyncio.Task[None]] = set()
        take = partial(self._take, responder, stoppable, tasks)
        queue = Interest(f"{subject}.*", take, queue="replicas")
        self._queues[queue] = tasks
        await self._link.subscribe(Interest(f"{subject}.*.{self._id.hex()}", self._follow), queue)

    async def publish(self, subject: str, payload: bytes) -> None:
        with suppress(Unreachable):
            await self._link.publish(subject, payload)

    @asynccontextmanager
    async def listen(self, subject: str) -> AsyncIterator[AsyncIterator[bytes]]:
        mailbox = Mailbox()

        async def deliver(message: Msg) -> None:
            mailbox.deliver(message.data)

        interest = Interest(subject, deliver)
        try:
            await self._link.subscribe(interest)
            yield mailbox
        finally:
            await self._link.unsubscribe(interest)

    async def _hear_reply(self, message: Msg) -> None:
        if exchange := self._asking.get(message.subject):
            exchange.deliver(message.data)

    async def _take(
        self, responder: Responder, stoppable: bool, tasks: set[asyncio.Task[None]], first: Msg
    ) -> None:
        # A probe sent to the whole group asks only the broker whether anyone is there.
        if not first.data.startswith((MORE, LAST)) or not _is_callers_inbox(first, -1):
            return
        if len(tasks) >= MAX_REQUESTS:
            await self.publish(first.reply, GONE)
            return
        exchange = self._answering[first.reply] = Answering(self._link, first.reply)
        exchange.deliver(first.data)
        await self.publish(first.reply, TAKEN + self._id)
        task = asyncio.create_task(self._answer(exchange, responder))
        exchange.work_to_stop = task if stoppable else None
        tasks.add(task)
        task.add_done_callback(tasks.discard)
        task.add_done_callback(lambda _: self._answering.pop(exchange.inbox, None))

    async def _answer(self, exchange: Answering, responder: Responder) -> None:
        # Lets TAKEN reach the socket before work that may hold the event loop.
        await asyncio.sleep(0)
        with suppress(Unreachable):
            await exchange.send(await responder(await exchange.receive()))

    async def _follow(self, message: Msg) -> None:
        if not _is_callers_inbox(message, -2):
            return
        exchange = self._answering.get(message.reply)
        if exchange is None:
            await self.publish(message.reply, GONE)
        elif message.data == PROBE:
            await self.publish(message.reply, TAKEN + self._id)
        else:
            exchange.deliver(message.data)

    def _end_exchanges(self) -> None:
        """A frame may have been lost with the connection, and nothing would send it again."""
        for exchange in (*self._asking.values(), *self._answering.values()):
            exchange.deliver(GONE)
        self._answering.clear()


def _is_callers_inbox(message: Msg, caller_at: int) -> bool:
    # The broker checks a caller's subject but not its reply subject, where we would publish
    # with our own rights.
    return message.reply.startswith(f"_INBOX.{message.subject.split('.')[caller_at]}.")
