"""Whether a claim holds: where it shows, the way to its cause, and what lifts a doubt."""

import re

import pytest
from playwright.async_api import expect

from tests.browser.screens import (
    action,
    approve,
    box,
    button,
    choose_file,
    dialog,
    fill_in,
    go_to,
    inspector,
    navigator,
    region,
    select,
    view,
)
from tests.browser.test_every_screen import examine, markup
from tests.integration.clients import ok
from tests.integration.observing import promote, ready
from tests.integration.status.test_impact import clear, suspects
from tests.integration.writing import ROBOT, challenge, claim, operation, reword, solution
from tests.unit.report.reading import squeezed, words_of


@pytest.fixture
def case(stack):
    """One whose top claim is supported."""
    made = stack.person().import_case(ROBOT)
    promote(made, operation("ClearUndeveloped", "G4"), solution("Blinding trials", "G4"))
    assert made.get()["status"] == "supported"
    return made


def bar(page):
    return region(page, "Status of the case")


async def expect_case(page, status):
    await expect(bar(page).get_by_role("status")).to_have_text(status)


async def test_a_cause_is_found_and_mended_while_an_assessor_watches(stack, visit, case):
    promote(case, *challenge("G3", "G9", "upheld"), reword("G9", markup("objection")))
    ok(clear(case, *suspects(case).values()))
    assessor = case.add_member(stack.person("assessor"), "assessor")
    watching = await visit(assessor.client, f"/cases/{case.id}")
    page = await visit(case.client)
    await expect(page.get_by_role("table")).to_contain_text("Undermined")
    await page.goto(f"/cases/{case.id}/impact")
    await expect(page.get_by_role("main")).to_contain_text("Even so, the case is undermined")
    await page.get_by_role("link", name="See why").click()
    await expect(region(page, "What stands in the way")).to_contain_text("Upheld challenge")
    await expect(region(page, "Taken on trust").get_by_role("definition")).to_have_text(["0", "1"])
    await examine(page, "objection")

    await region(page, "The case").get_by_role("link").click()
    why = region(inspector(page), "Why?")
    for name, id, status in (
        ("Detect, then stop", "S1", "undermined"),
        ("Stopping", "G3", "defeated"),
    ):
        await expect(why.get_by_role("link").first).to_have_text(name)
        await why.get_by_role("link").first.click()
        await expect(box(page, id)).to_have_attribute("aria-current", "true")
        await expect(box(page, id)).to_contain_text(status)
    await expect(box(page, "G3").locator(".gsn-cross")).to_have_count(1)
    await expect(navigator(page).get_by_role("button", name="Stopping The")).to_contain_text(
        "Defeated"
    )
    await examine(page, "objection")

    await button(page.get_by_role("group", name="Edit target"), "Working draft").click()
    await button(why, "Settle the challenge…").click()
    await dialog(page).get_by_label("State").select_option("Resolved")
    await fill_in(page, "Save", Reason="The tyres were replaced.")
    await expect_case(page, "Supported")
    await view(page, "Accepted").click()
    await expect_case(page, "Undermined")
    await expect(bar(page)).to_contain_text("The draft would make it Supported")
    await expect_case(watching, "Undermined")
    await expect(bar(watching)).not_to_contain_text("draft")

    case.submit(case.get("draft")["groups"][0]["id"])
    await page.goto(f"/cases/{case.id}/plans/{case.plan()['id']}")
    top = region(page, "Status").get_by_role("listitem").first
    await expect(top).to_have_text(re.compile(r"^Safe motion.*Undermined\s+becomes\s+Supported$"))
    await expect(region(page, "Doubts that it lifts")).to_contain_text("becomes resolved")
    await page.get_by_label("I approve these changes").check()
    await expect(button(page, "Approve and apply")).to_be_disabled()
    await examine(page, "objection")
    await approve(page, 4)
    await expect_case(watching, "Supported")
    await expect(box(watching, "G3").locator(".gsn-cross")).to_have_count(0)

    # A clearance makes no revision, and still has to reach the diagram.
    promote(case, reword("Sn1", "Trials on a wet floor."))
    await expect(box(watching, "S1")).to_contain_text("in doubt")
    ok(clear(case, *suspects(case).values()))
    await expect(box(watching, "S1")).to_contain_text("supported")
    await expect_case(watching, "Supported")


