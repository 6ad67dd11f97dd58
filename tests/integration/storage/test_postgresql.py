"""What only a database server can do to the owner: freeze, restart, and lose an answer."""

import asyncio
import signal
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from sqlalchemy import text

from casewright_core.queries.questions import FindElements
from casewright_core.refusal import Refusal
from casewright_owner import local
from casewright_owner.kernel import postgresql
from casewright_owner.kernel.database import Database
from casewright_owner.settings import Settings
from casewright_wire.messages import approvals, cases, commits, drafts
from casewright_wire.messages.health import silent
from tests.integration.databases import KINDS, database, new_database
from tests.integration.in_process import Services
from tests.integration.postgres import PostgresServer, shared_postgres
from tests.integration.processes import wait_until
from tests.integration.relay import Relay, lose_commit
from tests.integration.writing import ROBOT, claim


@pytest.fixture(scope="module")
def server():
    with PostgresServer() as own:
        yield own


def staging(case, text, **more):
    fields = {"title": "A", "operations": [claim(text)], **more}
    return case.message(drafts.BeginGroup, expected_working_revision=case.revision(), **fields)


def test_no_caller_hangs_on_a_frozen_database(server, tmp_path, monkeypatch):
    monkeypatch.setattr(postgresql, "SILENCE_SECONDS", 2)
    with Services(tmp_path, f"{server.new_database()}?connect_timeout=2") as services:
        case = services.import_case(ROBOT)
        # So many that, each waiting its own time in turn, they would outlast the bus's timeout.
        messages = [staging(case, "Queued"), case.message(cases.GetCase)] * 200

        async def everyone():
            calls = map(services.bus.call, messages)
            return await asyncio.gather(
                silent(services.bus, ["model-owner"]), *calls, return_exceptions=True
            )

        server.signal_all(signal.SIGSTOP)
        try:
            missing, *answers = services.run(everyone())
        finally:
            server.signal_all(signal.SIGCONT)
        # A busy machine may let the ping run out before the owner has named the database.
        assert missing in (["database"], ["model-owner"])
        assert {(each.code, each.facts["service"]) for each in answers} == {
            ("unavailable", "database")
        }
        wait_until(lambda: not services.run(silent(services.bus, ["model-owner"])), "the thaw")
        assert services.run(services.bus.call(messages[0])).working_revision == 1


def test_a_restart_of_the_database_costs_no_call_afterwards(server, tmp_path):
    with Services(tmp_path, server.new_database()) as services:
        case = services.import_case(ROBOT)
        case.ready(claim("Before"))
        server.stop(signal.SIGKILL)
        try:
            with pytest.raises(Refusal) as refused:
                case.revision()
        finally:
            server.start()
        assert refused.value.code == "unavailable"
        assert str(server.port) not in str(refused.value.problem())
        case.ready(claim("After"))
        assert case.apply(case.plan()).passed


def test_a_commit_whose_answer_is_lost_is_unknown_and_its_repeat_finds_it(server, tmp_path):
    with Relay(server.port) as relay:
        url = server.new_database().replace(f":{server.port}/", f":{relay.port}/")
        with Services(tmp_path, url) as services:

            def repeated(message):
                lose_commit(relay)
                with pytest.raises(Refusal, match="may or may not") as refused:
                    services.run(services.bus.call(message))
                assert refused.value.code == "unavailable"
                return services.run(services.bus.call(message))

            case = services.import_case(ROBOT)
            staged = repeated(staging(case, "Only once", idempotency_key="key"))
            assert (staged.working_revision, case.revision()) == (1, 1)
            assert case.ask(FindElements(query="Only once")).total == 1
            case.revise(drafts.SubmitGroup, group_id=staged.group_id)
            result = repeated(case.approval(case.plan()))
            assert (result.diagnostics[0].code, result.receipt.version) == (
                "plan-already-applied",
                2,
            )


