"""No input is answered with a 500. Hosted, the database is PostgreSQL."""

import hashlib
import json

import pytest
import schemathesis
from hypothesis import HealthCheck, Phase, given, settings
from schemathesis import GenerationMode

from casewright_mcp.tools import TOOLS
from tests.integration import access_rules as rules
from tests.integration import surface
from tests.integration.clients import ok
from tests.integration.modes import hosted_only
from tests.integration.observing import ready
from tests.integration.writing import ROBOT, claim

# The last does not compress, and is longer than PostgreSQL can index.
LONG = "".join(hashlib.sha256(bytes([n])).hexdigest() for n in range(60))
ODD = ("a\x00b", "a\ud800b", LONG)
OPERATIONS = [
    {"type": "CreateClaim", "ref": "$new", "name": "Odd", "text": "Odd", "parent": "G1"},
    {"type": "UpdateElementText", "element": "G2", "text": "Seltsam", "language": "de"},
    {"type": "SetEvidence", "element": "Sn1", "location": "odd.pdf", "owner": "Odd"},
]
# They would end the run's own access, or cost a password hash each.
SPARED = {"sign_out", "change_password"}


@pytest.fixture
def case(stack):
    """Of a site admin, so that no route is out of reach."""
    person = stack.person()
    ok(stack.admin.http.put(f"/users/{person.username}", json={"site_admin": True}))
    return surface.furnished_case(person)


def spoilt(value, odd):
    """The value with one of its strings replaced, in every way there is."""
    if isinstance(value, str):
        yield odd
    elif isinstance(value, list):
        for index, item in enumerate(value):
            yield from ([*value[:index], each, *value[index + 1 :]] for each in spoilt(item, odd))
    elif isinstance(value, dict):
        for key, item in value.items():
            yield from (value | {key: each} for each in spoilt(item, odd))


def text_fields(model):
    fields = model.model_json_schema()["properties"] if model else {}
    kinds = {name: each.get("anyOf", [each])[0] for name, each in fields.items()}
    return [name for name, kind in kinds.items() if kind.get("type") == "string"]


# Thousands of calls, so only on the database that takes the fewest values.
@hosted_only
def test_nul_half_a_surrogate_pair_and_great_length_are_harmless_anywhere(stack, case):
    agent, failed = stack.bearer(case.client.token()), []
    routes = {name: route.takes for name, route in surface.ROUTES.items() if name not in SPARED}
    tools = {name: tool.arguments for name, tool in TOOLS.items()}
    for client, models, arguments, send in (
        (case.client, routes, *surface.REST),
        (agent, tools, *surface.MCP),
    ):
        for name, model in models.items():
            known = case.ids | {"archived": False}
            usual = arguments(name, known)
            for odd in ODD:
                optional = [usual | {f: odd} for f in text_fields(model) if f not in usual]
                for sent in (*spoilt(usual, odd), *optional):
                    if sent.get("case_id") == odd and name not in ("get_case", "begin_group"):
                        continue
                    if "expected_working_revision" in sent:
                        sent["expected_working_revision"] = case.revision()
                    answer = send(stack, client, name, sent)
                    if answer.status >= 500 and '"ai-provider"' not in answer.text:
                        failed.append(f"{name} {ascii(sent)[:300]}: {answer.text[:200]}")
    assert failed == []
    # Whatever was taken can also be read, approved and exported.
    ready(case, claim("Still in order."))
    case.apply(case.plan())
    for name, route in surface.ROUTES.items():
        if route.method == "GET" and rules.ROUTES[name].least != "anyone":
            sent = surface.route_arguments(name, case.ids)
            assert surface.request(stack, case.client, name, sent).status < 500, name


@pytest.mark.parametrize("odd", ODD, ids=["nul", "surrogate", "long"])
def test_the_same_holds_for_keys_files_and_operations(stack, odd):
    case = stack.person().import_case(ROBOT)
    post, as_json = case.client.http.post, {"Content-Type": "application/json"}
    raw = odd.encode(errors="surrogatepass")
    gsn = json.dumps({"module": {"name": odd}, "G1": {"text": odd}, f"G{odd}": {"text": "B"}})
    part = b'--b\r\nContent-Disposition: form-data; name="file"; filename="%s"\r\n\r\n%s\r\n--b--'
    as_form = {"Content-Type": "multipart/form-data; boundary=b"}
    renamed = ROBOT.read_bytes().replace(b'"G1"', b'"G%s"' % raw)
    for response in (
        case.request(
            "PUT", "group-roles", content=json.dumps({"roles": {odd: "viewer"}}), headers=as_json
        ),
        case.request("PUT", "consent", content=json.dumps({odd: True}), headers=as_json),
        post("/cases", content=part % (raw, ROBOT.read_bytes()), headers=as_form),
        post("/cases", files={"file": ("odd.gsn.yaml", gsn)}),
        post("/cases", files={"file": ("odd.xml", renamed)}),
    ):
        assert response.status_code < 500, response.text
    for sent in spoilt(OPERATIONS, odd):
        change = {"title": "Odd", "operations": sent, "expected_working_revision": case.revision()}
        answer = surface.request(stack, case.client, "begin_group", change | {"case_id": case.id})
        assert answer.status in (200, 422), answer.text
    for each in case.client.cases():
        ready(each, claim("Still in order.", parent=None))
        assert each.apply(each.plan())["passed"]


@hosted_only
@pytest.mark.slow
def test_schemathesis_finds_no_server_error(stack, case):
    client = case.client
    schema = schemathesis.openapi.from_dict(ok(client.http.get("/openapi.json")))
    cookies = {"casewright_session": client.http.cookies["casewright_session"]}
    outcomes = []

    def fuzz(operation, mode):
        @settings(max_examples=3, phases=[Phase.generate], suppress_health_check=list(HealthCheck))
        @given(operation.as_strategy(mode))
        def send(generated):
            # Made-up ids would never get past the first lookup.
            real = generated.path_parameters.keys() & case.ids.keys()
            generated.path_parameters |= {name: case.ids[name] for name in real}
            if isinstance(generated.body, dict) and "expected_working_revision" in generated.body:
                generated.body["expected_working_revision"] = case.revision()
            generated.headers.pop("Authorization", None)
            response = generated.call(stack.web_url, cookies=cookies, allow_redirects=False)
            outcomes.append(response.status_code)
            unconfigured = response.status_code == 503 and b'"ai-provider"' in response.content
            assert response.status_code < 500 or unconfigured, response.content

        send()

    for name, route in surface.ROUTES.items():
        if name not in {*SPARED, "follow_events", "set_archived"}:
            fuzz(schema[route.path][route.method], GenerationMode.POSITIVE)
            if route.takes and route.method != "GET":
                fuzz(schema[route.path][route.method], GenerationMode.NEGATIVE)
    assert sum(status < 300 for status in outcomes) > len(surface.ROUTES)
