"""The evidence register, and a solution's record."""

from playwright.async_api import expect

from tests.browser.screens import box, button, dialog, fill_in, go_to, inspector, region
from tests.browser.test_every_screen import examine, markup
from tests.integration.observing import promote
from tests.integration.writing import ROBOT, evidence, solution

ADDRESS = "https://reports.example/stop?issue=C"


async def test_the_register_is_sorted_filtered_exported_and_leads_to_the_record(stack, visit):
    case = stack.person().import_case(ROBOT)
    promote(
        case,
        evidence(number=1, location=ADDRESS, owner="Test lab", valid_until="2001-01-01"),
        solution(markup("text"), "G2", ref="$scan"),
        evidence("$scan", location="javascript:alert(1)", owner=markup("owner")),
        evidence("$scan", valid_until="2999-01-01", version="B"),
        solution("Nothing recorded", "G2"),
    )
    page = await visit(case.client, f"/cases/{case.id}/evidence")
    names = page.get_by_role("rowheader").get_by_role("link")
    await expect(names).to_have_count(3)
    await examine(page, "text", "owner")
    table = page.get_by_role("table")
    await expect(table).to_contain_text("javascript:alert(1)")
    await expect(table.locator("a:not([href^='/cases/'])")).to_have_attribute("href", ADDRESS)

    await button(page, "Valid until").click()
    await expect(names).to_have_text(["Trials", "Sn2", "Sn3"])
    await button(page, "Valid until").click()
    await expect(names).to_have_text(["Sn2", "Trials", "Sn3"])
    await page.get_by_role("searchbox").fill("nothing")
    await expect(names).to_have_text(["Sn3"])
    await page.get_by_role("searchbox").clear()
    await page.get_by_label("Which solutions").select_option("Expired")
    await expect(names).to_have_text(["Trials"])
    await expect(table).to_contain_text("Expired")
    await expect(page.get_by_role("rowheader")).to_contain_text("In doubt")
    await expect(page.get_by_role("cell").last).to_have_text("StoppingIn doubt")
    async with page.expect_download() as download:
        await page.get_by_role("link", name="Export CSV").click()
    assert (await (await download.value).path()).read_bytes() == case.export(format="csv")

    await names.click()
    await expect(box(page, "Sn1")).to_have_attribute("aria-current", "true")
    record = region(inspector(page), "Evidence record")
    await expect(record).to_contain_text("Expired")
    await expect(record.get_by_role("link")).to_have_attribute("href", ADDRESS)
    await button(page.get_by_role("group", name="Edit target"), "Working draft").click()
    await button(record, "Edit: Evidence record").click()
    await dialog(page).get_by_label("Location").fill("trials/stop.pdf")
    await dialog(page).get_by_label("It is the same content").check()
    await fill_in(page, "Save", **{"Valid until": "2998-01-01"})
    await expect(record).to_contain_text("2998-01-01")
    await expect(record).not_to_contain_text("Expired")
    await expect(record.get_by_role("link")).to_have_count(0)
    await expect(record).to_contain_text("sha256:")
    assert case.get("elements/G3", view="working")["status"] == "supported"

    await button(record, "Edit: Evidence record").click()
    await dialog(page).get_by_label("Version").fill("D")
    await expect(dialog(page).get_by_role("radio")).to_have_count(2)
    assert await dialog(page).locator("form:invalid").count() == 1
    await dialog(page).get_by_label("It is other content").check()
    await fill_in(page, "Save")
    await expect(record).not_to_contain_text("sha256:")
    assert case.get("elements/G3", view="working")["status"] == "in_doubt"

    await go_to(page, "Evidence")
    await expect(table).to_contain_text("2001-01-01")
    await button(page, "Working draft").click()
    await expect(table).to_contain_text("2998-01-01")
    await expect(page.get_by_role("main")).to_contain_text("changes that nobody has accepted")
