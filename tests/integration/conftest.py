"""Fixtures that run the real product. A failed test shows what its servers logged meanwhile."""

from contextlib import ExitStack
from functools import cache

import pytest

from tests.integration.stack import Stack


@pytest.fixture(scope="session", params=["embedded", "hosted"])
def mode(request):
    return request.param


@pytest.fixture(scope="session")
def _shared_stacks(tmp_path_factory):
    # Both stay up, since a run that goes file by file changes mode twice in each.
    with ExitStack() as stacks:
        yield cache(lambda mode: stacks.enter_context(Stack(tmp_path_factory.mktemp(mode), mode)))


@pytest.fixture(scope="session")
def stack(mode, _shared_stacks):
    """Shared by every test of the run: make your own people and cases in it."""
    return _shared_stacks(mode)


@pytest.fixture
def start_stack(tmp_path_factory, request):
    """Starts a stack for this test alone, which it may `restart()`.

    Ask for `mode` too, and pass it on, to run the test both ways.
    """
    with ExitStack() as stacks:

        def start(mode="embedded", env=None, arguments=()):
            private = Stack(tmp_path_factory.mktemp(mode), mode, env, arguments)
            request.node.stash.setdefault(_LOGS, {})[private.server.log] = 0
            return stacks.enter_context(private)

        yield start


# Each server log that the test touches, and its length when the test began.
_LOGS = pytest.StashKey[dict]()


def pytest_runtest_call(item):
    for fixture in getattr(item, "funcargs", {}).values():
        if isinstance(fixture, Stack):
            log = fixture.server.log
            item.stash.setdefault(_LOGS, {}).setdefault(log, log.stat().st_size)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    report = yield
    if report.failed:
        for log, start in item.stash.get(_LOGS, {}).items():
            text = log.read_bytes()[start:][-20_000:].decode(errors="replace")
            report.sections.append((str(log), text))
    return report
