import os

from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

HAS_CORPUS = bool(os.environ.get("CASEWRIGHT_CORPUS"))
collect_ignore = [] if HAS_CORPUS else ["corpus"]


def pytest_terminal_summary(terminalreporter):
    if not HAS_CORPUS:
        terminalreporter.write_line("NOT RUN: tests/corpus (CASEWRIGHT_CORPUS is not set)")
