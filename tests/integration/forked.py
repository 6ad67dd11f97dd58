"""The `casewright` command, forked from a process that has done its imports already.

The tests start it hundreds of times, and imports would be a third of their processor time. It is
still a process of its own, with its own environment, which takes signals and has an exit status.
Tests of how the executable itself starts use `subprocess`.
"""

import multiprocessing
import os
import signal
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

_FORKS = multiprocessing.get_context("forkserver")
_FORKS.set_forkserver_preload(["tests.integration.preloaded"])


class Forked:
    """As much of `Popen` as the tests use. `streams` are the paths for input, output and errors."""

    def __init__(self, arguments, env, cwd, streams):
        self.args = ["casewright", *map(str, arguments)]
        self._process = _FORKS.Process(target=_become, args=(self.args, env, cwd, streams))
        self._process.start()
        self.pid = self._process.pid

    def poll(self):
        return self._process.exitcode

    def wait(self, timeout=None):
        self._process.join(timeout)
        if self.poll() is None:
            raise subprocess.TimeoutExpired(self.args, timeout)
        return self.poll()

    def send_signal(self, number):
        if self.poll() is None:
            with suppress(ProcessLookupError):
                os.kill(self.pid, number)

    def kill(self):
        self.send_signal(signal.SIGKILL)


def run(*arguments, env, cwd=".", input="", text=True):
    """As `subprocess.run` with `capture_output`."""
    with TemporaryDirectory() as folder:
        streams = [Path(folder, name) for name in ("in", "out", "err")]
        streams[0].write_bytes(input.encode() if isinstance(input, str) else input)
        process = Forked(arguments, env, Path(cwd).absolute(), streams)
        try:
            status = process.wait(120)
        finally:
            process.kill()
        printed = (each.read_text() if text else each.read_bytes() for each in streams[1:])
        return subprocess.CompletedProcess(process.args, status, *printed)


def _become(command, env, cwd, streams):
    import tests.integration.preloaded

    appending = os.O_WRONLY | os.O_CREAT | os.O_APPEND
    for number, path in enumerate(streams):
        os.dup2(os.open(path, appending if number else os.O_RDONLY), number)
    sys.stdin = os.fdopen(0)
    # The ones that it was forked with believe that they write to the test run's own pipes.
    sys.stdout = os.fdopen(1, "w", closefd=False)
    sys.stderr = os.fdopen(2, "w", 1, errors="backslashreplace", closefd=False)
    os.chdir(cwd)
    os.environ.clear()
    os.environ.update(env)
    sys.argv = command
    tests.integration.preloaded.casewright.main.main()
