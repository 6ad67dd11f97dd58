"""People who come in through a real OpenID provider, and their agents."""

import itertools
import time
from contextlib import contextmanager
from urllib.parse import unquote

import httpx2
import pytest
from cryptography.hazmat.primitives.asymmetric import rsa
from mcp import Client
from mcp.client.auth import OAuthClientProvider
from mcp.client.streamable_http import streamable_http_client
from mcp.shared.auth import (
    AuthorizationCodeResult,
    OAuthClientInformationFull,
    OAuthClientMetadata,
)

from tests.integration.cli.test_cli import Terminal
from tests.integration.clients import ok
from tests.integration.identity_provider import AGENTS, CLIENT_SECRET, IdentityProvider
from tests.integration.mcp.test_mcp_admission import message
from tests.integration.modes import embedded_only
from tests.integration.observing import ready, refusal, try_plan
from tests.integration.processes import wait_until
from tests.integration.stack import ADMIN_PASSWORD, Stack
from tests.integration.writing import ROBOT, claim

_numbers = itertools.count(1)


@contextmanager
def _site(folder, mode, **settings):
    stack = Stack(folder, mode)
    issuer = IdentityProvider(stack)
    stack.server.env |= issuer.settings | settings | {"CASEWRIGHT_LOG_EXCEPTION_TEXT": None}
    try:
        issuer.start()
        with stack:
            yield issuer
    finally:
        issuer.stop()


@pytest.fixture(scope="module")
def issuer(tmp_path_factory):
    """Hosted, as such a site is. The last test and the browser's sign on to an embedded one."""
    settings = {"CASEWRIGHT_OIDC_ADMIN_GROUP": "operators", "CASEWRIGHT_LOG_REQUESTS": "true"}
    with _site(tmp_path_factory.mktemp("hosted"), "hosted", **settings) as issuer:
        yield issuer


@pytest.fixture
def site(issuer):
    return issuer.stack


@pytest.fixture
def sub():
    return f"subject-{next(_numbers)}"


def mcp_status(site, token):
    return site.anonymous().http.post(site.mcp_url, **message(token)).status_code


def lacks_scope(response):
    challenge = response.headers.get("www-authenticate", "")
    return response.status_code == 403 and 'error="insufficient_scope"' in challenge


@embedded_only
def test_the_sign_in_page_is_told_the_ways(site, stack):
    assert ok(stack.anonymous().http.get("/login")) == {"password": True, "oidc": None}
    refusal(stack.anonymous().http.get("/login/oidc"), 404, "not-found")
    oidc = ok(site.anonymous().http.get("/login"))["oidc"]
    assert oidc == {"name": "single sign-on", "url": f"{site.web_url}/api/v1/login/oidc"}


def test_identity_is_the_subject_and_never_the_name(issuer, site, sub):
    secret_case = site.admin.new_case()
    namesake = issuer.person(sub, preferred_username="Admin", name="A\x00 namesake\ud800")
    assert namesake.me["username"] == "Admin-2"
    assert (namesake.me["site_admin"], namesake.me["display_name"]) == (False, "A  namesake")
    refusal(secret_case.as_(namesake).request("GET"), 404, "not-found")
    site.anonymous().sign_in("admin", ADMIN_PASSWORD)
    assert issuer.person(sub, preferred_username="renamed").username == "Admin-2"
    assert issuer.person(f"{sub}b", preferred_username="Admin").username == "Admin-3"
    assert issuer.person(f"{sub}c", preferred_username="../", email="é x@b").username == "é-x@b"

    reset = site.admin.http.put("/users/Admin-2/password", json={"password": "a way round"})
    assert "single sign-on" in refusal(reset, 422, "invalid-request")["detail"]
    empty = site.anonymous().http.post("/login", json={"username": "Admin-2", "password": ""})
    refusal(empty, 401, "unauthenticated")


