"""Installed copies carry the browser app, and run the tutorial with no checkout in sight."""

import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest
from playwright.async_api import expect

from tests.browser import tutorial
from tests.browser.chromium import chromium
from tests.integration.processes import environment

ROOT = Path(__file__).parents[3]
# A build installs the app's packages and bundles them.
pytestmark = [pytest.mark.slow, pytest.mark.timeout(900)]


def run(*command, cwd=None, **variables):
    done = attempt(*command, cwd=cwd, **variables)
    assert done.returncode == 0, done.stdout
    return done.stdout


def attempt(*command, cwd=None, **variables):
    return subprocess.run(
        command,
        cwd=cwd,
        env=environment(PYTHONPATH=None, **variables),
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
    )


@pytest.fixture
def clone(tmp_path):
    """A repository of what this checkout would commit, and so of nothing built."""
    copy = tmp_path / "clone"
    listed = run("git", "ls-files", "-z", "--cached", "--others", "--exclude-standard", cwd=ROOT)
    for name in filter(lambda name: (ROOT / name).is_file(), listed.split("\0")):
        (copy / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(ROOT / name, copy / name)
    run("git", "init", "--quiet", cwd=copy)
    run("git", "add", ".", cwd=copy)
    identity = ("-c", "user.name=test", "-c", "user.email=test@example.invalid")
    run("git", *identity, "commit", "--quiet", "--no-gpg-sign", "--message", "All", cwd=copy)
    return copy


@pytest.fixture
def programs(tmp_path):
    """The `bin` of a new environment."""
    run(sys.executable, "-m", "venv", tmp_path / "venv")
    return tmp_path / "venv" / "bin"


async def follow_the_tutorial(programs, folder):
    # The dependencies are borrowed. The editable install is not: a .pth file loads no others.
    [packages] = programs.parent.glob("lib/*/site-packages")
    (packages / "borrowed.pth").write_text(sysconfig.get_path("purelib"))
    where = "import casewright_web; print(casewright_web.__file__)"
    assert run(programs / "python", "-c", where, cwd=folder).startswith(str(packages))

    expect.set_options(timeout=60_000)
    stack = tutorial.demo(folder, PYTHONPATH=None)
    stack.server.command[0] = str(programs / "casewright")
    with stack:
        async with chromium() as browser:
            await tutorial.follow(stack, browser, programs)


async def test_a_wheel_built_from_a_git_url_runs_the_tutorial(clone, programs, tmp_path):
    (tmp_path / "builds").mkdir()
    options = ["--no-deps", "--no-clean", "--wheel-dir", tmp_path]
    run(programs / "pip", "wheel", *options, f"git+{clone.as_uri()}", TMPDIR=tmp_path / "builds")
    [checkout] = (each.parent for each in tmp_path.glob("builds/*/.git"))
    assert not run("git", "status", "--porcelain", "--ignored", "services/web/ui", cwd=checkout)
    for sources in (clone, checkout):
        shutil.rmtree(sources)
    [wheel] = tmp_path.glob("*.whl")
    # With no Node to be found.
    run(programs / "pip", "install", "--no-deps", wheel, PATH=programs)
    await follow_the_tutorial(programs, tmp_path)


def test_without_node_a_build_says_so_and_an_editable_install_still_works(clone, programs):
    failed = attempt(programs / "pip", "install", "--no-deps", clone, PATH=programs)
    assert failed.returncode != 0
    assert "needs Node.js 18 or later" in failed.stdout
    run(programs / "pip", "install", "--no-deps", "--editable", clone, PATH=programs)
