"""A real `casewright serve`, embedded or hosted over its own NATS, Redis and database."""

import itertools
import os
import re
import signal
from contextlib import ExitStack
from functools import cached_property
from pathlib import Path

from tests.integration.agents import connected_agent
from tests.integration.clients import Client, ok
from tests.integration.postgres import shared_postgres
from tests.integration.processes import CASEWRIGHT, NatsServer, Process, RedisServer, free_port

ADMIN_PASSWORD = "admin password for tests"
_PATH = [str(Path(__file__).with_name("cheap_passwords")), os.environ.get("PYTHONPATH")]


class Stack:
    """`web_url` has no path; `mcp_url` ends in /mcp. A variable set to None in `env` is unset."""

    def __init__(self, folder, mode, env=None, arguments=()):
        self.folder = folder
        self.mode = mode
        self.data = folder / "data"
        self.port, self.mcp_port = free_port(), free_port()
        self.web_url = f"http://127.0.0.1:{self.port}"
        self.mcp_url = f"http://127.0.0.1:{self.mcp_port}/mcp"
        self.nats = self.redis = self.database = None
        command = [CASEWRIGHT, "serve", "--data", self.data, *arguments]
        command += ["--port", self.port, "--mcp-port", self.mcp_port]
        if mode == "hosted":
            self.nats = NatsServer(folder, "-js", "--store_dir", folder / "jetstream")
            self.redis = RedisServer(folder)
            self.database = shared_postgres().new_database()
            command += ["--nats", self.nats.url, "--redis", self.redis.url]
        usual = {"CASEWRIGHT_ADMIN_PASSWORD": ADMIN_PASSWORD, "CASEWRIGHT_RATE_LIMIT": 1_000_000}
        usual["PYTHONPATH"] = os.pathsep.join(filter(None, _PATH))
        usual["CASEWRIGHT_DATABASE"] = self.database
        usual["CASEWRIGHT_LOG_EXCEPTION_TEXT"] = "true"
        self.server = Process(command, folder / "casewright.log", usual | (env or {}))
        self._numbers = itertools.count(1)
        self._cleanup = ExitStack()

    def __enter__(self):
        try:
            for process in filter(None, (self.nats, self.redis, self.server)):
                self._cleanup.callback(process.stop)
                process.start()
            self._wait_until_ready()
        except BaseException:
            self._cleanup.close()
            raise
        return self

    def __exit__(self, *_):
        self._cleanup.close()

    def restart(self, how=signal.SIGTERM, env=None):
        """On the same ports and data, so that every client goes on working."""
        self.server.stop(how)
        self.server.env |= env or {}
        self.server.start()
        self._wait_until_ready()

    def _wait_until_ready(self):
        self.server.wait_for("Casewright is ready")

    def pids(self):
        """Hosted: the latest process of each service, by name."""
        started = re.findall(r"started (\S+) as process (\d+)", self.server.output())
        return {name: int(pid) for name, pid in started}

    @cached_property
    def admin(self):
        return self.anonymous().sign_in("admin", ADMIN_PASSWORD)

    def person(self, name="user"):
        """A new user, signed in, who is a member of no case."""
        username = f"{name}-{next(self._numbers)}"
        account = {"username": username, "password": f"password of {username}"}
        ok(self.admin.http.post("/users", json=account))
        return self.anonymous().sign_in(**account)

    def anonymous(self):
        return self.bearer(None)

    def bearer(self, token):
        client = Client(self.web_url, token)
        self._cleanup.callback(client.http.close)
        return client

    def mcp(self, token, **client_options):
        """`async with stack.mcp(token) as agent`."""
        return connected_agent(self.mcp_url, token, **client_options)
