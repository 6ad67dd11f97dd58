"""The deployed stack: how it is confined, the main job, and getting it back from a backup."""

import json
import re
import subprocess

import httpx
import pytest

from casewright.running.services import SERVICES
from tests.integration.agents import connected_agent
from tests.integration.clients import ok
from tests.integration.faults.reckoning import verify
from tests.integration.observing import everything, promote, ready, texts
from tests.integration.writing import ROBOT, claim

# The first test waits for the image to be built.
pytestmark = pytest.mark.timeout(1200)
NAMES = [service.name for service in SERVICES]


@pytest.fixture
def containers(deployment):
    """What the engine says of each, by service."""
    listed = deployment.compose.get_containers()
    described = json.loads(deployment.engine.podman("inspect", *(each.ID for each in listed)))
    return {each.Service: facts for each, facts in zip(listed, described, strict=True)}


def test_every_container_is_healthy_and_confined(deployment, containers):
    assert set(containers) == {*NAMES, "nats", "redis", "postgres"}
    assert {each.Health for each in deployment.compose.get_containers()} == {"healthy"}
    for name, facts in containers.items():
        status, _, _ = deployment.compose.exec_in_container(["cat", "/proc/1/status"], name)
        assert not re.search(r"^Uid:\s+0\s", status, re.MULTILINE), name
        assert re.search(r"^CapBnd:\s+0+$", status, re.MULTILINE), name
        assert re.search(r"^NoNewPrivs:\s+1$", status, re.MULTILINE), name
        assert facts["HostConfig"]["ReadonlyRootfs"], name
    published = {
        name: [(port["HostIp"], port["HostPort"]) for ports in bound.values() for port in ports]
        for name, facts in containers.items()
        if (bound := facts["HostConfig"]["PortBindings"])
    }
    assert published == {"web": [("127.0.0.1", "8080")], "mcp-gateway": [("127.0.0.1", "8081")]}


def test_each_secret_is_made_once_and_given_only_to_those_who_need_it(deployment, containers):
    holders = {f"NATS_PASSWORD_{n.upper().replace('-', '_')}": {n, "nats"} for n in NAMES} | {
        "DATABASE_PASSWORD": {"postgres", "model-owner"},
        "REDIS_PASSWORD": {"redis", "materializer"},
        "CASEWRIGHT_ADMIN_PASSWORD": {"model-owner"},
        "CASEWRIGHT_AI_API_KEY": {"ai-provider"},
    }
    secrets, logs = deployment.variables(), "".join(deployment.compose.get_logs())
    for variable, expected in holders.items():
        found = {name for name, facts in containers.items() if secrets[variable] in str(facts)}
        assert found == expected, variable
        assert secrets[variable] not in logs
    keyed = {name for name, facts in containers.items() if "signing-key" in str(facts["Mounts"])}
    assert keyed == {"apply-gate"}
    stores = {name for name, facts in containers.items() if "'/files'" in str(facts["Mounts"])}
    assert stores == {"model-owner"}
    assert (deployment.folder / ".env").stat().st_mode & 0o077 == 0

    unset = ["docker", "compose", "--env-file", "/dev/null", "config"]
    refused = subprocess.run(unset, cwd=deployment.folder, capture_output=True, text=True)
    assert (refused.returncode > 0, "run deploy/up" in refused.stderr) == (True, True)


def test_redis_is_bounded_and_the_service_is_no_database_superuser(deployment):
    def said(service, *command):
        return deployment.compose.exec_in_container(list(command), service)[0].split()

    assert said("redis", "redis-cli", "config", "get", "maxmemory")[1] == str(512 << 20)
    assert said("redis", "redis-cli", "config", "get", "maxmemory-policy")[1] == "allkeys-lru"
    assert said("redis", "env", "-u", "REDISCLI_AUTH", "redis-cli", "ping")[0] == "NOAUTH"
    users = "SELECT DISTINCT usesuper FROM pg_user JOIN pg_stat_activity USING (usename)"
    users += " WHERE application_name = 'casewright'"
    assert said("postgres", "psql", "-Atc", users) == ["f"]


