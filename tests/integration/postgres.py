"""A PostgreSQL server of the test's own, on a free loopback port."""

import atexit
import itertools
import os
import pwd
import secrets
import shutil
import signal
import subprocess
import tempfile
from contextlib import suppress
from functools import cache
from pathlib import Path

import psycopg

from tests.integration.processes import Process, free_port, wait_until


def _programs():
    # Debian keeps them off the PATH, in a directory for each version.
    found = shutil.which("initdb") or max(
        Path("/usr/lib/postgresql").glob("*/bin/initdb"), default=""
    )
    assert found, "PostgreSQL is not installed; `make test` installs it or says how"
    return Path(found).resolve().parent


class PostgresServer(Process):
    """As a context manager it is started, and afterwards stopped and removed."""

    def __init__(self):
        # It refuses to run as root, and no other user may enter pytest's directories.
        self.folder = Path(tempfile.mkdtemp(prefix="casewright-postgresql-"))
        self.as_owner = []
        if os.geteuid() == 0:
            user = pwd.getpwnam("nobody")
            os.chown(self.folder, user.pw_uid, user.pw_gid)
            ids = [f"--reuid={user.pw_uid}", f"--regid={user.pw_gid}"]
            self.as_owner = ["setpriv", *ids, "--clear-groups"]
        self.port, self.password = free_port(), secrets.token_hex()
        self._numbers = itertools.count(1)
        command = [*self.as_owner, _programs() / "postgres", "-D", "data", "-p", self.port]
        command += ["-h", "127.0.0.1", "-k", "", "-c", "max_connections=300"]
        # These two leave nothing in shared memory to clear away after a SIGKILL.
        command += ["-c", "dynamic_shared_memory_type=mmap", "-c", "shared_buffers=32MB"]
        super().__init__(command, self.folder / "postgresql.log")

    def __enter__(self):
        (self.folder / "password").write_text(self.password)
        (self.folder / "password").chmod(0o644)
        options = ["--username=casewright", "--pwfile=password", "--auth=scram-sha-256"]
        options += ["--encoding=UTF8", "--no-locale", "--no-sync", "data"]
        command = [*self.as_owner, _programs() / "initdb", *options]
        subprocess.run(command, cwd=self.folder, check=True, capture_output=True)
        return self.start()

    def __exit__(self, *_):
        self.stop()
        shutil.rmtree(self.folder)

    def start(self):
        return super().start().wait_for("ready to accept connections")

    def stop(self, how=signal.SIGINT):
        """SIGKILL takes every process of the server at once, as a lost machine would."""
        if how != signal.SIGKILL:
            return super().stop(how)
        processes = self.signal_all(how)
        status = self.popen.wait()
        wait_until(lambda: not any(map(_is_alive, processes)), "PostgreSQL to end")
        return status

    def processes(self):
        if self.popen.poll() is not None:
            return []
        children = []
        for status in Path("/proc").glob("[0-9]*/stat"):
            with suppress(OSError):
                if int(status.read_text().rpartition(")")[2].split()[1]) == self.popen.pid:
                    children.append(int(status.parent.name))
        return [self.popen.pid, *children]

    def signal_all(self, number):
        # So that it starts no process between the listing and the signal.
        self.popen.send_signal(signal.SIGSTOP)
        processes = self.processes()
        for pid in reversed(processes):
            with suppress(ProcessLookupError):
                os.kill(pid, number)
        return processes

    def url(self, name="postgres"):
        return f"postgresql://casewright:{self.password}@127.0.0.1:{self.port}/{name}"

    def new_database(self, options=""):
        """The URL of an empty one."""
        name = f"casewright_{next(self._numbers)}"
        with psycopg.connect(self.url(), autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name} {options}")
        return self.url(name)


def _is_alive(pid):
    with suppress(OSError):
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[0] != "Z"
    return False


@cache
def shared_postgres():
    """One for the whole run, for tests that do nothing to the server itself."""
    server = PostgresServer().__enter__()
    atexit.register(server.__exit__)
    return server
