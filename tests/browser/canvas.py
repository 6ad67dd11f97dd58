"""The canvas as a test drives it."""

from playwright.async_api import expect


def claim(text, parent, **more):
    return {"type": "CreateClaim", "text": text, **({"parent": parent} if parent else {}), **more}


def accepted(author):
    """G1 over G2 and G3, with the context C1; G2 over Sn1."""
    case = author.new_case()
    staged = case.stage(
        claim("The pump is safe", None, ref="$top"),
        claim("It stops", "$top", ref="$stops"),
        claim("It warns", "$top"),
        {"type": "CreateContext", "text": "On a ward", "parent": "$top"},
        {"type": "CreateSolution", "text": "Stop test", "parent": "$stops"},
    )
    case.submit(staged)
    case.apply(case.plan())
    return case


class Canvas:
    def __init__(self, page):
        self.page = page
        self.surface = page.get_by_role("application", name="Argument diagram")

    @classmethod
    async def open(cls, visit, case, query="", **options):
        canvas = cls(await visit(case.client, f"/cases/{case.id}?view=working&{query}", **options))
        await canvas.expect_revision(case.revision())
        return canvas

    def box(self, id):
        return self.surface.locator(f'[data-box="{id}"]')

    def link(self, name):
        return self.surface.get_by_role("img", name=f"Link: {name}")

    async def press(self, keys):
        for key in keys.split():
            await self.page.keyboard.press(key)

    async def viewport(self):
        return await self.surface.locator(".react-flow__viewport").get_attribute("style")

    async def drag(self, handle, target, across=0.5):
        """To the point that lies this share of the target's width from its left edge."""
        await handle.hover()
        await self.page.mouse.down()
        to = await target.bounding_box()
        x, y = to["x"] + to["width"] * across, to["y"] + to["height"] / 2
        await self.page.mouse.move(x, y, steps=4)
        await self.page.mouse.up()

    async def show(self, view, ids):
        await self.page.get_by_role("main").get_by_text(view, exact=True).first.click()
        await self.expect_boxes(ids)

    async def expect_boxes(self, ids):
        for id in ids:
            await expect(self.box(id)).to_be_visible()
        await expect(self.surface.locator("[data-box]")).to_have_count(len(ids))

    async def expect_selected(self, id):
        await expect(self.box(id)).to_have_attribute("aria-current", "true")
        await self.page.wait_for_url(f"**element={id}")

    async def expect_revision(self, revision):
        await expect(self.page.locator(".gsn-canvas")).to_have_attribute(
            "data-revision", str(revision)
        )
