from tests.browser.tutorial import demo, follow


async def test_the_tutorial_ends_in_a_supported_case_that_is_signed_off(app, browser, tmp_path):
    with demo(tmp_path, CASEWRIGHT_WORKBENCH=app) as stack:
        await follow(stack, browser)
