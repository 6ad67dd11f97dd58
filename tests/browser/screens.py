"""The app's parts, found as a person finds them: by role and by name."""

import re

from playwright.async_api import expect

FOR_PROGRAMS = re.compile(r"grp-|sha256:|[Oo]peration \d|[a-z]_[a-z]|\dT\d\d:|`")


def button(within, name):
    return within.get_by_role("button", name=name, exact=True)


def dialog(page):
    """The one on top."""
    return page.get_by_role("dialog").last


def inspector(page):
    return page.get_by_role("complementary", name="Inspector")


def navigator(page):
    return page.get_by_role("complementary", name="Navigator")


def banner(page):
    return page.get_by_role("region", name="What is shown")


def notice(page):
    return page.get_by_role("status", name="Notices")


def region(within, name):
    return within.get_by_role("region", name=name, exact=True)


def group(page, title):
    return page.get_by_role("article", name=title, exact=True)


def box(page, id):
    return page.locator(f'[data-box="{id}"]')


def view(page, name):
    return button(page.get_by_role("group", name="View"), name)


def target(page, name):
    return button(page.get_by_role("group", name="Edit target"), name)


def action(page, name):
    return button(inspector(page).get_by_role("group", name="Edit"), name)


async def go_to(page, tab):
    tabs = page.get_by_role("navigation", name="Case")
    await tabs.get_by_role("link", name=re.compile(f"^{tab}")).click()


async def select(page, name):
    """Through the search box."""
    await navigator(page).get_by_role("searchbox").fill(name)
    await expect(navigator(page).get_by_role("status")).to_contain_text("match")
    named = page.locator("b").get_by_text(name, exact=True)
    await navigator(page).get_by_role("button").filter(has=named).click()
    await expect(inspector(page).get_by_role("heading", level=2)).to_have_text(name)


async def fill_in(page, submit, **fields):
    """Completes the only dialog, and waits for it to close."""
    for label, text in fields.items():
        await dialog(page).get_by_label(label, exact=True).fill(text)
    await button(dialog(page), submit).click()
    await expect(page.get_by_role("dialog")).to_have_count(0)


async def choose_file(page, control, name, content):
    async with page.expect_file_chooser() as chooser:
        await button(page, control).click()
    file = {"name": name, "mimeType": "application/octet-stream", "buffer": content}
    await (await chooser.value).set_files(file)


async def start_rewording(page, text):
    await action(page, "Reword").click()
    field = page.get_by_role("textbox", name="Reword")
    await field.fill(text)
    return field


async def approve(page, version):
    approval = region(page, "Approval")
    await expect(approval.get_by_role("checkbox").first).to_be_visible()
    for tick in await approval.get_by_role("checkbox").all():
        await tick.check()
    await button(page, "Approve and apply").click()
    await expect(approval).to_contain_text(f"Accepted as version {version}")


async def caught_up(page, case):
    await expect(banner(page)).to_have_attribute("title", f"Revision {case.revision()}")
