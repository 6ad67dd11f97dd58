"""The catalogue, and waiving what the checks found."""

import re

from playwright.async_api import expect

from tests.browser.screens import button, caught_up, dialog, fill_in, go_to, inspector, region, view
from tests.browser.test_every_screen import examine, markup
from tests.integration.clients import ok
from tests.integration.writing import ROBOT, claim, reword


def undated(page):
    """The finding that the robot's one solution has from the start."""
    return inspector(page).get_by_role("listitem").filter(has_text="SCCG EV.7")


async def test_a_finding_leads_to_its_guideline_and_on_to_the_catalogue(stack, visit):
    case = stack.person().import_case(ROBOT)
    guideline = ok(case.client.http.get("/guidelines/EV.7"))
    page = await visit(case.client, f"/cases/{case.id}?element=Sn1")
    await button(undated(page), "SCCG EV.7").click()
    await expect(dialog(page)).to_contain_text(guideline["question"])
    await expect(dialog(page)).to_contain_text(guideline["credit"])
    await examine(page)
    await dialog(page).get_by_role("link", name="Show in the catalogue").click()
    await page.reload()

    entries = page.get_by_role("listitem")
    await expect(entries).to_have_count(48)
    await expect(entries.filter(has_text=guideline["summary"])).to_be_in_viewport()
    await expect(page.get_by_role("main")).to_contain_text(guideline["credit"])
    await examine(page)
    await page.get_by_label("Applies to").select_option("Solution")
    for_solutions = ok(case.client.http.get("/guidelines", params={"role": "solution"}))
    await expect(entries).to_have_count(for_solutions["total"])
    await page.get_by_role("searchbox").fill("ev.7")
    await expect(entries).to_contain_text([guideline["summary"]])
    await expect(entries).to_have_count(1)


async def test_a_waiver_is_given_seen_by_others_withdrawn_and_overtaken(stack, visit):
    case = stack.person().import_case(ROBOT)
    place = f"/cases/{case.id}?element=Sn1&view=working"
    page = await visit(case.client, place)
    onlooker = await visit(case.add_member(stack.person(), "viewer").client, place)
    await expect(undated(onlooker)).to_be_visible()
    await expect(button(onlooker, "Waive…")).to_have_count(0)

    await button(undated(page), "Waive…").click()
    case.stage(claim("The horn sounds."))
    await fill_in(page, "Waive", Reason=markup("reason"))
    await expect(undated(onlooker)).to_contain_text(f"Waived by {case.client.username}")
    await expect(button(onlooker, "Withdraw…")).to_have_count(0)
    await onlooker.close()
    await examine(page, "reason")
    await button(undated(page), "Withdraw…").click()
    await fill_in(page, "Withdraw")

    await button(undated(page), "Waive…").click()
    await dialog(page).get_by_label("Reason").fill("Dated in the register.")
    case.stage(reword("Sn1", "Braking trials, table 7."))
    await button(dialog(page), "Waive").click()
    await expect(dialog(page).get_by_role("alert")).to_contain_text("has changed meanwhile")
    await examine(page)
    assert [waiver["state"] for waiver in case.get("waivers")["items"]] == ["withdrawn"]
    await button(dialog(page), "Cancel").click()
    await caught_up(page, case)
    await view(page, "Accepted").click()
    await expect(inspector(page)).to_contain_text("Stopping distance trials")
    await expect(undated(page)).to_have_text(re.compile(r"SCCG EV\.7$"))

    await go_to(page, "Review")
    await button(page, "Waivers").click()
    await expect(page.get_by_role("list", name="Waivers")).to_contain_text("Withdrawn")
    await examine(page, "reason")


async def test_with_no_provider_and_no_consent_the_app_says_what_to_do(stack, visit):
    case = stack.person().import_case(ROBOT)
    page = await visit(case.client, f"/cases/{case.id}?element=G2")
    await button(region(page, "AI review"), "Review this…").click()
    await expect(page.get_by_role("main")).to_contain_text("CASEWRIGHT_AI_PROVIDER")
    await expect(page.get_by_role("main")).to_contain_text("Turn it on in Settings")
    await expect(button(page, "Send for review")).to_have_count(0)
    await examine(page)
