"""Renaming and deleting cases, stopping tokens, and calls that are sent twice."""

import pytest

from tests.integration.clients import ok
from tests.integration.modes import embedded_only
from tests.integration.observing import promote, ready, refusal
from tests.integration.review.test_comments import comment, try_reply
from tests.integration.writing import ROBOT, claim


@pytest.fixture
def case(stack):
    return stack.person().import_case(ROBOT)


def test_a_mistaken_import_is_deleted_with_all_that_hangs_on_it(stack, case):
    http, address = case.client.http, f"/cases/{case.id}"
    other = case.client.import_case(ROBOT)
    author = case.add_member(stack.person(), "author")
    ready(author, claim("The horn sounds."))
    ok(try_reply(case, comment(author, "G2", f"Why, @{case.client.username}?"), "Because."))
    case.plan()
    assert ok(http.patch(address, json={"name": " Wrong file "}))["name"] == "Wrong file"
    assert case.get("history")["items"][-1]["details"]["after"] == "Wrong file"
    assert "in use" in refusal(http.delete(address), 422, "invalid-request")["detail"]
    promote(other, claim("Approved."))
    for each in (case, other):
        ok(each.request("PUT", "archived", json={"archived": True}))
    refusal(http.delete(f"/cases/{other.id}"), 422, "invalid-request")

    ok(http.delete(address))
    refusal(http.get(address), 404, "not-found")
    assert ok(http.get("/inbox"))["total"] == 0
    assert other.request("GET", "export", params={"version": 1}).content == ROBOT.read_bytes()
    assert f"{case.client.username} deleted the case {case.id}" in stack.server.output()


def test_an_admin_sees_and_stops_a_members_token_in_their_case_alone(stack, case):
    author = case.add_member(stack.person(), "author")
    own = author.client.new_case()
    pipeline = stack.bearer(author.client.token("automation", name="nightly"))
    author.client.token("agent", [own], name="elsewhere")
    [listed] = case.get("agents")["items"]
    assert (listed["name"], listed["used_at"], listed["stopped"]) == ("nightly", None, False)
    ready(case.as_(pipeline), claim("Built."))
    assert case.get("agents")["items"][0]["used_at"]
    for _ in range(2):
        ok(case.request("DELETE", f"agents/{listed['id']}"))
    refusal(case.as_(pipeline).request("GET", "draft"), 404, "not-found")
    assert [each["id"] for each in ok(pipeline.http.get("/cases"))["items"]] == [own.id]
    assert case.get("agents")["items"][0]["stopped"]
    assert [each["kind"] for each in case.get("history")["items"]].count("agent") == 1


@embedded_only
def test_a_repeat_makes_no_second_token_or_case(stack):
    http = stack.person().http
    asked = {"name": "Once", "kind": "automation", "idempotency_key": "k"}
    lost, issued = (ok(http.post("/tokens", json=asked)) for _ in range(2))
    assert [each["id"] for each in ok(http.get("/tokens"))["items"]] == [issued["id"]]
    assert [stack.bearer(t["token"]).http.get("/me").status_code for t in (lost, issued)] == [
        401,
        200,
    ]
    refusal(http.post("/tokens", json=asked | {"name": "Other"}), 409, "idempotency-key-reused")
    form = {"files": {"file": ("a.xml", ROBOT.read_bytes())}, "data": {"idempotency_key": "k"}}
    assert len({ok(http.post("/cases", **form))["id"] for _ in range(2)}) == 1


@embedded_only
def test_names_and_roles_are_not_taken_over_unawares(stack, case):
    twin = {"username": case.client.username.upper(), "password": "long enough"}
    refusal(stack.admin.http.post("/users", json=twin), 409, "already-exists")
    member = case.add_member(stack.person(), "approver").client.username
    body = {"role": "viewer", "expected_role": "none"}
    told = refusal(case.request("PUT", f"members/{member}", json=body), 409, "already-exists")
    assert "already a member, as approver" in told["detail"]
    ok(case.request("PUT", f"members/{member}", json=body | {"expected_role": "approver"}))
