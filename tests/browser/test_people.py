"""Single sign-on, disabling, token expiry and archiving."""

from datetime import datetime, timedelta

import pytest
from playwright.async_api import expect

from tests.browser.screens import action, banner, button, dialog, fill_in, go_to, region
from tests.browser.test_every_screen import examine
from tests.integration.clients import ok
from tests.integration.identity_provider import IdentityProvider
from tests.integration.stack import Stack
from tests.integration.writing import ROBOT
from tests.unit.conversion.test_sacm1 import document


@pytest.fixture(scope="module")
def issuer(app, tmp_path_factory):
    site = Stack(tmp_path_factory.mktemp("sign-on"), "embedded", {"CASEWRIGHT_WORKBENCH": app})
    provider = IdentityProvider(site)
    site.server.env |= provider.settings
    try:
        provider.start()
        with site:
            yield provider
    finally:
        provider.stop()


@pytest.fixture(scope="module")
def stack(issuer):
    return issuer.stack


async def sign_on(page, issuer, **claims):
    """The issuer has no form to fill in, so the test makes that leg of the journey."""

    async def by_way_of_the_issuer(route):
        departure = await route.fetch(max_redirects=0)
        back = issuer.visit(departure.headers["location"], claims)
        await route.fulfill(status=303, headers={"location": str(back)})

    await page.context.route("**/login/oidc?*", by_way_of_the_issuer, times=1)
    await page.get_by_role("link", name="Sign in with single sign-on").click()


async def test_single_sign_on_shows_its_errors_and_returns_to_the_address(issuer, stack, visit):
    case = stack.admin.import_case(ROBOT)
    person = issuer.person("subject", preferred_username="engineer")
    case.add_member(person, "author")
    address = f"/cases/{case.id}?element=G2&view=working"
    page = await visit(None, address, failures=[401])
    await sign_on(page, issuer)
    await expect(page.get_by_role("alert")).to_contain_text("did not sign you in (access_denied)")
    await examine(page)
    await sign_on(page, issuer, sub="subject")
    await expect(action(page, "Reword")).to_be_visible()
    await expect(page).to_have_url(address)

    await action(page, "Add child").click()
    await dialog(page).get_by_label("Statement").fill("Half typed")
    await page.request.post("/api/v1/logout")
    await expect(dialog(page)).to_contain_text("Your session has ended")
    async with page.context.expect_page() as opened:
        await sign_on(page, issuer, sub="subject")
    await expect(banner(await opened.value)).to_be_visible()
    await button(page, "I have signed in, in the other tab").click()
    await expect(page.get_by_text("Your session has ended")).to_have_count(0)
    await expect(page.get_by_label("Statement")).to_have_value("Half typed")


async def test_a_user_is_disabled_and_a_token_gets_its_expiry(stack, visit):
    leaver = stack.person()
    page = await visit(stack.admin, "/account")
    await button(page, f"Change {leaver.username}").click()
    await dialog(page).get_by_label("Disabled").check()
    await fill_in(page, "Save")
    await expect(page.get_by_role("row", name=leaver.username)).to_contain_text("Disabled")
    assert leaver.http.get("/me").status_code == 401

    await button(page, "New token").click()
    await dialog(page).get_by_label("Name").fill("short-lived")
    await dialog(page).get_by_label("Days until it expires").fill("7")
    await button(dialog(page), "Issue token").click()
    await fill_in(page, "Done")
    (token,) = ok(stack.admin.http.get("/tokens"))["items"]
    made, ends = (datetime.fromisoformat(token[key]) for key in ("created_at", "expires_at"))
    assert abs(ends - made - timedelta(days=7)) < timedelta(minutes=1)
    await examine(page)


async def test_an_archived_case_is_read_only_and_listed_apart(stack, visit):
    case = stack.person().import_case(ROBOT)
    page = await visit(case.client, f"/cases/{case.id}/settings")
    await button(page, "Archive…").click()
    await fill_in(page, "Archive")
    await expect(page.get_by_role("switch", name="independent approver")).to_be_disabled()
    await expect(page.get_by_role("switch", name="MCP access")).to_be_enabled()
    await page.get_by_role("link", name="Casewright").click()
    await expect(page.get_by_text("You have no cases in use")).to_be_visible()
    await region(page, "Archived").get_by_role("link", name="Warehouse robot").click()
    await expect(banner(page)).to_contain_text("Read-only. This case is archived.")
    await expect(page.get_by_role("banner").get_by_text("Archived")).to_be_visible()
    await expect(button(page, "Element")).to_be_disabled()
    await examine(page)

    await go_to(page, "Settings")
    await button(page, "Unarchive…").click()
    await fill_in(page, "Unarchive")
    await go_to(page, "Argument")
    await expect(button(page, "Element")).to_be_enabled()
    assert case.get()["archived"] is False


async def test_a_group_is_given_a_role_and_loses_it(issuer, stack, visit):
    case = stack.person().import_case(ROBOT)
    issuer.person("grouped", preferred_username="grouped", groups=["/brakes"])
    page = await visit(case.client, f"/cases/{case.id}/settings")
    await page.get_by_label("Group", exact=True).fill("brakes")
    await page.get_by_label("Its role").select_option("approver")
    await button(page, "Set the group’s role").click()
    member = page.get_by_role("row", name="Through the group brakes")
    await expect(member).to_contain_text("Approver")
    await examine(page)
    await button(page, "Remove the group brakes").click()
    await fill_in(page, "Remove")
    await expect(member).to_have_count(0)
    assert case.get("group-roles") == {"roles": {}}


async def test_a_file_that_does_not_show_its_direction_is_asked_about(stack, visit):
    claims = [("Claim", f'id="G{n}" content="Claim {n}"') for n in (1, 2, 3)]
    text = document(*claims, ("AssertedInference", 'source="G1" target="G2 G3"'))
    person = stack.person()
    page = await visit(person, "/", failures=[422])
    file = {"name": "a.xml", "mimeType": "text/xml", "buffer": text.encode()}
    await page.locator("input[type=file]").set_input_files(file)
    await button(page, "Each link’s source is supported by its target").click()
    await expect(page.get_by_role("link", name="Open the case")).to_be_visible()
    [case] = person.cases()
    assert [top["id"] for top in case.get("status")["top_claims"]] == ["G1"]
