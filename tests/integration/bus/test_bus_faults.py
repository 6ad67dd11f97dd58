"""The NATS transport when replicas and brokers are slow, die, or refuse."""

import asyncio
import logging
import random
import signal
import sys
from collections import Counter
from contextlib import AsyncExitStack, suppress
from pathlib import Path

import nats
import pytest

from casewright_wire import nats_exchange
from casewright_wire.bus import Unreachable
from casewright_wire.nats import NatsTransport
from tests.integration.processes import NatsServer, Process, wait_until

ECHO, HOLD = "casewright.test.Echo", "casewright.test.Hold"
pytestmark = pytest.mark.timeout(90)


@pytest.fixture
def start_broker(tmp_path, request):
    def start(configuration=""):
        (tmp_path / "nats.conf").write_text(configuration or "debug: false")
        server = NatsServer(tmp_path, "--config", tmp_path / "nats.conf")
        request.addfinalizer(server.stop)
        return server.start()

    return start


@pytest.fixture
def broker(start_broker):
    return start_broker()


@pytest.fixture
async def join(start_broker):
    async with AsyncExitStack() as stack:
        yield lambda url, name: stack.enter_async_context(NatsTransport(url, name).open())


@pytest.fixture
def replica(broker, tmp_path):
    script = Path(__file__).parents[1] / "replica.py"
    process = Process([sys.executable, "-P", script, broker.url], tmp_path / "replica.log")
    yield process.start().wait_for("answering")
    process.stop(signal.SIGKILL)


@pytest.fixture
def endless_patience(monkeypatch):
    """So that only the broker's word can end a wait."""
    monkeypatch.setattr(nats_exchange, "PROBE_SECONDS", 0.05)
    monkeypatch.setattr(nats_exchange, "UNTAKEN_PROBES", 10**9)
    monkeypatch.setattr(nats_exchange, "TAKEN_PROBES", 10**9)


async def echo(payload):
    return payload


async def answer_at_last(caller):
    while True:
        with suppress(Unreachable):
            return await caller.request(ECHO, b"again")
        await asyncio.sleep(0.05)


class Stalled:
    """A responder that waits to be let go."""

    def __init__(self):
        self.begun, self.released = asyncio.Event(), asyncio.Event()

    async def __call__(self, payload):
        self.begun.set()
        await self.released.wait()
        return payload


async def test_replicas_share_chunked_requests_and_each_is_done_once(start_broker, join):
    broker = start_broker("max_payload: 4096")
    done = []
    for replica in range(3):

        async def note(payload, replica=replica):
            done.append((replica, payload))
            return payload

        await (await join(broker.url, "responder")).respond(ECHO, note)
    caller = await join(broker.url, "caller")
    sent = [random.Random(seed).randbytes(20_000) for seed in range(60)]
    assert await asyncio.gather(*(caller.request(ECHO, each) for each in sent)) == sent
    assert Counter(payload for _, payload in done) == Counter(sent)
    assert len({replica for replica, _ in done}) > 1


async def test_a_small_request_is_one_message_from_the_caller(broker, join):
    await (await join(broker.url, "responder")).respond(ECHO, echo)
    caller = await join(broker.url, "caller")
    async with await nats.connect(broker.url) as observer:
        seen = await observer.subscribe("casewright.>")
        await observer.flush()
        await observer.flush()
        await caller.request(ECHO, b"hello")
        await caller.publish("casewright.end", b"")
        first, second = await seen.next_msg(30), await seen.next_msg(30)
    assert (first.subject, second.subject) == (f"{ECHO}.caller", "casewright.end")
    assert first.reply.startswith("_INBOX.caller.")


async def test_a_busy_replica_is_not_taken_for_dead(broker, replica, join):
    caller = await join(broker.url, "caller")
    holding = asyncio.create_task(caller.request(HOLD, b"3"))
    await asyncio.to_thread(replica.wait_for, "working on 3")
    assert await asyncio.gather(holding, caller.request(HOLD, b"0")) == [b"done", b"done"]


@pytest.mark.usefixtures("endless_patience")
async def test_a_replica_killed_at_work_is_noticed_though_another_lives(broker, replica, join):
    caller = await join(broker.url, "caller")
    call = asyncio.create_task(caller.request(HOLD, b"600"))
    await asyncio.to_thread(replica.wait_for, "working on 600")
    await (await join(broker.url, "replica")).respond(HOLD, echo)
    replica.stop(signal.SIGKILL)
    with pytest.raises(Unreachable):
        await call
    assert await caller.request(HOLD, b"next") == b"next"


@pytest.mark.usefixtures("endless_patience")
async def test_a_replica_killed_before_it_reads_the_request_is_noticed(broker, replica, join):
    caller = await join(broker.url, "caller")
    replica.popen.send_signal(signal.SIGSTOP)
    call = asyncio.create_task(caller.request(HOLD, b"0"))
    await asyncio.sleep(0.3)
    assert not call.done()
    replica.stop(signal.SIGKILL)
    with pytest.raises(Unreachable):
        await call


async def test_a_frozen_replica_is_given_up_on(broker, replica, join, monkeypatch):
    monkeypatch.setattr(nats_exchange, "PROBE_SECONDS", 0.01)
    caller = await join(broker.url, "caller")
    replica.popen.send_signal(signal.SIGSTOP)
    with pytest.raises(Unreachable):
        await caller.request(HOLD, b"0")


@pytest.mark.usefixtures("endless_patience")
async def test_slow_work_may_take_longer_than_any_silence(broker, join, monkeypatch):
    # Two seconds, since on a busy machine the broker itself can be silent for one.
    monkeypatch.setattr(nats_exchange, "TAKEN_PROBES", 40)

    async def slow(payload):
        await asyncio.sleep(3)
        return payload

    await (await join(broker.url, "responder")).respond(ECHO, slow)
    assert await (await join(broker.url, "caller")).request(ECHO, b"slow") == b"slow"


