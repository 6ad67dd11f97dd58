"""Servers that a test starts on loopback, and ends by their process id."""

import os
import shutil
import signal
import socket
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

from tests.integration.forked import Forked

CASEWRIGHT = str(Path(sys.executable).with_name("casewright"))
_reservations = []


def free_port():
    """A port that stays this run's own, even while its server restarts.

    It lies below the ports given to outgoing connections, and other test runs pass over it
    because this one holds the UDP port of the same number.
    """
    for offset in range(12_000):
        address = ("127.0.0.1", 20_000 + (os.getpid() * 101 + offset) % 12_000)
        reservation = socket.socket(type=socket.SOCK_DGRAM)
        try:
            reservation.bind(address)
            with socket.socket() as probe:
                probe.bind(address)
        except OSError:
            reservation.close()
        else:
            _reservations.append(reservation)
            return address[1]
    raise RuntimeError("no loopback port is free")


def environment(**variables):
    """This process's environment, without the developer's own Casewright settings."""
    inherited = {k: v for k, v in os.environ.items() if not k.startswith("CASEWRIGHT_")}
    return {k: str(v) for k, v in (inherited | variables).items() if v is not None}


def wait_until(condition, what, seconds=120):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, f"still waiting for {what} after {seconds} s"
        time.sleep(0.05)
    return result


class Process:
    """A command that can be started again. All its runs print to one log."""

    def __init__(self, command, log, env=None, *, forked=True):
        self.forked = forked
        self.command = [str(part) for part in command]
        self.log = log
        self.env = env or {}
        self.popen = None
        self._start_of_output = 0

    def start(self):
        with self.log.open("ab") as log:
            self._start_of_output = log.tell()
            if self.forked and self.command[0] == CASEWRIGHT:
                env, streams = environment(**self.env), [os.devnull, self.log, self.log]
                self.popen = Forked(self.command[1:], env, self.log.parent, streams)
                return self
            self.popen = subprocess.Popen(
                self.command,
                env=environment(**self.env),
                cwd=self.log.parent,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
            )
        return self

    def output(self):
        """What the latest run has printed."""
        return self.log.read_bytes()[self._start_of_output :].decode(errors="replace")

    def wait_for(self, text):
        def printed():
            ended = self.popen.poll() is not None
            found = text in self.output()
            assert found or not ended, f"{self.command} ended early:\n{self.output()}"
            return found

        wait_until(printed, f"{text!r} in {self.log}")
        return self

    def stop(self, how=signal.SIGTERM):
        """Returns the exit status."""
        if self.popen is None:
            return None
        self.popen.send_signal(how)
        with suppress(subprocess.TimeoutExpired):
            self.popen.wait(40)
        self.popen.kill()
        return self.popen.wait()


def program(name):
    # Debian keeps nats-server in /usr/sbin, which is not on an ordinary user's PATH.
    found = shutil.which(name, path=f"{os.environ['PATH']}{os.pathsep}/usr/sbin")
    assert found, f"{name} is not installed; `make test` installs it or says how"
    return found


class NatsServer(Process):
    def __init__(self, folder, *options):
        self.port = free_port()
        self.url = f"nats://127.0.0.1:{self.port}"
        address = ["--addr", "127.0.0.1", "--port", self.port]
        super().__init__([program("nats-server"), *address, *options], folder / "nats.log")

    def start(self):
        return super().start().wait_for("Server is ready")


class RedisServer(Process):
    def __init__(self, folder):
        self.port = free_port()
        self.url = f"redis://127.0.0.1:{self.port}"
        options = ["--bind", "127.0.0.1", "--port", self.port, "--save", ""]
        super().__init__([program("redis-server"), *options], folder / "redis.log")

    def start(self):
        return super().start().wait_for("Ready to accept connections")
