"""From a spreadsheet to a reviewed argument, and keeping the two in step."""

from playwright.async_api import expect

from tests.browser.screens import (
    approve,
    button,
    choose_file,
    dialog,
    fill_in,
    go_to,
    group,
    inspector,
    region,
    target,
)
from tests.browser.test_every_screen import examine, markup
from tests.integration.clients import Case, ok
from tests.integration.observing import promote
from tests.integration.writing import reword
from tests.unit.registers.test_reading import workbook


def log(count, **others):
    rows = {f"H{n}": f"Fault number {n}" for n in range(1, count + 1)} | others
    return workbook(["Hazard log"], [], ["Ref", "Description"], *map(list, rows.items()))


async def test_a_spreadsheet_becomes_one_group_and_a_changed_row_touches_one_branch(stack, visit):
    person = stack.person()
    case = Case(person, ok(person.http.post("/cases", json={"name": "Tram", "pattern": "hazards"})))
    page = await visit(person, f"/cases/{case.id}/registers")
    await choose_file(page, "Load a table…", "Hazards.xlsx", log(200, H2=markup("cell")))
    await expect(dialog(page)).to_contain_text("200 rows: a new register")
    await expect(dialog(page).get_by_label("Key column")).to_have_value("Ref")
    await examine(page, "cell")
    await button(dialog(page), "Stage").click()

    await button(page, "Use a pattern…").click()
    await dialog(page).get_by_label("Hazard", exact=True).fill("{Description}")
    await dialog(page).get_by_role("radio", name="in the hazard log").check()
    await button(dialog(page), "Stage").click()
    await expect(button(page, "Incomplete 200")).to_be_visible()

    await go_to(page, "Review")
    card = group(page, "Load Hazards")
    await expect(card).to_contain_text("1,200 elements from “Over hazards”")
    await expect(card).to_contain_text("Hazard {key}: {Description}")
    await expect(region(card, "Its changes").locator(".changes > li")).to_have_count(5)
    [staged] = case.get("draft")["groups"]
    case.submit(staged["id"])
    await page.get_by_label("Choose Load Hazards").check()
    await button(page, "Make a plan").click()
    await approve(page, 2)

    [context] = case.get("elements", query='"Hazard H7:"')["items"]
    promote(case, reword(context["id"], "Hazard H7, in our own words"))
    await go_to(page, "Registers")
    newer = log(200, H2=markup("cell"), H7="Runaway")
    await choose_file(page, "Load a newer file…", "new.xlsx", newer)
    await expect(dialog(page)).to_contain_text("200 rows: 1 changed")
    await button(dialog(page), "Stage").click()
    await expect(dialog(page)).to_have_count(0)
    assert len(case.get("draft/changes")["items"]) == 2
    await button(page, "In doubt 1").click()
    await expect(page.get_by_role("rowheader")).to_have_text(["H7 Changed"])
    await examine(page)

    await page.goto(f"/cases/{case.id}?view=working&element={context['id']}")
    await button(inspector(page), "Take the pattern’s wording").click()
    await expect(region(inspector(page), "Conflict with its pattern")).to_have_count(0)
    assert case.get(f"elements/{context['id']}")["text"] == "Hazard H7: Runaway"


async def test_gaps_are_traced_or_excluded_and_a_branch_becomes_a_pattern(stack, visit):
    case = stack.person().import_case(
        b"id,parent,role,text\nG1,,goal,It is safe\nG2,G1,goal,It stops", "a.csv"
    )
    page = await visit(case.client, f"/cases/{case.id}/registers")
    await choose_file(page, "Load a table…", "Log.csv", b"ID;Text\nH1;Fire\nH2;Flood")
    await expect(dialog(page)).to_contain_text("2 rows")
    await button(dialog(page), "Stage").click()
    await button(page, "Require every row…").click()
    await dialog(page).get_by_role("radio", name="It is safe").check()
    await button(dialog(page), "Require").click()
    await button(page, "Exclude H1").click()
    await fill_in(page, "Exclude", **{"Why it needs no argument": "It is wet"})
    await expect(page.get_by_role("row", name="H1")).to_contain_text("Excluded because: It is wet")

    await page.goto(f"/cases/{case.id}?view=working&element=G2")
    await target(page, "Working draft").click()
    await button(inspector(page), "Trace to a row").click()
    await dialog(page).get_by_role("radio", name="H2").check()
    await button(dialog(page), "Trace").click()
    await expect(region(inspector(page), "Registers")).to_contain_text("Row H2 of Log")
    assert case.get("registers")["items"][0]["counts"]["uncovered"] == 0
    await button(inspector(page), "Edit: Pattern notation").click()
    await dialog(page).get_by_label("This branch is a pattern").check()
    await button(dialog(page), "Save").click()
    await expect(region(inspector(page), "Pattern notation")).to_contain_text(
        "The top of a pattern"
    )
    assert case.get("registers")["items"][0]["counts"]["uncovered"] == 1
