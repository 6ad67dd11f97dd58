"""AI review from the browser, with a scripted model."""

import json

import pytest
from playwright.async_api import expect

from casewright_core.guidelines import CATALOGUE
from tests.browser.screens import banner, button, dialog, go_to, inspector, region
from tests.browser.test_every_screen import examine, markup
from tests.integration.scripted_model import MODEL, ScriptedModel, answer, error, finding
from tests.integration.stack import Stack
from tests.integration.writing import ROBOT, remove, reword

OFFICIAL = [{"id": id, "title": id, "guideline": markup("official")} for id in CATALOGUE]


@pytest.fixture(scope="module")
def model():
    with ScriptedModel("openai-compatible") as running:
        yield running


@pytest.fixture(scope="module")
def stack(app, model, tmp_path_factory):
    env = {f"CASEWRIGHT_{name.upper()}": value for name, value in model.settings().items()}
    env["CASEWRIGHT_WORKBENCH"] = app
    folder = tmp_path_factory.mktemp("reviewer")
    env["CASEWRIGHT_GUIDELINES_FILE"] = official = folder / "guidelines.yaml"
    official.write_text(json.dumps({"guidelines": OFFICIAL}))
    with Stack(folder, "embedded", env) as running:
        yield running


@pytest.fixture
def case(stack, model):
    model.reset()
    imported = stack.person().import_case(ROBOT)
    imported.consent(ai_review=True)
    return imported


async def test_what_is_previewed_is_sent_and_its_suggestion_joins_the_draft(
    stack, model, case, visit
):
    colleague = case.add_member(stack.person("author"), "author")
    staged = colleague.stage(reword("G2", "The scanner is adequate."), title=markup("title"))
    model.finds(
        finding("CL.4", "G2", reword("G2", markup("suggested")), rationale=markup("rationale")),
        finding("CL.2", "G2", remove("G4", note=markup("dropped"))),
    )
    page = await visit(case.client, f"/cases/{case.id}?element=G2", failures=[409])
    await button(inspector(page), "Review this…").click()
    await expect(region(page, "Unaccepted content")).to_contain_text(colleague.client.username)
    await expect(banner(page)).to_contain_text("Working draft: not accepted")
    await expect(page.get_by_role("main")).to_contain_text(model.url)
    content = page.get_by_role("figure", name="From the case").locator("pre")
    await expect(content).to_contain_text("The scanner is adequate.")
    await examine(page, "title")

    colleague.stage(reword("G2", "The scanner is sufficient."), group=staged)
    await button(page, "Send for review").click()
    await expect(page.get_by_role("alert")).to_contain_text("Nothing was sent")
    await expect(content).to_contain_text("The scanner is sufficient.")
    assert model.received == []
    instructions = page.get_by_role("figure", name="Instructions").locator("pre")
    shown = (await content.text_content(), await instructions.text_content())
    await button(page, "Send for review").click()
    await expect(region(page, "The run")).to_contain_text("2 findings, 1 suggestion staged")
    assert shown in [(r.prompt["content"], r.prompt["instructions"]) for r in model.received]
    await button(region(page, "Dropped"), "What the model gave").click()
    await expect(region(page, "Dropped")).to_contain_text("RemoveElement")
    await examine(page, "rationale")
    run = page.url

    await region(page, "Findings").get_by_role("link", name="Detection").first.click()
    await expect(region(inspector(page), "AI review")).to_contain_text(markup("rationale"))
    await examine(page, "suggested")
    await region(inspector(page), "AI review").get_by_role("link", name="Suggestion").click()
    card = page.get_by_role("article", name="CL.4 on")
    await expect(card).to_contain_text(f"Suggested under SCCG CL.4 by {MODEL}")
    await expect(card).to_contain_text(markup("rationale"))
    await button(card, "SCCG CL.4").click()
    await button(dialog(page), "Official text").click()
    await examine(page, "official")
    await button(dialog(page), "Close").click()
    await card.get_by_role("link", name="this run").click()
    await expect(page).to_have_url(run)


async def test_a_review_shows_progress_and_is_cancelled_or_fails_with_advice(model, case, visit):
    model.gate.clear()
    page = await visit(case.client, f"/cases/{case.id}?element=G3")
    await button(inspector(page), "With all below…").click()
    await expect(page.get_by_text("Only accepted content will be sent.")).to_be_visible()
    await button(page, "Send for review").click()
    await expect(page.get_by_role("progressbar", name="0 of 6 requests answered")).to_be_visible()
    await examine(page)
    await button(page, "Cancel review").click()
    await expect(region(page, "The run")).to_contain_text(f"{case.client.username} cancelled it.")

    model.script = lambda asked: error(400, markup("error")) if asked.asks("CL.4") else answer()
    model.gate.set()
    case.stage(reword("G4", "A blinded scanner halts the robot."))
    await go_to(page, "AI review")
    await button(page, "Review what the draft changed…").click()
    await button(page, "Send for review").click()
    await expect(region(page, "The run")).to_contain_text("3 of 4 requests got an answer")
    await expect(region(page, "Requests that failed")).to_contain_text("Self-test")
    await examine(page, "error")
    await page.get_by_role("link", name="All runs").click()
    await expect(page.get_by_role("row")).to_contain_text(["State", "Incomplete", "Cancelled"])
    await examine(page)
    await page.get_by_role("row", name="Cancelled").get_by_role("link").click()
    await page.get_by_role("link", name="Review again…").click()
    await expect(page.get_by_text("3 elements, in 6 requests")).to_be_visible()