@pytest.mark.parametrize("kind", KINDS)
def test_an_edit_overtaken_by_its_own_first_attempt_is_not_called_stale(kind, tmp_path):
    with Services(tmp_path, new_database(kind)) as services:
        case = services.import_case(ROBOT)
        edit = {"operations": [claim("Once")], "expected_working_revision": 0}
        edit |= {"idempotency_key": "key"}
        edit |= {"granted_approvals": ["atomic-commit-approval", "accept-new-problems"]}
        message, first = case.message(approvals.EditAccepted, edit=edit), []
        carry = services.transport.request

        async def overtaken(subject, payload):
            if subject == commits.CommitPlan.subject():
                services.transport.request = carry
                first.append(await services.bus.call(message))
            return await carry(subject, payload)

        services.transport.request = overtaken
        second = services.run(services.bus.call(message))
        assert (second.passed, second.receipt, case.revision()) == (True, first[0].receipt, 1)


def test_first_starts_at_once_make_one_schema_and_one_admin(tmp_path):
    settings = Settings(data=tmp_path, database=new_database("postgresql"))
    with ThreadPoolExecutor(4) as threads:
        passwords = list(threads.map(local.prepare, [settings] * 4))
    assert len(list(filter(None, passwords))) == 1


def test_writes_wait_for_their_own_case_and_for_the_site_but_not_for_other_cases(tmp_path):
    settings = Settings(data=tmp_path, database=new_database("postgresql"))
    holding, released = threading.Event(), threading.Event()
    waiting = text("SELECT count(*) FROM pg_locks WHERE locktype = 'advisory' AND NOT granted")

    def hold(_):
        holding.set()
        released.wait(60)

    with closing(Database(settings, patient=True)) as store, ThreadPoolExecutor(3) as threads:
        threads.submit(store.write_now, hold, "case-1")
        holding.wait(60)
        assert not store.write_now(lambda _: released.is_set(), "case-2")
        later = [
            threads.submit(store.write_now, lambda _: released.is_set(), scope)
            for scope in ("case-1", None)
        ]
        wait_until(lambda: store.read_now(lambda db: db.scalar(waiting)) == 2, "both to queue")
        released.set()
        assert [each.result() for each in later] == [True, True]


def test_a_server_set_to_acknowledge_early_does_not_for_casewright(tmp_path):
    settings = Settings(data=tmp_path, database=new_database("postgresql"))
    with database(settings) as db:
        db.execute(text(f"ALTER DATABASE {db.engine.url.database} SET synchronous_commit = off"))
    with closing(Database(settings)) as store:
        assert store.write_now(lambda db: db.scalar(text("SHOW synchronous_commit"))) == "on"


def test_a_database_that_cannot_hold_every_text_is_refused(tmp_path):
    url = shared_postgres().new_database("ENCODING 'LATIN1' TEMPLATE template0")
    with pytest.raises(Refusal, match="encoding is LATIN1"):
        local.prepare(Settings(data=tmp_path, database=url))


@pytest.mark.parametrize(
    "url", ["mysql://a:hunter2@b/c", "postgresql://a:hunter2@b:x/c", "sqlite://"]
)
def test_an_unusable_url_is_refused_without_its_password(url, tmp_path):
    with pytest.raises(Refusal, match="must look like postgresql://") as refused:
        local.prepare(Settings(data=tmp_path, database=url))
    assert "hunter2" not in str(refused.value.problem())


@pytest.mark.parametrize("kind", KINDS)
def test_values_that_postgresql_cannot_hold_are_the_callers_fault_on_both(kind, tmp_path):
    with Services(tmp_path, new_database(kind)) as services:
        case = services.import_case(ROBOT)
        calls = [
            case.message(drafts.DescribeGroup, group_id="grp\0"),
            cases.Export.model_construct(**dict(case.message(cases.Export)) | {"version": 2**40}),
        ]
        for call in calls:
            with pytest.raises(Refusal) as refused:
                services.run(services.bus.call(call))
            assert refused.value.code in ("invalid-request", "not-found")
