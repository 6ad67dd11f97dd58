"""Users, members, tokens and limits."""

import pytest

from tests.integration.clients import ok
from tests.integration.databases import dump
from tests.integration.observing import attempt, refusal
from tests.integration.writing import ROBOT, claim


@pytest.fixture
def case(stack):
    return stack.person().import_case(ROBOT)


def test_only_a_site_admin_creates_users_and_has_no_rights_in_their_cases(stack, case):
    account = {"username": "newcomer", "password": "long enough"}
    refusal(case.client.http.post("/users", json=account), 403, "forbidden")
    taken = account | {"username": case.client.username}
    refusal(stack.admin.http.post("/users", json=taken), 409, "already-exists")
    refusal(case.as_(stack.admin).request("GET"), 404, "not-found")


def test_a_wrong_password_and_an_unknown_user_are_refused_alike(stack):
    tries = ({"username": name, "password": "wrong"} for name in ("admin", "nobody"))
    first, second = (stack.anonymous().http.post("/login", json=each) for each in tries)
    assert refusal(first, 401, "unauthenticated") == second.json()


def test_a_token_is_bound_by_its_scope_its_access_and_its_owners_role(stack, case):
    author = case.add_member(stack.person(), "author")
    body = {"title": "Try", "operations": [claim("Tried")]}
    reader = case.as_(stack.bearer(author.client.token("personal", [case], "read")))
    refusal(attempt(reader, "draft/groups", **body), 403, "forbidden")
    elsewhere = case.as_(stack.bearer(author.client.token("personal", [])))
    refusal(elsewhere.request("GET"), 404, "not-found")
    assert ok(elsewhere.client.http.get("/cases"))["items"] == []

    writer = case.as_(stack.bearer(author.client.token("personal", [case])))
    writer.revise("draft/groups", **body)
    case.add_member(author.client, "viewer")
    refusal(attempt(writer, "draft/groups", **body), 403, "forbidden")
    ok(case.request("DELETE", f"members/{author.client.username}"))
    refusal(writer.request("GET"), 404, "not-found")


def test_no_token_is_issued_for_a_foreign_case_or_by_a_token(stack, case):
    body = {"name": "Mine", "kind": "agent", "cases": [case.id], "access": "read"}
    refusal(stack.person().http.post("/tokens", json=body), 404, "not-found")
    token = stack.bearer(case.client.token("personal"))
    refusal(token.http.post("/tokens", json=body), 403, "human-approval-required")


def test_a_secret_is_shown_once_and_never_stored(stack, case):
    secret = case.client.token("personal")
    listed = case.client.http.get("/tokens")
    assert secret not in listed.text
    stored = repr(dump(stack)).encode()
    assert case.id.encode() in stored
    for each in (secret, case.client.password, case.client.http.cookies["casewright_session"]):
        assert each.encode() not in stored
    [token] = listed.json()["items"]
    refusal(stack.person().http.delete(f"/tokens/{token['id']}"), 404, "not-found")
    ok(case.client.http.delete(f"/tokens/{token['id']}"))
    refusal(case.as_(stack.bearer(secret)).request("GET"), 401, "unauthenticated")


def test_a_case_keeps_an_admin_and_its_settings_are_no_revision(stack, case):
    me = f"members/{case.client.username}"
    refusal(case.request("PUT", me, json={"role": "viewer"}), 422, "invalid-request")
    refusal(case.request("DELETE", me), 422, "invalid-request")
    refusal(case.request("PUT", "members/nobody", json={"role": "viewer"}), 404, "not-found")
    assert case.get()["consent"] == {"mcp": False, "ai_review": False}
    approver = case.add_member(stack.person(), "approver")
    refusal(approver.request("PUT", "consent", json={"mcp": True}), 403, "forbidden")
    case.consent(mcp=True)
    assert (case.revision(), case.get()["consent"]) == (0, {"mcp": True, "ai_review": False})


def test_the_rate_limit_is_for_each_credential(start_stack):
    stack = start_stack(env={"CASEWRIGHT_RATE_LIMIT": 0.001})
    first, second = (stack.anonymous().sign_in("admin", stack.admin.password) for _ in range(2))
    ok(first.http.get("/cases"))
    refusal(first.http.get("/cases"), 429, "rate-limited")
    ok(second.http.get("/cases"))
