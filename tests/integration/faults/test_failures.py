"""Failures in the middle of a change, and data that has gone bad."""

import asyncio
import itertools
import json
from contextlib import closing
from datetime import timedelta

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import Engine, event, select

import casewright_owner.service
from casewright_core.approval.bundle import verify
from casewright_core.digests import digest
from casewright_core.queries.questions import FindElements
from casewright_core.refusal import Refusal
from casewright_owner import local
from casewright_owner.drafts.groups import batches
from casewright_owner.kernel.database import Database
from casewright_owner.kernel.tables import metadata
from casewright_owner.plans.store import plans
from casewright_wire.messages import cases, commits, drafts
from casewright_wire.messages.files import Compressed
from tests.integration.bundles import bundle_of
from tests.integration.databases import KINDS, database, dump, new_database
from tests.integration.in_process import Services
from tests.integration.writing import ROBOT, claim, reword, solution


@pytest.fixture(params=KINDS)
def services(tmp_path, request):
    with Services(tmp_path, new_database(request.param)) as running:
        yield running


def planned(services):
    """A plan for one group, with another left behind whose stored batch the commit rewrites."""
    case = services.import_case(ROBOT)
    case.ready(solution("Trial 12", "G2"))
    return case, case.plan(groups=[case.ready(reword("G2", "It sees 30 mm."), claim("New"))])


def assert_wholly_new(case, plan):
    assert digest(case.export()) == plan.result_digest
    assert [group.state for group in case.call(drafts.GetDraft).groups] == ["ready"]
    assert verify(bundle_of(case), None).versions == 2
    case.services.forget_snapshots()
    assert case.ask(FindElements(query="Trial 12")).total == 1
    again = case.apply(plan)
    assert (again.diagnostics[0].code, again.receipt.version) == ("plan-already-applied", 2)


def test_a_failure_at_any_statement_of_apply_leaves_the_old_state(services):
    case, plan = planned(services)
    before, failed = dump(services), []
    for fatal in itertools.count():
        statements = itertools.count()

        def fail(connection, cursor=None, statement="COMMIT", *_, counter=statements, at=fatal):
            if next(counter) == at:
                failed.append(statement)
                raise OSError("injected")

        hooks = [(Engine, name, fail) for name in ("before_cursor_execute", "commit")]
        for hook in hooks:
            event.listen(*hook)
        try:
            result = case.apply(plan)
            break
        except Refusal as refusal:
            status = refusal.status
        finally:
            for hook in hooks:
                event.remove(*hook)
        assert (status, dump(services)) == (500, before), failed[-1]
    written = {
        words[(words[0] == "INSERT" and 2) or 1] for words in map(str.split, failed) if words[1:]
    }
    assert written >= {"cases", "groups", "batches", "event_log", "versions", "plans", "audit"}
    assert (result.passed, failed[-1]) == (True, "COMMIT")
    assert_wholly_new(case, plan)


@pytest.mark.parametrize("fault", ["request lost", "reply lost"])
def test_a_lost_message_at_any_step_of_apply_leaves_one_whole_state(services, fault):
    outcomes = []
    for number in itertools.count():
        case, plan = planned(services)
        services.forget_snapshots()
        before = dump(services)
        services.transport.requests, services.transport.faults = 0, {number: fault}
        try:
            case.apply(plan)
            break
        except Refusal as refusal:
            code = refusal.code
        finally:
            services.transport.faults = {}
        assert code == "unavailable"
        outcomes.append("old" if dump(services) == before else "new")
        if outcomes[-1] == "old":
            assert case.apply(plan).passed
        assert_wholly_new(case, plan)
    assert len(outcomes) >= 5
    assert set(outcomes) == ({"old"} if fault == "request lost" else {"old", "new"})


def test_the_owner_evaluates_again_whatever_the_gate_concluded(services):
    case, plan = planned(services)
    approval = case.approval(plan)
    other, other_plan = planned(services)
    receipt = other.apply(other_plan).receipt
    commit = {"plan_id": plan.id, "request": approval.request, "receipt": receipt}
    before = dump(services)
    with pytest.raises(Refusal, match="not for this approval"):
        case.call(commits.CommitPlan, **commit)
    services.time += timedelta(seconds=900)
    assert [d.code for d in case.call(commits.CommitPlan, **commit).diagnostics] == ["plan-expired"]
    assert dump(services) == before


