"""The one way services talk: typed requests and events over any transport of bytes."""

import asyncio
import logging
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import AbstractAsyncContextManager, asynccontextmanager
from functools import cache
from typing import Any, ClassVar, Generic, Protocol, TypeVar

import msgspec
from pydantic import BaseModel, ValidationError

from casewright_core.refusal import Refusal, explain
from casewright_wire.logs import request_id

log = logging.getLogger(__name__)
R = TypeVar("R", bound=BaseModel)
Q = TypeVar("Q", bound="Request[Any]")
Responder = Callable[[bytes], Awaitable[bytes]]


class Unreachable(Exception):
    """Nobody answered. The request may or may not have been carried out."""


class Transport(Protocol):
    """Carries payloads of any size."""

    async def request(self, subject: str, payload: bytes) -> bytes:
        """Raises Unreachable. May be cancelled at any point."""

    async def respond(self, subject: str, responder: Responder, *, stoppable: bool = False) -> None:
        """Each request goes to one responder of its subject; requests run concurrently.

        When a caller gives up, the responder is cancelled if it is `stoppable`. Else it goes on.
        """

    async def publish(self, subject: str, payload: bytes) -> None:
        """Best effort: never raises, and never waits for a listener."""

    def listen(self, subject: str) -> AbstractAsyncContextManager[AsyncIterator[bytes]]: ...


class Request(BaseModel, Generic[R]):
    """The type parameter is the reply."""

    # Who answers, as an error names it, and under which subjects. Broker permissions follow these.
    service: ClassVar[str]
    namespace: ClassVar[str]
    timeout: ClassVar[float] = 120
    # Whether the handler is cancelled once nobody waits for its reply. Never set it on a write.
    stoppable: ClassVar[bool] = False

    @classmethod
    def subject(cls) -> str:
        return f"casewright.{cls.namespace}.{cls.__name__}"


class Done(BaseModel):
    pass


class CaseEvent(BaseModel):
    """A case's event log grew. It carries no content: listeners read the log with their rights."""

    case_id: str
    # The number of the latest event.
    number: int


@cache
def parameter_of(generic: type[BaseModel]) -> Any:
    """The model that a request or question gave as its type parameter."""
    for base in generic.__mro__:
        for argument in getattr(base, "__pydantic_generic_metadata__", {}).get("args", ()):
            if isinstance(argument, type):
                return argument
    raise TypeError(f"{generic.__name__} names no reply")


class Bus:
    def __init__(self, transport: Transport) -> None:
        # Not at the top: the terminal client imports the messages, and has no bus.
        from casewright_wire import metrics

        self._transport = transport
        self._metrics = metrics

    async def call(self, request: Request[R]) -> R:
        """The reply, or the Refusal that the other side raised."""
        try:
            payload = msgspec.msgpack.encode((request_id.get(), request.model_dump()))
        except UnicodeEncodeError as error:
            raise Refusal("invalid-request", "A text holds half of a surrogate pair.") from error
        try:
            async with asyncio.timeout(request.timeout):
                answer = await self._transport.request(request.subject(), payload)
        except (Unreachable, TimeoutError) as error:
            service = request.service
            self._metrics.UNANSWERED.labels(service).inc()
            raise Refusal("unavailable", f"{service} did not answer.", service=service) from error
        accepted, body = msgspec.msgpack.decode(answer)
        if not accepted:
            raise Refusal.from_problem(body)
        reply: R = parameter_of(type(request)).model_validate(body)
        return reply

    async def serve(self, kind: type[Q], handler: Callable[[Q], Awaitable[BaseModel]]) -> None:
        measure, logged = self._metrics.Measurement, not kind.namespace.startswith("health.")
        self._metrics.expect(kind.service, "bus", kind.__name__, "unavailable")

        async def responder(payload: bytes) -> bytes:
            with measure(kind.service, "bus", kind.__name__, logged=logged) as measured:
                try:
                    reply = await _in_time(handler, _receive(kind, payload))
                    answer = msgspec.msgpack.encode((True, reply.model_dump()))
                    measured.outcome = "ok"
                    return answer
                except asyncio.CancelledError:
                    measured.outcome = "abandoned"
                    raise
                except Refusal as refusal:
                    measured.outcome, problem = refusal.code, refusal.problem()
                except Exception:
                    log.exception("%s failed", kind.subject())
                    detail = f"{kind.service} failed; its log has the cause."
                    problem = Refusal("internal-error", detail, service=kind.service).problem()
                return msgspec.msgpack.encode((False, problem))

        await self._transport.respond(kind.subject(), responder, stoppable=kind.stoppable)

    async def announce(self, event: CaseEvent) -> None:
        await self._transport.publish(_events(event.case_id), event.model_dump_json().encode())

    @asynccontextmanager
    async def events(self, case_id: str) -> AsyncIterator[AsyncIterator[CaseEvent]]:
        """Events only notify, and may be lost."""
        async with self._transport.listen(_events(case_id)) as payloads:
            yield _Events(payloads)


class _Events:
    # Not a generator, so that waiting for the next event can time out and be tried again.
    def __init__(self, payloads: AsyncIterator[bytes]) -> None:
        self._payloads = payloads

    def __aiter__(self) -> "_Events":
        return self

    async def __anext__(self) -> CaseEvent:
        return CaseEvent.model_validate_json(await anext(self._payloads))


async def _in_time(handler: Callable[[Q], Awaitable[BaseModel]], request: Q) -> BaseModel:
    """A caller that has died cannot say that it gave up, but its timeout passes all the same."""
    if not request.stoppable:
        return await handler(request)
    try:
        async with asyncio.timeout(request.timeout):
            return await handler(request)
    except TimeoutError as error:
        detail = f"{request.service} ran out of time."
        raise Refusal("unavailable", detail, service=request.service) from error


def _events(case_id: str) -> str:
    # In hex, so that no id can be read as a wildcard or as another subject.
    return f"casewright.events.{case_id.encode().hex()}"


def _receive(kind: type[Q], payload: bytes) -> Q:
    """Each request has a task of its own, which from here on logs under the caller's id."""
    id, fields = msgspec.msgpack.decode(payload)
    request_id.set(id)
    try:
        return kind.model_validate(fields)
    except ValidationError as error:
        raise Refusal("invalid-request", explain(error)) from error
