import gc
import os

from hypothesis import settings

# As the `casewright` command has it.
gc.set_threshold(20_000)

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

HAS_CORPUS = bool(os.environ.get("CASEWRIGHT_CORPUS"))
collect_ignore = [] if HAS_CORPUS else ["corpus"]
# That suite runs apart, in the namespaces that tests/containers/run makes.
HAS_ENGINE = bool(os.environ.get("CASEWRIGHT_GATHERED")) and os.getppid() == 1
collect_ignore += [] if HAS_ENGINE else ["containers"]


def pytest_terminal_summary(terminalreporter):
    if not HAS_CORPUS:
        terminalreporter.write_line("NOT RUN: tests/corpus (CASEWRIGHT_CORPUS is not set)")
