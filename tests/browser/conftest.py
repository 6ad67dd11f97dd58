"""Chromium on the real embedded stack.

The tests are async, because Playwright's blocking API would keep an event loop running under
every later test of the run. They share one browser, and so one loop.
"""

import fcntl
import inspect
import re

import pytest
import pytest_asyncio
from playwright.async_api import expect

from tests.browser.chromium import build_app, chromium, context_for
from tests.integration.stack import Stack

PATIENCE_MS = 20_000
expect.set_options(timeout=PATIENCE_MS)


@pytest.hookimpl(tryfirst=True)
def pytest_pycollect_makeitem(name, obj):
    if name.startswith("test_") and inspect.iscoroutinefunction(obj):
        pytest.mark.asyncio(loop_scope="session")(obj)


@pytest.fixture(scope="session")
def app(tmp_path_factory, worker_id):
    """Built once in a run, by the first of its processes to need it."""
    own = tmp_path_factory.getbasetemp()
    shared = own if worker_id == "master" else own.parent
    with (shared / "app.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not (shared / "app").exists():
            build_app(own / "unfinished-app").rename(shared / "app")
    return shared / "app"


@pytest.fixture(scope="session")
def stack(app, tmp_path_factory):
    """Shared by every browser test: make your own people and cases in it."""
    folder = tmp_path_factory.mktemp("browser")
    with Stack(folder, "embedded", {"CASEWRIGHT_WORKBENCH": app}) as running:
        yield running


@pytest_asyncio.fixture(scope="session", loop_scope="session")
async def browser():
    async with chromium() as launched:
        yield launched


@pytest_asyncio.fixture(loop_scope="session")
async def visit(browser, stack):
    """`page = await visit(person, "/cases/...")`; with None for a person, nobody is signed in.

    A console error, an uncaught exception, a policy violation or a request to another host fails
    the test. Chromium logs every failed request as an error, so name those that the test
    provokes: `failures=[409]`, or `failures=["ERR_INTERNET_DISCONNECTED"]`.
    """
    contexts, faults = [], []

    async def open_page(person, path="/", failures=(), **options):
        def logged(message):
            failed = re.match(r"Failed to load resource: .*?(\d{3}|ERR_\w+)", message.text)
            if message.type == "error" and not (failed and failed[1] in map(str, failures)):
                faults.append(f"{message.text} ({message.location['url']})")

        def requested(request):
            if not request.url.startswith(f"{stack.web_url}/"):
                faults.append(f"requested {request.url}")

        context = await context_for(browser, stack.web_url, person, **options)
        contexts.append(context)
        context.set_default_timeout(PATIENCE_MS)
        context.on("console", logged)
        context.on("request", requested)
        context.on("weberror", lambda uncaught: faults.append(str(uncaught.error)))
        page = await context.new_page()
        await page.goto(path)
        return page

    yield open_page
    for context in contexts:
        await context.close()
    assert not faults
