"""The main job from end to end, with nothing but the browser and an MCP client."""

import json
from pathlib import Path

from playwright.async_api import expect

from tests.browser.screens import (
    approve,
    banner,
    box,
    button,
    dialog,
    fill_in,
    go_to,
    group,
    inspector,
    region,
    select,
    start_rewording,
    target,
)
from tests.integration.agents import connected_agent
from tests.integration.clients import Case, ok
from tests.integration.observing import groups, texts
from tests.integration.writing import ROBOT, solution

REPORT = "Scanner test report ST-4 revision 2, table 1."
REWORDED = "The laden robot stops within the protective field."


async def test_import_staging_by_an_agent_an_edit_partial_promotion_and_revert(stack, visit):
    person = stack.person("approver")
    page = await visit(None, failures=[401])
    await page.get_by_label("User name").fill(person.username)
    await page.get_by_label("Password").fill(person.password)
    await button(page, "Sign in").click()

    async with page.expect_file_chooser() as chooser:
        await button(page, "Choose files…").click()
    await (await chooser.value).set_files(ROBOT)
    await expect(box(page, "G1")).to_contain_text("shared aisles")
    case = Case(person, ok(person.http.get("/cases"))["items"][0])

    await go_to(page, "Settings")
    await page.get_by_role("switch", name="MCP access").click()
    await expect(page.get_by_role("switch", name="MCP access")).to_be_checked()
    await button(page, "New token").click()
    await dialog(page).get_by_label("Name").fill("evidence-agent")
    await button(page, "Issue token").click()
    copied = page.get_by_role("figure", name="MCP client configuration").locator("pre")
    server = json.loads(await copied.inner_text())["mcpServers"]["casewright"]
    await button(page, "Done").click()

    await go_to(page, "Argument")
    await target(page, "Working draft").click()
    await expect(banner(page)).to_contain_text("The draft is empty")
    token = server["headers"]["Authorization"].removeprefix("Bearer ")
    async with connected_agent(server["url"], token) as agent:
        staged = await agent.call(
            "begin_change_group",
            case_id=case.id,
            expected_working_revision=case.revision(),
            title="Cite the scanner test",
            rationale="Detection had no evidence.",
            operations=[solution(REPORT, "G2", ref="$report")],
        )
        await agent.call(
            "submit_change_group",
            case_id=case.id,
            group_id=staged["group_id"],
            expected_working_revision=staged["working_revision"],
        )
    report = staged["created"]["$report"]
    await expect(box(page, report)).to_have_attribute("data-change", "added")
    await expect(banner(page)).to_contain_text("Working draft: not accepted")

    await select(page, "Stopping")
    await (await start_rewording(page, REWORDED)).press("Enter")
    changed = region(inspector(page), "Changed in the draft")
    await expect(changed.locator("ins")).to_have_text("laden")
    await button(banner(page), "Submit…").click()
    await fill_in(page, "Submit", Title="Cover laden travel")

    await go_to(page, "Review")
    await expect(group(page, "Cite the scanner test")).to_contain_text("Agent evidence-agent")
    await page.get_by_label("Choose Cite the scanner test").check()
    await button(page, "Make a plan").click()
    await expect(region(page, "Changes")).to_contain_text(REPORT)
    await expect(region(page, "Changes")).not_to_contain_text("laden")
    await button(page, "In the file").click()
    await expect(page.locator(".file-diff .added", has_text=REPORT)).to_be_visible()
    await approve(page, version=2)
    assert texts(case, "accepted") == texts(case) | {"G3": REWORDED.replace("laden ", "")}
    assert (texts(case)["G3"], texts(case)[report]) == (REWORDED, REPORT)

    await go_to(page, "History")
    await expect(region(page, "Compare versions")).to_contain_text(REPORT)
    await button(page.get_by_role("listitem", name="Version 1"), "Revert to this…").click()
    await fill_in(page, "Make a plan")
    await approve(page, version=3)
    assert {each["title"]: each["state"] for each in groups(case).values()} == {
        "Cite the scanner test": "needs_attention",
        "Cover laden travel": "ready",
    }

    await go_to(page, "History")
    await button(page, "Export…").first.click()
    async with page.expect_download() as download:
        await dialog(page).get_by_role("link", name="Download").click()
    assert_same_bytes(await (await download.value).path(), ROBOT)


def assert_same_bytes(one, other):
    assert Path(one).read_bytes() == other.read_bytes()