def test_a_sign_in_ends_only_in_the_browser_that_began_it_and_only_once(issuer, site, sub):
    browser, other = site.anonymous(), site.anonymous()
    departure, second_tab = issuer.depart(browser), issuer.depart(browser)
    assert departure.params["code_challenge_method"] == "S256"
    back = issuer.visit(departure, {"sub": sub})
    others_state = issuer.depart(other).params["state"]
    for client, url in (
        (other, back),
        # The other browser's own state, which leaves PKCE to notice.
        (other, issuer.visit(second_tab, {"sub": sub}).copy_set_param("state", others_state)),
        (browser, back.copy_set_param("iss", site.web_url)),
        (browser, issuer.visit(departure.copy_set_param("nonce", "other"), {"sub": sub})),
        (browser, issuer.visit(departure, {})),
    ):
        refusal(client.http.get(url), 401, "unauthenticated")
        assert client.http.get("/me").status_code == 401
    cookies = "; ".join(f"{each.name}={each.value}" for each in browser.http.cookies.jar)
    assert browser.http.get(back).status_code == 303
    refusal(other.http.get(back, headers={"Cookie": cookies}), 401, "unauthenticated")
    assert browser.http.get(issuer.visit(second_tab, {"sub": sub})).status_code == 303

    page = other.http.get(back.copy_set_param("error", "<b>"), headers={"Accept": "text/html"})
    assert (page.status_code, page.headers["location"]) == (303, "/")
    said = unquote(page.cookies["casewright_sign_in_failure"])
    assert said == "The identity provider did not sign you in. Try again."


def test_the_browser_returns_only_to_this_site(issuer, site, sub):
    def lands(return_to):
        response = issuer.attempt(site.anonymous(), {"sub": sub}, return_to=return_to)
        return response.headers["location"]

    assert lands("/cases/c.1?select=G%201;2#x") == "/cases/c.1?select=G%201;2#x"
    for foreign in ("//a.invalid", "/\\a.invalid", "/\t/a.invalid", "https://a.invalid", "/\n"):
        assert lands(foreign) == "/"


def test_groups_give_roles_until_a_sign_in_without_them(issuer, site, sub):
    case = site.person().new_case()
    early = issuer.person(sub, groups=["/safety/all", "/safety/leads", "operators"])
    token = case.as_(site.bearer(early.token("personal")))
    assert early.me["site_admin"]
    roles = {"/safety/all": "viewer", "/safety/leads": "approver", "owners": "admin"}
    ok(case.request("PUT", "group-roles", json={"roles": roles}))
    assert (token.get()["role"], case.get("group-roles")["roles"]) == ("approver", roles)
    member = f"members/{early.username}"
    assert (
        "/safety/leads" in refusal(case.request("DELETE", member), 422, "invalid-request")["detail"]
    )
    demote = site.admin.http.put(f"/users/{early.username}", json={"site_admin": False})
    refusal(demote, 422, "invalid-request")

    issuer.person(sub, groups="/safety/all")
    assert (token.get()["role"], ok(early.http.get("/me"))["site_admin"]) == ("viewer", False)
    case.add_member(early, "assessor")
    issuer.person(sub, groups=["owners"])
    assert token.get()["role"] == "assessor"
    ok(case.request("DELETE", member))
    assert token.get()["role"] == "admin"
    refusal(case.request("DELETE", f"members/{case.client.username}"), 422, "invalid-request")
    issuer.person(sub)
    refusal(token.request("GET"), 404, "not-found")
    changes = [e["details"] for e in case.get("history")["items"] if "username" in e["details"]]
    expected = ["approver", "viewer", "assessor", None, "admin", None]
    assert [change["role"] for change in changes] == expected


async def test_the_sdk_finds_the_issuer_and_signs_its_agent_in(issuer, site, sub):
    person, held = issuer.person(sub), {}
    client = {"redirect_uris": [issuer.agent_callback], "token_endpoint_auth_method": "none"}

    class Storage:
        async def get_tokens(self):
            return held.get("tokens")

        async def set_tokens(self, tokens):
            held["tokens"] = tokens

        async def get_client_info(self):
            return OAuthClientInformationFull(client_id=AGENTS[0], **client)

    async def browse(url):
        held["back"] = issuer.visit(url, {"sub": sub})

    async def come_back():
        return AuthorizationCodeResult(**held["back"].params)

    metadata = OAuthClientMetadata(**client)
    auth = OAuthClientProvider(site.mcp_url, metadata, Storage(), browse, come_back)
    async with (
        httpx2.AsyncClient(auth=auth, trust_env=False, timeout=60) as http,
        Client(streamable_http_client(site.mcp_url, http_client=http)) as agent,
    ):
        status = (await agent.call_tool("get_connection_status", {})).structured_content
    assert (status["username"], status["kind"]) == (person.username, "agent")
    assert (status["token_name"], status["access"]) == (AGENTS[0], "draft")


