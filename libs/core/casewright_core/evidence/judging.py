"""Judges a file, or the files of a folder, by a criterion. The command and the server both do."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple, TypeVar

from casewright_core.evidence import criteria
from casewright_core.evidence.junit import OtherXml, TestReport, judge_tests, read_junit
from casewright_core.evidence.kinds import FileKind
from casewright_core.evidence.metric import judge_metric
from casewright_core.evidence.outcome import Outcome, Unreadable
from casewright_core.evidence.sarif import judge_findings, read_sarif
from casewright_core.limits import MAX_FILE_BYTES

T = TypeVar("T")


class Candidate(NamedTuple):
    """A file that may be judged. `path` is within its folder, and empty if it has none."""

    path: str
    digest: str
    size: int
    kind: FileKind


def to_read(
    criterion: str, files: Sequence[Candidate]
) -> tuple[str, list[Candidate]] | Outcome | None:
    """The criterion that applies and the files that it needs, unless the outcome is plain already.

    None if there is nothing to judge.
    """
    if not (criterion or any(file.kind == "junit" for file in files)):
        return None
    criterion = criterion or criteria.ALL_TESTS
    parsed = criteria.criterion_in(criterion)
    chosen = [file for file in files if not file.path or _is_for(parsed, file)]
    if parsed is None:
        return _unknown(criterion, "Casewright cannot read this criterion.")
    if not chosen:
        return _unknown(criterion, "The folder has no file of the kind that this criterion reads.")
    if chosen[1:] and isinstance(parsed, criteria.Threshold):
        return _unknown(criterion, "The folder has several JSON files. Name the one to read.")
    if sum(file.size for file in chosen) > MAX_FILE_BYTES:
        return _unknown(criterion, f"It is over {MAX_FILE_BYTES >> 20} MiB, too large to judge.")
    return criterion, chosen


def judge(criterion: str, files: Sequence[tuple[str, bytes]]) -> Outcome:
    """`files` are the path and the content of each that `to_read` chose.

    A failure in one file stands even if another cannot be read.
    """
    faults = list[str]()

    def each(read: Callable[[bytes], T]) -> Iterator[T]:
        for path, content in files:
            try:
                yield read(content)
            except Unreadable as fault:
                # Beside their reports, test runners leave summaries and coverage in XML.
                if not (path and isinstance(fault, OtherXml)):
                    faults.append(f"{path}: {fault}" if path else str(fault))

    match parsed := criteria.parse_criterion(criterion):
        case criteria.TestsPass():
            whole = TestReport()
            for report in each(read_junit):
                whole.cases += report.cases
                whole.doubts += report.doubts
            found = [judge_tests(criterion, parsed.glob, whole)]
        case criteria.NoFindings():
            found = [judge_findings(criterion, parsed.level, each(read_sarif))]
        case criteria.Threshold():
            threshold = parsed
            found = list(each(lambda content: judge_metric(criterion, threshold, content)))
    if faults and not (found and found[0].result == "failed"):
        return _unknown(criterion, faults[0])
    return found[0]


def _is_for(criterion: criteria.Criterion | None, file: Candidate) -> bool:
    name = file.path.lower()
    if isinstance(criterion, criteria.TestsPass):
        return file.kind == "junit" or name.endswith(".xml")
    if isinstance(criterion, criteria.NoFindings):
        return name.endswith((".sarif", ".sarif.json"))
    return name.endswith(".json")


def _unknown(criterion: str, cause: str) -> Outcome:
    return Outcome(criterion=criterion, result="unknown", summary=cause)
