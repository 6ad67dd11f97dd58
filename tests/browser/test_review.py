"""Reviewing groups and approving plans."""

import json
import re

import pytest
from playwright.async_api import expect

from tests.browser.screens import (
    FOR_PROGRAMS,
    approve,
    box,
    button,
    choose_file,
    dialog,
    fill_in,
    go_to,
    group,
    region,
)
from tests.integration.clients import ok
from tests.integration.observing import groups, ready, texts
from tests.integration.writing import ROBOT, claim, evidence, operation, reword


@pytest.fixture
def case(stack):
    return stack.person("approver").import_case(ROBOT)


def states(case):
    return {each["title"]: each["state"] for each in groups(case).values()}


async def tab_to(page, control):
    await expect(control).to_be_visible()
    for _ in range(60):
        await page.keyboard.press("Tab")
        if await control.evaluate("control => control === document.activeElement"):
            return
    raise AssertionError(f"the Tab key never reaches {control}")


async def test_a_plan_is_made_and_approved_by_keyboard_alone(visit, case):
    ready(case, {"type": "CreateStrategy", "text": "Argue by site.", "parent": "G1"}, title="Sites")
    page = await visit(case.client, f"/cases/{case.id}")
    for control, key in (
        (page.get_by_role("link", name="Review 1"), "Enter"),
        (page.get_by_label("Choose Sites"), "Space"),
        (button(page, "Make a plan"), "Enter"),
        (page.get_by_label("I approve these changes"), "Space"),
        (button(page, "Approve and apply"), "Enter"),
    ):
        await tab_to(page, control)
        await page.keyboard.press(key)
    await expect(page.get_by_text("Tick every approval first.")).to_be_visible()
    assert case.get()["accepted_version"] == 1

    for key in ("Shift+Tab", "Space", "Tab", "Enter"):
        await page.keyboard.press(key)
    await expect(page.get_by_role("heading", name="Accepted as version 2")).to_be_focused()
    approvals = case.get("history")["items"][-1]["granted_approvals"]
    assert approvals == ["atomic-commit-approval", "accept-new-problems"]


async def test_conflicts_come_first_and_a_choice_shows_its_closure(visit, case):
    case.stage(claim("The horn sounds before each turn.", "S1"), title="Horn")
    ready(case, claim("The horn is loud enough.", "G5"), title="Loudness")
    ready(case, claim("The horn sounds before each turn.", "G3"), title="Twin")
    page = await visit(case.client, f"/cases/{case.id}/review")
    await expect(page.get_by_role("heading", level=2).first).to_have_text(
        "Conflicts between groups"
    )
    await expect(group(page, "Loudness")).to_contain_text("Needs Horn")
    await expect(page.locator("main")).not_to_contain_text("grp-")

    await page.get_by_label("Choose Loudness").check()
    await expect(page.get_by_text("“Horn” must be submitted first.")).to_be_visible()
    await expect(button(page, "Make a plan")).to_be_disabled()
    await button(group(page, "Horn"), "Submit…").click()
    await fill_in(page, "Submit")
    await button(page, "Make a plan").click()
    await expect(page.get_by_role("heading", level=1)).to_have_text("Promote 2 groups")

    await go_to(page, "Review")
    await region(page, "Conflicts between groups").get_by_role("link", name="G7").click()
    await expect(box(page, "G7")).to_have_attribute("aria-current", "true")


async def test_an_overtaken_plan_says_so_and_leads_on_to_one_that_passes(stack, visit, case):
    author = case.add_member(stack.person("author"), "author")
    colleague = case.add_member(stack.person("approver"), "approver")
    bare = operation("CreateStrategy", text="Argue over each site.", parent="G1")
    ready(author, bare, title="Sites")
    horn = ready(author, claim("The horn sounds."), title="Horn")["group_id"]
    case.stage(claim("The depot is safe.", "S2"), title="My fix")
    ok(author.request("POST", "comments", json={"subject_id": "G1", "text": "Which sites?"}))
    page = await visit(case.client, f"/cases/{case.id}/review")
    await button(page, "Choose all that are ready").click()
    await expect(page.get_by_text("Not submitted, and so left out: “My fix”.")).to_be_visible()
    await button(page, "Make a plan").click()
    await expect(page.get_by_role("timer")).to_contain_text("Expires in 14 min")
    await expect(region(page, "Open threads")).to_contain_text("Which sites?")
    await expect(region(page, "Left out")).to_contain_text("would mend 1 problem")
    await button(page, "Submit and include it…").click()
    await fill_in(page, "Submit")
    await expect(page.get_by_role("heading", level=1)).to_have_text("Promote 3 groups")
    await expect(region(page, "New problems")).to_contain_text("no problem")

    approval = region(page, "Approval")
    colleague.apply(colleague.plan(groups=[horn]))
    await expect(approval).to_contain_text("“Horn” has changed, or is no longer ready.")
    await expect(approval.get_by_role("checkbox")).to_have_count(0)
    await expect(approval).not_to_contain_text(FOR_PROGRAMS)
    await button(page, "Make a new plan").click()
    await expect(page.get_by_role("heading", level=1)).to_have_text("Promote 2 groups")
    await expect(page.get_by_label("I approve these changes")).not_to_be_checked()

    ok(case.request("PUT", "rules", json={"independent_approver": True}))
    await expect(approval).to_contain_text("needs an independent approver")
    await expect(approval.get_by_role("checkbox")).to_have_count(0)
    await approve(await visit(colleague.client, page.url), version=3)
    await expect(approval).to_contain_text("Accepted as version 3")

    await go_to(page, "History")
    await button(page.get_by_role("listitem", name="Version 2"), "Revert to this…").click()
    await fill_in(page, "Make a plan", Reason="The depot has closed.")
    await expect(region(page, "Reason")).to_contain_text("The depot has closed.")
    await approve(page, version=4)
    await page.set_viewport_size({"width": 900, "height": 600})
    await page.get_by_role("link", name="history", exact=True).click()
    undone, revert = (page.get_by_role("listitem", name=f"Version {n}") for n in (3, 4))
    await expect(undone).to_contain_text("Undone by the revert in version 4")
    await expect(revert).to_contain_text(re.compile("The depot has closed.*Undid “Sites” and “My"))
    second = page.get_by_role("listitem", name="Version 2")
    await second.get_by_role("link", name="Changes").click()
    await expect(
        region(page, "Compare versions").get_by_text("The horn sounds.")
    ).to_be_in_viewport()


