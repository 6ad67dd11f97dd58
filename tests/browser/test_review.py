"""Reviewing groups and approving plans."""

import json

import pytest
from playwright.async_api import expect

from tests.browser.screens import (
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
from tests.integration.observing import groups, promote, ready, texts
from tests.integration.writing import ROBOT, claim, reword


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


async def test_a_refusal_shows_its_next_action_and_a_spent_plan_its_version(visit, case):
    ready(case, reword("G2", "The scanner detects a leg."))
    plan = case.plan()
    page = await visit(case.client, f"/cases/{case.id}/plans/{plan['id']}", failures=[409])
    await expect(page.get_by_role("timer")).to_contain_text("Expires in 14 min")
    promote(case, reword("C1", "Indoors."))
    await expect(region(page, "Approval")).to_contain_text("has moved on to version 2")
    await page.get_by_label("I approve these changes").check()
    await button(page, "Approve and apply").click()
    await expect(page.get_by_role("alert")).to_contain_text("See in the history what was accepted")

    await button(page, "Make a new plan").click()
    await expect(page.get_by_label("I approve these changes")).not_to_be_checked()
    await approve(page, version=3)
    await page.reload()
    await expect(region(page, "Approval")).to_contain_text("Accepted as version 3")


async def test_groups_are_rejected_restored_and_discarded(visit, case):
    case.stage(claim("The horn sounds."), title="Horn")
    case.stage(claim("The horn is loud.", "G5"), title="Loudness")
    page = await visit(case.client, f"/cases/{case.id}/review")
    await button(group(page, "Horn"), "Reject…").click()
    await dialog(page).get_by_label("Also reject the 1 group built on it").check()
    await fill_in(page, "Reject", Reason="Out of scope.")
    assert states(case) == {"Horn": "rejected", "Loudness": "rejected"}

    await button(page, "Rejected groups").click()
    await expect(group(page, "Horn")).to_contain_text("Out of scope.")
    await button(group(page, "Loudness"), "Restore…").click()
    await fill_in(page, "Restore")
    assert states(case) == {"Horn": "building", "Loudness": "building"}

    await button(page, "Discard draft…").click()
    await fill_in(page, "Discard")
    await expect(page.get_by_text("Nothing is waiting for review")).to_be_visible()
    assert texts(case) == texts(case, "accepted")


async def test_legacy_proposals_and_a_revised_file_are_taken(visit, case):
    page = await visit(case.client, f"/cases/{case.id}/review")
    lost = [{"type": "SetUndeveloped", "element_id": "G404"}]
    proposal = {"schema": "assurance-forge.review-proposal.v1", "title": "Old", "operations": lost}
    await choose_file(page, "Import proposals…", "old.afpatch.json", json.dumps(proposal).encode())
    await expect(group(region(page, "Set aside"), "Old")).to_contain_text("G404")

    revised = case.export().replace(b"70 mm", b"50 mm")
    await choose_file(page, "Take a revised file…", "revised.xml", revised)
    await expect(region(page, "Changes").locator("ins")).to_have_text("50")
    await approve(page, version=2)
    assert case.export() == revised
