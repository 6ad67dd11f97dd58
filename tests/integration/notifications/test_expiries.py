"""What the clock alone brings to an inbox, and takes from it."""

from datetime import timedelta

import pytest

from casewright_core.timestamps import written
from casewright_owner.kernel import timers
from casewright_wire.messages import inbox
from tests.integration.databases import KINDS
from tests.integration.notifications.timed import timed_site
from tests.integration.writing import evidence, solution


@pytest.fixture
def site(request, tmp_path, monkeypatch):
    with timed_site(tmp_path, monkeypatch, getattr(request, "param", "sqlite")) as running:
        yield running


def accept(site, *operations):
    site.case.ready(*operations)
    assert site.case.apply(site.case.plan()).passed


def dated(site, days, element="Sn1", number=1):
    return evidence(element, number, valid_until=written(site.time + timedelta(days)))


def told(site):
    return [(item.kind, item.count) for item in reversed(site.inbox())]


@pytest.mark.parametrize("site", KINDS, indirect=True)
def test_each_date_is_announced_once_and_so_is_its_passing(site):
    accept(site, dated(site, 40), solution("Trial", "G3", ref="$t"), dated(site, 40, "$t", 2))
    site.wait(days=9)
    assert told(site) == []
    site.wait(days=1)
    assert told(site) == [("evidence-expiring", 2)]
    accept(site, evidence("Sn1", owner="Lab"))
    site.wait(days=29)
    assert told(site) == [("evidence-expiring", 2)]
    accept(site, dated(site, 20, number=3))
    for _ in range(2):
        site.wait(days=1)
        assert told(site)[1:] == [("status-worse", 1), ("evidence-expiring", 1)]
    expired = site.inbox()[1]
    assert (expired.actor, expired.subject_id != "Sn1") == (None, True)
    assert expired.summary == "A piece of evidence expired, which makes a status worse"


def test_evidence_that_arrives_expired_is_told_of_once_as_the_versions_doing(site):
    viewer = site.member("vera", "viewer")
    site.wait(days=1)
    site.wait(days=10)
    accept(site, dated(site, -2))
    site.wait(seconds=1)
    items = site.call(inbox.ListInbox, viewer).items
    assert [(item.kind, item.actor) for item in items] == [("status-worse", "admin")]


def test_a_clock_that_jumps_ahead_and_comes_back_hides_no_expiry(site):
    accept(site, dated(site, 40))
    site.wait(days=400)
    site.wait(days=-400)
    site.wait(days=11)
    assert told(site)[-1] == ("evidence-expiring", 1)


def test_an_item_is_kept_for_ninety_days(site, monkeypatch):
    accept(site, dated(site, 10))
    site.wait(seconds=1)
    accept(site, dated(site, 1000, number=2))
    monkeypatch.setattr(timers, "INTERVAL", timedelta(days=45))
    site.wait(days=89)
    assert told(site) == [("evidence-expiring", 1)]
    site.wait(days=45)
    assert told(site) == []
