"""A check's outcome as SARIF 2.1.0, which code review tools show beside the file."""

import os
from importlib.metadata import version
from pathlib import Path
from typing import Any
from urllib.parse import quote

from casewright.client.checking import Report
from casewright_core.checks import CHECKS
from casewright_core.refusal import Refusal

Json = dict[str, Any]
_LEVELS = {"problem": "error", "advisory": "warning"}
_INDEXES = {id: index for index, id in enumerate(CHECKS)}


def of_report(report: Report) -> Json:
    notices = [_notice("warning", warning, report.path, None) for warning in report.warnings]
    results = [
        {
            "ruleId": finding.check,
            "ruleIndex": _INDEXES[finding.check],
            **_notice(_LEVELS[finding.severity], finding.message, report.path, line),
            "partialFingerprints": {"casewrightFinding/v1": finding.id},
            "properties": {"elements": finding.elements},
        }
        for finding, line in report.findings
    ]
    return _log(True, notices, results=results)


def of_refusal(refusal: Refusal, path: Path) -> Json:
    """Without `results`: an empty list would say that the checks ran and found nothing."""
    return _log(False, [_notice("error", refusal.detail, path, refusal.facts.get("line"))])


def _log(successful: bool, notices: list[Json], **run: Any) -> Json:
    rules = [
        {
            "id": check.id,
            "shortDescription": {"text": check.summary},
            "defaultConfiguration": {"level": _LEVELS[check.severity]},
        }
        for check in CHECKS.values()
    ]
    driver = {"name": "Casewright", "version": version("casewright"), "rules": rules}
    invocation = {"executionSuccessful": successful, "toolExecutionNotifications": notices}
    return {
        "$schema": "https://json.schemastore.org/sarif-2.1.0.json",
        "version": "2.1.0",
        "runs": [{"tool": {"driver": driver}, "invocations": [invocation], **run}],
    }


def _notice(level: str, text: str, path: Path, line: int | None) -> Json:
    # Viewers need a region to show a result at all; the first line stands for the whole file.
    place = {"artifactLocation": {"uri": _uri(path)}, "region": {"startLine": line or 1}}
    # Even in plain text, SARIF reads [words](address) as a link.
    plain = text.replace("](", "\\](")
    return {"level": level, "message": {"text": plain}, "locations": [{"physicalLocation": place}]}


def _uri(path: Path) -> str:
    """Relative where it can be, since that is how a file is found in a repository."""
    whole = path.resolve()
    if whole.is_relative_to(Path.cwd()):
        return quote(os.fsencode(whole.relative_to(Path.cwd()).as_posix()))
    return whole.as_uri()
