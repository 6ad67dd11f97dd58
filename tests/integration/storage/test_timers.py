"""Pruning, and what a clock that jumps may and may not do."""

from datetime import timedelta

import pytest

from casewright_core.refusal import Refusal
from casewright_owner.kernel import timers
from casewright_wire.messages import accounts, approvals, drafts
from casewright_wire.messages.calls import Credential
from tests.integration.databases import new_database
from tests.integration.in_process import Services
from tests.integration.storage.stores import another_owner
from tests.integration.writing import ROBOT, claim


@pytest.fixture(params=["sqlite", "postgresql"])
def services(request, tmp_path):
    database = new_database("postgresql") if request.param == "postgresql" else None
    with Services(tmp_path, database) as services:
        issue = accounts.IssueToken(
            credential=services.admin, name="t", kind="personal", access="draft"
        )
        services.token = Credential(secret=call(services, issue).token, door="bearer")
        with another_owner(services) as services.replica:
            yield services


def call(services, message):
    return services.run(services.bus.call(message))


def wait(services, intervals):
    for _ in range(intervals):
        services.time += timers.INTERVAL
        services.run(timers.run_due(services.replica))


def test_what_can_no_longer_be_used_is_pruned_and_nothing_else(services, monkeypatch):
    monkeypatch.setattr(timers, "INTERVAL", timedelta(hours=13))
    monkeypatch.setattr(timers, "_ROWS", 1)
    case = services.import_case(ROBOT)
    case.ready(claim("Accepted"))
    applied = case.plan()
    case.apply(applied)
    case.ready(claim("Planned"))
    services.admin = services.token
    unused = [case.plan() for _ in range(2)]
    begin = {"expected_working_revision": case.revision(), "title": "A", "idempotency_key": "k"}
    first = case.call(drafts.BeginGroup, **begin)

    wait(services, 1)
    assert case.call(approvals.GetPlan, plan_id=unused[0].id) == unused[0]
    wait(services, 1)
    for plan in unused:
        with pytest.raises(Refusal, match="no plan"):
            case.call(approvals.GetPlan, plan_id=plan.id)
    wait(services, 10)
    assert case.call(drafts.BeginGroup, **begin) == first
    wait(services, 1)
    with pytest.raises(Refusal, match="based on revision"):
        case.call(drafts.BeginGroup, **begin)
    assert case.call(approvals.GetPlan, plan_id=applied.id) == applied


def test_a_clock_that_jumps_ahead_and_comes_back_deletes_no_token(services):
    wait(services, 1)
    present = services.time
    services.time += timedelta(days=400)
    call(services, accounts.SignIn(username="admin", password="admin password", address="a"))
    wait(services, 20)
    services.time = present
    wait(services, 1)
    assert call(services, accounts.Identify(credential=services.token)).username == "admin"


def test_a_clock_that_goes_back_locks_nobody_out(services):
    with pytest.raises(Refusal, match="is wrong"):
        call(services, accounts.SignIn(username="admin", password="a slip", address="a"))
    services.time -= timedelta(hours=1)
    right = accounts.SignIn(username="admin", password="admin password", address="a")
    assert call(services, right).username == "admin"
