"""Baselines, the report and standing approvals, and what the history says of them."""

from playwright.async_api import expect

from tests.browser.screens import button, dialog, fill_in, go_to, region
from tests.browser.test_every_screen import examine, markup
from tests.integration.observing import promote, ready, refusal, try_plan
from tests.integration.status.test_impact import Pipeline, evidence
from tests.integration.writing import ROBOT, reword
from tests.unit.report.reading import squeezed, words_of


async def test_a_report_tells_what_changed_since_a_named_baseline(stack, visit):
    case = stack.person().import_case(ROBOT)
    promote(case, reword("G3", "It stops in time."))
    page = await visit(case.client, f"/cases/{case.id}/history")
    await button(page, "Name a baseline…").click()
    await dialog(page).get_by_label("Version").select_option("1")
    await fill_in(page, "Name it", Name=markup("baseline"), Note=markup("note"))
    await expect(region(page, "Baselines")).to_contain_text("Version 1")
    await expect(region(page, "Audit log")).to_contain_text("Named version 1")

    for format, suffix in (("PDF", "pdf"), ("Word", "docx")):
        await button(page, "Report…").first.click()
        await dialog(page).get_by_label(format).check()
        await dialog(page).get_by_label("Changes since").select_option(index=1)
        if format == "PDF":
            await examine(page, "baseline", "note")
        async with page.expect_download(timeout=60_000) as started:
            await button(dialog(page), "Download").click()
        download = await started.value
        assert download.suggested_filename.endswith(f"report v2.{suffix}")
        content = (await download.path()).read_bytes()
        assert content.startswith(b"%PDF" if format == "PDF" else b"PK")
        assert squeezed(f"“{markup('baseline')}”, version 1") in words_of(content)


async def test_a_standing_approval_is_given_used_and_revoked(stack, visit):
    case = stack.person().import_case(ROBOT)
    secret = case.client.token("automation", name=markup("token"))
    pipeline = case.as_(stack.bearer(secret))
    page = await visit(case.client, f"/cases/{case.id}/settings")
    approvals = region(page, "Standing approvals")
    await button(approvals, "Give one").click()
    await dialog(page).get_by_role("checkbox", name="Trials").check()
    await expect(dialog(page)).to_contain_text("change the accepted case in your name")
    await examine(page, "token")
    await fill_in(page, "Give approval", **{"Number of uses": "2"})

    promote(pipeline, evidence(number=1))
    await expect(approvals).to_contain_text("1 of 2")
    await approvals.get_by_role("button", name="Revoke").click()
    await fill_in(page, "Revoke")
    await expect(approvals).to_contain_text(f"Revoked by {case.client.username}")
    await examine(page, "token")
    ready(pipeline, evidence(number=2))
    refusal(try_plan(pipeline, pipeline.plan()), 403, "human-approval-required")

    await go_to(page, "History")
    await expect(page.get_by_role("listitem", name="Version 2")).to_contain_text(
        f"Standing approval given by {case.client.username}"
    )
    await expect(region(page, "Audit log")).to_contain_text("evidence of 1 solution, 2 times")
    await examine(page, "token")

    builder = Pipeline(stack, case)
    anothers = builder.token
    await go_to(page, "Settings")
    await button(approvals, "Give one").click()
    await dialog(page).get_by_label("Token", exact=True).select_option(value="")
    await dialog(page).get_by_role("checkbox", name="Trials").check()
    await fill_in(page, "Give approval", **{"Its id": anothers["id"]})
    await expect(approvals.get_by_role("row", name=anothers["name"])).to_contain_text("Active")

    case.add_member(builder.owner, "viewer")
    await page.reload()
    await expect(approvals.get_by_role("row", name=anothers["name"])).to_contain_text(
        "is not an author"
    )
