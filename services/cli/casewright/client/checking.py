"""Checking a case's files with no server, and reporting as text or JSON."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from casewright.client import files
from casewright.client.showing import severity_of
from casewright.client.terminal import counted, say
from casewright_core.checks import CHECKS, Finding
from casewright_core.conversion import open_files
from casewright_core.snapshot import Snapshot


@dataclass(frozen=True)
class Report:
    # Of a case in several files, the first.
    path: Path
    name: str
    element_count: int
    warnings: Sequence[str]
    # Each with its line. A converted file has none: they would be those of the conversion.
    findings: Sequence[tuple[Finding, int | None]]

    @property
    def problems(self) -> int:
        return sum(finding.severity == "problem" for finding, _ in self.findings)

    @property
    def advisories(self) -> int:
        return len(self.findings) - self.problems


def check_files(paths: Sequence[Path]) -> Report:
    opened = open_files([files.named(path) for path in paths])
    argument = opened.reading.argument
    lines = {} if opened.converted else opened.reading.lines
    checked = Snapshot.of(argument).checked
    located = [
        (finding, next((lines[id] for id in finding.elements if id in lines), None))
        for finding in checked.findings(checked)
    ]
    # Problems last, where they are in sight when the output ends.
    located.sort(key=lambda pair: (pair[0].severity == "problem", pair[1] or 0))
    return Report(paths[0], opened.name, len(argument.elements), opened.warnings, located)


def show_report(report: Report) -> None:
    for warning in report.warnings:
        say(f"{report.path}: ", ("warning", "yellow"), f": {warning}", wrap=False)
    for finding, line in report.findings:
        place = (f"{report.path}:{line}: " if line else f"{report.path}: ", "dim")
        check = (f" [{finding.check}]", "dim")
        say(place, severity_of(finding), f": {finding.message}", check, wrap=False)
    if report.warnings or report.findings:
        say()
    # So that silence is not read as approval.
    say((f"Checks run: {', '.join(CHECKS)}.", "dim"))
    say(("They judge structure and wording, not whether the argument is sound.", "dim"))
    problems = counted(report.problems, "problem")
    advisories = counted(report.advisories, "advisory", "advisories")
    elements = counted(report.element_count, "element")
    verdict = f"{report.name}: {elements}, {problems}, {advisories}."
    say((verdict, "bold red" if report.problems else "bold"))


def as_json(report: Report) -> dict[str, Any]:
    return {
        "file": str(report.path),
        "name": report.name,
        "element_count": report.element_count,
        "counts": {"problems": report.problems, "advisories": report.advisories},
        "findings": [finding.model_dump() | {"line": line} for finding, line in report.findings],
        "warnings": list(report.warnings),
        "checks_run": list(CHECKS),
    }