async def test_an_access_token_is_an_agent_under_the_same_consent(issuer, site, sub):
    case = issuer.person(sub).import_case(ROBOT)
    tokens = issuer.tokens(sub)
    token = tokens["access_token"]

    def now(**more):
        return {"case_id": case.id, "expected_working_revision": case.revision(), **more}

    async with site.mcp(token) as agent:
        assert (await agent.refused("list_terms", case_id=case.id))["code"] == "consent-required"
        case.consent()
        begun = await agent.call("begin_change_group", **now(title="A", operations=[claim("B")]))
    group = begun["group_id"]
    async with site.mcp(issuer.tokens(sub, client=AGENTS[1])["access_token"]) as agent:
        problem = await agent.refused("submit_change_group", **now(group_id=group))
        assert problem["code"] == "forbidden"
    reader = site.bearer(issuer.tokens(sub, "casewright:read")["access_token"])
    submit = {"name": "submit_change_group", "arguments": now(group_id=group)}
    call = {"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": submit}
    accept = {"Accept": "application/json, text/event-stream"}
    assert lacks_scope(reader.http.post(site.mcp_url, json=call, headers=accept))
    fresh = issuer.refreshed(tokens)["access_token"]
    assert fresh != token
    async with site.mcp(fresh) as agent:
        await agent.call("submit_change_group", **now(group_id=group))
    shown = case.get(f"draft/groups/{group}")
    assert (shown["source"], shown["agent"]) == ("mcp", AGENTS[0])

    plan, as_cookie = case.plan(), site.anonymous()
    as_cookie.http.cookies["casewright_session"] = token
    for client in (site.bearer(token), as_cookie):
        refusal(try_plan(case.as_(client), plan), 401, "unauthenticated")
    assert ok(case.client.http.get("/tokens"))["items"] == []
    assert case.apply(plan)["receipt"]["approver"] == case.client.username
    for secret in (token, fresh, CLIENT_SECRET):
        assert secret not in site.server.output()


def test_only_a_sound_token_for_this_gateway_and_a_known_user_is_taken(issuer, site, sub):
    issuer.person(sub)
    assert mcp_status(site, issuer.signed(sub)) == 200
    for fault, token in {
        "another audience": issuer.tokens(sub, resource=site.web_url + "/x")["access_token"],
        "an ID token": issuer.tokens(sub)["id_token"],
        "never signed in": issuer.tokens(f"{sub}-stranger")["access_token"],
        "another issuer": issuer.signed(sub, iss=site.web_url),
        "another key": issuer.signed(sub, rsa.generate_private_key(65_537, 2_048)),
        "a shared key": issuer.signed(sub, CLIENT_SECRET * 2, "HS256"),
        "unsigned": issuer.signed(sub, algorithm="none"),
        "just expired": issuer.signed(sub, exp=int(time.time()) - 1),
        "endless": issuer.signed(sub, exp=None),
        "for no audience": issuer.signed(sub, aud=None),
        "bound to a key": issuer.signed(sub, cnf={"jkt": "thumbprint"}),
        "no JWT": "a.b.c",
    }.items():
        assert mcp_status(site, token) == 401, fault


def test_disabling_ends_the_issuers_tokens_too(issuer, site, sub):
    user = f"/users/{issuer.person(sub).username}"
    used, unused = (issuer.tokens(sub)["access_token"] for _ in range(2))
    assert mcp_status(site, used) == 200
    ok(site.admin.http.put(user, json={"disabled": True}))
    refusal(issuer.attempt(site.anonymous(), {"sub": sub}), 403, "forbidden")
    assert mcp_status(site, issuer.signed(sub, iat=int(time.time()) + 2)) == 401
    ok(site.admin.http.put(user, json={"disabled": False}))
    assert [mcp_status(site, token) for token in (used, unused)] == [401, 401]
    assert mcp_status(site, issuer.signed(sub, iat=int(time.time()) + 2)) == 200


