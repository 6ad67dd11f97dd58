"""What every transport promises, in memory and over a real NATS server."""

import asyncio
import random

import pytest
from msgspec import msgpack
from pydantic import BaseModel

from casewright_core.refusal import Refusal
from casewright_wire.bus import Bus, CaseEvent, Done, Request, Unreachable
from casewright_wire.memory import MemoryTransport
from casewright_wire.nats import NatsTransport
from tests.integration.processes import NatsServer

SUBJECT = "casewright.test.Echo"
KIB, MIB = 2**10, 2**20


@pytest.fixture(scope="module", params=["memory", "nats", "nats-js"])
def broker(request, tmp_path_factory):
    if request.param == "memory":
        yield None
        return
    folder = tmp_path_factory.mktemp("broker")
    options = ["-js", "--store_dir", folder] if request.param == "nats-js" else []
    server = NatsServer(folder, *options).start()
    yield server
    server.stop()


@pytest.fixture
async def ends(broker):
    """A caller's transport and a responder's."""
    if broker is None:
        yield (MemoryTransport(),) * 2
        return
    async with (
        NatsTransport(broker.url, "caller").open() as caller,
        NatsTransport(broker.url, "responder").open() as responder,
    ):
        yield caller, responder


async def reverse(payload):
    return payload[::-1]


async def test_payloads_arrive_whole_on_both_sides_of_every_boundary(ends):
    caller, responder = ends
    await responder.respond(SUBJECT, reverse)
    sizes = [0, 1, *(edge + step for edge in (512 * KIB, MIB) for step in (-1, 0, 1)), 40 * MIB]
    for size in sizes:
        payload = random.Random(size).randbytes(size)
        intact = await caller.request(SUBJECT, payload) == payload[::-1]
        assert intact, size


async def test_requests_run_concurrently_and_each_gets_its_own_reply(ends):
    caller, responder = ends
    everyone = asyncio.Barrier(300)

    async def meet(payload):
        await everyone.wait()
        return payload

    await responder.respond(SUBJECT, meet)
    sent = [b"%d" % number for number in range(300)]
    assert await asyncio.gather(*(caller.request(SUBJECT, each) for each in sent)) == sent


async def test_a_subject_that_nobody_answers_is_unreachable(ends):
    for payload in (b"small", bytes(3 * MIB)):
        with pytest.raises(Unreachable):
            await ends[0].request("casewright.test.Nobody", payload)


async def test_work_goes_on_when_its_caller_gives_up(ends):
    caller, responder = ends
    begun, allowed, finished = asyncio.Event(), asyncio.Event(), asyncio.Event()

    async def commit(_):
        begun.set()
        await allowed.wait()
        finished.set()
        return bytes(2 * MIB)

    await responder.respond(SUBJECT, commit)
    call = asyncio.create_task(caller.request(SUBJECT, b""))
    await begun.wait()
    call.cancel()
    with pytest.raises(asyncio.CancelledError):
        await call
    await asyncio.sleep(0.05)
    allowed.set()
    await asyncio.wait_for(finished.wait(), 30)
    assert len(await caller.request(SUBJECT, b"")) == 2 * MIB


class Read(Request[Done]):
    service = "reader"
    namespace = "test"
    stoppable = True


@pytest.fixture
async def endless(ends):
    """Serves a read that never ends. Gives the events that it began and was stopped."""
    begun, stopped = asyncio.Event(), asyncio.Event()

    async def read(_):
        begun.set()
        try:
            await asyncio.Future()
        finally:
            stopped.set()

    await Bus(ends[1]).serve(Read, read)
    return begun, stopped


@pytest.mark.parametrize("at_once", [False, True])
async def test_a_read_stops_when_its_caller_gives_up(ends, endless, at_once, monkeypatch):
    """`at_once` is before the caller has heard which replica took the request."""
    monkeypatch.setattr(Read, "timeout", None)
    begun, stopped = endless
    call = asyncio.create_task(Bus(ends[0]).call(Read()))
    await (asyncio.sleep(0) if at_once else begun.wait())
    call.cancel()
    await stopped.wait()
    assert call.cancelled()


async def test_a_read_stops_at_its_timeout_though_its_caller_says_nothing(
    ends, endless, monkeypatch
):
    monkeypatch.setattr(Read, "timeout", 0.01)
    answer = await ends[0].request(Read.subject(), msgpack.encode(("", {})))
    accepted, problem = msgpack.decode(answer)
    assert (accepted, problem["code"], endless[1].is_set()) == (False, "unavailable", True)


async def test_events_reach_every_listener_of_their_case_and_no_other(ends):
    listener, announcer = map(Bus, ends)
    await announcer.announce(CaseEvent(case_id="unheard", number=1))
    async with (
        listener.events("a") as first,
        listener.events("a") as second,
        listener.events(">") as other,
    ):
        await announcer.announce(CaseEvent(case_id="a", number=2))
        await announcer.announce(CaseEvent(case_id=">", number=3))
        heard = [(await anext(events)).number for events in (first, second, other)]
    assert heard == [2, 2, 3]


class Quotient(BaseModel):
    value: int


class Divide(Request[Quotient]):
    service = "calculator"
    namespace = "test"
    by: int


async def test_replies_refusals_and_failures_cross_the_bus(ends):
    caller, responder = map(Bus, ends)

    async def divide(request):
        if request.by < 0:
            raise Refusal("invalid-request", "Negative.", index=3)
        return Quotient(value=12 // request.by)

    async def refusal(by):
        with pytest.raises(Refusal) as raised:
            await caller.call(Divide(by=by))
        return raised.value.code, raised.value.facts

    assert await refusal(4) == ("unavailable", {"service": "calculator"})
    await responder.serve(Divide, divide)
    assert await caller.call(Divide(by=4)) == Quotient(value=3)
    assert await refusal(-1) == ("invalid-request", {"index": 3})
    assert await refusal(0) == ("internal-error", {"service": "calculator"})
