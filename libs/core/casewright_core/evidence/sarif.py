"""Reads a SARIF 2.1.0 log. The numbers in comments are sections of that standard."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Any, Literal

import msgspec
from msgspec import Struct

from casewright_core.evidence.criteria import SARIF_LEVELS
from casewright_core.evidence.json_files import read_json
from casewright_core.evidence.outcome import Outcome, Unreadable, first_few

Level = Literal["none", "note", "warning", "error"]


class _Part(Struct, rename="camel"):
    """Only what bears on the result. A value of another type or spelling is refused."""


class _Configuration(_Part):
    level: Level | None = None


class _Rule(_Part):
    id: str = ""
    guid: str = ""
    default_configuration: _Configuration | None = None


class _Component(_Part):
    rules: list[_Rule] = []


class _Tool(_Part):
    driver: _Component
    extensions: list[_Component] = []


class _Reference(_Part):
    id: str = ""
    guid: str = ""
    index: int = -1
    tool_component: "_Reference | None" = None


class _Override(_Part):
    descriptor: _Reference
    configuration: _Configuration


class _Notification(_Part):
    level: Level = "warning"


class _Invocation(_Part):
    execution_successful: bool
    tool_execution_notifications: list[_Notification] = []
    tool_configuration_notifications: list[_Notification] = []
    rule_configuration_overrides: list[_Override] = []


class _Suppression(_Part):
    status: Literal["accepted", "underReview", "rejected"] = "accepted"


class _Result(_Part):
    rule_id: str = ""
    rule_index: int = -1
    rule: _Reference | None = None
    kind: Literal["pass", "open", "informational", "notApplicable", "review", "fail"] = "fail"
    level: Level | None = None
    baseline_state: Literal["new", "unchanged", "updated", "absent"] | None = None
    suppressions: list[_Suppression] | None = None


class _Run(_Part):
    tool: _Tool
    invocations: list[_Invocation] = []
    results: list[_Result] | None = None
    external_property_file_references: dict[str, Any] = {}


class SarifLog(_Part):
    version: Literal["2.1.0"]
    runs: list[_Run] | None


def read_sarif(content: bytes) -> SarifLog:
    try:
        return msgspec.convert(read_json(content), SarifLog)
    except (msgspec.ValidationError, UnicodeError) as fault:
        raise Unreadable(f"It is no SARIF 2.1.0 log: {fault}.") from None


def judge_findings(criterion: str, least: str, logs: Iterable[SarifLog]) -> Outcome:
    counted, doubts, others = Counter[str](), list[str](), 0
    for log in logs:
        doubts += [] if log.runs else ["The log has no run."]
        for run in log.runs or ():
            doubts += _unfinished(run)
            rules = _Rules(run)
            for result in filter(_stands, run.results or ()):
                rule = rules.of(result)
                name = result.rule_id or rule.id or "no rule"
                if SARIF_LEVELS.index(rules.level(result, rule)) >= SARIF_LEVELS.index(least):
                    counted[name] += 1
                elif result.kind in ("open", "review"):
                    doubts.append(f"The tool could not decide {name}, and asks for a review.")
                else:
                    others += result.kind == "fail"
    wanted = least if least == "error" else f"{least} or worse"
    if total := counted.total():
        names = first_few([name for name, _ in counted.most_common()])
        summary = f"{total:,} {'result' if total == 1 else 'results'} of level {wanted}: {names}"
        return Outcome(criterion=criterion, result="failed", summary=summary)
    if doubts:
        return Outcome(criterion=criterion, result="unknown", summary=doubts[0])
    summary = f"No result of level {wanted}" + (f", and {others:,} milder" if others else "")
    return Outcome(criterion=criterion, result="passed", summary=summary)


def _unfinished(run: _Run) -> Iterator[str]:
    for each in run.invocations:
        told = *each.tool_execution_notifications, *each.tool_configuration_notifications
        # 3.20.21: a notification of the level error means that the run failed.
        if not each.execution_successful or any(note.level == "error" for note in told):
            yield "The tool says that its run did not finish."
    if run.external_property_file_references.keys() & {"results", "invocations"}:
        yield "A run keeps its results in other files."
    elif run.results is None:
        # 3.14.23: a run that found nothing has an empty list.
        yield "A run has no list of results, so it did not finish."


def _stands(result: _Result) -> bool:
    suppressions = result.suppressions or ()
    is_suppressed = suppressions and all(each.status == "accepted" for each in suppressions)
    return not is_suppressed and result.baseline_state != "absent"


class _Rules:
    def __init__(self, run: _Run) -> None:
        self._tool = run.tool
        self._known = {
            key: rule
            for component in (*run.tool.extensions, run.tool.driver)
            for rule in component.rules
            for key in (rule.id, rule.guid)
            if key
        }
        self._overrides: dict[str, list[Level]] = {}
        for each in (o for made in run.invocations for o in made.rule_configuration_overrides):
            if level := each.configuration.level:
                self._overrides.setdefault(self._find(each.descriptor).id, []).append(level)

    def of(self, result: _Result) -> _Rule:
        given = result.rule or _Reference()
        id, index = given.id or result.rule_id, max(given.index, result.rule_index)
        return self._find(msgspec.structs.replace(given, id=id, index=index))

    def level(self, result: _Result, rule: _Rule) -> Level:
        """3.27.10. Where invocations disagree on a rule, the worst counts."""
        if result.level or result.kind != "fail":
            return result.level or "none"
        if overridden := self._overrides.get(rule.id):
            return max(overridden, key=SARIF_LEVELS.index)
        return (rule.default_configuration or _Configuration()).level or "warning"

    def _find(self, reference: _Reference) -> _Rule:
        """3.52.3 and 3.52.4: by its index, or else by its id or the first part of that."""
        home, extensions = reference.tool_component, self._tool.extensions
        rules = [] if home else self._tool.driver.rules
        if home and 0 <= home.index < len(extensions):
            rules = extensions[home.index].rules
        if 0 <= reference.index < len(rules):
            return rules[reference.index]
        keys = reference.guid, reference.id, reference.id.rpartition("/")[0]
        return next(filter(None, map(self._known.get, keys)), _Rule(reference.id))