async def test_an_agent_drafts_and_a_person_promotes(deployment, tmp_path):
    person = deployment.admin()
    case = person.import_case(ROBOT)
    case.consent(mcp=True)
    gateway = f"{deployment.url('mcp-gateway', 8081)}/mcp"
    async with connected_agent(gateway, person.token(cases=[case])) as agent:
        staged = await agent.call(
            "begin_change_group",
            case_id=case.id,
            expected_working_revision=case.revision(),
            title="Brakes",
            operations=[claim("The brakes hold on a 5 % slope", "S1")],
        )
        await agent.call(
            "submit_change_group",
            case_id=case.id,
            group_id=staged["group_id"],
            expected_working_revision=staged["working_revision"],
        )
    assert case.export() == ROBOT.read_bytes()
    assert case.apply(case.plan())["passed"]
    assert b"The brakes hold on a 5 % slope" in case.export()
    verify(case, tmp_path)

    page = person.http.get(deployment.url("web", 8080)).text
    script = re.search(r'src="(/assets/[^"]+\.js)"', page)[1]
    assert person.http.get(deployment.url("web", 8080) + script).is_success


def test_clients_behind_a_proxy_on_the_host_each_have_their_own_allowance(deployment):
    def guess(client):
        account = {"username": "nobody", "password": "a wrong guess"}
        login = f"{deployment.url('web', 8080)}/api/v1/login"
        headers = {"X-Forwarded-For": client}
        return httpx.post(login, json=account, headers=headers, trust_env=False).status_code

    assert [guess("192.0.2.1") for _ in range(12)][-1] == 429
    assert guess("192.0.2.2") == 401


def test_it_answers_to_its_public_names_behind_a_proxy(deployment):
    person = deployment.admin()
    proxied = {"Host": "cases.example.org", "X-Forwarded-Proto": "https"}
    account = {"username": person.username, "password": person.password}
    with httpx.Client(trust_env=False) as proxy:
        login = f"{deployment.url('web', 8080)}/api/v1/login"
        ours, theirs = (
            proxy.post(login, json=account, headers=proxied | {"Origin": f"https://{origin}"})
            for origin in ("cases.example.org", "other.example.org")
        )
        assert (ours.status_code, theirs.status_code) == (200, 403)
        assert "; Secure" in ours.headers["set-cookie"]
        assert ok(person.http.get("/me"))["mcp_url"] == "https://agents.example.org/mcp"

        gateway = f"{deployment.url('mcp-gateway', 8081)}/mcp"
        message = {"jsonrpc": "2.0", "id": 1, "method": "tools/list"}
        headers = {"Authorization": f"Bearer {person.token()}", "Accept": "application/json"}
        ours, theirs = (
            proxy.post(gateway, json=message, headers=headers | {"Host": host})
            for host in ("agents.example.org", "other.example.org")
        )
        assert (ours.status_code, theirs.status_code) == (200, 421)


def test_a_killed_database_a_new_owner_and_a_changed_password_lose_nothing(deployment):
    case = deployment.admin().import_case(ROBOT)
    promote(case, claim("The horn sounds"))
    before, password = everything(case), deployment.variables()["DATABASE_PASSWORD"]
    deployment.shell("docker compose rm --stop --force model-owner")
    deployment.shell("docker compose kill postgres && sed -i /^DATABASE_PASSWORD/d .env")
    deployment.shell("deploy/up --no-build --wait-timeout 300")
    assert deployment.variables()["DATABASE_PASSWORD"] != password
    assert everything(case) == before
    assert b"The horn sounds" in case.export()


def test_a_backup_brings_back_a_stack_that_lost_its_volumes(deployment, tmp_path):
    case = deployment.admin().import_case(ROBOT)
    promote(case, claim("The horn sounds"))
    ready(case, claim("The lamp flashes"))
    before, secrets = everything(case), deployment.variables()
    key = ok(case.client.http.get("/signing-key"))["public_key"]

    deployment.shell("docker compose run --rm -T maintenance backup - > casewright.backup")
    deployment.compose.stop(down=True)
    deployment.shell("deploy/up --wait-timeout 300 postgres")
    deployment.shell(
        "docker compose run --rm -T maintenance restore --keep-access - < casewright.backup"
    )
    deployment.shell("deploy/up --no-build --wait-timeout 300")

    assert (everything(case), deployment.variables()) == (before, secrets)
    assert case.apply(case.plan())["passed"]
    assert "The lamp flashes" in texts(case, "accepted").values()
    verify(case, tmp_path, key)
