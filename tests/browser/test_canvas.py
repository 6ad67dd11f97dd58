"""Reading the argument on the canvas."""

import asyncio

import pytest
from playwright.async_api import expect

from tests.browser.canvas import Canvas, accepted, claim


@pytest.fixture
def author(stack):
    return stack.person("author")


@pytest.fixture
def case(author):
    return accepted(author)


@pytest.fixture
def large(author):
    """G1 over G2 to G6, and so on, five to a goal, down to G781."""
    creations = [claim(f"Part {n} holds", f"${(n + 3) // 5}", ref=f"${n}") for n in range(2, 782)]
    case = author.new_case()
    case.stage(claim("It is safe", None, ref="$1"), *creations)
    return case


async def test_the_draft_is_marked_in_words_with_its_source(stack, visit, author, case):
    case.consent()
    async with stack.mcp(author.token(name="drafter")) as agent:
        await agent.call(
            "begin_change_group",
            case_id=case.id,
            title="Rework",
            expected_working_revision=case.revision(),
            operations=[
                claim("<img src=x> holds", "G3"),
                {"type": "RemoveElement", "element": "Sn1"},
            ],
        )
    canvas = await Canvas.open(visit, case)
    await expect(canvas.box("G4")).to_have_accessible_name(
        "Goal G4: <img src=x> holds. Added by Agent drafter. Status: incomplete. 1 advisory"
    )
    await expect(canvas.box("G4")).to_contain_text("+ Addeddrafter")
    await expect(canvas.box("Sn1")).to_contain_text("− Removed")

    await canvas.box("Sn1").click()
    await canvas.expect_selected("Sn1")
    gone = canvas.link("G2 supported by Sn1. Removed by Agent drafter")
    await gone.locator("circle").click(force=True)
    await expect(gone).to_have_attribute("aria-current", "true")
    await canvas.page.wait_for_url("**link=L-*")

    await canvas.page.get_by_role("button", name="Next change").click()
    await canvas.expect_selected("Sn1")
    await canvas.show("Changes only", ["G1", "G2", "G3", "G4", "Sn1"])
    await canvas.show("Accepted", ["C1", "G1", "G2", "G3", "Sn1"])
    await expect(canvas.surface.locator("[data-change]")).to_have_count(0)


async def test_a_new_frame_moves_neither_the_selected_box_nor_what_is_being_typed(visit, case):
    case.stage(claim("It locks", "G1"))
    canvas = await Canvas.open(visit, case)
    await canvas.box("G3").dblclick()
    await canvas.page.keyboard.type("Half a thou")
    before = await canvas.box("G3").bounding_box()
    view = await canvas.viewport()

    staged = case.stage(*(claim(f"Part {n} holds", "G1", before="G2") for n in range(4)))
    await canvas.expect_revision(staged["working_revision"])
    assert await canvas.box("G3").bounding_box() == pytest.approx(before, abs=0.5)
    assert await canvas.viewport() == view

    await canvas.page.keyboard.type("ght\n")
    await expect(canvas.box("G3")).to_contain_text("Half a thought")
    await expect(canvas.surface).to_be_focused()


async def test_keys_walk_the_argument(visit, case):
    canvas = await Canvas.open(visit, case)
    await canvas.surface.focus()
    for keys, reached in (
        ("ArrowDown", "G1"),
        ("ArrowRight", "C1"),
        ("ArrowLeft ArrowDown ArrowLeft ArrowDown", "Sn1"),
        ("ArrowUp ArrowRight", "G3"),
    ):
        await canvas.press(keys)
        await canvas.expect_selected(reached)
    await canvas.press("k")
    await expect(canvas.link("G1 supported by G3")).to_have_attribute("aria-current", "true")
    await canvas.press("ArrowUp Space")
    await canvas.expect_boxes(["G1"])
    await canvas.press("Space")
    await canvas.expect_boxes(["C1", "G1", "G2", "G3", "Sn1"])