@pytest.mark.usefixtures("endless_patience")
async def test_services_start_before_the_broker_and_outlast_it(broker, join):
    broker.stop()
    caller, responder = await join(broker.url, "caller"), await join(broker.url, "responder")
    stalled = Stalled()
    await responder.respond(ECHO, echo)
    await responder.respond(HOLD, stalled)
    await caller.publish("casewright.events.lost", b"")
    with pytest.raises(Unreachable):
        await caller.request(ECHO, b"")

    async with caller.listen("casewright.events.kept") as events:
        broker.start()
        assert await answer_at_last(caller) == b"again"
        call = asyncio.create_task(caller.request(HOLD, b""))
        await stalled.begun.wait()
        broker.stop(signal.SIGKILL)
        with pytest.raises(Unreachable):
            await call
        stalled.released.set()

        broker.start()
        assert await answer_at_last(caller) == b"again"
        await responder.publish("casewright.events.kept", b"heard")
        assert await anext(events) == b"heard"


async def test_closing_finishes_what_was_taken_and_takes_no_more(broker, join):
    caller, stalled, stop = await join(broker.url, "caller"), Stalled(), asyncio.Event()

    async def run_responder():
        async with NatsTransport(broker.url, "responder").open() as responder:
            await responder.respond(HOLD, stalled)
            await responder.respond(ECHO, echo)
            await stop.wait()

    running = asyncio.create_task(run_responder())
    await answer_at_last(caller)
    payload = bytes(3 * 2**20)
    call = asyncio.create_task(caller.request(HOLD, payload))
    await stalled.begun.wait()
    stop.set()
    with suppress(Unreachable):
        while True:
            await caller.request(ECHO, b"")
    assert not running.done()
    stalled.released.set()
    assert len(await call) == len(payload)
    await running


async def test_a_flood_of_one_request_is_turned_away_and_spares_the_others(
    broker, join, monkeypatch
):
    monkeypatch.setattr("casewright_wire.nats.MAX_REQUESTS", 1)
    caller, responder = await join(broker.url, "caller"), await join(broker.url, "responder")
    stalled = Stalled()
    await responder.respond(HOLD, stalled)
    await responder.respond(ECHO, echo)
    first = asyncio.create_task(caller.request(HOLD, b"first"))
    await stalled.begun.wait()
    with pytest.raises(Unreachable):
        await caller.request(HOLD, b"second")
    assert await caller.request(ECHO, b"other") == b"other"
    stalled.released.set()
    assert await first == b"first"


async def test_a_request_is_answered_only_into_its_callers_inbox(broker, join):
    handled = []

    async def note(payload):
        handled.append(payload)
        return payload

    await (await join(broker.url, "responder")).respond(ECHO, note)
    async with await nats.connect(broker.url) as client:
        heard = asyncio.Queue()
        for subject in ("casewright.commit.>", "_INBOX.>"):
            await client.subscribe(subject, cb=heard.put)
        for reply in ("casewright.commit.Plan", "_INBOX.web.1", "", "_INBOX.caller.1"):
            await client.publish(f"{ECHO}.caller", nats_exchange.LAST + reply.encode(), reply)
        subjects = [(await heard.get()).subject for _ in range(2)]
    assert subjects == ["_INBOX.caller.1"] * 2
    assert handled == [b"_INBOX.caller.1"]


PERMISSIONS = """
authorization { users: [
  { user: caller, password: "p@ss/word", permissions: {
      publish: "casewright.test.>", subscribe: "_INBOX.caller.>" } }
  { user: responder, password: "other-secret", permissions: {
      publish: "_INBOX.caller.>",
      subscribe: ["casewright.test.>", "casewright.commit.>", "_INBOX.responder.>"] } }
] }
"""


async def test_permissions_by_namespace_are_enough_and_passwords_stay_out_of_the_log(
    start_broker, join, caplog, monkeypatch
):
    caplog.set_level(logging.DEBUG)
    address = f"127.0.0.1:{start_broker(PERMISSIONS).port}"
    responder = await join(f"nats://responder:other-secret@{address}", "responder")
    await responder.respond(ECHO, echo)
    await responder.respond("casewright.commit.Plan", echo)
    caller = await join(f"nats://caller:p%40ss%2Fword@{address}", "caller")
    assert len(await caller.request(ECHO, bytes(3 * 2**20))) == 3 * 2**20

    monkeypatch.setattr(nats_exchange, "PROBE_SECONDS", 0.03)
    with pytest.raises(Unreachable):
        await caller.request("casewright.commit.Plan", b"")
    mistyped = await join(f"nats://caller:mistyped-secret@{address}", "caller")
    with pytest.raises(Unreachable):
        await mistyped.request(ECHO, b"")

    for said in ("permissions violation", "authorization violation"):
        await asyncio.to_thread(wait_until, lambda s=said: s in caplog.text.lower(), said, 30)
    assert not any(secret in caplog.text for secret in ("-secret", "p@ss", "p%40ss"))


async def test_replicas_that_leave_under_load_drop_no_request(broker, join):
    async def echo(payload):
        return payload

    await (await join(broker.url, "replica")).respond(ECHO, echo)
    caller, leaving = await join(broker.url, "caller"), True

    async def ask_without_pause():
        while leaving:
            assert await caller.request(ECHO, b"here") == b"here"

    async with asyncio.TaskGroup() as callers:
        for _ in range(20):
            callers.create_task(ask_without_pause())
        for _ in range(60):
            async with NatsTransport(broker.url, "replica").open() as replica:
                await replica.respond(ECHO, echo)
        leaving = False
