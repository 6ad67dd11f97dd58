"""What the logs and metrics say of the main job, and what they never say."""

import asyncio
import json
import re
import socket
from contextlib import ExitStack
from dataclasses import dataclass

import httpx
import pytest
from prometheus_client.parser import text_string_to_metric_families

from casewright.running.services import SERVICES
from casewright_wire.settings import variable
from tests.benchmarks import cases
from tests.integration import surface
from tests.integration.clients import ok
from tests.integration.modes import hosted_only
from tests.integration.observing import ready
from tests.integration.processes import free_port, wait_until
from tests.integration.reviewing import review
from tests.integration.scripted_model import KEY, ScriptedModel
from tests.integration.stack import ADMIN_PASSWORD, Stack
from tests.integration.writing import ROBOT, claim

CANARY = "chartreuse"


@dataclass
class Job:
    stack: Stack
    metrics_ports: list[int]
    # Whatever must be in no log and no metric.
    private: list[str]


def _free_ports(count):
    ports = []
    while len(ports) < count:
        port = free_port()
        ports = [*ports, port] if ports and port == ports[-1] + 1 else [port]
    return ports


def variables(model):
    return {variable(name): value for name, value in model.settings().items()}


@pytest.fixture(scope="module")
def job(mode, tmp_path_factory):
    """A server that logs all it can, after import, staging, review, approval and some mistakes."""
    ports = _free_ports(len(SERVICES) if mode == "hosted" else 1)
    env = {"CASEWRIGHT_LOG_LEVEL": "debug", "CASEWRIGHT_LOG_REQUESTS": "true"}
    env |= {"CASEWRIGHT_LOG_EXCEPTION_TEXT": None, "CASEWRIGHT_METRICS_PORT": ports[0]}
    with (
        ScriptedModel("openai") as model,
        Stack(tmp_path_factory.mktemp(mode), mode, env | variables(model)) as stack,
    ):
        person = stack.person("author")
        case = surface.furnished_case(person, CANARY, CANARY)
        token = person.token()
        asyncio.run(_draft_as_agent(stack, token, case))
        assert review(case, case.ids["id"])["state"] == "completed"
        assert case.get("elements", query=CANARY)["total"] == 3
        case.apply(case.plan())
        for path in ("export", "bundle", f"elements/{CANARY}", CANARY):
            case.request("GET", path)
        person.http.request(CANARY.upper(), "/cases")
        person.http.get("/me", headers={"X-Request-ID": f"the {CANARY} robot"})
        person.http.post("/cases", files={"file": (f"{CANARY}.xml", f"<{CANARY}".encode())})
        person.http.post("/login", json={"username": CANARY, "password": CANARY})
        texts = [each["text"] for each in case.get("elements")["items"] if each["text"]]
        secrets = [token, person.password, ADMIN_PASSWORD, KEY, *person.http.cookies.values()]
        secrets += re.findall(r":(\w+)@", stack.database or "")
        yield Job(stack, ports, [CANARY, CANARY.upper(), *texts, *secrets])


async def _draft_as_agent(stack, token, case):
    async with stack.mcp(token) as agent:
        change = {"case_id": case.id, "title": CANARY, "operations": [claim(f"Also {CANARY}.")]}
        await agent.call("begin_change_group", expected_working_revision=case.revision(), **change)
        await agent.refused("begin_change_group", expected_working_revision=0, **change)
        await agent.refused(CANARY)


def entries(stack):
    lines = stack.server.output().rpartition("\n")[0].splitlines()
    return [json.loads(line) for line in lines if line.startswith("{")]


def traced(stack, id):
    """What each service did for a request. The edge logs last, once it has answered."""

    def complete():
        found = [entry for entry in entries(stack) if entry.get("request_id") == id]
        return found if any(entry.get("transport") == "http" for entry in found) else None

    return {(e["service"], e["request"], e["outcome"]) for e in wait_until(complete, id, 30)}


def scrape(port):
    return httpx.get(f"http://127.0.0.1:{port}/metrics", trust_env=False, verify=False).text


