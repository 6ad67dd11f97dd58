"""The rate and size limits hold for everything that is served, and refuse before any work."""

import http.client
import json
import re

from casewright_core.limits import MAX_EVIDENCE_BYTES, MAX_FILE_BYTES
from tests.integration import access_rules as rules
from tests.integration import surface
from tests.integration.clients import ok
from tests.integration.databases import database
from tests.integration.modes import embedded_only
from tests.integration.stack import ADMIN_PASSWORD


def test_a_spent_credential_is_refused_everywhere_without_asking_the_database(start_stack):
    stack = start_stack(env={"CASEWRIGHT_RATE_LIMIT": 0.001})
    person = stack.anonymous().sign_in("admin", ADMIN_PASSWORD)
    agent = stack.bearer(person.token())
    assert surface.call(stack, agent, "list_cases", {}).status == 200
    with database(stack) as db:
        db.exec_driver_sql("DROP TABLE credentials")
    for client, table, (arguments, send) in (
        (person, rules.ROUTES, surface.REST),
        (agent, rules.TOOLS, surface.MCP),
    ):
        for name in (name for name, rule in table.items() if rule.least != "anyone"):
            answer = send(stack, client, name, arguments(name, {"archived": False}))
            assert answer.code == "rate-limited", (name, answer.text)


def announce(port, method, path, headers, length=2 * MAX_FILE_BYTES):
    """The answer to a request whose body is never sent."""
    connection = http.client.HTTPConnection("127.0.0.1", port, timeout=30)
    try:
        connection.request(method, path, headers=headers | {"Content-Length": length})
        response = connection.getresponse()
        return response.status, json.load(response)
    finally:
        connection.close()


@embedded_only
def test_an_oversize_body_is_refused_unread_by_every_route_and_by_the_gateway(stack):
    person = stack.person()
    case = person.new_case()
    cookie = {"Cookie": f"casewright_session={person.http.cookies['casewright_session']}"}
    for name, route in surface.ROUTES.items():
        kinds = ["application/json"] if route.takes or not route.form else []
        kinds += ["multipart/form-data; boundary=b"] if route.form else []
        for kind in kinds if route.method != "GET" else ():
            path = re.sub(r"{\w+}", "x", route.path.replace("{case_id}", case.id))
            limit = MAX_EVIDENCE_BYTES if name == "upload_file" else MAX_FILE_BYTES
            status, problem = announce(
                stack.port, route.method, path, cookie | {"Content-Type": kind}, 2 * limit
            )
            assert (status, problem["code"]) == (413, "too-large"), name
    agent = {"Authorization": f"Bearer {person.token()}", "Content-Type": "application/json"}
    assert announce(stack.mcp_port, "POST", "/mcp", agent)[0] == 413
    ok(person.http.get("/me"))
