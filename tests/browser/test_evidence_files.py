"""Attaching a file, opening it in place, and results over time."""

from importlib.resources import files

from playwright.async_api import expect

from tests.browser.screens import box, button, choose_file, dialog, go_to, inspector, notice, region
from tests.browser.test_every_screen import examine, markup
from tests.integration.observing import promote, ready
from tests.integration.writing import ROBOT, evidence, junit, reword, solution

DEMO = files("casewright.demo").joinpath("evidence")


async def drop(page, target, name, content):
    made = """([name, text]) => {
        const dragged = new DataTransfer();
        dragged.items.add(new File([text], name));
        return dragged;
    }"""
    dragged = {"dataTransfer": await page.evaluate_handle(made, [name, content.decode()])}
    await target.dispatch_event("dragover", dragged)
    await target.dispatch_event("drop", dragged)


async def test_a_dropped_report_is_staged_judged_and_opened(stack, visit):
    case = stack.person().import_case(ROBOT)
    ready(case, reword("G4", "The horn sounds."))
    page = await visit(case.client, f"/cases/{case.id}")
    await drop(page, box(page, "G3"), "a.txt", b"a")
    await expect(notice(page)).to_contain_text("Drop the file on a solution")
    await drop(page, box(page, "Sn1"), "brakes.xml", junit(dry="pass", wet="failure"))
    await expect(box(page, "G3")).to_have_attribute("data-status", "undermined")
    assert case.get("elements/Sn1", view="accepted")["status"] == "supported"

    await box(page, "Sn1").click()
    record = region(inspector(page), "Evidence record")
    await expect(record).to_contain_text("Failed 1 of 2 failed: wet")
    await button(record, "brakes.xml").click()
    await expect(dialog(page).get_by_role("listitem")).to_have_text(
        ["Failedbrakes.wet", "Passedbrakes.dry"]
    )
    await examine(page)
    await button(dialog(page), "Close").click()

    page_with_script = f"<html>{markup('file')}</html>".encode()
    await choose_file(page, "Attach a file", "page.html", page_with_script)
    await expect(record).to_contain_text("Unknown It is not well-formed XML")
    await button(record, "page.html").click()
    await expect(dialog(page).locator("pre")).to_have_text(page_with_script.decode())
    async with page.expect_download() as download:
        await dialog(page).get_by_role("link", name="Download").click()
    assert (await (await download.value).path()).read_bytes() == page_with_script


async def test_an_assessor_opens_each_kind_and_earlier_issues(stack, visit):
    case = stack.person().import_case(ROBOT)
    made = [
        solution(name, "G2", digest=case.upload(DEMO.joinpath(name).read_bytes(), name))
        for name in ("reports/TR-31.pdf", "surveys/SS-B.png")
    ]
    promote(case, *made, solution("Elsewhere", "G2", location="DOC-7"), solution("None", "G2"))
    for recall in ("0.98", "0.95", "0.99"):
        digest = case.upload(f'{{"recall": {recall}}}'.encode(), f"run {recall}.json")
        promote(case, evidence(digest=digest, criterion="json:/recall >= 0.97"))
    page = await visit(case.add_member(stack.person(), "assessor").client, f"/cases/{case.id}")
    await box(page, "Sn1").click()
    plot = inspector(page).get_by_role("img", name="3 values, of which 1 failed")
    await expect(plot).to_be_visible()
    await inspector(page).get_by_role("button", name="accepted issues").click()
    await examine(page)
    await button(dialog(page), "run 0.95.json").click()
    await expect(page.get_by_role("dialog", name="run 0.95.json")).to_contain_text('"recall": 0.95')
    await page.keyboard.press("Escape")
    await button(dialog(page), "Close").click()

    await go_to(page, "Evidence")
    await expect(page.get_by_role("row", name="Elsewhere")).to_contain_text("Reference only")
    await expect(page.get_by_role("row", name="None")).to_contain_text("Nothing")
    await button(page, "TR-31.pdf").click()
    await expect(dialog(page)).to_contain_text("All 60 stops were within the limit")
    inked = "c => c.getContext('2d').getImageData(0, 0, c.width, 400).data.some(v => v < 100)"
    assert await dialog(page).locator("canvas").evaluate(inked)
    await button(dialog(page), "Close").click()
    await button(page, "SS-B.png").click()
    await expect(dialog(page).get_by_role("img", name="SS-B.png")).not_to_have_js_property(
        "naturalWidth", 0
    )
