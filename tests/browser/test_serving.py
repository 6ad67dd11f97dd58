"""How the app reaches the browser."""

from playwright.async_api import expect


async def test_a_deep_link_gets_the_app_under_a_strict_policy(visit):
    page = await visit(None, "/cases/any/plans/any", failures=[401])
    await expect(page.get_by_role("heading", name="Casewright")).to_be_visible()
    policy = (await page.request.get("/cases/any")).headers["content-security-policy"]
    assert "default-src 'none'" in policy
    assert "unsafe" not in policy


async def test_an_unknown_address_is_a_problem_and_not_a_page(visit):
    page = await visit(None, failures=[401])
    for path in ("/api/v1/nothing", "/assets/nothing.js", "/assets/..%2findex.html", "/assets/%00"):
        response = await page.request.get(path)
        assert (response.status, (await response.json())["code"]) == (404, "not-found"), path
