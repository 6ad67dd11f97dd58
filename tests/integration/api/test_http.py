"""The REST edge: credentials, the form of errors, bodies and downloads."""

import json
import socket
from pathlib import Path
from urllib.parse import unquote

import pytest

from casewright_core.limits import MAX_FILE_BYTES
from tests.integration.clients import approval_of, ok
from tests.integration.modes import embedded_only

CLAIM = {"type": "CreateClaim", "ref": "$top", "text": "The lift never moves with a door open."}
JSON = {"Content-Type": "application/json"}
FIXTURES = Path(__file__).parents[2] / "fixtures" / "sacm"

# The edge does the same whatever is behind it.
pytestmark = embedded_only


@pytest.fixture(scope="module")
def person(stack):
    return stack.person("author")


@pytest.fixture
def case(person):
    return person.new_case()


def problem(response, status, code):
    assert (response.status_code, response.json()["code"]) == (status, code), response.text
    assert response.headers["content-type"] == "application/problem+json"
    document = response.json()
    assert document["status"] == status
    assert document["type"] == f"urn:casewright:problem:{code}"
    assert all(document[member] for member in ("title", "detail", "next_action"))
    return document


def cookie_attributes(response):
    return {part.strip().lower() for part in response.headers["set-cookie"].split(";")[1:]}


def log_in(stack, person, **headers):
    account = {"username": person.username, "password": person.password}
    return stack.anonymous().http.post("/login", json=account, headers=headers)


def test_the_session_is_only_in_a_guarded_cookie(stack, person):
    response = log_in(stack, person)
    assert {"httponly", "samesite=lax"} <= cookie_attributes(response)
    assert "secure" not in cookie_attributes(response)
    assert response.cookies["casewright_session"] not in response.text
    assert "secure" in cookie_attributes(log_in(stack, person, **{"X-Forwarded-Proto": "https"}))


def test_logging_out_ends_the_session_itself(stack):
    person = stack.person()
    secret = person.http.cookies["casewright_session"]
    assert person.http.post("/logout").status_code == 204
    assert "casewright_session" not in person.http.cookies
    kept = {"Cookie": f"casewright_session={secret}"}
    problem(person.http.get("/me", headers=kept), 401, "unauthenticated")


def test_me_names_the_caller_and_the_mcp_address(stack, person):
    me = ok(person.http.get("/me"))
    assert (me["username"], me["kind"]) == (person.username, "session")
    assert me["mcp_url"] == stack.mcp_url


def test_a_token_is_not_promoted_by_a_cookie_beside_it(person, case):
    bearer = {"Authorization": f"Bearer {person.token('personal')}"}
    response = case.request("PUT", "consent", json={"mcp": True}, headers=bearer)
    problem(response, 403, "human-approval-required")


def test_a_token_is_issued_listed_and_revoked(stack):
    person = stack.person()
    issued = person.http.post("/tokens", json={"name": "nightly", "kind": "automation"})
    assert issued.status_code == 201
    program = stack.bearer(issued.json()["token"])
    assert ok(program.http.get("/me"))["token_name"] == "nightly"
    listed = person.http.get("/tokens")
    assert [token["name"] for token in listed.json()["items"]] == ["nightly"]
    assert issued.json()["token"] not in listed.text
    assert person.http.delete(f"/tokens/{issued.json()['id']}").status_code == 204
    problem(program.http.get("/me"), 401, "unauthenticated")


def test_an_agent_token_is_not_a_rest_credential(stack, person):
    problem(stack.bearer(person.token("agent")).http.get("/cases"), 401, "unauthenticated")


@pytest.mark.parametrize("origin", ["https://elsewhere.example", "null", "http://127.0.0.1:1"])
def test_a_write_from_a_foreign_origin_is_refused(stack, person, case, origin):
    foreign = {"Origin": origin}
    problem(case.request("PUT", "consent", json={"mcp": True}, headers=foreign), 403, "forbidden")
    assert ok(case.request("GET", headers=foreign))["consent"]["mcp"] is False
    refused = log_in(stack, person, **foreign)
    problem(refused, 403, "forbidden")
    assert "set-cookie" not in refused.headers


