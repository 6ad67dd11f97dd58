"""Learning that one is needed."""

from playwright.async_api import expect

from tests.browser.screens import button, group, region
from tests.integration.observing import ready
from tests.integration.review.test_comments import comment
from tests.integration.writing import ROBOT, claim


async def test_the_app_opens_on_what_needs_you_and_the_count_follows(stack, visit):
    case = stack.person("approver").import_case(ROBOT)
    author = case.add_member(stack.person("author"), "author")
    page, theirs = await visit(case.client), await visit(author.client, f"/cases/{case.id}")
    needs = region(page, "Needs you")
    await expect(needs).to_contain_text("Nothing needs you")

    horn = ready(author, claim("The horn sounds."), title="<b>Horn</b>")
    comment(author, "G2", f"Is this enough, @{case.client.username}?")
    await expect(page.get_by_role("link", name="Inbox, 2 unread")).to_be_visible()
    await needs.get_by_role("link", name="submitted “<b>Horn</b>” for review").click()
    await expect(group(page, "<b>Horn</b>")).to_be_visible()
    case.revise(f"draft/groups/{horn['group_id']}/request-changes", note="How loud?")

    await page.get_by_role("link", name="Inbox, 1 unread").click()
    await expect(page.get_by_role("listitem").last).to_contain_text("No longer waiting")
    await page.get_by_role("link", name="mentioned you").click()
    await expect(page.get_by_role("article").first).to_contain_text("Is this enough")
    await expect(page.get_by_role("link", name="Inbox", exact=True)).to_be_visible()

    await theirs.get_by_role("link", name="Inbox, 1 unread").click()
    await button(theirs, "Unread").click()
    await expect(theirs.get_by_role("listitem")).to_contain_text("How loud?")
    await button(theirs, "Mark all as read").click()
    await expect(theirs.get_by_text("You have read everything.")).to_be_visible()
