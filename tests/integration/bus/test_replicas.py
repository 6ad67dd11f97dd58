"""Two of every service at once, started before anything that they depend on."""

import signal
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from sqlalchemy import text

from tests.integration.clients import approval_of, ok
from tests.integration.cluster import NAMES, Cluster
from tests.integration.databases import database
from tests.integration.faults.callers import Agent, Caller
from tests.integration.faults.reckoning import reckon
from tests.integration.observing import ready, refusal
from tests.integration.processes import CASEWRIGHT, Process, wait_until
from tests.integration.writing import ROBOT, claim

# Fourteen services, which are stopped and started under load.
pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    unset = {"CASEWRIGHT_ADMIN_PASSWORD": None}
    with Cluster(tmp_path_factory.mktemp("cluster"), doubled=NAMES, env=unset) as cluster:
        cluster.postgres.stop()
        for service in reversed(cluster.services):
            service.start()
        for owner in cluster.replicas["model-owner"]:
            owner.wait_for("waiting for the database")
        for server in (cluster.nats, cluster.postgres, cluster.redis):
            server.start()
        cluster.wait_until_ready()
        yield cluster


@pytest.fixture(scope="module")
def admins(cluster):
    """The same session, at each web replica."""
    [password] = cluster.logged(r"with the password (\S+)")
    first, second = cluster.client(0).sign_in("admin", password), cluster.client(1)
    second.http.cookies = first.http.cookies
    return [first, second]


def at_once(calls):
    with ThreadPoolExecutor(len(calls)) as threads:
        return list(threads.map(lambda call: call(), calls))


def test_the_gates_agree_on_one_key(admins):
    assert len({ok(admin.http.get("/signing-key"))["key_id"] for admin in admins * 10}) == 1


def test_a_race_has_one_winner_whichever_replicas_it_meets(admins):
    def race(path, body):
        return at_once([lambda a=admin: a.http.post(path, json=body) for admin in admins * 4])

    def statuses(responses):
        return sorted(response.status_code for response in responses)

    assert statuses(race("/users", {"username": "author", "password": "a password"})) == (
        [201] + [409] * 7
    )
    case = admins[0].import_case(ROBOT)
    groups = f"/cases/{case.id}/draft/groups"
    staging = {"title": "Race", "operations": [claim("Raced")], "expected_working_revision": 0}
    assert statuses(race(groups, staging))[1:] == [409] * 7
    repeats = race(groups, staging | {"expected_working_revision": 1, "idempotency_key": "key"})
    assert (len({ok(each)["group_id"] for each in repeats}), case.revision()) == (1, 2)
    plan = case.plan(groups=[ready(case, claim("Promoted"))["group_id"]])
    applied = race(f"/cases/{case.id}/plans/{plan['id']}/apply", approval_of(plan))
    assert statuses(applied) == [200] + [409] * 7
    assert len({each.json()["receipt"]["signature"] for each in applied}) == 1


def test_a_stopped_owner_finishes_the_call_that_it_holds(cluster, admins):
    case, owners = admins[0].import_case(ROBOT), cluster.replicas["model-owner"]
    waiting = text("SELECT count(*) FROM pg_locks WHERE NOT granted")
    with ThreadPoolExecutor(1) as thread:
        with database(cluster) as db:
            db.execute(text("LOCK TABLE event_log IN SHARE MODE"))
            staging = thread.submit(case.stage, claim("Held"))
            wait_until(lambda: db.scalar(waiting), "the call to reach the database")
            for owner in owners:
                owner.popen.send_signal(signal.SIGTERM)
            wait_until(lambda: not cluster.readiness().is_success, "the owners to take no more")
        assert staging.result()["working_revision"] == 1
    assert [owner.popen.wait(60) for owner in owners] == [0, 0]
    for owner in owners:
        owner.start()
    cluster.wait_until_ready()
    assert case.revision() == 1


def test_readiness_names_the_database_while_it_is_down(cluster):
    env = cluster.replicas["model-owner"][0].env
    check = Process(
        [CASEWRIGHT, "service", "model-owner", "--check"], cluster.folder / "check", env
    )
    assert check.start().popen.wait() == 0
    cluster.postgres.stop()
    try:
        for edge in ("web", "mcp-gateway"):
            assert cluster.readiness(edge).json()["service"] == "database"
        refusal(cluster.readiness(), 503, "unavailable")
        assert check.start().popen.wait() == 1
    finally:
        cluster.postgres.start()
    cluster.wait_until_ready()


def test_work_goes_on_unbroken_while_one_of_each_is_stopped(cluster, admins, tmp_path):
    case = admins[0].import_case(ROBOT)
    case.consent(mcp=True)
    gateway = f"{cluster.replicas['mcp-gateway'][0].url}/mcp"
    jobs = {
        Caller(case, 1): [Caller.stage],
        Agent(case, 2, gateway, admins[0].token(cases=[case])): [Caller.stage],
        Caller(case, 3): [Caller.promote],
    }
    ledgers, stopping = [caller.ledger for caller in jobs], threading.Event()

    def wait_for_writes():
        before = [ledger.acknowledged for ledger in ledgers]
        pairs = list(zip(ledgers, before, strict=True))
        wait_until(lambda: all(each.acknowledged > was + 2 for each, was in pairs), "more writes")

    with ThreadPoolExecutor(len(jobs)) as threads:
        working = [threads.submit(caller.work, jobs[caller], stopping) for caller in jobs]
        try:
            wait_for_writes()
            assert at_once([second.stop for _, second in cluster.replicas.values()]) == [0] * 7
            wait_for_writes()
        finally:
            stopping.set()
            for future in working:
                future.result()
    assert [ledger.calls["unknown"] for ledger in ledgers] == [0, 0, 0]
    reckon(case, ledgers, tmp_path)