def test_a_write_from_our_own_origin_passes_even_through_a_proxy(stack, case):
    proxied = {"X-Forwarded-Host": "cases.example", "X-Forwarded-Proto": "https"}
    for headers, status in (
        ({"Origin": stack.web_url}, 200),
        ({"Origin": "https://cases.example", **proxied}, 200),
        ({"Origin": "http://cases.example", **proxied}, 403),
    ):
        assert case.request("PUT", "consent", json={}, headers=headers).status_code == status


def test_an_unknown_credential_is_the_answer_even_to_a_bad_body(stack):
    response = stack.bearer("no such token").http.post("/cases", content="{", headers=JSON)
    problem(response, 401, "unauthenticated")


def test_unknown_addresses_and_methods_are_problems(person):
    problem(person.http.get("/nothing"), 404, "not-found")
    response = person.http.patch("/cases")
    problem(response, 405, "invalid-request")
    assert response.headers["allow"] == "GET, POST"


@pytest.mark.parametrize(
    ("content", "media_type", "cause"),
    [
        (b'{"name": ', "application/json", "not JSON"),
        (b'{"name": "\xff"}', "application/json", "not JSON"),
        (b'{"name": ' + b"9" * 5000 + b"}", "application/json", "not JSON"),
        (b"[]", "application/json", "JSON object"),
        (b"[" * 100_000, "application/json", "nested"),
        (b'{"name": ' + b"[" * 300 + b"]" * 300 + b"}", "application/json", "nested"),
        (b"", "application/json", "name: Field required"),
        (b'{"name": "a", "owner": "b"}', "application/json", "owner"),
        (b'{"name": "a", "credential": {}}', "application/json", "credential"),
        (b'{"name": "\\ud800"}', "application/json", "name"),
        (b'{"name": "a"}', "text/plain", "Content-Type"),
        (b"--x--", "multipart/form-data", "boundary"),
        (b"nonsense", "multipart/form-data; boundary=x", "multipart"),
        (
            b'--x\r\nContent-Disposition: form-data; name="file"; filename="a"\r\n\r\n<cut',
            "multipart/form-data; boundary=x",
            "multipart",
        ),
        (
            b'--x\r\nContent-Disposition: form-data; name="file"\r\n\r\n<a/>\r\n--x--\r\n',
            "multipart/form-data; boundary=x",
            "with a filename",
        ),
    ],
    ids=lambda value: ascii(value)[:30],
)
def test_a_malformed_body_is_refused_with_its_cause(person, content, media_type, cause):
    response = person.http.post("/cases", content=content, headers={"Content-Type": media_type})
    assert cause in problem(response, 422, "invalid-request")["detail"]


def test_only_true_turns_a_consent_on(case):
    for value in ("yes", 1):
        problem(case.request("PUT", "consent", json={"mcp": value}), 422, "invalid-request")


@pytest.mark.parametrize("query", ["limit=0", "limit=1001", "cursor=x", "view=draft", "role=x"])
def test_a_bad_parameter_is_named(case, query):
    refused = problem(case.request("GET", f"elements?{query}"), 422, "invalid-request")
    assert refused["detail"].startswith(query.partition("=")[0])


def test_a_plan_takes_one_kind_of_selection(case):
    response = case.request("POST", "plans", json={"groups": [], "revert_to": 1})
    assert "only one" in problem(response, 422, "invalid-request")["detail"]


def test_operations_are_checked_after_the_revision(case):
    stale = case.revision()
    case.stage(CLAIM)
    body = {"title": "Late", "operations": [CLAIM, {"type": "Invent"}]}
    response = case.request(
        "POST", "draft/groups", json=body | {"expected_working_revision": stale}
    )
    assert problem(response, 409, "stale-revision")["current_working_revision"] == case.revision()
    body["expected_working_revision"] = case.revision()
    response = case.request("POST", "draft/groups", json=body)
    assert problem(response, 422, "invalid-operation")["index"] == 1