async def test_a_direct_edit_asks_before_it_lifts_a_doubt_and_the_history_tells(visit, case):
    page = await visit(case.client, f"/cases/{case.id}?element=G3", failures=[409])
    await inspector(page).get_by_role("link", name="The link with Trials").click()
    await expect(inspector(page)).to_contain_text("supported by Trials")
    await action(page, "Mark defeated").click()
    await button(dialog(page), "Accept").click()
    await dialog(page).get_by_label("I accept the new problems").check()
    await fill_in(page, "Accept the edit")
    await expect(page.locator("[data-arrow] .gsn-cross")).to_have_count(1)
    await expect_case(page, "Undermined")
    ok(case.request("POST", "baselines", json={"name": "Gate 2"}))

    await select(page, "Stopping")
    await expect(region(inspector(page), "Supported by")).to_contain_text("The link is Defeated")
    await region(inspector(page), "Why?").get_by_role("link", name="The link").click()
    await button(inspector(page), "Clear the mark").click()
    await button(dialog(page), "Accept").click()
    await expect(dialog(page)).to_contain_text("from Stopping to Trials is marked defeated")
    await examine(page)
    assert case.get()["accepted_version"] == 3
    await dialog(page).get_by_label("I accept that these doubts are lifted").check()
    await fill_in(page, "Accept the edit")
    await expect(page.locator(".gsn-cross")).to_have_count(0)

    await go_to(page, "History")
    marked, cleared = (page.get_by_role("listitem", name=f"Version {n}") for n in (3, 4))
    await expect(marked).to_contain_text(re.compile("Problems accepted.*defeated"))
    await expect(marked).to_contain_text("When superseded Undermined")
    await expect(cleared).to_contain_text(re.compile("Doubts lifted.*The mark is cleared"))
    await examine(page)
    await button(cleared, "Export…").click()
    await expect(dialog(page)).to_contain_text("2 suspect claims stay behind")
    await button(dialog(page), "Close").click()

    await button(region(page, "Baselines"), "Report…").click()
    await dialog(page).get_by_label("Word").check()
    async with page.expect_download(timeout=60_000) as started:
        await button(dialog(page), "Download").click()
    words = words_of((await (await started.value).path()).read_bytes())
    assert "undermined" in words[:100]
    assert squeezed("Gate 2") in words
    await region(page, "Baselines").get_by_role("link", name="When named Undermined").click()
    await expect(region(page, "The case")).to_contain_text("Gate 2, version 3, as it stood")
    await expect(region(page, "What stands in the way")).to_contain_text("Marked defeated")


async def test_an_old_file_overwrites_a_challenge_only_when_that_is_meant(visit, case):
    old = case.export().replace(b"70 mm", b"50 mm")
    promote(case, *challenge("G3", "G9"))
    page = await visit(case.client, f"/cases/{case.id}/review", failures=[409])
    await choose_file(page, "Take a revised file…", "old.xml", old)
    await expect(dialog(page)).to_contain_text("from version 2, and the case is now at version 3")
    await expect(dialog(page).get_by_role("list")).to_contain_text("challenged by G9")
    await examine(page)
    await dialog(page).get_by_label("I mean to undo these changes").check()
    await fill_in(page, "Plan to overwrite")
    await expect(region(page, "Doubts that it lifts")).to_contain_text("The challenge is removed")
    await expect(page.get_by_label("I accept that these doubts are lifted")).not_to_be_checked()


async def test_citations_challengers_terms_and_context_lead_to_the_right_place(visit, case):
    term = operation("CreateTerm", name="scanner", text="A laser.", ref="$term")
    defined = promote(case, term)["created"]["$term"]
    redefine = operation("UpdateTerm", defined, text="A camera.")
    promote(case, redefine, reword("C1", "Wet floors."))
    cite = operation("CreateCitation", cites="G4", parent="G3", ref="$away")
    away = ready(case, cite, term, claim("It may skid.", None))["created"]["$away"]

    page = await visit(case.client, f"/cases/{case.id}/impact")
    stopping, detection = (page.get_by_role("listitem", name=n) for n in ("Stopping", "Detection"))
    await expect(stopping).to_contain_text("up to Detect, then stopup to Safe motionSite")
    await expect(detection).to_contain_text("Term changed")
    await detection.get_by_role("link", name="Show in the glossary").first.click()
    marked = navigator(page).locator("li[aria-current=true]")
    await expect(marked).to_contain_text(["A camera.", "A laser."])
    await navigator(page).get_by_role("button", name="Findings").click()
    await navigator(page).get_by_role("link", name="Show in the glossary").click()
    await expect(marked).to_have_count(2)

    await select(page, "Stopping")
    await action(page, "Link").click()
    await expect(dialog(page).get_by_role("radio", name="Wet floors")).to_be_visible()
    await dialog(page).get_by_role("radio", name="Challenged by").check()
    await expect(dialog(page).get_by_role("radio", name="Wet floors")).to_have_count(0)
    await expect(dialog(page).get_by_role("radio", name="It may skid. Incomplete")).to_be_visible()
    await button(dialog(page), "Cancel").click()

    await box(page, away).dblclick()
    await page.get_by_role("textbox", name="Reword Self-test").fill("A dirty scanner stops it.")
    await page.keyboard.press("Enter")
    await expect(box(page, away)).to_contain_text("A dirty scanner")
    assert case.get("elements/G4", view="working")["text"] == "A dirty scanner stops it."
