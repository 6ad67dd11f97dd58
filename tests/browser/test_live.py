"""Working while others do."""

import pytest
from playwright.async_api import expect

from tests.browser.screens import (
    action,
    banner,
    box,
    button,
    caught_up,
    dialog,
    fill_in,
    region,
    start_rewording,
)
from tests.integration.clients import ok
from tests.integration.observing import texts
from tests.integration.writing import ROBOT, claim, reword


@pytest.fixture
def other(stack):
    return stack.person("approver").import_case(ROBOT)


@pytest.fixture
def case(stack, other):
    return other.add_member(stack.person("author"), "author")


async def test_a_change_elsewhere_moves_nothing_and_loses_no_typing(visit, case, other):
    page = await visit(case.client, f"/cases/{case.id}?element=G2")
    field = await start_rewording(page, "The scanner detects")
    place = await box(page, "G2").bounding_box()

    other.stage(claim("The brakes are monitored.", "G3"))
    await caught_up(page, case)
    await expect(banner(page)).to_contain_text("not accepted")
    assert await box(page, "G2").bounding_box() == pytest.approx(place, abs=1)
    await page.keyboard.type(" a child.")
    await field.press("Enter")
    await expect(field).to_be_hidden()
    assert texts(case)["G2"] == "The scanner detects a child."


async def test_a_text_changed_meanwhile_is_shown_beside_ones_own(visit, case, other):
    page = await visit(case.client, f"/cases/{case.id}?element=G2")
    field = await start_rewording(page, "Mine.")
    other.stage(reword("G2", "Theirs."))
    await field.press("Enter")
    await expect(region(dialog(page), "Their text")).to_contain_text("Theirs.")
    await expect(dialog(page).get_by_label("Your text")).to_have_value("Mine.")
    await page.keyboard.press("Escape")
    await expect(field).to_have_value("Mine.")
    assert texts(case)["G2"] == "Theirs."

    await field.press("Enter")
    await fill_in(page, "Use my text", **{"Your text": "Theirs and mine."})
    await expect(field).to_be_hidden()
    assert texts(case)["G2"] == "Theirs and mine."


async def test_a_stale_edit_is_sent_again_only_if_what_it_touches_is_unchanged(visit, case, other):
    page = await visit(case.client, f"/cases/{case.id}?element=G2", failures=[409])
    await action(page, "Add child").click()
    other.stage(reword("G3", "The robot stops."))
    await fill_in(page, "Add goal", Statement="First.")
    assert texts(case)["G5"] == "First."

    await expect(box(page, "G5")).to_have_attribute("aria-current", "true")
    await action(page, "Add child").click()
    await dialog(page).get_by_label("Statement").fill("Second.")
    other.stage(reword("G5", "Something else."))
    await button(page, "Add goal").click()
    await expect(dialog(page)).to_contain_text(f"{other.client.username} changed G5")
    await expect(dialog(page).locator("del")).to_have_text("First")
    assert "Second." not in texts(case).values()
    await fill_in(page, "Send it anyway")
    assert texts(case)["G6"] == "Second."


async def test_a_removal_never_takes_more_than_was_previewed(visit, case, other):
    page = await visit(case.client, f"/cases/{case.id}?element=G3", failures=[409])
    await action(page, "Remove").click()
    await dialog(page).get_by_label("Also remove what lies under it").check()
    await expect(dialog(page)).to_contain_text("3 elements and 3 links will go")
    other.stage(claim("The brakes are monitored.", "G3"))
    await button(dialog(page), "Remove").click()
    await expect(dialog(page).get_by_role("alert")).to_contain_text("nothing has been done")
    await expect(dialog(page)).to_contain_text("4 elements and 4 links will go")
    assert "G3" in texts(case)
    await fill_in(page, "Remove")
    assert not {"G3", "G5"} & texts(case).keys()


async def test_the_page_catches_up_after_the_server_has_been_away(stack, visit, case, other):
    away = ["ERR_CONNECTION_REFUSED", "ERR_INCOMPLETE_CHUNKED_ENCODING", "ERR_CONNECTION_RESET"]
    page = await visit(case.client, f"/cases/{case.id}", failures=[*away, "ERR_FAILED"])
    await caught_up(page, case)
    await page.route("**/events?*", lambda route: route.abort())
    stack.restart()
    await expect(page.get_by_text("Reconnecting")).to_be_visible()
    other.stage(reword("G1", "Missed while away."))

    await page.unroute("**/events?*")
    await expect(box(page, "G1")).to_contain_text("Missed while away.")
    await expect(page.get_by_text("Reconnecting")).to_be_hidden()


async def test_a_session_that_ends_is_renewed_without_losing_typing(visit, case):
    person = case.client
    page = await visit(person, f"/cases/{case.id}?element=G2", failures=[401])
    field = await start_rewording(page, "Half typed")
    ok(person.http.post("/logout"))
    await expect(dialog(page)).to_contain_text("Your session has ended")
    await fill_in(page, "Sign in", Password=person.password)
    await expect(field).to_have_value("Half typed")
    await field.press("Enter")
    await expect(box(page, "G2")).to_contain_text("Half typed")
