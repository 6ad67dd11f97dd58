"""A fast typist on a slow network, beside a second person."""

import re

import pytest
from playwright.async_api import expect

from tests.browser.network import delay, lose_answers
from tests.browser.screens import (
    action,
    box,
    button,
    caught_up,
    dialog,
    fill_in,
    go_to,
    inspector,
    navigator,
    notice,
    region,
    select,
    start_rewording,
    target,
)
from tests.integration.clients import ok
from tests.integration.observing import groups, promote, texts
from tests.integration.writing import ROBOT, claim, evidence, operation, reword, settle


@pytest.fixture
def case(stack):
    return stack.person("admin").import_case(ROBOT)


async def drafting(visit, case, element, **options):
    page = await visit(case.client, f"/cases/{case.id}?element={element}", **options)
    await target(page, "Working draft").click()
    await expect(action(page, "Reword")).to_be_enabled()
    return page


def children(case, parent):
    return [
        link["child"] for link in case.get("links", parent=parent, kind="supported_by")["items"]
    ]


async def test_keys_act_on_what_was_selected_and_typed(case, visit):
    # An edit made before the page has heard of the one before it is sent a second time.
    page = await drafting(visit, case, "G1", failures=[409])
    await box(page, "G1").click()
    await delay(page, 0.4, 0.1)
    words = "Doors stay shut under load"
    await page.keyboard.press("ArrowDown")
    await page.keyboard.type(f"a{words}")
    await page.keyboard.press("Control+Enter")
    await expect(inspector(page)).to_contain_text(words)
    await expect(page.get_by_role("dialog")).to_have_count(0)
    [made] = (id for id, text in texts(case).items() if text == words)
    assert children(case, "S1")[-1] == made
    assert [each["operation_count"] for each in groups(case).values()] == [1]

    await page.keyboard.type("lTrials")
    await page.keyboard.press("ArrowDown")
    await expect(dialog(page).get_by_role("radio", name=re.compile("Trials"))).to_be_checked()
    await fill_in(page, "Link")
    assert children(case, made) == ["Sn1"]

    await page.keyboard.press("/")
    await page.keyboard.type("G2")
    await page.keyboard.press("Enter")
    await expect(inspector(page).get_by_role("heading", level=2)).to_have_text("Detection")


async def test_what_is_typed_while_an_edit_is_on_its_way_is_the_next_edit(case, visit):
    page = await drafting(visit, case, "G4", failures=[409])
    await box(page, "G4").click()
    await delay(page, 0.3)
    for words in ("Lidar sees legs", "Dust does not blind it"):
        await page.keyboard.type(f"a{words}")
        await page.keyboard.press("Control+Enter")
    await expect(inspector(page)).to_contain_text("Dust does not blind it")
    [first] = children(case, "G4")
    [second] = children(case, first)
    assert [texts(case)[id] for id in (first, second)] == [
        "Lidar sees legs",
        "Dust does not blind it",
    ]


async def test_a_lost_answer_and_a_double_click_make_one_of_each(case, visit):
    page = await drafting(visit, case, "G1", failures=["ERR_CONNECTION_RESET"])
    await lose_answers(page, "**/draft/groups", times=2)
    await action(page, "Add child").click()
    await dialog(page).get_by_label("Statement").fill("The horn sounds.")
    await button(dialog(page), "Add goal").dblclick()
    await expect(notice(page)).to_contain_text("Staged")
    assert list(texts(case).values()).count("The horn sounds.") == 1

    ok(case.request("PUT", "archived", json={"archived": True}))
    case.client.new_case()
    await go_to(page, "Settings")
    await expect(page.get_by_text("This case is archived", exact=True)).to_be_visible()
    await lose_answers(page, "**/tokens", times=1)
    await button(page, "New token").click()
    await dialog(page).get_by_label("Name").fill("Once")
    await button(dialog(page), "Issue token").dblclick()
    await expect(dialog(page)).to_contain_text("Copy it now")
    assert [t["cases"] for t in ok(case.client.http.get("/tokens"))["items"]] == [[case.id]]


async def test_a_rewording_stays_with_its_target_and_language_and_outlasts_a_reload(case, visit):
    promote(case, reword("G2", "Personen werden erkannt.", language="de"))
    page = await drafting(visit, case, "G2")
    await start_rewording(page, "Half a thou")
    unsaved, field = region(page, "Unsaved rewordings"), page.get_by_role("textbox", name="Reword")
    for leave in (
        target(page, "Accepted case").click,
        lambda: page.get_by_label("Language", exact=True).select_option("de"),
        box(page, "G3").dblclick,
        page.reload,
    ):
        await leave()
        await expect(unsaved).to_contain_text("Detection, for the working draft")
        await button(unsaved, "Resume").click()
        await expect(field).to_have_value("Half a thou")
    assert "view=working" in page.url
    await field.press("Enter")
    await expect(box(page, "G2")).to_contain_text("Half a thou")
    await expect(unsaved).to_have_count(0)
    assert (texts(case)["G2"], case.get()["accepted_version"]) == ("Half a thou", 2)


