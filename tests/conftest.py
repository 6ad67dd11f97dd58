import gc
import os

import pytest
from hypothesis import settings

# Also for the services that tests run in their own process.
import tests.integration.cheap_passwords.sitecustomize  # noqa: F401

# As the `casewright` command has it.
gc.set_threshold(20_000)

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

HAS_CORPUS = bool(os.environ.get("CASEWRIGHT_CORPUS"))
collect_ignore = [] if HAS_CORPUS else ["corpus"]
# That suite runs apart, in the namespaces that tests/containers/run makes.
HAS_ENGINE = bool(os.environ.get("CASEWRIGHT_GATHERED")) and os.getppid() == 1
collect_ignore += [] if HAS_ENGINE else ["containers"]


# Before `-m` selects.
@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if item.nodeid.startswith("tests/corpus/"):
            item.add_marker("slow")


def pytest_terminal_summary(terminalreporter):
    if not HAS_CORPUS and not HAS_ENGINE:
        terminalreporter.write_line("NOT RUN: tests/corpus (CASEWRIGHT_CORPUS is not set)")
