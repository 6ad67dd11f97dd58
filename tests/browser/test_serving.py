"""How the app and its manual reach the browser."""

from itertools import product

from playwright.async_api import expect

from tests.browser.test_every_screen import examine


async def test_a_deep_link_gets_the_app_under_a_strict_policy(visit):
    page = await visit(None, "/cases/any/plans/any", failures=[401])
    await expect(page.get_by_role("heading", name="Casewright")).to_be_visible()
    policy = (await page.request.get("/cases/any")).headers["content-security-policy"]
    assert "default-src 'none'" in policy
    assert "unsafe" not in policy


async def test_an_unknown_address_is_a_problem_and_not_a_page(visit):
    page = await visit(None, failures=[401])
    unknown = ("nothing", "..%2findex", "..%2findex.html", "%00")
    for path in ("/api/v1/nothing", *map("/".join, product(("/assets", "/help"), unknown))):
        response = await page.request.get(path)
        assert (response.status, (await response.json())["code"]) == (404, "not-found"), path


async def test_help_opens_the_screens_page_of_the_manual(stack, visit):
    case = stack.person().new_case()
    page = await visit(case.client, f"/cases/{case.id}/impact")
    async with page.expect_popup() as opened:
        await page.get_by_role("link", name="Help", exact=True).click()
    manual = await opened.value
    await expect(manual).to_have_url("/help/impact")
    contents = manual.get_by_role("navigation", name="Contents")
    title = await manual.get_by_role("heading", level=1).inner_text()
    await expect(contents.locator("[aria-current]")).to_have_text(title)
    await examine(manual)

    await manual.get_by_role("link", name="Casewright manual").click()
    picture = manual.get_by_role("main").get_by_role("img").first
    await expect(picture).not_to_have_js_property("naturalWidth", 0)
    policies = [
        (await manual.request.get(path)).headers["content-security-policy"]
        for path in ("/", "/help", "/help/impact")
    ]
    assert len(set(policies)) == 1
