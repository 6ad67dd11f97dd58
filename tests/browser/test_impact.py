"""Suspect claims: in a plan, on the canvas, in their list, and being cleared."""

import re

from playwright.async_api import expect

from tests.browser.screens import approve, box, button, dialog, fill_in, go_to, inspector, region
from tests.browser.test_every_screen import examine, markup
from tests.integration.clients import ok
from tests.integration.observing import promote, ready
from tests.integration.status.test_impact import clear, evidence, suspects
from tests.integration.writing import ROBOT, remove, reword


async def test_a_change_makes_claims_suspect_until_what_was_read_is_cleared(stack, visit):
    case = stack.person().import_case(ROBOT)
    promote(case, evidence(number=0))
    ready(case, evidence(number=1))
    page = await visit(case.client, f"/cases/{case.id}/plans/{case.plan()['id']}", failures=[409])
    await expect(region(page, "Impact")).to_contain_text("This makes 2 claims suspect")
    await expect(region(page, "Impact")).to_contain_text("Stopping")
    await examine(page)
    await approve(page, 3)

    await go_to(page, "Argument")
    await expect(box(page, "G1")).to_contain_text("Suspect")
    await expect(box(page, "G3")).to_have_accessible_name(re.compile("Suspect: evidence changed"))
    await expect(box(page, "G2")).not_to_contain_text("Suspect")
    await box(page, "G1").click()
    path = region(inspector(page), "Suspect").get_by_role("link")
    await expect(path).to_have_text(["Safe motion", "Detect, then stop", "Stopping", "Trials"])
    await examine(page)
    await path.nth(2).click()
    await expect(box(page, "G3")).to_have_attribute("aria-current", "true")

    await button(inspector(page), "Clear…").click()
    await dialog(page).get_by_label("Reason").fill(markup("reason"))
    promote(case, reword("Sn1", "Trials on a wet floor."))
    await button(dialog(page), "Clear").click()
    await expect(dialog(page).get_by_role("alert")).to_contain_text("Nothing was cleared")
    await expect(dialog(page)).to_contain_text("Reworded in version 4")
    await examine(page)
    assert list(suspects(case)) == ["G1", "G3"]
    await fill_in(page, "Clear")
    await expect(box(page, "G3")).not_to_contain_text("Suspect")
    assert list(suspects(case)) == ["G1"]

    await go_to(page, "History")
    await expect(region(page, "Audit log")).to_contain_text("Cleared Stopping")
    await button(page, "What was cleared").click()
    await expect(region(page, "Audit log")).to_contain_text("Evidence changed in version 3")
    await examine(page, "reason")


async def test_several_are_cleared_at_once_and_a_revert_names_its_groups(stack, visit):
    case = stack.person().import_case(ROBOT)
    promote(case, reword("G2", markup("claim")), reword("G4", markup("cause")))
    ready(case, reword("G4", "It tests itself."), remove("A1"), title=markup("title"))
    case.apply(case.plan())
    page = await visit(case.client, f"/cases/{case.id}/impact")
    listed = page.get_by_role("checkbox")
    await expect(listed).to_have_count(3)
    for claim in ("G1", "G2"):
        status = case.get("status", view="accepted", element=claim)["status"]
        row = page.get_by_role("listitem", name=suspects(case)[claim]["name"], exact=True)
        await expect(row.locator(".status")).to_have_attribute("data-status", status)
    await button(page, "Choose all").click()
    await examine(page, "claim", "cause")
    ok(clear(case, suspects(case)["G2"]))
    await expect(listed).to_have_count(2)
    await button(page, "Clear…").click()
    await fill_in(page, "Clear", Reason="Both still hold.")
    await expect(page.get_by_role("heading", name="No claim is suspect")).to_be_visible()
    assert suspects(case) == {}

    for version, heading in ((2, "Groups that it undoes"), (3, "Groups that it brings back")):
        plan = case.plan(revert_to=version)
        await page.goto(f"/cases/{case.id}/plans/{plan['id']}")
        await expect(region(page, heading)).to_contain_text(markup("title"))
        await expect(page.get_by_role("heading", name="Groups that it")).to_have_count(1)
        case.apply(plan)
