"""Getting cases in, and saying who may use them."""

from playwright.async_api import expect

from tests.browser.screens import box, button, dialog, fill_in, go_to, group, navigator, view
from tests.integration.clients import ok
from tests.integration.observing import ready
from tests.integration.writing import FIXTURES, ROBOT, claim

DROP = """([name, text]) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([text], name));
    dispatchEvent(new DragEvent("drop", { dataTransfer, cancelable: true }));
}"""
LOSSY = (FIXTURES.parent / "conversion" / "triage-v1.json").read_text()


async def test_a_dropped_file_is_imported_with_its_warnings_or_refused_with_the_cause(stack, visit):
    person = stack.person()
    ready(person.import_case(ROBOT), claim("The horn sounds."))
    page = await visit(person, failures=[422])
    await expect(page.get_by_role("row", name="Warehouse robot")).to_contain_text("1 ready")

    await page.evaluate(DROP, ["broken.xml", "<a>\n<b></a>"])
    await expect(page.get_by_role("alert")).to_contain_text("broken.xml")
    await page.evaluate(DROP, ["triage.json", LOSSY])
    await expect(page.get_by_role("link", name="Open the case")).to_be_visible()
    warnings = [
        each for case in ok(person.http.get("/cases"))["items"] for each in case["warnings"]
    ]
    assert warnings
    await expect(page.get_by_role("listitem")).to_have_text(warnings)


async def test_an_empty_case_gets_its_first_goal(stack, visit):
    page = await visit(stack.person())
    await button(page, "Start a case").click()
    await dialog(page).get_by_label("Name").fill("Lift")
    await page.keyboard.press("Enter")
    await go_to(page, "Evidence")
    await page.get_by_role("link", name="Begin the argument").click()
    await button(page, "Add the top goal").click()
    await fill_in(page, "Add goal", Statement="The lift is safe.")
    await expect(box(page, "G1")).to_contain_text("The lift is safe.")
    await go_to(page, "Evidence")
    await expect(page.get_by_text("add a solution as its child")).to_be_visible()


async def test_an_empty_case_tells_each_role_what_comes_first(stack, visit):
    case = stack.person().new_case()
    viewer, assessor = (case.add_member(stack.person(), role) for role in ("viewer", "assessor"))
    page = await visit(assessor.client, f"/cases/{case.id}/assessment")
    await expect(page.get_by_text("sees the argument once it is accepted")).to_be_visible()
    page = await visit(viewer.client, f"/cases/{case.id}")
    await expect(page.get_by_text("ask an admin for that role")).to_be_visible()
    await expect(button(page, "Add the top goal")).to_have_count(0)

    ready(case, {"type": "CreateClaim", "text": "The lift is safe."}, title="The top goal")
    await view(page, "Changes only").click()
    await expect(navigator(page).get_by_role("button", name="The lift")).to_contain_text(
        "Incomplete"
    )
    await go_to(page, "Assessment")
    await page.get_by_role("link", name="Go to Review").click()
    await expect(group(page, "The top goal")).to_be_visible()


async def test_users_members_consents_rules_and_tokens(stack, visit):
    case = stack.admin.new_case("Crane")
    token = stack.admin.token("personal", [case], name="laptop")
    page = await visit(stack.admin, "/account", failures=[404])
    await page.get_by_label("User name").fill("crane-author")
    await page.get_by_label("Password").fill("a long password")
    await button(page, "Create user").click()
    await expect(page.get_by_text("Created the user crane-author.")).to_be_visible()
    await button(page, "Change crane-author").click()
    await fill_in(page, "Save", **{"New password": "another password"})
    await button(page, "Revoke laptop").click()
    await fill_in(page, "Revoke")
    assert stack.bearer(token).http.get("/cases").status_code == 401

    await page.goto(f"/cases/{case.id}")
    await go_to(page, "Settings")
    await page.get_by_label("User name").fill("crane-autor")
    await button(page, "Add member").click()
    await expect(page.get_by_role("alert")).to_contain_text("There is no user")
    await page.get_by_label("User name").fill("crane-author")
    await button(page, "Add member").click()
    await button(page, "Change role of crane-author").click()
    await page.get_by_role("radio", name="Viewer").check()
    await fill_in(page, "Change role")
    await expect(page.get_by_role("row", name="crane-author")).to_contain_text("Viewer")
    for name in ("AI review", "Require an independent approver"):
        await page.get_by_role("switch", name=name).click()
        await expect(page.get_by_role("switch", name=name)).to_be_checked()
    assert case.get()["consent"] == {"mcp": False, "ai_review": True}
    assert case.get()["rules"] == {"independent_approver": True}

    member = stack.anonymous().sign_in("crane-author", "another password")
    theirs = await visit(member, f"/cases/{case.id}/settings", failures=[401, 404])
    await expect(theirs.get_by_role("switch", name="MCP access")).to_be_disabled()
    await button(page, "Remove crane-author").click()
    await fill_in(page, "Remove")
    await expect(theirs.get_by_text("This case is not open to you")).to_be_visible()

    await theirs.get_by_role("link", name="crane-author").click()
    await button(theirs, "Change password…").click()
    passwords = {"Current password": "another password", "New password": "a third password"}
    await fill_in(theirs, "Change", **passwords)
    stack.anonymous().sign_in("crane-author", "a third password")
    await button(theirs, "Sign out").click()
    await expect(theirs.get_by_label("Password")).to_be_visible()
    assert member.http.get("/me").status_code == 401