def test_logs_and_metrics_hold_no_case_text_and_no_secret(job):
    logged = job.stack.server.output()
    assert {entry["service"] for entry in entries(job.stack)} >= {each.name for each in SERVICES}
    said = logged + "".join(map(scrape, job.metrics_ports))
    assert [each for each in job.private if each in said] == []
    plain = [line.split()[0] for line in logged.splitlines() if not line.startswith("{")]
    assert plain == ["Casewright", "Agents"]


def test_one_id_follows_a_request_through_every_service(job):
    stack = job.stack
    case = stack.admin.import_case(ROBOT)
    case.consent()
    ready(case, claim("Traced."))
    planned = traced(stack, case.request("POST", "plans", json={}).headers["x-request-id"])
    assert {service for service, *_ in planned} == {
        "web",
        "apply-gate",
        "model-owner",
        "materializer",
    }
    assert ("web", "POST /api/v1/cases/{case_id}/plans", "201") in planned

    agent = stack.bearer(stack.admin.token())
    for id in ("0123456789abcdef-1", "0123456789abcdef-2"):
        agent.http.headers["X-Request-ID"] = id
        surface.call(stack, agent, "get_element", {"case_id": case.id, "element_id": "absent"})
        assert traced(stack, id) >= {
            ("mcp-gateway", "POST /mcp", "200"),
            ("mcp-gateway", "get_element", "not-found"),
            ("model-owner", "ReadCase", "not-found"),
            ("materializer", "Ask", "not-found"),
        }
    refused = (stack.anonymous().http.get(path) for path in ("/me", "/me", "/absent"))
    assert len({response.headers["x-request-id"] for response in refused}) == 3


@hosted_only
def test_abandoned_reports_stop_in_every_service_and_free_the_worker(job):
    stack = job.stack
    case = stack.admin.import_case(cases.as_sacm(cases.realistic(2_500)))
    cookies = "; ".join(map("=".join, stack.admin.http.cookies.items()))
    ids = [f"0123456789abcdef-a{number}" for number in range(3)]
    with ExitStack() as clients:
        for id in ids:
            client = clients.enter_context(socket.create_connection(("127.0.0.1", stack.port)))
            request = f"GET /api/v1/cases/{case.id}/export?format=docx HTTP/1.1\r\nHost: here\r\n"
            client.sendall(f"{request}Cookie: {cookies}\r\nX-Request-ID: {id}\r\n\r\n".encode())

        def begun():
            return {e["request_id"] for e in entries(stack) if e.get("request") == "NameFiles"}

        wait_until(lambda: begun() >= set(ids), "the reports to begin")
        all_open = 'casewright_requests_open{service="materializer",transport="bus"} 3.0'
        wait_until(lambda: all_open in scrape(job.metrics_ports[0]), "the reports to be asked for")
    stopped = {
        ("web", "GET /api/v1/cases/{case_id}/export", "499"),
        ("model-owner", "Export", "abandoned"),
        ("materializer", "PrintReport", "abandoned"),
    }
    wait_until(lambda: all(traced(stack, id) >= stopped for id in ids), "the reports to stop")
    assert stack.admin.import_case(ROBOT).export(format="pdf").startswith(b"%PDF")


def test_every_service_is_measured_and_not_on_a_public_port(job):
    def counts():
        families = text_string_to_metric_families
        samples = [s for p in job.metrics_ports for f in families(scrape(p)) for s in f.samples]
        answered = (each for each in samples if each.name == "casewright_requests_total")
        return {
            (s.labels["service"], s.labels["request"], s.labels["outcome"]): s.value
            for s in answered
        }

    before, key = counts(), ("model-owner", "ListTokens", "ok")
    assert {service for service, *_ in before} == {each.name for each in SERVICES}
    assert not re.search(r"case-[0-9a-f]{12}|author-\d", str(before))
    ok(job.stack.admin.http.get("/tokens"))
    assert counts()[key] == before.get(key, 0) + 1
    for port in (job.stack.port, job.stack.mcp_port):
        assert "casewright_requests" not in scrape(port)
