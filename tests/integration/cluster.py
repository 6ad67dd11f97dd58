"""Each service as processes of its own, under the broker configuration that is deployed."""

import re
import secrets
from contextlib import ExitStack
from pathlib import Path

import httpx

from casewright.running.services import SERVICES
from tests.integration.clients import Client
from tests.integration.postgres import PostgresServer
from tests.integration.processes import (
    CASEWRIGHT,
    NatsServer,
    Process,
    RedisServer,
    free_port,
    wait_until,
)
from tests.integration.relay import Relay
from tests.integration.stack import ADMIN_PASSWORD

NAMES = [service.name for service in SERVICES]
NATS_CONF = Path(__file__).parents[2] / "deploy" / "nats.conf"


class DeployedBroker(NatsServer):
    def __init__(self, folder):
        super().__init__(folder, "--config", NATS_CONF, "--http_port", free_port())
        self._passwords = {name: f"s{secrets.token_hex()}" for name in NAMES}
        self.env = {
            f"NATS_PASSWORD_{name.upper().replace('-', '_')}": password
            for name, password in self._passwords.items()
        }

    def url_for(self, name, port=None):
        return f"nats://{name}:{self._passwords[name]}@127.0.0.1:{port or self.port}"


class Replica(Process):
    def __init__(self, name, log, env):
        self.name, self.port = name, free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        ports = {"CASEWRIGHT_PORT": self.port, "CASEWRIGHT_MCP_PORT": self.port}
        super().__init__([CASEWRIGHT, "service", name], log, env | ports)

    def wait_until_started(self):
        return self.wait_for(f"{self.name} has started")


class Cluster:
    """Entering it starts PostgreSQL and the relays. `start` does the rest."""

    def __init__(self, folder, doubled=(), env=None):
        self.folder, self.data = folder, folder / "data"
        self.nats, self.redis = DeployedBroker(folder), RedisServer(folder)
        self.postgres = PostgresServer()
        self.database = self.postgres.url()
        self.to_nats, self.to_postgres = Relay(self.nats.port), Relay(self.postgres.port)
        relayed = self.database.replace(f":{self.postgres.port}/", f":{self.to_postgres.port}/")
        common = {
            "CASEWRIGHT_DATA": self.data,
            "CASEWRIGHT_DATABASE": relayed,
            "CASEWRIGHT_REDIS": self.redis.url,
            "CASEWRIGHT_ADMIN_PASSWORD": ADMIN_PASSWORD,
            "CASEWRIGHT_RATE_LIMIT": 1_000_000,
            "CASEWRIGHT_LOG_EXCEPTION_TEXT": "true",
        } | (env or {})
        self.replicas = {
            name: [
                Replica(
                    name,
                    folder / f"{name}-{number}.log",
                    common | {"CASEWRIGHT_NATS": self.nats.url_for(name, self.to_nats.port)},
                )
                for number in range(2 if name in doubled else 1)
            ]
            for name in NAMES
        }
        self.services = [each for replicas in self.replicas.values() for each in replicas]
        self._cleanup = ExitStack()

    def __enter__(self):
        for part in (self.postgres, self.to_nats, self.to_postgres):
            self._cleanup.enter_context(part)
        for process in (self.nats, self.redis, *self.services):
            self._cleanup.callback(process.stop)
        return self

    def __exit__(self, *_):
        self._cleanup.close()

    def start(self):
        for process in (self.nats, self.redis, *self.services):
            process.start()
        self.wait_until_ready()
        return self

    def wait_until_ready(self):
        for service in self.services:
            service.wait_until_started()
        wait_until(lambda: self.readiness().is_success, "every service to answer")

    def readiness(self, edge="web"):
        url = f"{self.replicas[edge][0].url}/readyz"
        return httpx.get(url, timeout=30, trust_env=False, verify=False)

    def client(self, replica=0):
        client = Client(self.replicas["web"][replica].url)
        self._cleanup.callback(client.http.close)
        return client

    def admin(self, replica=0):
        return self.client(replica).sign_in("admin", ADMIN_PASSWORD)

    def logged(self, pattern):
        """Over every run of every service."""
        return [
            m for service in self.services for m in re.findall(pattern, service.log.read_text())
        ]