def test_the_terminal_takes_a_pasted_token_and_sends_approval_to_the_browser(
    issuer, site, sub, tmp_path
):
    case = issuer.person(sub).import_case(ROBOT)
    ready(case, claim("The robot stops."))
    terminal, token = Terminal(tmp_path, case.client), case.client.token("personal")
    login = ("login", "--url", site.web_url)
    terminal.run(*login, "--with-token", answers=[case.client.token("automation")], status=2)
    assert f"{site.web_url}/account" in terminal.run(*login, answers=["", f" {token} "]).text
    terminal.run(*login, "--with-token", answers=[token])
    for command in (("promote", case.id), ("revert", case.id, 1)):
        address = terminal.run(*command, status=1).stdout.decode().split()[-1]
        page, _, plan_id = address.rpartition("/")
        assert page == f"{site.web_url}/cases/{case.id}/plans"
        assert case.apply(case.get(f"plans/{plan_id}"))["passed"]


def test_a_site_for_one_group_without_passwords_outlives_an_outage_and_a_new_key(tmp_path):
    settings = {"CASEWRIGHT_OIDC_USER_GROUP": "staff", "CASEWRIGHT_PASSWORD_SIGN_IN": "false"}
    with _site(tmp_path, "embedded", **settings) as issuer:
        site, browser = issuer.stack, issuer.stack.anonymous()
        local = {"username": "admin", "password": ADMIN_PASSWORD}
        refusal(browser.http.post("/login", json=local), 403, "forbidden")
        refusal(issuer.attempt(browser, {"sub": "visitor"}), 403, "forbidden")
        leaver = issuer.person("leaver", groups=["staff"])
        back = issuer.visit(issuer.depart(browser), {"sub": "stayer", "groups": ["staff"]})
        issuer.stop()
        assert refusal(browser.http.get(back), 503, "unavailable")["service"] == "issuer"
        token = leaver.token("agent")

        issuer.start()
        wait_until(lambda: mcp_status(site, issuer.signed("leaver")) == 200, "the new key", 30)
        refusal(issuer.attempt(browser, {"sub": "leaver"}), 403, "forbidden")
        assert (leaver.http.get("/me").status_code, mcp_status(site, token)) == (401, 401)
        assert mcp_status(site, issuer.signed("leaver", iat=int(time.time()) + 2)) == 401


def test_a_group_matches_its_path_and_groups_left_out_change_nothing(issuer, site, sub):
    case = site.person().new_case()
    ok(case.request("PUT", "group-roles", json={"roles": {"brakes": "author"}}))
    stranger = issuer.person(f"{sub}-other", groups=["/bicycles/brakes"])
    refusal(case.as_(stranger).request("GET"), 404, "not-found")
    person = issuer.person(sub, groups=["/brakes", "/operators"])
    token = case.as_(site.bearer(person.token("personal")))
    elsewhere = {"_claim_names": {"groups": "a"}, "_claim_sources": {"a": {"endpoint": issuer.url}}}
    response = issuer.attempt(site.anonymous(), {"sub": sub, **elsewhere})
    assert "too many" in refusal(response, 403, "forbidden")["detail"]
    refusal(issuer.attempt(site.anonymous(), {"sub": sub, "userinfo": "fails"}), 503, "unavailable")
    assert (token.get()["role"], ok(person.http.get("/me"))["site_admin"]) == ("author", True)


def test_the_tokens_of_entra_and_okta_are_taken_as_the_recipes_say(tmp_path):
    with _site(tmp_path, "embedded") as issuer:
        site, api = issuer.stack, "api://casewright"
        person = issuer.person("pairwise", userinfo="fails")
        entra = {"OIDC_SUBJECT_CLAIM": "oid", "MCP_AUDIENCE": "casewright"}
        entra |= {"MCP_READ_SCOPE": f"{api}/read", "MCP_DRAFT_SCOPE": f"{api}/draft"}
        site.restart(env={f"CASEWRIGHT_{name}": value for name, value in entra.items()})
        refusal(issuer.attempt(site.anonymous(), {"sub": "pairwise"}), 401, "unauthenticated")
        assert issuer.person("pairwise", oid="object-1").username == person.username

        def post(**claims):
            token = issuer.signed("another", aud="casewright", scope=None, **claims)
            return site.anonymous().http.post(site.mcp_url, **message(token))

        assert post(oid="object-1", scp="draft").status_code == 200
        assert post(oid="object-2", scp="draft").status_code == 401
        # As an ID token is, whose audience is the same here.
        assert lacks_scope(response := post(oid="object-1"))
        assert f'scope="{api}/read {api}/draft"' in response.headers["www-authenticate"]
        site.restart(env={"CASEWRIGHT_MCP_SUBJECT_CLAIM": "uid"})
        assert post(uid="object-1", scp=["read"]).status_code == 200
