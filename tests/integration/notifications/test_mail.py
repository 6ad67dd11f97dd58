"""The inbox by mail, through a real SMTP server."""

import asyncio
import re

import pytest

from casewright_core.refusal import Refusal
from casewright_owner.mail import smtp
from casewright_owner.settings import Settings
from casewright_wire import settings
from casewright_wire.clock import now
from casewright_wire.messages import accounts, cases, drafts, inbox, mail
from tests.integration.notifications.receivers import mail_server
from tests.integration.notifications.timed import timed_site
from tests.integration.writing import claim

SITE = {"public_url": "https://cases.test", "mail_from": "cases@cases.test"}


@pytest.fixture
def mailbox():
    with mail_server() as mailbox:
        yield mailbox


@pytest.fixture
def site(request, tmp_path, monkeypatch, mailbox):
    given = SITE | {"smtp": f"smtp+plain://127.0.0.1:{mailbox.port}"}
    with timed_site(tmp_path, monkeypatch, **given | getattr(request, "param", {})) as site:
        site.time = site.time.replace(hour=12)
        site.reader = site.member("reader", "approver")
        yield site


def choose(site, frequency, address="reader@team.test", **more):
    return site.call(mail.SetMailChoice, site.reader, frequency=frequency, address=address, **more)


def subscribe(site, mailbox, frequency="at-once", **more):
    assert not choose(site, frequency, **more).confirmed
    code = re.search(r"code is (\w+)", mailbox.seen.pop().text)[1]
    assert site.call(mail.ConfirmAddress, site.reader, code=f" {code.lower()} ").confirmed


def submit(site, title="Secret horn"):
    begun = site.case.revise(drafts.BeginGroup, title=title, operations=[claim(title)])
    site.case.revise(drafts.SubmitGroup, group_id=begun.group_id)


@pytest.mark.parametrize("site", [{}, {"database": "postgresql"}], indirect=True)
def test_two_replicas_send_one_mail_with_a_link_and_no_case_text(site, mailbox):
    subscribe(site, mailbox)
    submit(site)
    site.wait(seconds=1)
    site.wait(hours=2)
    [sent] = mailbox.seen
    assert sent.to == ["reader@team.test"]
    assert sent.head["Subject"] == "Casewright: Someone submitted a group for review"
    assert f"https://cases.test/cases/{site.case.id}/review" in sent.text
    assert "horn" not in sent.text
    assert site.case.call(cases.GetCase).name not in sent.text


@pytest.mark.parametrize("site", [{"mail_case_text": True}], indirect=True)
def test_case_text_stays_in_the_body(site, mailbox):
    subscribe(site, mailbox)
    submit(site, "Hupe ü\r\nBcc: other@team.test\r\n.\r\n=?utf-8?q?=0A?=")
    site.wait(seconds=1)
    [sent] = mailbox.seen
    assert (sent.to, sent.head["Bcc"]) == (["reader@team.test"], None)
    assert "“Hupe ü Bcc: other@team.test . =?utf-8?q?=0A?=”" in sent.text


def test_a_digest_holds_what_is_unread_at_the_chosen_hour(site, mailbox):
    subscribe(site, mailbox, "daily", hour=6)
    for title in "ABC":
        submit(site, title)
        site.wait(hours=5)
    newest = site.call(inbox.ListInbox, site.reader).items[0]
    site.call(inbox.MarkItemRead, site.reader, item_id=newest.id)
    assert not mailbox.seen
    site.wait(hours=3)
    site.wait(days=1)
    assert [sent.head["Subject"] for sent in mailbox.seen] == ["Casewright: 2 new items"]


def test_a_mail_that_is_refused_or_hangs_or_is_cut_off_is_the_same_mail(site, mailbox, monkeypatch):
    subscribe(site, mailbox)
    mailbox.answers = ["451 Later", "hang", "hang"]
    submit(site)
    site.wait(seconds=1)
    assert "code 451" in site.call(mail.GetMailChoice, site.reader).failure
    submit(site, "Later")
    site.wait(seconds=1)
    assert len(mailbox.seen) == 1

    with monkeypatch.context() as impatient:
        impatient.setattr(smtp, "ATTEMPT_SECONDS", 1)
        site.wait(seconds=5)
    assert "did not answer" in site.call(mail.GetMailChoice, site.reader).failure
    site.crash_when(lambda: len(mailbox.seen) == 3, minutes=1)
    site.wait(minutes=1)
    site.wait(seconds=1)
    ids = [sent.head["Message-ID"] for sent in mailbox.seen]
    assert ids == [ids[0]] * 4 + [ids[4]]
    assert ids[4] != ids[0]
    assert site.call(mail.GetMailChoice, site.reader).failure is None


@pytest.mark.parametrize(
    "meanwhile",
    [
        lambda site: site.case.call(cases.SetMember, username="reader", role="assessor"),
        lambda site: site.call(accounts.UpdateUser, username="reader", disabled=True),
        lambda site: choose(site, "never"),
    ],
    ids=["demoted", "disabled", "unsubscribed"],
)
def test_what_waits_is_judged_again_when_it_is_sent(site, mailbox, meanwhile):
    subscribe(site, mailbox, "daily")
    submit(site)
    meanwhile(site)
    site.wait(days=1)
    assert not mailbox.seen


def test_a_new_address_gets_only_its_code(site, mailbox):
    subscribe(site, mailbox)
    with pytest.raises(Refusal, match="just now"):
        choose(site, "at-once", "other@team.test")
    site.wait(minutes=1)
    assert not choose(site, "at-once", "other@team.test").confirmed
    submit(site)
    site.wait(hours=1)
    [sent] = mailbox.seen
    for code, cause in (("WRONG", "not the latest"), (sent.text[13:21], "expired")):
        with pytest.raises(Refusal, match=cause):
            site.call(mail.ConfirmAddress, site.reader, code=code)


def test_a_server_without_tls_is_sent_neither_password_nor_mail(mailbox):
    secured = Settings(**SITE, smtp=f"smtp://user:password@127.0.0.1:{mailbox.port}")
    letter = smtp.Mail("id", "reader@team.test", "Subject", "Body")
    assert "encrypted" in asyncio.run(smtp.send(secured, letter, now()))
    assert not mailbox.seen


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        ({"smtp": "smtp://mail.test"}, "MAIL_FROM"),
        (SITE | {"smtp": "smtp+plain://user:hunter2@mail.test"}, "no password"),
        (SITE | {"smtp": "mail.test:25"}, "must look like"),
        ({"webhook_hosts": "hooks.test"}, "PUBLIC_URL"),
        (SITE | {"webhook_hosts": "*.test"}, "must look like"),
        (SITE | {"webhook_hosts": "hooks.test/path"}, "must look like"),
    ],
)
def test_settings_that_cannot_work_are_refused(given, cause):
    with pytest.raises(Refusal, match=cause) as refused:
        settings.load(Settings, **given)
    assert "hunter2" not in str(refused.value)
