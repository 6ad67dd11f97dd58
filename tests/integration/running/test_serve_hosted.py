"""The services as processes: supervised by `serve`, or started one by one."""

import os
import signal
from contextlib import ExitStack, suppress
from pathlib import Path

import httpx

from casewright.running.services import SERVICES
from tests.integration.clients import Client
from tests.integration.processes import CASEWRIGHT, NatsServer, Process, free_port, wait_until
from tests.integration.running.test_serve import CLAIM, ports, refusal
from tests.integration.stack import ADMIN_PASSWORD


def is_ready(web_url):
    with suppress(httpx.TransportError):
        return httpx.get(f"{web_url}/readyz", trust_env=False, verify=False).is_success
    return False


def living_sessions():
    """The session of each process that has not ended. A child leads its own, workers included."""
    sessions = set()
    for status in Path("/proc").glob("[0-9]*/stat"):
        with suppress(OSError):
            state, _, _, session, *_ = status.read_text().rpartition(")")[2].split()
            if state != "Z":
                sessions.add(int(session))
    return sessions


def test_children_hold_only_their_own_secrets_come_back_and_end_with_their_parent(
    start_stack, tmp_path
):
    stack = start_stack("hosted", {"PGPASSWORD": "pg-secret", "CASEWRIGHT_TOKEN": "cli-secret"})
    first = stack.pids()
    assert list(first) == [service.name for service in SERVICES]

    def holders(secret):
        return {n for n, pid in first.items() if secret in Path(f"/proc/{pid}/environ").read_text()}

    assert holders(ADMIN_PASSWORD) == holders("pg-secret") == {"model-owner"}
    assert holders(stack.redis.url) == {"materializer"}
    assert holders("cli-secret") == set()

    brokers = ["--nats", stack.nats.url, "--redis", stack.redis.url]
    assert "already using this NATS" in refusal("serve", *ports(), *brokers, cwd=tmp_path)

    case = stack.person("author").new_case()
    case.stage(CLAIM)
    before = case.get("elements")
    os.kill(first["model-owner"], signal.SIGKILL)
    refused = case.request("GET", "elements")
    assert (refused.status_code, refused.json()["service"]) == (503, "model-owner")
    for name in first.keys() - {"model-owner"}:
        os.kill(first[name], signal.SIGKILL)
    wait_until(lambda: not set(stack.pids().values()) & set(first.values()), "new processes")
    wait_until(lambda: is_ready(stack.web_url), "the services to be back")
    assert case.get("elements") == before

    children = {*first.values(), *stack.pids().values()}
    assert living_sessions() & children == set(stack.pids().values())
    stack.server.stop(signal.SIGKILL)
    wait_until(lambda: not living_sessions() & children, "the children to end", 30)


def test_a_child_that_cannot_start_stops_the_server(tmp_path):
    (tmp_path / "data").mkdir()
    (tmp_path / "data" / "signing-key.pem").write_text("This is not a key.")
    # Nothing listens on these two ports, which this test has reserved.
    brokers = ["--nats", f"nats://127.0.0.1:{free_port()}"]
    brokers += ["--redis", f"redis://127.0.0.1:{free_port()}"]
    said = refusal("serve", "--data", "data", *ports(), *brokers, cwd=tmp_path)
    assert "signing-key.pem cannot be used" in said
    assert "apply-gate could not start" in said


def test_services_start_one_by_one_before_their_broker_and_exit_cleanly(tmp_path):
    broker, port = NatsServer(tmp_path), free_port()
    env = {
        "CASEWRIGHT_NATS": broker.url,
        "CASEWRIGHT_PORT": port,
        "CASEWRIGHT_DATA": tmp_path / "new" / "data",
        "CASEWRIGHT_ADMIN_PASSWORD": ADMIN_PASSWORD,
        "CASEWRIGHT_REDIS": "",
    }
    names = ("web", "sccg-review", "ai-provider", "apply-gate", "model-owner", "materializer")
    services = [Process([CASEWRIGHT, "service", n], tmp_path / f"{n}.log", env) for n in names]
    web_url = f"http://127.0.0.1:{port}"
    with ExitStack() as running:
        running.callback(broker.stop)
        for service in services:
            running.callback(service.start().stop)
        for service in services:
            service.wait_for(f"NATS at {broker.url}")
        assert not is_ready(web_url)
        broker.start()
        wait_until(lambda: is_ready(web_url), "the services to meet")

        admin = Client(web_url).sign_in("admin", ADMIN_PASSWORD)
        running.callback(admin.http.close)
        case = admin.new_case()
        case.submit(case.stage(CLAIM))
        case.apply(case.plan())
        assert CLAIM["text"].encode() in case.export()
        assert [service.stop() for service in services] == [0] * len(services)
