"""Takes the manual's pictures again: `python -m tests.browser.pictures`."""

import asyncio
import io
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image
from playwright.async_api import expect

from tests.browser.chromium import build_app, chromium
from tests.browser.screens import box, inspector, region
from tests.browser.tutorial import demo, follow, passwords, sign_in

DOCS = Path(__file__).parents[2] / "docs"


async def save(page, path):
    # Nothing tells when the canvas has stopped gliding, or a notice has faded in.
    await page.mouse.move(0, 0)
    await page.wait_for_timeout(1500)
    picture = Image.open(io.BytesIO(await page.screenshot())).convert("RGB")
    # A palette makes the file a third of the size. The faster methods lose the pale fills.
    picture.quantize(method=Image.Quantize.MAXCOVERAGE, kmeans=2).save(path, optimize=True)


async def photograph(page, name):
    await save(page, DOCS / "pictures" / f"{name}.png")


async def main(folder):
    expect.set_options(timeout=60_000)
    with demo(folder, CASEWRIGHT_WORKBENCH=build_app(folder / "app")) as stack:
        async with chromium() as browser:
            window = {"width": 1600, "height": 900}
            page = await sign_in(browser, stack, "admin", passwords(stack)[0], window)
            await page.get_by_role("link", name="PT-14 driverless pallet truck (demo)").last.click()
            await box(page, "G1").click()
            await expect(region(inspector(page), "Why?")).to_contain_text("challenge")
            await save(page, DOCS / "workbench.png")
            await page.context.close()
            await follow(stack, browser, photograph=photograph)


if __name__ == "__main__":
    with TemporaryDirectory() as temporary:
        asyncio.run(main(Path(temporary)))