async def test_a_large_case_opens_collapsed_and_opens_in_place(visit, large):
    canvas = await Canvas.open(visit, large)
    await expect(canvas.box("G1")).to_be_in_viewport(ratio=0.99)
    before = await canvas.box("G4").bounding_box()
    assert before["width"] > 120
    await canvas.page.get_by_label("Expand G4: 5 hidden children, with draft changes").click()
    await expect(canvas.box("G19")).to_be_in_viewport()
    assert await canvas.box("G4").bounding_box() == pytest.approx(before, abs=0.5)

    await canvas.page.get_by_role("button", name="Expand all").click()
    await expect(canvas.surface.locator(".react-flow__minimap-node")).to_have_count(781)
    assert await canvas.surface.locator("[data-box], [data-arrow]").count() < 60


async def test_an_address_reveals_its_element_and_leaves_a_focus_that_hides_it(visit, large):
    canvas = await Canvas.open(visit, large, "element=G781&focus=G2")
    await expect(canvas.box("G781")).to_be_in_viewport(ratio=0.99)
    assert "focus" not in canvas.page.url

    await canvas.surface.focus()
    await canvas.press("ArrowUp f")
    await expect(canvas.page.get_by_text("Only what is under G156")).to_be_visible()
    await canvas.expect_boxes(["G156", *(f"G{n}" for n in range(777, 782))])


async def test_a_focus_that_does_not_exist_gives_way_to_the_whole_case(visit, case):
    canvas = await Canvas.open(visit, case, "focus=G99", failures=[404])
    await canvas.expect_boxes(["C1", "G1", "G2", "G3", "Sn1"])


async def test_a_busy_draft_is_drawn_at_its_last_revision(visit, case):
    canvas = await Canvas.open(visit, case)
    for n in range(8):
        staged = await asyncio.to_thread(case.stage, claim(f"Part {n} holds", "G3"))
    await canvas.expect_revision(staged["working_revision"])


TEXTS = [
    "WWW MMM @@@ %%% mmm www " * 5,
    "The truck stops within 1.5 m of a stop demand on a dry floor.",
    "搬送車は、乾いた床の上で「停止要求」から1.5メートル以内に停止する。" * 2,
    "Широкомасштабные ЖЮЩШ испытания подтверждают безопасность " * 2,
    "تتوقف الشاحنة ضمن المسافة المحددة " * 3,
    "지게차는 마른 바닥에서 정지 요구 후 즉시 멈춘다 " * 3,
    "x" * 2_000,
]
CLIPPED = """boxes => boxes.flatMap(box => {
    const outline = box.querySelector(".gsn-outline");
    return [...box.querySelectorAll(".gsn-text")].filter(text => {
        const {x, width} = text.getBBox(), base = Number(text.getAttribute("y"));
        const corners = [x, x + width].flatMap(x => [{x, y: base - 10}, {x, y: base + 2}]);
        return !corners.every(corner => outline.isPointInFill(corner));
    }).map(text => `${box.dataset.box}: ${text.textContent}`);
})"""


async def test_no_script_overflows_any_shape(visit, author):
    case = author.new_case()
    kinds = ("Claim", "Strategy", "Solution", "Context", "Assumption")
    case.stage(
        claim("It is safe", None, ref="$top"),
        *(claim(f"Script {n}", "$top", ref=f"${n}") for n in range(len(TEXTS))),
        *(
            {"type": f"Create{kind}", "text": text, "parent": f"${n}"}
            for n, text in enumerate(TEXTS)
            for kind in kinds
        ),
    )
    canvas = await Canvas.open(visit, case, viewport={"width": 3000, "height": 800})
    count = 1 + len(TEXTS) * (1 + len(kinds))
    await canvas.page.get_by_role("button", name="Expand all").click()
    await expect(canvas.surface.locator(".react-flow__minimap-node")).to_have_count(count)
    await canvas.page.get_by_role("button", name="Fit to the window").click()
    drawn = canvas.surface.locator("[data-box]:has(.gsn-text)")
    await expect(drawn).to_have_count(count)
    assert await drawn.evaluate_all(CLIPPED) == []
