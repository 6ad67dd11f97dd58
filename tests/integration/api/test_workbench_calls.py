"""What the browser app needs of the API beyond the plain life of a draft."""

import pytest

from tests.integration.clients import ok
from tests.integration.writing import ROBOT, claim, remove, reword


@pytest.fixture
def case(stack):
    return stack.person("approver").import_case(ROBOT)


def test_only_its_author_describes_a_group_anew_when_submitting_it(stack, case):
    authored = case.add_member(stack.person("author"), "author")
    group = authored.stage(reword("G2", "The robot stops in time."), title="Edits")["group_id"]
    path, described = f"draft/groups/{group}/submit", {"title": "Stopping", "rationale": "Vague."}

    body = {"expected_working_revision": case.revision(), **described}
    assert case.request("POST", path, json=body).json()["code"] == "forbidden"
    authored.revise(path, **described)
    case.submit(group)

    [listed] = case.get("draft")["groups"]
    assert (listed["title"], listed["rationale"]) == ("Stopping", "Vague.")
    assert case.get("elements/G2")["provenance"][-1]["group_title"] == "Stopping"


def test_a_dry_run_on_accepted_leaves_the_draft_out(case):
    added = case.stage(claim("The brakes hold.", "G2", ref="$new"))["created"]["$new"]

    def removed(**view):
        body = {"operations": [remove("G2", descendants=True)], **view}
        changes = ok(case.request("POST", "draft/check", json=body))["changes"]
        return {change["id"] for change in changes if change["kind"] == "element"}

    assert removed() == {"G2", "G4", added}
    assert removed(view="accepted") == {"G2", "G4"}


def test_the_overview_names_the_languages_of_its_view(case):
    before = case.get("overview")["languages"]
    case.stage(reword("G2", "O robô para a tempo.", language="pt-BR"))
    assert case.get("overview")["languages"] == sorted([*before, "pt-br"])
    assert case.get("overview", view="accepted")["languages"] == before


def test_events_are_listed_after_a_revision_given_in_the_query(case):
    first = case.stage(claim("The horn sounds."))["working_revision"]
    case.stage(claim("The lamp flashes."))
    listed = case.get("draft/events", after_revision=first)["items"]
    assert [event["revision"] for event in listed] == [first + 1]