@pytest.mark.parametrize(
    ("path", "media_type"),
    [("login", "application/json"), ("cases", "multipart/form-data; boundary=x")],
)
def test_an_announced_oversize_body_is_refused_before_it_is_sent(stack, person, path, media_type):
    head = (
        f"POST /api/v1/{path} HTTP/1.1\r\nHost: test\r\nContent-Type: {media_type}\r\n"
        f"Authorization: Bearer {person.token('personal')}\r\nContent-Length: {2**40}\r\n\r\n"
    )
    with socket.create_connection(("127.0.0.1", stack.port), timeout=60) as connection:
        connection.sendall(head.encode())
        assert connection.recv(12, socket.MSG_WAITALL).startswith(b"HTTP/1.1 413")


def test_a_streamed_oversize_body_is_refused(person):
    chunks = (b" " * 65_536 for _ in range(17))
    problem(person.http.post("/cases", content=chunks, headers=JSON), 413, "too-large")


def test_a_file_one_byte_past_the_limit_is_refused(person):
    response = person.http.post("/cases", files={"file": ("big.xml", bytes(MAX_FILE_BYTES + 1))})
    assert "64 MiB" in problem(response, 413, "too-large")["detail"]


def test_a_sprawling_batch_is_refused(case):
    response = case.request("POST", "draft/check", json={"operations": [0] * 100_001})
    assert "1,000 operations" in problem(response, 413, "too-large")["detail"]


def test_a_validation_error_names_each_field_at_fault(case):
    def faults(**body):
        body["expected_working_revision"] = case.revision()
        problem = case.request("POST", "draft/groups", json=body).json()
        return [tuple(fault.values()) for fault in problem["faults"]]

    assert faults(title=" ", rationale="x" * 20_001) == [
        ("title", "too-short", 1),
        ("rationale", "too-long", 20_000),
    ]
    dated = {"type": "SetEvidence", "element": "Sn1", "valid_until": "next June"}
    assert faults(title="Dates", operations=[dated]) == [("valid_until", "malformed", None)]


def test_a_result_that_did_not_pass_is_also_a_problem(case):
    case.submit(case.stage(CLAIM))
    made = case.request("POST", "plans")
    assert made.status_code == 201
    plan = made.json()
    wrong = approval_of(plan) | {"plan_digest": "sha256:0", "granted_approvals": []}
    response = case.request("POST", f"plans/{plan['id']}/apply", json=wrong)
    result = problem(response, 409, "plan-digest-mismatch")
    assert result["passed"] is False
    assert result["next_action"] == result["safe_next_action"]
    codes = [diagnostic["code"] for diagnostic in result["diagnostics"]]
    assert codes == ["plan-digest-mismatch", "missing-required-approval"]


@pytest.mark.parametrize(
    "name", ['a"; filename="evil.exe', "line\r\nSet-Cookie: a=b", "../../etc/x", "安全ケース é"]
)
def test_any_name_makes_a_safe_download(person, name):
    content = person.new_case().export()
    created = person.http.post("/cases", files={"file": (f"{name}.xml", content)})
    assert created.status_code == 201
    response = person.http.get(f"/cases/{created.json()['id']}/export")
    assert response.content == content
    assert response.headers["x-content-type-options"] == "nosniff"
    assert response.headers["cache-control"] == "no-store"
    assert "set-cookie" not in response.headers
    kind, plain, full = response.headers["content-disposition"].split("; ")
    assert kind == "attachment"
    assert plain.isascii()
    assert plain.count('"') == 2
    assert not set(unquote(full)) & set('/\\"\r\n')


def test_the_losses_of_an_export_are_in_a_header_and_at_their_own_address(person):
    case = person.import_case(FIXTURES / "ode-truck-platoon.model")
    losses = case.get("export/losses")["losses"]
    headers = case.request("GET", "export", params={"format": "sacm23"}).headers
    shown = json.loads(headers["casewright-losses"])
    assert shown
    assert shown == losses[: len(shown)]
    assert int(headers["casewright-loss-count"]) == len(losses)


def test_a_caller_past_the_rate_limit_is_told_when_to_retry(start_stack, mode):
    admin = start_stack(mode, env={"CASEWRIGHT_RATE_LIMIT": 2}).admin
    responses = (admin.http.get("/me") for _ in range(200))
    refused = next(response for response in responses if not response.is_success)
    problem(refused, 429, "rate-limited")
    assert refused.headers["retry-after"] == "1"
