"""A case that has been worked on for long costs the browser no more than a new one."""

import re
from collections import Counter
from urllib.parse import urlsplit

import pytest
from playwright.async_api import expect

from tests.browser.screens import button, dialog, fill_in, go_to, group, region
from tests.integration.clients import ok
from tests.integration.observing import groups, promote
from tests.integration.writing import ROBOT, claim, operation, reword, solution


@pytest.fixture
def case(stack):
    return stack.person("approver").import_case(ROBOT)


def reject(case, staged, **body):
    case.revise(f"draft/groups/{staged['group_id']}/reject", **body)


async def reads_for_a_revision(page, case):
    """What the page asks for when somebody stages groups, one after the other."""
    tab, asked = page.get_by_role("link", name="Review").first, Counter()
    for count in (1, 2, 3):
        case.stage(claim(f"Meanwhile {count}."))
        await expect(tab).to_have_text(f"Review {count}")
        # From here on, when the reads of the page's own opening are over.
        if count == 1:
            page.on("request", lambda sent: asked.update([_route(sent.url)]))
    return asked


def _route(url):
    parts = urlsplit(url)
    accepted = "view=accepted" in parts.query
    return parts.path.split("/", 5)[-1] + (" accepted" if accepted else "")


async def test_the_log_is_read_a_page_at_a_time_and_only_when_it_grows(visit, case):
    failed = [solution(f"Trial {n}", "G3", ref=f"$t{n}") for n in range(5)]
    promote(case, *failed, *(operation("SetDefeated", f"$t{n}") for n in range(5)))
    for number in range(24):
        case.consent(mcp=number % 2 == 0)
    page = await visit(case.client, f"/cases/{case.id}/history")
    entries = region(page, "Audit log").locator("ol.entries > li")
    await expect(entries).to_have_count(20)
    asked = await reads_for_a_revision(page, case)
    assert asked["draft"]
    assert not {"history/summaries", "baselines", "comments", "status accepted"} & asked.keys()

    ok(case.request("PUT", "rules", json={"independent_approver": True}))
    await expect(entries.first).to_contain_text("Independent approver on")
    await button(page, "Show more (7 left)").click()
    await expect(entries).to_have_count(27)
    version = page.get_by_role("listitem", name="Version 2")
    problems = case.get("history/2")["details"]["accepted_problems"]
    await expect(version).to_contain_text(f"Problems accepted (3 of {len(problems)} shown)")
    await button(version, "Show all").click()
    await expect(version.locator("ul.causes > li")).to_have_count(len(problems))
    await button(version, "Groups and receipt").click()
    await expect(version).to_contain_text("Signature")


async def test_rejected_groups_are_paged_and_know_of_those_on_later_pages(visit, case):
    base = case.stage(claim("The horn sounds."), title="Horn")
    for number in range(20):
        reject(case, case.stage(claim("No."), title=f"Try {number}"), reason="No. " * 99 + "Ever.")
    top = case.stage(claim("The horn is loud.", "G5"), title="Loudness")
    reject(case, base, with_dependents=True)
    page = await visit(case.client, f"/cases/{case.id}/review")
    await button(page, "Rejected groups").click()
    await expect(page.get_by_role("article")).to_have_count(20)
    await expect(group(page, "Loudness")).to_contain_text("Rejected with “Horn”")
    await expect(group(page, "Try 19")).not_to_contain_text("Ever.")
    await button(group(page, "Try 19"), "Show all").click()
    await expect(group(page, "Try 19")).to_contain_text("Ever.")
    asked = await reads_for_a_revision(page, case)
    assert asked["draft"]
    assert not [route for route in asked if re.fullmatch("draft/groups(/[^/]+)?", route)]

    await button(group(page, "Loudness"), "Restore…").click()
    await expect(dialog(page)).to_contain_text("“Horn”")
    await fill_in(page, "Restore")
    assert {groups(case)[each["group_id"]]["state"] for each in (base, top)} == {"building"}
    await expect(group(page, "Try 0")).to_contain_text("Rejected")


async def test_only_the_cards_near_the_screen_are_read(visit, case):
    for number in range(20):
        case.stage(claim(f"Part {number} holds."), title=f"Part {number}")
    page = await visit(case.client, f"/cases/{case.id}/history")
    cards = set()
    page.on("request", lambda sent: sent.url.endswith("/card") and cards.add(sent.url))
    await go_to(page, "Review")
    for title in ("Part 0", "Part 19"):
        await group(page, title).scroll_into_view_if_needed()
        await expect(region(group(page, title), "Its changes")).to_contain_text(f"{title} holds.")
    assert 2 <= len(cards) <= 10


async def test_earlier_provenance_is_read_when_asked_for(visit, case):
    for number in range(22):
        case.stage(reword("G2", f"Wording {number}."), title=f"Try {number}")
    page = await visit(case.client, f"/cases/{case.id}?element=G2")
    contributions = page.locator("ol.provenance > li")
    await expect(contributions).to_have_count(20)
    await button(page, "Earlier").click()
    await expect(contributions.locator("p > bdi")).to_have_text(
        [f"Try {number}" for number in reversed(range(22))]
    )
