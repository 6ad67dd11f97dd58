"""A check's outcome as SARIF 2.1.0, which code review tools show beside the file."""

import os
from collections.abc import Iterator
from importlib.metadata import version
from pathlib import Path
from typing import Any
from urllib.parse import quote

from casewright.client.checking import Report
from casewright.client.statuses import label
from casewright_core.checks import CHECKS
from casewright_core.digests import digest_json
from casewright_core.refusal import Refusal
from casewright_core.status.values import Status, in_words, is_worse

Json = dict[str, Any]
_LEVELS = {"problem": "error", "advisory": "warning"}
_TOP_CLAIM, _CAUSE = "top-claim-status", "status-cause"
# By id: what each rule is about, and its usual level.
_RULES = {
    **{check.id: (check.summary, _LEVELS[check.severity]) for check in CHECKS.values()},
    _TOP_CLAIM: ("A top claim is not supported.", "warning"),
    _CAUSE: ("Something keeps a top claim from being supported.", "note"),
}
_INDEXES = {id: index for index, id in enumerate(_RULES)}


def of_report(report: Report) -> Json:
    notices = [_notice("warning", warning, report.path, None) for warning in report.warnings]
    results = [
        _result(report, each.check, _LEVELS[each.severity], each.message, each.elements, each.id)
        for each in report.findings
    ]
    results += _of_status(report)
    return _log(True, notices, results=results, properties={"status": report.status.status})


def _of_status(report: Report) -> Iterator[Json]:
    """So that the results are empty only when the case is supported."""

    def verdict(said: str, status: Status, ids: list[str]) -> Json:
        level = "warning"
        if report.required and is_worse(status, report.required):
            level, said = "error", f"{said} The required status is {in_words(report.required)}."
        return _result(report, _TOP_CLAIM, level, said, ids, digest_json([_TOP_CLAIM, *ids]))

    if not report.status.top_claims:
        yield verdict("The case has no top claim, so it is incomplete.", report.status.status, [])
    for claim in report.status.top_claims:
        if claim.status != "supported":
            said = f"The top claim {label(claim.id, claim.name)} is {in_words(claim.status)}."
            yield verdict(said, claim.status, [claim.id])
    for cause in report.status.items:
        identity = digest_json([cause.cause, cause.subject, cause.challenger])
        yield _result(report, _CAUSE, "note", cause.detail, cause.path[::-1], identity)


def _result(report: Report, rule: str, level: str, text: str, ids: list[str], key: str) -> Json:
    return {
        "ruleId": rule,
        "ruleIndex": _INDEXES[rule],
        **_notice(level, text, *report.place_of(ids)),
        "partialFingerprints": {
            "casewrightFinding/v1": key,
            # GitHub reads no other. With its own, an alert would end when a line near it changed.
            "primaryLocationLineHash": f"{digest_json([rule, key])[-16:]}:1",
        },
        "properties": {"elements": ids},
    }


def of_refusal(refusal: Refusal, path: Path) -> Json:
    """Without `results`: an empty list would say that the checks ran and found nothing."""
    return _log(False, [_notice("error", refusal.detail, path, refusal.facts.get("line"))])


def _log(successful: bool, notices: list[Json], **run: Any) -> Json:
    rules = [
        {"id": id, "shortDescription": {"text": about}, "defaultConfiguration": {"level": level}}
        for id, (about, level) in _RULES.items()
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