def test_a_plan_altered_in_the_database_is_not_applied(services):
    case, plan = planned(services)
    with database(services) as connection:
        # The file of version 1 is whole and in the store, but is not the one that was approved.
        connection.execute(plans.update(), {"digest": plan.project_state_digest})
    with pytest.raises(Refusal, match="not the one that was approved"):
        case.apply(plan)
    with database(services) as connection:
        altered = plan.model_dump(mode="json") | {"required_approvals": []}
        connection.execute(
            plans.update(), {"plan": Compressed.of(json.dumps(altered).encode()).packed}
        )
    assert [d.code for d in case.apply(plan).diagnostics] == ["plan-digest-mismatch"]
    assert case.export() == ROBOT.read_bytes()


def test_two_owners_on_one_database_commit_each_thing_once(services, tmp_path):
    case, plan = planned(services)
    with Services(tmp_path, services.database) as replica:
        # The replica's owner runs on this test's loop, so that the two truly interleave.
        services.start(casewright_owner.service.running(replica.bus, services.settings))

        async def both(message):
            calls = (each.bus.call(message) for each in (services, replica) for _ in range(3))
            return await asyncio.gather(*calls, return_exceptions=True)

        results = services.run(both(case.approval(plan)))
        assert sorted(result.passed for result in results) == [False] * 5 + [True]
        staging = {"title": "Race", "operations": [claim("Raced")]}
        message = case.message(
            drafts.BeginGroup, expected_working_revision=case.revision(), **staging
        )
        codes = [getattr(answer, "code", "staged") for answer in services.run(both(message))]
        assert sorted(codes) == ["staged"] + ["stale-revision"] * 5


def damage(services, group, text=None):
    with database(services) as connection:
        batch = json.loads(connection.scalar(select(batches.c.batch).filter_by(group_id=group)))
        batch["steps"][0]["operation"]["parent"] = "G404"
        changed = {"batch": text or json.dumps(batch)}
        connection.execute(batches.update().filter_by(group_id=group), changed)
    services.forget_snapshots()


@pytest.mark.parametrize("text", [None, "not a batch"], ids=["unappliable", "unreadable"])
@pytest.mark.parametrize("way_out", ["reject", "discard"])
def test_a_draft_that_cannot_be_applied_is_named_and_can_be_mended(services, text, way_out):
    case = services.import_case(ROBOT)
    first, _, second = (case.ready(claim(f"Claim {word}")) for word in ("one", "sound", "two"))
    for group in (first, second):
        damage(services, group, text)
    answer = case.ask(FindElements(query="Claim"))
    assert (answer.view, answer.total, answer.draft_error.group_id) == ("accepted", 0, first)
    assert case.call(drafts.GetDraft).draft_error.group_id == first
    assert case.export() == ROBOT.read_bytes()
    with pytest.raises(Refusal, match=first) as refused:
        case.ready(claim("More"))
    assert refused.value.code == "draft-conflict"
    if way_out == "discard":
        case.revise(drafts.DiscardDraft)
    else:
        case.revise(drafts.RejectGroup, group_id=first)
        assert case.ask(FindElements()).draft_error.group_id == second
        case.revise(drafts.RejectGroup, group_id=second)
    answer = case.ask(FindElements(query="Claim"))
    left = [element.text for element in answer.items]
    assert (answer.draft_error, left) == (None, ["Claim sound"] if way_out == "reject" else [])


def test_a_session_expires(services):
    case = services.import_case(ROBOT)
    services.time += timedelta(hours=12, minutes=1)
    with pytest.raises(Refusal, match="expired"):
        case.call(cases.GetCase)


def test_the_migrations_give_the_schema_and_a_newer_database_is_refused(services):
    with closing(Database(services.settings)) as opened:
        drift = opened.write_now(
            lambda db: compare_metadata(MigrationContext.configure(db), metadata)
        )
    assert drift == []
    with database(services) as connection:
        connection.exec_driver_sql("UPDATE alembic_version SET version_num = '9999'")
    with pytest.raises(Refusal, match="newer Casewright"):
        local.prepare(services.settings)