async def test_a_decision_keeps_its_reason_and_a_refusal_offers_the_next_step(stack, visit, case):
    author = case.add_member(stack.person("author"), "author")
    horn = author.stage(claim("The horn sounds."), title="Horn")
    dated = evidence(owner="Test lab", valid_until="2040-06-30")
    author.stage(claim("It is loud.", "G5"), reword("G2", "A leg is seen."), dated, title="Loud")
    page = await visit(case.client, f"/cases/{case.id}/review", failures=[409, 422])
    watching = await visit(author.client, f"/cases/{case.id}/review", failures=[409, 422])
    await button(watching, "Rejected groups").click()

    await button(group(page, "Horn"), "Reject…").click()
    await dialog(page).get_by_label("Reason").fill("Out of scope.")
    await dialog(page).get_by_label("Also reject the 1 group built on it").check()
    author.stage(claim("The lamp flashes."), group=horn)
    await button(dialog(page), "Reject").click()
    await expect(dialog(page).get_by_role("alert")).to_contain_text("nothing has been done")
    await expect(region(page, "The group as it now is")).to_contain_text("The lamp flashes.")
    assert states(case) == {"Horn": "building", "Loud": "building"}
    await button(dialog(page), "Cancel").click()
    await button(group(page, "Horn"), "Reject…").click()
    await dialog(page).get_by_label("Also reject the 1 group built on it").check()
    case.stage(claim("Something else."), title="Unrelated")
    await fill_in(page, "Reject")
    said = re.compile(f"{case.client.username} rejected it.*Out of scope")
    await expect(group(watching, "Horn")).to_contain_text(said)
    await button(group(watching, "Loud"), "3 edits").click()
    await expect(group(watching, "Loud")).to_contain_text(
        re.compile(r"evidence of Sn1\s*Owner\s*Test lab\s*Valid until\s*2040-06-30")
    )
    await watching.close()

    case.stage(reword("G2", "A foot is seen."), title="Foot")
    await button(page, "Rejected groups").click()
    await button(group(page, "Loud"), "Restore…").click()
    await dialog(page).get_by_label("Also restore the 1 group it needs").uncheck()
    await button(dialog(page), "Restore").click()
    await expect(dialog(page).get_by_role("alert")).to_contain_text("It needs “Horn”")
    await button(dialog(page), "Restore").click()
    await expect(dialog(page).get_by_role("alert")).to_contain_text("It conflicts with “Foot”")
    await expect(dialog(page)).not_to_contain_text(FOR_PROGRAMS)
    await button(dialog(page), "Reject “Foot”…").click()
    await button(dialog(page), "Reject").click()
    await expect(dialog(page)).to_contain_text("You can restore it now")
    await fill_in(page, "Restore")
    assert [states(case)[title] for title in ("Horn", "Loud")] == ["building", "building"]
    await expect(group(page, "Horn").get_by_label("Earlier decisions")).to_contain_text(said)

    await button(page, "Discard draft…").click()
    await dialog(page).get_by_label("Reason").fill("We start again.")
    author.stage(claim("Late."), title="Latecomer")
    await button(dialog(page), "Discard").click()
    await expect(dialog(page)).to_contain_text(re.compile("Latecomer.*nothing has been done"))
    await fill_in(page, "Discard")
    await expect(page.get_by_text("Nothing is waiting for review")).to_be_visible()
    await expect(group(page, "Latecomer")).to_contain_text("We start again.")
    assert texts(case) == texts(case, "accepted")


async def test_legacy_proposals_and_a_revised_file_are_taken(visit, case):
    page = await visit(case.client, f"/cases/{case.id}/review")
    lost = [{"type": "SetUndeveloped", "element_id": "G404"}]
    proposal = {"schema": "assurance-forge.review-proposal.v1", "title": "Old", "operations": lost}
    await choose_file(page, "Import proposals…", "old.afpatch.json", json.dumps(proposal).encode())
    await expect(group(region(page, "Set aside"), "Old")).to_contain_text("G404")
    await expect(region(page, "Set aside")).not_to_contain_text(re.compile("[Oo]peration 0"))

    revised = case.export().replace(b"70 mm", b"50 mm")
    await choose_file(page, "Take a revised file…", "revised.xml", revised)
    await expect(region(page, "Changes").locator("ins")).to_have_text("50")
    await approve(page, version=2)
    assert case.export() == revised
