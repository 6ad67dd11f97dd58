"""Webhooks, to a real receiver."""

import json
from datetime import timedelta

import pytest
from standardwebhooks import Webhook

from casewright_core.refusal import Refusal
from casewright_owner.kernel import retries
from casewright_wire.messages import approvals, cases, drafts, webhooks
from tests.integration.notifications.receivers import http_receiver
from tests.integration.notifications.test_mail import submit
from tests.integration.notifications.timed import timed_site


@pytest.fixture
def receiver():
    with http_receiver() as receiver:
        yield receiver


@pytest.fixture
def site(request, tmp_path, monkeypatch, receiver):
    given = {"public_url": "https://cases.test", "webhook_hosts": f"hooks.test, {receiver.url}/"}
    with timed_site(tmp_path, monkeypatch, getattr(request, "param", "sqlite"), **given) as site:
        yield site


def add(site, receiver, path="/hook", **fields):
    return site.case.call(webhooks.AddWebhook, url=receiver.url + path, **fields)


def log(site, hook):
    return site.case.call(webhooks.ListDeliveries, webhook_id=hook.id).items


@pytest.mark.parametrize("site", ["sqlite", "postgresql"], indirect=True)
def test_two_replicas_post_each_notice_once_and_sign_it(site, receiver):
    plain = add(site, receiver, "/plain?key=hunter2")
    quoting = add(site, receiver, "/quoting", kinds=["group-rejected"], case_text=True)
    for title in ("Secret horn", "Secret lamp"):
        submit(site, title)
    site.case.revise(drafts.DiscardDraft, reason="Secret reason")
    site.wait(seconds=1)
    site.wait(seconds=90)

    def bodies(hook):
        own = [each for each in receiver.seen if hook.url.endswith(each.path)]
        return [Webhook(hook.secret).verify(each.body, dict(each.head)) for each in own]

    told = sorted((body["type"], body["data"]["count"]) for body in bodies(plain))
    assert told == [("group-ready", 1), ("group-ready", 1), ("group-rejected", 2)]
    assert bodies(plain)[0]["data"]["link"] == f"https://cases.test/cases/{site.case.id}/review"
    assert "Secret" not in json.dumps(bodies(plain))
    [rejected] = bodies(quoting)
    assert "Secret reason" in rejected["data"]["note"]
    assert {(each.state, each.attempts) for each in log(site, plain)} == {("delivered", 1)}
    listed = site.case.call(webhooks.ListWebhooks).model_dump_json()
    assert plain.secret not in listed
    assert "hunter2" not in site.case.call(approvals.ListHistory).model_dump_json()


def test_a_refusal_a_redirect_a_hang_and_a_crash_are_tried_again_as_the_same(
    site, receiver, monkeypatch
):
    hook = add(site, receiver)
    receiver.answers = [500, 307, "hang", "hang"]
    submit(site)
    outcomes = []
    with monkeypatch.context() as impatient:
        impatient.setattr(retries, "ATTEMPT_SECONDS", 1)
        for pause in (0, 5, 60):
            site.wait(seconds=pause)
            outcomes.append(log(site, hook)[0].outcome)
    assert outcomes == [
        "It answered 500.",
        "It answered 307. A redirect is not followed.",
        "It did not answer in time.",
    ]
    site.crash_when(lambda: len(receiver.seen) == 4, minutes=5)
    site.wait(minutes=1)
    [delivery] = log(site, hook)
    assert (delivery.state, delivery.attempts, delivery.due_at) == ("delivered", 5, None)
    sent = {(each.path, each.head["webhook-id"], each.body) for each in receiver.seen}
    assert sent == {("/hook", delivery.id, receiver.seen[0].body)}


def test_it_is_given_up_after_three_days_and_can_be_sent_again(site, receiver):
    hook = add(site, receiver)
    receiver.answers = [503] * 11
    ping = site.case.call(webhooks.PingWebhook, webhook_id=hook.id)
    for _ in range(12):
        site.wait(days=1)
    assert [(each.state, each.attempts) for each in log(site, hook)] == [("failed", 11)]
    site.case.call(webhooks.RetryDelivery, webhook_id=hook.id, delivery_id=ping.id)
    # A clock that has come back does not leave it waiting for a week.
    site.time -= timedelta(days=7)
    site.wait(seconds=1)
    assert log(site, hook)[0].state == "delivered"


def test_only_hosts_that_the_operator_allowed(site, receiver):
    host = receiver.url.removeprefix("http://")
    for url in (
        "http://hooks.test/",
        "https://hooks.test:8443/",
        "https://hooks.test.other.test/",
        "https://hooks.test@other.test/",
        "https://user:password@hooks.test/",
        f"https://{host}/",
        "http://[",
        "hooks.test",
    ):
        with pytest.raises(Refusal, match="must begin with https://hooks"):
            site.case.call(webhooks.AddWebhook, url=url)
    hook = add(site, receiver)
    site.settings.webhook_hosts = ""
    with pytest.raises(Refusal, match="sends no webhooks"):
        add(site, receiver)
    submit(site)
    site.wait(seconds=1)
    assert (receiver.seen, log(site, hook)[0].state) == ([], "failed")


def test_it_stops_when_the_admin_who_added_it_leaves(site, receiver):
    leaver = site.member("leaver", "admin")
    hook = site.call(webhooks.AddWebhook, leaver, case_id=site.case.id, url=receiver.url)
    site.case.call(cases.SetMember, username="leaver", role="assessor")
    submit(site)
    site.wait(seconds=1)
    assert not receiver.seen
    assert "leaver, who added it" in site.case.call(webhooks.ListWebhooks).items[0].stopped
    site.case.call(webhooks.RemoveWebhook, webhook_id=hook.id)
    assert site.case.call(webhooks.ListWebhooks).total == 0
