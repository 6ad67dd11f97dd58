"""The system's Chromium, and the app built from the sources as they are now."""

import shutil
import subprocess
from contextlib import asynccontextmanager
from pathlib import Path

from playwright.async_api import async_playwright

UI = Path(__file__).parents[2] / "services/web/ui"


def build_app(folder):
    assert (UI / "node_modules").is_dir(), f"Run `npm ci` in {UI}."
    options = ["--outDir", folder, "--logLevel", "warn"]
    subprocess.run(["npm", "run", "-s", "build", "--", *options], cwd=UI, check=True)
    return folder


@asynccontextmanager
async def chromium():
    # The same engine without the browser's own windows, which triple the cost of a new profile.
    executable = shutil.which("chromium-headless-shell")
    assert executable, "chromium-headless-shell is not installed; `make test` installs it"
    async with async_playwright() as playwright:
        yield await playwright.chromium.launch(executable_path=executable)


async def context_for(browser, web_url, client, **options):
    """A browser profile in which `client`, a person of the REST tests, is signed in."""
    options.setdefault("viewport", {"width": 1440, "height": 900})
    context = await browser.new_context(base_url=web_url, **options)
    cookies = client.http.cookies.items() if client else []
    await context.add_cookies([{"name": k, "value": v, "url": web_url} for k, v in cookies])
    return context
