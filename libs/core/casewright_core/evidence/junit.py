"""Reads JUnit XML. It has no one standard, so this follows what the common test runners write."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from fnmatch import translate
from io import BytesIO
from re import compile as compile_pattern
from typing import Literal

from lxml import etree
from pydantic import BaseModel

from casewright_core.evidence.outcome import Outcome, Unreadable, first_few, one_line

# A test that `errored` could not be run to its end, and counts as failed.
TestResult = Literal["failed", "errored", "unknown", "skipped", "passed"]
_ROOTS = ("testsuites", "testsuite")
# The children of a test that do not tell how it ended. The last are its earlier, failed tries.
_REMARKS = {"system-out", "system-err", "stdout", "stderr", "properties", "property", "attachments"}
_REMARKS |= {"flakyfailure", "flakyerror", "rerun"}
# By the name of any other child, or the word in `status` or `result`.
_WORDS: dict[str, TestResult] = {
    **dict.fromkeys(("", "run", "completed", "passed", "pass", "success", "ok"), "passed"),
    **dict.fromkeys(("fail", "failed", "failure"), "failed"),
    **dict.fromkeys(("error", "errored", "timedout", "panicked", "aborted"), "errored"),
    **dict.fromkeys(("skipped", "skip", "notrun", "disabled", "suppressed"), "skipped"),
    **dict.fromkeys(("pending", "ignored", "todo"), "skipped"),
}
WORST_FIRST: tuple[TestResult, ...] = ("failed", "errored", "unknown", "skipped", "passed")
_NOT_STARTED = (
    "Unable to find executable",
    "Required Files Missing",
    "Fixture dependency failed",
    "Missing Configuration",
    "Insufficient resources",
    "Failed to ",
)
_LONGEST_MESSAGE = 1_000


class TestCase(BaseModel):
    classname: str
    name: str
    result: TestResult
    message: str

    @property
    def full_name(self) -> str:
        return f"{self.classname}.{self.name}" if self.classname else self.name


@dataclass
class TestReport:
    cases: list[TestCase] = field(default_factory=list)
    # Sentences on failures that the report admits and lays on no test.
    doubts: list[str] = field(default_factory=list)


class OtherXml(Unreadable):
    """It is XML of another kind."""


def is_junit(head: bytes) -> bool:
    """By its first tag alone, so that a report which was cut short is still known as one."""
    with suppress(etree.XMLSyntaxError):
        for _, root in _events(head.lstrip(), "start"):
            return _tag(root) in _ROOTS
    return False


def read_junit(content: bytes) -> TestReport:
    report, failed = TestReport(), 0
    # For each open suite: how many tests had failed before it.
    suites = list[int]()
    # Of the innermost: how many tests it lists, and those that took no time.
    listed, instant = 0, list[TestCase]()
    try:
        for event, node in _events(content, "start", "end"):
            tag = _tag(node)
            if event == "start" and tag in _ROOTS:
                suites.append(failed)
                listed, instant = 0, []
            elif not suites:
                raise OtherXml(f"It is no JUnit report: its root is <{tag[:40]}>.")
            elif event == "end" and tag == "testcase":
                report.cases.append(case := _case(node))
                failed, listed = failed + (case.result in ("failed", "errored")), listed + 1
                instant += [case] * (node.get("time") == "0")
                node.clear()
            elif event == "end" and tag in _ROOTS:
                _find_todos(node, listed, instant)
                listed, instant = 0, []
                if suites.pop() == failed and _admits_failure(node):
                    name = one_line(node.get("name", ""), 80) or "a suite"
                    report.doubts.append(f"The report counts a failure in {name}, but in no test.")
                node.clear()
    except etree.XMLSyntaxError as fault:
        raise Unreadable(f"It is not well-formed XML: {fault.msg}.") from None
    return report


def judge_tests(criterion: str, glob: str, report: TestReport) -> Outcome:
    is_selected = _matcher(glob)
    cases = [case for case in report.cases if is_selected(case.full_name)]
    count = Counter(case.result for case in cases)
    skipped = {case.full_name for case in cases if case.result == "skipped"}
    # A test that errored may be the runner's stand-in for a file that it could not load.
    ran = {case.full_name for case in cases if case.result in ("passed", "failed")}
    outcome = Outcome(
        criterion=criterion, result="unknown", summary="", tests=sorted(ran - skipped)
    )

    def named(*results: TestResult) -> str:
        return first_few([c.name or c.classname for c in cases if c.result in results])

    rest = f", {count['skipped']:,} skipped" if count["skipped"] else ""
    if failed := count["failed"] + count["errored"]:
        outcome.result = "failed"
        summary = f"{failed:,} of {len(cases):,} failed: {named('failed', 'errored')}"
    elif count["unknown"]:
        summary = f"Casewright cannot read the status of {named('unknown')}."
    elif report.doubts:
        summary = report.doubts[0]
    elif count["passed"]:
        outcome.result, summary = "passed", f"{count['passed']:,} passed{rest}"
    elif cases:
        summary = f"No test was run{rest}."
    elif report.cases:
        example = one_line(report.cases[0].full_name, 120)
        summary = f"{glob} selects none of the {len(report.cases):,} tests, such as {example}."
    else:
        summary = "The report has no tests."
    return Outcome.model_validate(dict(outcome) | {"summary": summary})


def worst_first(cases: Sequence[TestCase]) -> list[TestCase]:
    return sorted(cases, key=lambda case: WORST_FIRST.index(case.result))


def _matcher(glob: str) -> Callable[[str], object]:
    """Only * and ? are special: the names of parametrised tests are full of brackets."""
    return compile_pattern(translate(glob.replace("[", "[[]"))).match


def _events(
    content: bytes, *events: Literal["start", "end"]
) -> Iterator[tuple[str, etree._Element]]:
    # A test's captured output can be longer than libxml2 allows by default.
    return etree.iterparse(
        BytesIO(content), events, resolve_entities=False, no_network=True, huge_tree=True
    )


def _tag(node: etree._Element) -> str:
    return str(node.tag).rpartition("}")[2]


def _case(node: etree._Element) -> TestCase:
    marks = [c for c in node.iterchildren(etree.Element) if _tag(c).lower() not in _REMARKS]
    said = [_WORDS.get(_tag(mark).lower(), "unknown") for mark in marks]
    said += (_WORDS.get(node.get(key, "").lower(), "unknown") for key in ("status", "result"))
    message = next((m.get("message") or m.text or "" for m in marks), "")
    # CTest fails a test that it could not start, and yet writes it as skipped.
    if node.get("status") == "notrun" and message.startswith(_NOT_STARTED):
        said.append("errored")
    return TestCase(
        classname=node.get("classname", "").strip(),
        name=node.get("name", "").strip(),
        result=min(said, key=WORST_FIRST.index),
        message=message.strip()[:_LONGEST_MESSAGE],
    )


def _find_todos(suite: etree._Element, listed: int, instant: list[TestCase]) -> None:
    """Jest writes a `test.todo` like a pass that took no time, and leaves it out of the count."""
    counted = suite.get("tests", "")
    if counted.isdecimal() and len(counted) < 10 and int(counted) < listed:
        for case in instant:
            case.result = "skipped" if case.result == "passed" else case.result


def _admits_failure(suite: etree._Element) -> bool:
    counted = (suite.get(key, "").strip().lstrip("0") for key in ("failures", "errors"))
    marked = (_tag(child) in ("failure", "error") for child in suite.iterchildren(etree.Element))
    return any(counted) or any(marked)
