"""Passwords, managing users, and archiving, as people meet them."""

import pytest

from casewright_core.refusal import Refusal
from casewright_owner.settings import Settings
from casewright_wire.settings import load
from tests.integration.cli.test_cli import Terminal
from tests.integration.clients import ok
from tests.integration.mcp.test_mcp_admission import message
from tests.integration.observing import attempt, ready, refusal, try_plan
from tests.integration.writing import ROBOT, claim


def try_password(client, username, password, **options):
    return client.http.post("/login", json={"username": username, "password": password}, **options)


def test_changing_a_password_needs_the_old_one_and_ends_the_other_sessions(stack):
    person = stack.person()
    other = stack.anonymous().sign_in(person.username, person.password)
    change = {"current_password": "a guess", "new_password": "自分だけの合言葉です"}
    refusal(person.http.put("/me/password", json=change), 422, "invalid-request")
    ok(other.http.get("/me"))
    ok(person.http.put("/me/password", json=change | {"current_password": person.password}))
    assert [each.http.get("/me").status_code for each in (person, other)] == [200, 401]
    refusal(try_password(other, person.username, person.password), 401, "unauthenticated")
    other.sign_in(person.username, change["new_password"])


def test_disabling_ends_every_session_and_token_for_good(stack):
    person = stack.person()
    case = stack.admin.new_case()
    case.add_member(person, "admin")
    personal, agent = stack.bearer(person.token("personal")), person.token("agent")
    user = f"/users/{person.username}"
    assert ok(stack.admin.http.put(user, json={"disabled": True}))["disabled"]
    refusal(try_password(stack.anonymous(), person.username, person.password), 403, "forbidden")
    refusal(try_password(stack.anonymous(), person.username, "a guess"), 401, "unauthenticated")
    assert [member["disabled"] for member in case.get("members")["items"]] == [False, True]
    refusal(case.request("DELETE", "members/admin"), 422, "invalid-request")

    ok(stack.admin.http.put(user, json={"disabled": False}))
    assert [each.http.get("/me").status_code for each in (person, personal)] == [401, 401]
    assert stack.anonymous().http.post(stack.mcp_url, **message(agent)).status_code == 401
    assert case.as_(person.sign_in(person.username, person.password)).get()["role"] == "admin"


def test_site_admins_list_and_appoint_users_but_cannot_remove_themselves(stack):
    person, admin = stack.person("Listed"), stack.admin.http
    [listed] = ok(admin.get("/users", params={"query": person.username.upper()}))["items"]
    assert (listed["site_admin"], listed["signs_in_with"]) == (False, "password")
    assert listed["signed_in_at"] > listed["created_at"]
    assert "argon2" not in admin.get("/users").text
    ok(admin.put(f"/users/{person.username}", json={"site_admin": True}))
    me = f"/users/{person.username}"
    for change in ({"disabled": True}, {"site_admin": False}):
        refusal(person.http.put(me, json=change), 422, "invalid-request")
    own_reset = person.http.put(f"{me}/password", json={"password": "without the old"})
    refusal(own_reset, 422, "invalid-request")
    ok(admin.put(me, json={"site_admin": False}))
    refusal(person.http.get("/users"), 403, "forbidden")


def test_guessing_holds_up_strangers_only_and_a_reset_ends_the_wait(stack):
    person, stranger = stack.person(), stack.anonymous()
    account = (person.username, person.password)
    for _ in range(20):
        if (response := try_password(stranger, person.username, "a guess")).status_code != 401:
            break
    wait = refusal(response, 429, "rate-limited")["retry_after"]
    assert 0 < wait == int(response.headers["retry-after"]) <= 30
    ok(try_password(person, *account))
    ok(try_password(stack.bearer(person.token("personal")), *account))
    ok(stack.admin.http.put(f"/users/{person.username}/password", json={"password": "a new one"}))
    stranger.sign_in(person.username, "a new one")


def test_an_archived_case_is_unlisted_and_frozen_until_it_is_brought_back(stack, tmp_path):
    case = stack.person().import_case(ROBOT)
    ready(case, claim("Planned before."))
    plan, revision = case.plan(), case.revision()
    for _ in range(2):
        ok(case.request("PUT", "archived", json={"archived": True}))
    assert case.client.cases() == []
    [listed] = ok(case.client.http.get("/cases", params={"archived": True}))["items"]
    assert (listed["id"], listed["archived"]) == (case.id, True)
    refusal(try_plan(case, plan), 409, "case-archived")
    refusal(attempt(case, "draft/groups", title="More"), 409, "case-archived")
    env = {"CASEWRIGHT_URL": stack.web_url, "CASEWRIGHT_TOKEN": case.client.token("personal")}
    assert Terminal(tmp_path, case.client, **env).run("export", case.id).stdout == case.export()

    ok(case.request("PUT", "archived", json={"archived": False}))
    assert ([each.id for each in case.client.cases()], case.revision()) == ([case.id], revision)
    assert case.apply(plan)["passed"]
    audited = [e["summary"] for e in case.get("history")["items"] if e["kind"] == "archive"]
    assert audited == ["Archived the case", "Unarchived the case"]


@pytest.mark.parametrize(
    ("variables", "cause"),
    [
        ({"OIDC_ISSUER": "http://issuer.invalid"}, "https://"),
        ({"OIDC_ISSUER": "https://issuer.invalid"}, "CASEWRIGHT_PUBLIC_URL"),
        ({"PASSWORD_SIGN_IN": "false"}, "CASEWRIGHT_OIDC_ISSUER"),
    ],
)
def test_half_configured_single_sign_on_stops_the_start(variables, cause, monkeypatch):
    for name, value in variables.items():
        monkeypatch.setenv(f"CASEWRIGHT_{name}", value)
    with pytest.raises(Refusal, match=cause):
        load(Settings)