async def test_the_second_person_sees_what_the_first_did_to_any_field(stack, case, visit):
    other = case.add_member(stack.person("other"), "author")
    made = case.stage(
        claim("It fails.", None, ref="$c"), operation("AddChallenge", parent="G3", child="$c")
    )
    page = await drafting(visit, case, "G3", failures=[409])
    challenge = region(inspector(page), "Challenged by")
    await expect(challenge).to_contain_text("Open challenge")
    await button(challenge, "Settle…").click()
    await dialog(page).get_by_label("State").select_option("resolved")
    await dialog(page).get_by_label("Reason").fill("Retested.")
    other.stage(settle("G3", made["created"]["$c"], "upheld"))
    await button(dialog(page), "Save").click()
    await expect(dialog(page)).to_contain_text(re.compile("State: upheld.*Retested", re.S))
    await button(dialog(page), "Cancel").click()
    await expect(dialog(page).get_by_label("Reason")).to_have_value("Retested.")
    await button(dialog(page), "Cancel").click()

    await select(page, "Trials")
    await button(inspector(page), "Edit: Evidence record").click()
    await dialog(page).get_by_label("Owner").fill("Mine")
    other.stage(evidence(owner="Theirs"))
    await button(dialog(page), "Save").click()
    await expect(dialog(page)).to_contain_text(re.compile("Owner: Theirs.*Owner: Mine", re.S))
    await fill_in(page, "Send it anyway")
    await expect(region(inspector(page), "Provenance").locator("del").first).to_have_text(
        "Owner: Theirs"
    )


async def test_restructuring_with_undo_and_redo(case, visit):
    page = await drafting(visit, case, "G3")
    await action(page, "Copy").click()
    await select(page, "Detection")
    await action(page, "Paste").click()
    await expect(notice(page)).to_contain_text("Staged")
    copy = children(case, "G2")[-1]
    await expect(inspector(page).get_by_role("heading", level=2)).to_have_text(copy)
    await action(page, "To module").click()
    await fill_in(page, "Move", **{"Or a new module": "Stopping"})
    await expect(inspector(page)).to_contain_text("In the module Stopping")
    await button(navigator(page), "Outline").click()
    await button(navigator(page), "Rename the module Stopping").click()
    await fill_in(page, "Save", Name="Braking")
    await button(inspector(page), "Add a claim point").click()
    await dialog(page).get_by_role("radio", name=re.compile("Detection")).check()
    await fill_in(page, "Add")
    assert case.get(f"elements/{copy}")["claim_points"] == ["G2"]

    [group] = groups(case)
    case.submit({"group_id": group})
    await caught_up(page, case)
    await page.keyboard.press("Control+z")
    await expect(dialog(page)).to_contain_text(re.compile("submitted.*Add a claim point"))
    await fill_in(page, "Undo it")
    await expect(notice(page)).to_contain_text(re.compile("Undone.*Add a claim point"))
    await page.keyboard.press("Control+z")
    await expect(inspector(page)).to_contain_text("In the module Stopping")
    await page.keyboard.press("Control+Shift+z")
    await expect(inspector(page)).to_contain_text("In the module Braking")

    case.stage(operation("MoveElement", "Sn1", parent="G4"))
    await page.goto(f"/cases/{case.id}?element=G3")
    await expect(region(inspector(page), "Unlinked in the draft")).to_contain_text("Trials")
    await expect(region(inspector(page), "Supported by")).to_have_count(0)


async def test_an_open_page_follows_access_and_fits_a_small_screen(stack, case, visit):
    member = case.add_member(stack.person("member"), "author")
    name = member.client.username
    member.client.token("automation", name="nightly")
    case.stage(claim("Drafted."), title="Secret title")
    theirs = await visit(member.client, f"/cases/{case.id}", failures=[403])
    await expect(inspector(theirs)).to_contain_text("Secret title")
    small = {"viewport": {"width": 1024, "height": 768}}
    page = await visit(case.client, f"/cases/{case.id}/settings", failures=[409], **small)
    await page.get_by_label("User name").fill(case.client.username)
    await button(page, "Add member").click()
    await expect(page.get_by_role("alert")).to_contain_text("already a member, as admin")
    await button(page, f"Change role of {name}").click()
    await dialog(page).get_by_label("Assessor").check()
    await fill_in(page, "Change role")
    await expect(theirs.get_by_text("Secret title")).to_have_count(0)
    assert (await button(page, "Sign out").bounding_box())["x"] < 1000

    await button(page, f"Stop nightly of {name}").click()
    await fill_in(page, "Stop")
    await expect(region(page, "Agents and programs")).to_contain_text("Stopped")
    await theirs.close()
    ok(stack.admin.http.put(f"/users/{name}", json={"disabled": True}))
    await expect(region(page, "Members")).to_contain_text("Disabled")


async def test_imports_queue_and_a_mistaken_one_is_renamed_and_deleted(stack, visit):
    person = stack.person()
    page = await visit(person, failures=[404])
    await delay(page, 0.3)
    chooser = page.locator("input[type=file]")
    for name in ("Wrong", "Right"):
        await page.get_by_label("Name of the imported case").fill(name)
        await chooser.set_input_files(ROBOT)
    await expect(page.get_by_role("row")).to_have_count(3)
    await page.unroute_all(behavior="wait")
    await expect(page.get_by_role("rowheader").first).to_contain_text("Right")
    await page.get_by_label("Search your cases").fill("wro")
    await page.get_by_role("rowheader").get_by_role("link").click()
    await go_to(page, "Settings")
    await button(page, "Rename the case…").click()
    await fill_in(page, "Rename", Name="Mistake")
    await button(page, "Archive…").click()
    await fill_in(page, "Archive")
    await button(page, "Delete…").click()
    await fill_in(page, "Delete for good")
    await expect(page.get_by_role("rowheader")).to_have_text([re.compile("^Right")])
