"""What depends on the clock or on several owners: wrong passwords, and the life of a token."""

import asyncio
import threading
from collections import Counter
from datetime import timedelta

import pytest

import casewright_owner.service
from casewright_core.refusal import Refusal
from casewright_owner.kernel import hashing
from casewright_owner.people import passwords
from casewright_wire.bus import Bus
from casewright_wire.memory import MemoryTransport
from casewright_wire.messages import accounts
from casewright_wire.messages.calls import Credential
from tests.integration.databases import KINDS, dump, new_database
from tests.integration.in_process import Services

RIGHT = "admin password"


@pytest.fixture(params=KINDS)
def services(request, tmp_path, monkeypatch):
    # The same algorithm at its least cost, since these tests check hundreds of passwords.
    for name, least in (("time_cost", 1), ("memory_cost", 32)):
        monkeypatch.setattr(hashing.HASHER._parameters, name, least)
    hashing._decoy.cache_clear()
    with Services(tmp_path, new_database(request.param)) as services:
        second = Bus(MemoryTransport())
        owner = casewright_owner.service.running(second, services.settings, lambda: services.time)
        services.start(owner)
        services.replicas = [services.bus, second]
        yield services
    hashing._decoy.cache_clear()


def at_once(services, calls):
    """How many ended in each way, when the calls are shared between the replicas."""

    async def outcome(number, call):
        try:
            await services.replicas[number % 2].call(call)
        except Refusal as refusal:
            return refusal.code
        return "ok"

    async def all_of_them():
        return Counter(await asyncio.gather(*map(outcome, range(len(calls)), calls)))

    return services.run(all_of_them())


def guess(password="a guess", username="admin", address="first", **more):
    return accounts.SignIn(username=username, password=password, address=address, **more)


@pytest.mark.parametrize("username", ["admin", "nobody at all"])
def test_replicas_share_one_allowance_whether_or_not_the_user_exists(services, username):
    flood = [guess(username=username)] * 30
    assert at_once(services, flood) == {"unauthenticated": 10, "rate-limited": 20}
    assert "nobody at all" not in str(dump(services))
    services.time += timedelta(seconds=30)
    assert at_once(services, flood) == {"unauthenticated": 1, "rate-limited": 29}


def test_nobody_is_locked_out_for_long(services):
    device = services.run(services.bus.call(guess(RIGHT))).device
    assert at_once(services, [guess(RIGHT)] * 30) == {"ok": 30}
    at_once(services, [guess()] * 10)
    assert at_once(services, [guess(RIGHT)]) == {"rate-limited": 1}
    assert at_once(services, [guess(RIGHT, address="second")]) == {"ok": 1}

    spread = [guess(address=f"address {number}") for number in range(60)]
    assert at_once(services, spread) == {"unauthenticated": 40, "rate-limited": 20}
    forged = device.partition(".")[0] + "." + "0" * 64
    assert at_once(services, [guess(RIGHT, address="new", known_by=forged)]) == {"rate-limited": 1}
    assert at_once(services, [guess(RIGHT, known_by=device)]) == {"ok": 1}
    stolen = [guess(known_by=device)] * 12
    assert at_once(services, stolen) == {"unauthenticated": 10, "rate-limited": 2}
    services.time += timedelta(seconds=30)
    assert at_once(services, [guess(RIGHT), guess(RIGHT, known_by=device)]) == {"ok": 2}
    services.time += timedelta(minutes=5)
    at_once(services, [guess(RIGHT)])
    assert dump(services)["guesses"] == []


def test_a_session_gives_no_free_guesses_at_the_password(services):
    change = {"credential": services.admin, "new_password": "taken over"}
    flood = [accounts.ChangePassword(current_password="a guess", **change)] * 12
    assert at_once(services, flood) == {"invalid-request": 10, "rate-limited": 2}


def test_a_flood_of_names_is_hashed_two_at_a_time(services, monkeypatch):
    lock, running, most = threading.Lock(), set(), []

    def watched(*given):
        with lock:
            running.add(threading.get_ident())
            most.append(len(running))
        threading.Event().wait(0.05)
        with lock:
            running.remove(threading.get_ident())
        return hashing.matches(*given)

    monkeypatch.setattr(passwords, "matches", watched)
    services.replicas = [services.bus] * 2
    flood = [guess(username=f"name {number}", address=str(number)) for number in range(12)]
    assert at_once(services, flood) == {"unauthenticated": 12}
    assert max(most) <= 2


async def test_one_caller_waits_behind_itself_and_only_so_far():
    turns, order = hashing.Hashing(), []

    async def take(caller):
        async with turns.turn(caller):
            await asyncio.sleep(0)
            order.append(caller)

    callers = ["flood"] * 150 + ["other"]
    outcomes = await asyncio.gather(*map(take, callers), return_exceptions=True)
    assert [each.code for each in outcomes if each] == ["rate-limited"] * 50
    assert order.index("other") <= 1


def test_a_token_expires(services):
    def issue(**life):
        call = accounts.IssueToken(credential=services.admin, name="A", kind="personal", **life)
        token = services.run(services.bus.call(call)).token
        return accounts.Identify(credential=Credential(secret=token, door="bearer"))

    calls = [issue(expires_in_days=1), issue(), issue(expires_in_days=365)]
    with pytest.raises(Refusal, match="at most 365 days"):
        issue(expires_in_days=10**9)
    start = services.time
    for days, alive in ((0.999, 3), (1, 2), (89.999, 2), (90, 1), (365, 0)):
        services.time = start + timedelta(days)
        assert at_once(services, calls)["ok"] == alive
