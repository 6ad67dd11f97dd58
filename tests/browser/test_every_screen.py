"""On every screen: markup stays text, and axe-core finds nothing serious in either theme."""

from playwright.async_api import expect

from tests.browser.chromium import UI
from tests.browser.screens import (
    action,
    button,
    choose_file,
    dialog,
    fill_in,
    go_to,
    group,
    inspector,
    navigator,
)
from tests.integration.clients import Case, ok
from tests.integration.observing import promote, ready
from tests.integration.writing import ROBOT, claim, remove, reword

AXE = (UI / "node_modules/axe-core/axe.min.js").read_text()
SERIOUS = """async (options) => (await axe.run(options)).violations
    .filter(({ impact }) => impact === "serious" || impact === "critical")
    .flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`))
"""


def markup(where):
    return f'"><img data-injected src=x onerror=alert(1)><u data-injected>{where}</u>'


async def examine(page, *shown):
    for where in shown:
        await expect(page.locator("body")).to_contain_text(markup(where))
    await expect(page.get_by_text("Loading…")).to_have_count(0)
    await expect(page.locator("[data-injected]")).to_have_count(0)
    if not await page.evaluate("'axe' in window"):
        await page.evaluate(AXE)
    assert await page.evaluate(SERIOUS, {"resultTypes": ["violations"]}) == []
    await page.emulate_media(color_scheme="dark")
    assert await page.evaluate(SERIOUS, {"runOnly": ["color-contrast"]}) == []
    await page.emulate_media(color_scheme="light")


def marked_up_case(person):
    form = {"files": {"file": ("case.xml", ROBOT.read_bytes())}, "data": {"name": markup("case")}}
    case = Case(person, ok(person.http.post("/cases", **form)))
    person.token(name=markup("token"))
    promote(case, claim(markup("accepted")))
    staged = case.revise(
        "draft/groups",
        title=markup("title"),
        rationale=markup("rationale"),
        operations=[
            reword("G3", markup("text")),
            reword("G3", markup("description"), field="description"),
            reword("G3", markup("translation"), language="de"),
            {"type": "UpdateElementName", "element": "G3", "name": markup("name")},
            {"type": "CreateModule", "name": markup("module")},
            {"type": "CreateTerm", "name": "text", "text": markup("term")},
            remove("A1"),
        ],
    )
    case.submit(staged)
    ready(case, claim(markup("text"), "S1"), title=markup("twin"))
    return case


async def test_the_pages_outside_a_case(stack, visit):
    page = await visit(None, failures=[401])
    await expect(page.get_by_label("Password")).to_be_visible()
    await examine(page)

    person = stack.person()
    marked_up_case(person)
    page = await visit(person, failures=[422])
    await expect(page.get_by_role("table")).to_be_visible()
    file = {"name": "<img data-injected src=x>.xml", "mimeType": "text/xml", "buffer": b"<"}
    await page.locator("input[type=file]").set_input_files(file)
    await expect(page.get_by_role("alert")).to_contain_text(file["name"])
    await examine(page, "case")
    await page.get_by_role("link", name=person.username).click()
    await examine(page, "token")
    await button(page, "New token").click()
    await examine(page)


async def test_the_pages_of_a_case(stack, visit):
    case = marked_up_case(stack.person())
    page = await visit(case.client, f"/cases/{case.id}")
    await examine(page, "case", "module", "title", "accepted")
    await expect(page).to_have_title(f"{markup('case')} · Casewright")
    await navigator(page).get_by_role("button", name=markup("name")).click()
    await navigator(page).get_by_role("button", name="Findings").click()
    await examine(page, "name", "text", "description", "translation", "term")
    for name in ("Add child", "Link", "To module", "Remove"):
        await action(page, name).click()
        await expect(dialog(page).get_by_role("heading").first).to_contain_text(markup("name"))
        await examine(page)
        await button(dialog(page), "Cancel").click()
    await inspector(page).get_by_role("link", name="The link with Floor").click()
    await expect(inspector(page)).to_contain_text("in context of Floor")
    await examine(page, "name")

    await go_to(page, "Review")
    await examine(page, "title", "twin", "rationale", "text")
    text = case.export(format="ltac") + b"\n- Claim: It is loud\n"
    await choose_file(page, "Stage a file’s changes…", "case.ltac", text)
    await examine(page)
    await fill_in(page, "Stage", **{"The version that it was exported from": "2"})
    await group(page, "Changes in case.ltac").scroll_into_view_if_needed()
    await expect(group(page, "Changes in case.ltac")).to_contain_text("It is loud")
    await button(page, "Choose all that are ready").click()
    await button(page, "Make a plan").click()
    await button(page, "In the file").click()
    await examine(page, "title", "rationale")
    await go_to(page, "History")
    await button(page, "Groups and receipt").click()
    await examine(page, "accepted")
    await button(page, "Export…").first.click()
    await dialog(page).get_by_label("LTAC").check()
    await expect(dialog(page)).to_contain_text("It leaves out")
    await examine(page)
    await button(dialog(page), "Close").last.click()
    await go_to(page, "Settings")
    await examine(page, "token")
