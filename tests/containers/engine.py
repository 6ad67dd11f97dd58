"""A Podman engine with its own storage and socket, which can reach nothing but itself."""

import os
import subprocess
import threading
from contextlib import ExitStack
from pathlib import Path

from tests.integration.processes import Process, environment, wait_until

_LIMITS = ["nofile=4096:4096", "nproc=4096:4096"]
_CONFIGURATION = """
[containers]
default_ulimits = {limits}
[engine]
runtime = "runc"
cgroup_manager = "cgroupfs"
events_logger = "file"
[network]
network_backend = "netavark"
network_config_dir = "{folder}/networks"
"""
STAND_IN = "localhost/stand-in:latest"


class Engine:
    def __init__(self, folder, gathered):
        self._folder, self._gathered = folder, gathered
        self._socket = folder / "podman.sock"
        self._podman = ["podman", "--root", "/run/storage", "--runroot", "/run/engine"]
        self._env = {"CONTAINERS_CONF": folder / "containers.conf", "TMPDIR": "/run"}
        self.url = f"unix://{self._socket}"
        self._cleanup = ExitStack()

    def __enter__(self):
        assert os.getppid() == 1, "only tests/containers/run gives the engine its namespaces"
        assert not _run("ip", "-oneline", "link", "show", "up"), "this network is in use"
        _run("ip", "link", "set", "lo", "up")
        # Podman keeps state in these whatever it is told. The mounts are this namespace's alone,
        # and end with it. So do the images, which on a disk take a minute to write and remove.
        for shared in ("/run", "/dev/shm", "/var/lib/containers"):
            _run("mount", "--mkdir", "-t", "tmpfs", "-o", "size=8g", "tmpfs", shared)
        configuration = _CONFIGURATION.format(limits=_LIMITS, folder=self._folder)
        self._env["CONTAINERS_CONF"].write_text(configuration)
        command = [*self._podman, "system", "service", "--time", 0, self.url]
        service = Process(command, self._folder / "podman.log", self._env).start()
        self._cleanup.callback(service.stop)
        # The namespaces' end would stop the containers, but leave their control groups.
        self._cleanup.callback(self.podman, "rm", "--all", "--force", "--time=0", check=False)
        wait_until(self._socket.exists, "the engine's socket")

        stopping = threading.Event()
        checker = threading.Thread(target=self._check_health, args=[stopping])
        checker.start()
        self._cleanup.callback(checker.join)
        self._cleanup.callback(stopping.set)
        return self

    def __exit__(self, *_):
        self._cleanup.close()

    def podman(self, *arguments, **options):
        return _run(*self._podman, *arguments, env=environment(**self._env), **options)

    def import_stand_in(self):
        """With what the official images set, and pip and npm pointed at what was gathered."""
        path = "/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin:/usr/lib/postgresql/15/bin"
        variables = [f"PATH={path}", "LANG=C.UTF-8", "PIP_NO_INDEX=1", "PIP_FIND_LINKS=/wheels"]
        variables += ["npm_config_offline=true", "npm_config_cache=/npm"]
        archive = Path("/run/root.tar")
        _run("tar", "--create", "--file", archive, "--directory", self._gathered / "root", ".")
        self.podman("import", *(f"--change=ENV {each}" for each in variables), archive, STAND_IN)
        archive.unlink()

    def build(self, context, dockerfile, tag):
        options = [f"--ulimit={limit}" for limit in _LIMITS]
        options += [f"--build-arg=PYTHON_IMAGE={STAND_IN}", "--build-arg=FONTS="]
        options += [f"--volume={self._gathered / name}:/{name}" for name in ("wheels", "npm")]
        options += ["--network=none", "--pull-never", "--layers=false"]
        self.podman("build", *options, "--file", dockerfile, "--tag", tag, context)

    def _check_health(self, stopping):
        """Podman leaves the timing of health checks to systemd, which it does not have here."""
        while not stopping.wait(2):
            listing = ["ps", "--quiet", "--filter=health=starting", "--filter=health=unhealthy"]
            for container in self.podman(*listing, check=False).split():
                self.podman("healthcheck", "run", container, check=False)


def _run(*command, check=True, **options):
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True, **options)
    assert done.returncode == 0 or not check, f"{command}\n{done.stdout[-4000:]}\n{done.stderr}"
    return done.stdout
