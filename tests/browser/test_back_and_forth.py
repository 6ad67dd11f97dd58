"""An author and an approver take one group back and forth, each in their own browser."""

import re

from playwright.async_api import expect

from tests.browser.screens import (
    FOR_PROGRAMS,
    approve,
    banner,
    box,
    button,
    caught_up,
    dialog,
    fill_in,
    go_to,
    group,
    inspector,
    region,
    select,
    start_rewording,
)
from tests.integration.clients import ok
from tests.integration.observing import groups, promote, ready, texts
from tests.integration.writing import ROBOT, claim, operation, reword

SINCE = "Changed since you last looked"


async def reword_here(page, case, text):
    await caught_up(page, case)
    await (await start_rewording(page, text)).press("Enter")
    await expect(box(page, "G2")).to_contain_text(text)


async def submit(page, **fields):
    await button(banner(page), "Submit…").click()
    await fill_in(page, "Submit", **fields)


async def test_what_is_promoted_is_what_the_card_showed(stack, visit):
    case = stack.person("approver").import_case(ROBOT)
    author = case.add_member(stack.person("author"), "author")
    promote(case, operation("SetDefeated", "Sn1"))
    first = ready(
        author, reword("G2", "Legs show."), operation("ClearDefeated", "Sn1"), title="Leg"
    )
    ok(case.request("POST", "comments", json={"subject_id": "G2", "text": "In the dark too?"}))
    ready(author, reword("G2", "Feet show."), claim("Toes show.", "G2"), title="Foot")

    def seen_at(title):
        [id] = (id for id, each in groups(case).items() if each["title"] == title)
        return case.get(f"draft/groups/{id}/card")["seen_at"]

    # A read may meet a group that has just been decided on.
    reviewing = await visit(case.client, f"/cases/{case.id}/review", failures=[409, 422])
    leg, foot = group(reviewing, "Leg"), group(reviewing, "Foot")
    changes = region(leg, "Its changes")
    async with reviewing.expect_response("**/seen"):
        await changes.scroll_into_view_if_needed()
    assert (bool(seen_at("Leg")), seen_at("Foot")) == (True, None)
    await expect(changes).to_contain_text(re.compile("Legs show.*“Foot” changes this further"))
    await expect(leg.get_by_role("group", name="Picture of Leg")).to_contain_text("Legs show.")
    await expect(leg).not_to_contain_text("Feet")
    await expect(region(leg, "Effect on status")).to_contain_text("Undermined")
    await expect(region(leg, "Doubts that it lifts")).to_contain_text("Trials")
    await expect(region(leg, "Open threads")).to_contain_text("In the dark too?")
    await foot.scroll_into_view_if_needed()
    await expect(region(foot, "What comes along")).to_contain_text(re.compile("“Leg”.*Trials"))
    await expect(region(foot, "Its changes")).not_to_contain_text("Trials")
    await expect(region(reviewing, "Conflicts between groups")).to_have_count(0)
    await expect(reviewing.get_by_role("main")).not_to_contain_text(FOR_PROGRAMS)
    await button(foot, "Reject…").click()
    await fill_in(reviewing, "Reject")

    writing = await visit(author.client, f"/cases/{case.id}?element=Sn1", failures=[409, 422])
    await button(inspector(writing), "Edit: Evidence record").click()
    await dialog(writing).get_by_label("Valid until").fill("next June")
    await button(dialog(writing), "Save").click()
    await expect(dialog(writing).get_by_role("alert")).to_have_text(
        "“Valid until” must be a date, such as 2030-06-30."
    )
    await button(dialog(writing), "Cancel").click()
    await button(banner(writing), "New group…").click()
    await fill_in(writing, "Begin", Title="Other work")

    await button(leg, "Ask for changes…").click()
    await fill_in(reviewing, "Send back", Note="Say which legs.")
    note = region(writing, "Changes asked for")
    await expect(note).to_contain_text("Say which legs.")
    await expect(banner(writing)).to_contain_text("Your edits go in Other work")
    await button(note, "Continue it").click()
    await select(writing, "Detection")
    await reword_here(writing, author, "Bare legs show.")
    await expect(note).to_contain_text("Say which legs.")
    await submit(writing)
    await expect(note).to_have_count(0)

    await expect(region(leg, SINCE).locator("ins")).to_contain_text("Bare")
    await reviewing.reload()
    await button(region(leg, SINCE), "Mark as read").click()
    await expect(region(leg, SINCE)).to_have_count(0)
    await reviewing.get_by_label("Choose Leg").check()

    await go_to(writing, "Review")
    await button(group(writing, "Leg"), "Reopen").click()
    await expect(banner(writing)).to_contain_text("Your edits go in Leg")
    await select(writing, "Detection")
    await reword_here(writing, author, "Clad legs show.")
    await submit(writing)
    await expect(region(leg, SINCE).locator("del")).to_have_text("Bare")
    await expect(reviewing.get_by_label("Choose Leg")).to_be_enabled()
    await expect(reviewing.get_by_label("Choose Leg")).not_to_be_checked()

    await reviewing.get_by_label("Choose Leg").check()
    await button(reviewing, "Make a plan").click()
    await approve(reviewing, version=3)
    assert texts(case, "accepted")["G2"] == "Clad legs show."
    assert groups(case)[first["group_id"]]["operation_count"] == 4
