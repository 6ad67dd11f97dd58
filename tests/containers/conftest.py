"""The compose stack, started as the manual says, on an image built from deploy/Dockerfile."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest
from testcontainers.compose import DockerCompose

from tests.containers.engine import STAND_IN, Engine
from tests.integration.clients import Client

ROOT = Path(__file__).parents[2]
IMAGE = "localhost/casewright:tested"
# What an operator would write in .env before the first start.
CHOSEN = {
    "CASEWRIGHT_IMAGE": IMAGE,
    "NATS_IMAGE": STAND_IN,
    "REDIS_IMAGE": STAND_IN,
    "POSTGRES_IMAGE": STAND_IN,
    "CASEWRIGHT_MCP_HOSTS": "agents.example.org",
    "CASEWRIGHT_MCP_URL": "https://agents.example.org/mcp",
    "CASEWRIGHT_AI_API_KEY": "key-of-the-model-provider",
}


class Deployment:
    def __init__(self, folder, engine):
        self.folder, self.engine = folder, engine
        shutil.copy(ROOT / "docker-compose.yml", folder)
        shutil.copytree(ROOT / "deploy", folder / "deploy")
        (folder / ".env").write_text("\n".join(f"{k}={v}" for k, v in CHOSEN.items()))
        self.compose = DockerCompose(folder, docker_command_path="docker")

    def shell(self, command):
        done = subprocess.run(command, shell=True, cwd=self.folder, capture_output=True, text=True)
        assert done.returncode == 0, "\n".join([done.stderr, *self.compose.get_logs()])
        return done.stdout

    def variables(self):
        lines = (self.folder / ".env").read_text().splitlines()
        return dict(line.split("=", 1) for line in lines)

    def url(self, service, port):
        return f"http://127.0.0.1:{self.compose.get_service_port(service, port)}"

    def admin(self):
        password = self.variables()["CASEWRIGHT_ADMIN_PASSWORD"]
        return Client(self.url("web", 8080)).sign_in("admin", password)


@pytest.fixture(scope="session")
def deployment(tmp_path_factory):
    gathered = Path(os.environ["CASEWRIGHT_GATHERED"])
    with (
        pytest.MonkeyPatch.context() as patch,
        Engine(tmp_path_factory.mktemp("engine"), gathered) as engine,
    ):
        for name in list(os.environ):
            if name.startswith(("CASEWRIGHT_", "DOCKER_", "COMPOSE_", "TESTCONTAINERS_")):
                patch.delenv(name)
        patch.setenv("PATH", str(gathered / "bin"), prepend=os.pathsep)
        patch.setenv("DOCKER_HOST", engine.url)
        patch.setenv("DOCKER_CONFIG", str(tmp_path_factory.mktemp("docker")))
        patch.setenv("TESTCONTAINERS_RYUK_DISABLED", "true")
        patch.setenv("TESTCONTAINERS_HOST_OVERRIDE", "127.0.0.1")
        engine.import_stand_in()
        engine.build(ROOT, ROOT / "deploy" / "Dockerfile", IMAGE)
        deployed = Deployment(tmp_path_factory.mktemp("clone"), engine)
        deployed.shell("deploy/up --no-build --wait-timeout 300")
        yield deployed
