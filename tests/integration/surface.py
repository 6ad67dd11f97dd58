"""Every route and tool that is served, each made callable from its own declaration."""

import json
from dataclasses import dataclass
from typing import Any

from casewright_mcp.tools import TOOLS
from casewright_web.app import create_app
from casewright_web.settings import Settings
from casewright_wire.bus import Bus
from casewright_wire.memory import MemoryTransport
from tests.integration import access_rules
from tests.integration.clients import ok
from tests.integration.mcp.test_mcp_admission import OLD, message
from tests.integration.observing import promote, ready
from tests.integration.writing import ROBOT, claim

APP = create_app(Bus(MemoryTransport()), Settings())
ROUTES = {route.name: route for route in APP.state.routes}


@dataclass
class Answer:
    status: int
    # Of the problem document, if it is one.
    code: str | None
    text: str


def _arguments(model, rule, known):
    required = [name for name, field in model.model_fields.items() if field.is_required()]
    return {name: (access_rules.ARGUMENTS | known).get(name, "absent") for name in required} | (
        rule.sent
    )


def route_arguments(name, known) -> dict[str, Any]:
    route = ROUTES[name]
    taken = _arguments(route.takes, access_rules.ROUTES[name], known) if route.takes else {}
    return taken | {each: known.get(each, "absent") for each in route.path_parameters}


def tool_arguments(name, known) -> dict[str, Any]:
    return _arguments(TOOLS[name].arguments, access_rules.TOOLS[name], known)


def request(stack, client, name, arguments):
    route = ROUTES[name]
    path = {each: _escaped(arguments[each]) for each in route.path_parameters}
    url = stack.web_url + route.path.format(**path)
    rest = {key: value for key, value in arguments.items() if key not in path}
    if route.method == "GET":
        url += "?" + "&".join(f"{key}={_escaped(value)}" for key, value in rest.items())
        body = {}
    elif route.form and not route.takes:
        body = {"files": {"file": ("damaged.json", b"{")}}
        fields = {"base_version": 1, "expected_working_revision": 10**9, "name": "absent"}
        taken = route.form.model_fields
        body["data"] = {k: v for k, v in fields.items() if k in taken and taken[k].is_required()}
    else:
        body = _as_json(rest, {})
    with client.http.stream(route.method, url, **body) as response:
        # An event stream has no end to wait for.
        text = "" if route.events and response.is_success else response.read().decode("latin-1")
    failed = response.is_error and "json" in response.headers["content-type"]
    return Answer(response.status_code, json.loads(text)["code"] if failed else None, text)


def call(stack, client, name, arguments):
    """The client's own header or cookie is the credential."""
    sent = message(None, OLD, "tools/call", {"name": name, "arguments": arguments})
    response = client.http.post(stack.mcp_url, **_as_json(sent["json"], sent["headers"]))
    answer = response.json()
    if "error" in answer:
        problem = answer["error"].get("data")
        code = problem["code"] if isinstance(problem, dict) else "malformed"
        return Answer(response.status_code if response.is_error else 500, code, response.text)
    text = answer["result"]["content"][0]["text"]
    problem = json.loads(text) if answer["result"].get("isError") else {"status": 200}
    return Answer(problem["status"], problem.get("code"), text)


REST, MCP = (route_arguments, request), (tool_arguments, call)


def _escaped(value):
    return "".join(f"%{byte:02X}" for byte in str(value).encode(errors="surrogatepass"))


def _as_json(body, headers):
    # In ASCII, which can spell half a surrogate pair.
    return {"content": json.dumps(body), "headers": headers | {"Content-Type": "application/json"}}


def furnished_case(person, accepted="accepted", drafted="drafted"):
    """One of everything, with those words in its texts. `ids` names them as arguments do."""
    case = person.import_case(ROBOT)
    case.consent(mcp=True, ai_review=True)
    element = promote(case, claim(f"The robot is {accepted}.", ref="$a"))["created"]["$a"]
    group = ready(case, claim(f"The robot is {drafted}."), title=drafted)["group_id"]
    comment = ok(case.request("POST", "comments", json={"subject_id": group, "text": drafted}))
    finding = case.get("findings", new=True)["items"][0]["id"]
    waiver = ok(case.request("POST", "waivers", json={"finding_id": finding, "reason": drafted}))
    case.ids = {"case_id": case.id, "id": element, "element_id": element, "group_id": group}
    case.ids |= {"plan_id": case.plan()["id"], "comment_id": comment["id"], "subject_id": group}
    case.ids |= {"waiver_id": waiver["id"], "finding_id": finding}
    return case
