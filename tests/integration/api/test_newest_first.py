"""The summaries of the audit log and of groups: bounded pages that keep their place."""

import json

import pytest

from casewright_core.approval.audit import entry_hash
from casewright_core.limits import MAX_TEXT
from tests.integration.clients import ok
from tests.integration.observing import promote, refusal
from tests.integration.writing import ROBOT, claim, operation, reword, solution


@pytest.fixture
def case(stack):
    return stack.person().import_case(ROBOT)


def reject(case, staged, **body):
    return case.revise(f"draft/groups/{staged['group_id']}/reject", **body)


def titles(page):
    return [group["title"] for group in page["items"]]


def test_pages_of_the_log_neither_repeat_nor_skip_while_it_grows(case):
    for number in range(4):
        case.consent(mcp=number % 2 == 0)
    seen, cursor = [], {}
    while True:
        page = case.get("history/summaries", limit=2, **cursor)
        seen.append([entry["sequence"] for entry in page["items"]])
        if not page["next_cursor"]:
            break
        cursor = {"cursor": page["next_cursor"]}
        promote(case, reword("G2", f"Wording {len(seen)}."))
    assert (seen, page["total"]) == ([[5, 4], [3, 2], [1]], 7)

    made = [case.get("history/summaries", version=version)["items"] for version in (1, 3, 4)]
    assert [[entry["sequence"] for entry in items] for items in made] == [[1], [7], []]
    assert case.get("history/summaries", cursor="999999999")["items"][0]["sequence"] == 7
    for absent in ("8", "0", "last", "9" * 30):
        refusal(case.request("GET", f"history/{absent}"), 404, "not-found")


def test_a_summary_names_the_revert_that_undid_its_version(case):
    def undone():
        return {e["version"]: e["undone_in"] for e in case.get("history/summaries")["items"]}

    for text in ("Second.", "Third."):
        promote(case, reword("G2", text))
    case.apply(case.plan(revert_to=2))
    case.apply(case.plan(revert_to=1))
    assert undone() == {1: None, 2: 5, 3: 4, 4: 5, 5: None}
    case.apply(case.plan(revert_to=3))
    assert undone() == {1: None, 2: None, 3: None, 4: 5, 5: 6, 6: None}


def test_a_summary_is_small_and_counts_all_that_the_whole_entry_names(case):
    failed = [solution(f"Trial {n}", "G3", ref=f"$t{n}") for n in range(40)]
    failed += [operation("SetDefeated", f"$t{n}") for n in range(40)]
    staged = case.revise("draft/groups", title="Bad", rationale="x" * MAX_TEXT, operations=failed)
    case.submit(staged)
    case.apply(case.plan())

    summary, whole = case.get("history/summaries")["items"][0], case.get("history/2")
    assert whole == case.get("history")["items"][1]
    assert entry_hash(whole) == whole["hash"]
    problems = whole["details"]["accepted_problems"]
    assert summary["counts"]["accepted_problems"] == len(problems) >= 40
    shown = summary["details"]["accepted_problems"]
    assert [each["id"] for each in shown] == [each["id"] for each in problems[:3]]
    assert summary["abridged"]
    assert len(json.dumps(summary)) < 4_000 < MAX_TEXT < len(json.dumps(whole))


def test_a_short_entry_is_whole_in_its_summary_and_a_long_text_is_marked(case):
    for name, note in (("Short", "Fine."), ("Long", "y" * MAX_TEXT)):
        ok(case.request("POST", "baselines", json={"name": name, "note": note}))
    long, short, _ = case.get("history/summaries")["items"]
    assert (short["abridged"], short["details"]) == (False, case.get("history/2")["details"])
    assert (long["abridged"], long["details"]["note"]) == (True, "y" * 299 + "…")


def test_pages_of_groups_keep_their_place_while_groups_come_and_go(case):
    staged = [case.stage(claim(f"Claim {n}."), title=str(n)) for n in range(6)]
    for each in staged[1:]:
        reject(case, each, reason="z" * MAX_TEXT)
    first = case.get("draft/groups", state="rejected", limit=2)
    assert (titles(first), first["total"]) == (["5", "4"], 5)
    assert all(group["abridged"] for group in first["items"])
    assert len(json.dumps(first)) < 2_500

    case.revise(f"draft/groups/{staged[4]['group_id']}/restore")
    for title in "67":
        reject(case, case.stage(claim("Later."), title=title))
    rest = case.get("draft/groups", state="rejected", limit=3, cursor=first["next_cursor"])
    assert (titles(rest), rest["next_cursor"]) == (["3", "2", "1"], None)


def test_groups_are_found_by_id_in_their_own_case_only(stack, case):
    foreign = stack.person().import_case(ROBOT).stage(claim("Secret."))["group_id"]
    own = promote(case, reword("G2", "Mine."))["group_id"]
    case.stage(claim("Not asked for."))
    [found] = case.get("draft/groups", ids=f"{foreign},{own},absent")["items"]
    assert (found["id"], found["promoted_in"], found["abridged"]) == (own, 2, False)
    for name in ("cursor", "restored_with"):
        refusal(case.request("GET", "draft/groups", params={name: foreign}), 404, "not-found")


def test_what_a_restore_would_bring_back_is_what_it_brings_back(case):
    case.stage(claim("Stays."), title="Active")
    base = case.stage(claim("Base.", "G5"), title="Base")
    case.stage(claim("Middle.", "G6"), title="Middle")
    top = case.stage(claim("Top.", "G7"), title="Top")["group_id"]
    reject(case, case.stage(claim("Apart."), title="Apart"))
    reject(case, base, with_dependents=True)
    assert titles(case.get("draft/groups", restored_with=top)) == ["Middle", "Base"]
    assert titles(case.get("draft/groups", restored_with=base["group_id"])) == []
    restored = case.revise(f"draft/groups/{top}/restore", with_dependencies=True)
    assert {group["title"] for group in restored["groups"]} == {"Base", "Middle", "Top"}


def test_a_record_can_be_read_with_only_its_latest_provenance(case):
    for text in ("One.", "Two.", "Three."):
        case.stage(reword("G2", text))
    whole = case.get("elements/G2")
    assert len(whole["provenance"]) == 3
    latest = case.get("elements/G2", latest_provenance=2)
    assert latest == whole | {"provenance": whole["provenance"][1:]}
