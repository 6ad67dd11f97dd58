import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from casewright_core.refusal import Refusal
from casewright_mcp import results
from casewright_mcp.truncation import MAX_RESULT, encoded_size, truncate, truncate_part

JAPANESE = "制動距離は十分に短い" * 2_000


def bounded(document):
    result = results.success(document).model_dump(mode="json", by_alias=True, exclude_none=True)
    message = {"jsonrpc": "2.0", "id": 1, "result": result}
    assert len(json.dumps(message, separators=(",", ":"))) <= MAX_RESULT
    return document


def mended(shown, source):
    """What an agent has after following every `part`."""
    shown = json.loads(json.dumps(bounded(shown)))
    cuts = shown.pop("truncated", [])
    shown.pop("note", None)
    while cuts:
        cut = cuts.pop()
        rest = bounded(truncate_part(source, cut["part"]))
        assert rest["value"]
        cuts += rest.get("truncated", [])
        holder, key = {"": shown}, ""
        for step in cut["path"].split("/")[1:]:
            holder = holder[key]
            step = step.replace("~1", "/").replace("~0", "~")
            key = int(step) if isinstance(holder, list) else step
        assert len(holder[key]) == cut["end"]
        more = rest["value"]
        holder[key] = holder[key] | more if isinstance(more, dict) else holder[key] + more
    return shown


def test_a_document_that_fits_is_untouched():
    document = {"id": "G1", "text": "x" * 20_000}
    assert truncate(document) == document


@given(st.dictionaries(st.text(), st.lists(st.text() | st.integers(0, 9) | st.none())))
def test_the_weight_is_that_of_both_copies_in_ascii(document):
    text = results.success(document).content[0].text
    copies = [json.dumps(copy, separators=(",", ":")) for copy in (document, text)]
    assert encoded_size(document) == sum(map(len, copies))


texts = st.builds(
    lambda unit, times: (unit * times)[:20_000],
    st.sampled_from(["a", "制", "🚦", '"\\', "\x01\n", "ab 制🚦"]),
    st.sampled_from([0, 1, 300, 4_000, 20_000]),
)
ids = st.sampled_from([0, 3, 5_000]).map(lambda count: [f"G{n}" for n in range(count)])
records = st.fixed_dictionaries({"id": st.just("G1"), "text": texts, "elements": ids})


@settings(max_examples=25)
@given(
    st.fixed_dictionaries(
        {
            "text": texts,
            "description": texts,
            "accepted": st.none() | records,
            "children": st.lists(records, max_size=3),
            "dependency_reasons": st.dictionaries(st.sampled_from(["a/b", "~1", "c@2"]), texts),
        }
    )
)
def test_whatever_is_cut_can_be_read_back_exactly(document):
    assert mended(truncate(document), document) == document


def test_an_elements_own_text_outlasts_the_copies_beside_it():
    text = "x" * 20_000
    shown = bounded(truncate({"text": text, "provenance": [{"before": text, "after": text}] * 5}))
    assert shown["text"] == text


def test_shortened_pages_give_every_item_once():
    items = [{"id": f"G{n}", "text": "制動" * (n % 200)} for n in range(700)]
    seen, cursor = [], "0"
    while cursor:
        offset = int(cursor)
        page = {"items": items[offset:], "next_cursor": None, "total": len(items)}
        shown = bounded(truncate(page, pages="items", offset=offset))
        assert ("note" in shown) == (shown["next_cursor"] is not None)
        seen += shown["items"]
        cursor = shown["next_cursor"]
    assert seen == items


def test_long_texts_leave_room_for_several_items_a_page():
    page = {"items": [{"id": f"G{n}", "text": JAPANESE} for n in range(100)], "next_cursor": None}
    shown = bounded(truncate(page, pages="items"))
    assert len(shown["items"]) >= 5
    assert shown["next_cursor"] == str(len(shown["items"]))
    assert [cut["path"] for cut in shown["truncated"]] == [
        f"/items/{n}/text" for n in range(len(shown["items"]))
    ]


@pytest.mark.parametrize(("ref", "all_fit"), [("$c", True), ("$" + "制" * 95, False)])
def test_a_change_keeps_its_revision_and_group_and_favours_its_ids(ref, all_fit):
    created = {f"{ref}{n}": f"G{n}" for n in range(1_000)}
    findings = [{"message": JAPANESE, "elements": list(created.values())}] * 50
    staged = {"working_revision": 7, "group_id": "g1", "created": created, "findings": findings}
    shown = bounded(truncate(staged, "Look elsewhere."))
    assert (shown["working_revision"], shown["group_id"]) == (7, "g1")
    assert (shown["created"] == created) == all_fit
    assert shown["findings"]
    assert "Look elsewhere." in shown["note"]
    assert not any("part" in cut for cut in shown["truncated"])


def test_a_long_refusal_stays_a_problem_document():
    change = {"revision": 1, "group_id": "g1", "elements": [f"G{n}" for n in range(200)]}
    refusal = Refusal("stale-revision", "Old.", current_working_revision=9, changes=[change] * 999)
    text = results.failure(refusal).content[0].text
    problem = json.loads(text)
    assert len(json.dumps(text)) <= MAX_RESULT
    assert (problem["code"], problem["current_working_revision"]) == ("stale-revision", 9)
    assert problem["changes"][0] == change
    assert "get_draft_events" in problem["note"]


@pytest.mark.parametrize("part", ["/absent@0", "/items/9@0", "/items/x@0", "/total@0", "/a/b@0"])
def test_a_part_that_is_not_there_is_refused(part):
    with pytest.raises(Refusal, match="no text or list"):
        truncate_part({"items": [], "total": 0, "a": "text"}, part)


def test_thousands_of_groups_are_all_within_reach():
    groups = [{"id": f"g{n}", "title": "制動"} for n in range(3_000)]
    draft = {"working_revision": 3_000, "groups": groups, "dependents": [g["id"] for g in groups]}
    assert mended(truncate(draft), draft) == draft
