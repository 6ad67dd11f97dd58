"""Setting up mail and a webhook, on a site whose operator has allowed both."""

import re

import pytest
from playwright.async_api import expect
from standardwebhooks import Webhook

from tests.browser.screens import button, dialog, fill_in, go_to, notice, region
from tests.integration.notifications.receivers import http_receiver, mail_server
from tests.integration.observing import ready
from tests.integration.stack import Stack
from tests.integration.writing import ROBOT, claim


@pytest.fixture
def stack(app, tmp_path):
    with mail_server() as mailbox, http_receiver() as receiver:
        env = {
            "CASEWRIGHT_WORKBENCH": app,
            "CASEWRIGHT_PUBLIC_URL": "https://cases.test",
            "CASEWRIGHT_SMTP": f"smtp+plain://127.0.0.1:{mailbox.port}",
            "CASEWRIGHT_MAIL_FROM": "cases@cases.test",
            "CASEWRIGHT_WEBHOOK_HOSTS": receiver.url,
        }
        with Stack(tmp_path, "embedded", env) as running:
            running.mailbox, running.receiver = mailbox, receiver
            yield running


async def test_a_submitted_group_reaches_the_mailbox_and_the_receiver(stack, visit):
    case = stack.person("admin").import_case(ROBOT)
    author = case.add_member(stack.person("author"), "author")
    page = await visit(case.client, "/account", failures=[422])
    mail = region(page, "Mail")
    await mail.get_by_label("At once").check()
    await mail.get_by_label("Address").fill("admin@team.test")
    await button(mail, "Send a code").click()
    await mail.get_by_label("Code").fill("wrong")
    await button(mail, "Confirm").click()
    await expect(mail.get_by_role("alert")).to_contain_text("not the latest code")
    await mail.get_by_label("Code").fill(re.search(r"is (\w+)", stack.mailbox.seen.pop().text)[1])
    await button(mail, "Confirm").click()
    await expect(notice(page)).to_contain_text("confirmed")

    await page.goto(f"/cases/{case.id}/settings")
    await button(page, "Add webhook").click()
    await dialog(page).get_by_label("Address").fill(f"{stack.receiver.url}/chat")
    await button(dialog(page), "Add").click()
    secret = await dialog(page).locator("pre").inner_text()
    await fill_in(page, "Done")
    stack.receiver.answers = [503]
    ready(author, claim("The horn sounds."))
    await button(page, "Deliveries").click()
    await expect(dialog(page)).to_contain_text(re.compile("A group is submitted.*answered 503"))
    await button(dialog(page), "Send again").click()
    await expect(dialog(page)).to_contain_text("Delivered")
    last = stack.receiver.seen[-1]
    assert Webhook(secret).verify(last.body, dict(last.head))["type"] == "group-ready"
    assert [each.to for each in stack.mailbox.seen] == [["admin@team.test"]]
    await fill_in(page, "Done")
    await go_to(page, "History")
    await expect(
        page.get_by_text("Added a webhook to 127.0.0.1, without case text")
    ).to_be_visible()
