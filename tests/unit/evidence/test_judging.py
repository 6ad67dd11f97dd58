"""What each kind of report comes to. The files in fixtures/reports are from the real tools."""

import json
from pathlib import Path

import pytest

from casewright_core.evidence.criteria import parse_criterion
from casewright_core.evidence.judging import Candidate, judge, to_read
from casewright_core.evidence.junit import read_junit
from casewright_core.evidence.kinds import kind_of
from casewright_core.limits import MAX_FILE_BYTES
from tests.integration.writing import junit

REPORTS = Path(__file__).parents[2] / "fixtures" / "reports"


def judged(criterion, content):
    outcome = judge(criterion, [("", content)])
    return outcome.result, outcome.summary


def real(name):
    return (REPORTS / name).read_bytes()


@pytest.mark.parametrize(
    ("name", "results"),
    [
        ("pytest.xml", "passed failed skipped skipped passed passed errored passed"),
        # The last is a `test.todo`.
        ("jest.xml", "passed failed skipped skipped"),
        # The last has no executable, which CTest counts as a failure.
        ("ctest.xml", "passed failed skipped skipped failed errored"),
    ],
)
def test_each_test_has_the_result_that_its_runner_printed(name, results):
    assert [case.result for case in read_junit(real(name)).cases] == results.split()


@pytest.mark.parametrize(
    ("tag", "result"),
    [
        ("failed", "failed"),
        ("Failure", "failed"),
        ("aborted", "failed"),
        ("warning", "unknown"),
        ("rerunFailure", "unknown"),
        ("flakyFailure", "passed"),
        ("system-err", "passed"),
    ],
)
def test_a_child_that_is_not_understood_is_no_pass(tag, result):
    assert judged("junit:*", junit(dry="pass", wet=tag))[0] == result


@pytest.mark.parametrize(
    ("criterion", "result", "summary"),
    [
        ("junit:*", "failed", "2 of 8 failed: test_wet, test_rig"),
        ("junit:*.test_dry", "passed", "1 passed"),
        ("junit:*.test_load[0]", "passed", "1 passed"),
        ("junit:test_brakes.TestHorn.*", "passed", "1 passed"),
        ("junit:*test_???", "failed", "2 of 4 failed: test_wet, test_rig"),
        ("junit:*.test_ice", "unknown", "No test was run, 1 skipped."),
        (
            "junit:test_dry",
            "unknown",
            "test_dry selects none of the 8 tests, such as test_brakes.test_dry.",
        ),
    ],
)
def test_a_glob_selects_by_class_and_name(criterion, result, summary):
    assert judged(criterion, real("pytest.xml")) == (result, summary)


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (b"", "not well-formed"),
        (junit(dry="pass")[:-5], "not well-formed"),
        (junit(dry="pass") * 2, "not well-formed"),
        (b"<html><body>Sign in</body></html>", "its root is <html>"),
        (b"<testsuites/>", "has no tests"),
        (b'<testsuite errors="1"><testcase name="a"/></testsuite>', "counts a failure"),
        (b'<testsuite><testcase name="a"/><error/></testsuite>', "counts a failure"),
        (b'<testsuite><testcase name="a" status="flaky"/></testsuite>', "cannot read the status"),
    ],
)
def test_a_report_that_does_not_tell_is_unknown_with_the_cause(content, words):
    result, summary = judged("junit:*", content)
    assert (result, words in summary) == ("unknown", True), summary


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_encodings_and_namespaces_change_nothing(encoding):
    text = junit(dry="pass", wät="failure").decode().replace("name=", 'xmlns="urn:a" name=', 1)
    content = text.encode(encoding)
    assert (kind_of(content), judged("junit:*", content)) == (
        "junit",
        ("failed", "1 of 2 failed: wät"),
    )


def test_an_entity_reads_no_file(tmp_path):
    (tmp_path / "secret").write_text("the key")
    declared = f'<!DOCTYPE testsuite [<!ENTITY e SYSTEM "file://{tmp_path}/secret">]>'
    report = (
        f'{declared}<testsuite><testcase name="a"><failure>&e;</failure></testcase></testsuite>'
    )
    assert [(c.result, c.message) for c in read_junit(report.encode()).cases] == [("failed", "")]


def log(*results, rules=(), **run):
    tool = {"driver": {"name": "lint", "rules": rules}, "extensions": [{"rules": [SEVERE]}]}
    return json.dumps(
        {"version": "2.1.0", "runs": [{"tool": tool, "results": results} | run]}
    ).encode()


SEVERE = {"id": "R1", "defaultConfiguration": {"level": "error"}}
ERROR = {"ruleId": "R1", "level": "error"}
RAISED = {"descriptor": {"id": "R2"}, "configuration": {"level": "error"}}


def ran(**told):
    return [{"executionSuccessful": True} | told]


@pytest.mark.parametrize(
    ("content", "result"),
    [
        (real("ruff.sarif"), "failed"),
        (log(), "passed"),
        (log({"ruleId": "R2"}), "passed"),
        (log({"ruleIndex": 0}, rules=[SEVERE]), "failed"),
        (log({"ruleId": "R1/deep"}, rules=[SEVERE]), "failed"),
        (
            log({"rule": {"index": 0, "toolComponent": {"index": 0}}}, rules=[{"id": "R2"}]),
            "failed",
        ),
        (log({"ruleId": "R2"}, invocations=ran(ruleConfigurationOverrides=[RAISED])), "failed"),
        (log({"ruleId": "R1", "kind": "pass"}, rules=[SEVERE]), "passed"),
        (log({"ruleId": "R2", "kind": "review"}), "unknown"),
        (log(ERROR | {"suppressions": [{"kind": "inSource"}]}), "passed"),
        (log(ERROR | {"suppressions": [{"kind": "external", "status": "underReview"}]}), "failed"),
        (log(ERROR | {"suppressions": []}), "failed"),
        (log(ERROR | {"baselineState": "absent"}), "passed"),
        (log(ERROR | {"baselineState": "unchanged"}), "failed"),
        (log({"level": "fatal"}), "unknown"),
        (log(results=None), "unknown"),
        (log(invocations=ran(executionSuccessful=False)), "unknown"),
        (log(ERROR, invocations=ran(executionSuccessful=False)), "failed"),
        (log(invocations=ran(toolExecutionNotifications=[{"level": "error"}])), "unknown"),
        (log(externalPropertyFileReferences={"results": [{}]}), "unknown"),
        (b'{"version": "2.1.0", "runs": []}', "unknown"),
        (b'{"version": "1.0.0", "runs": []}', "unknown"),
        (b"[]", "unknown"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_sarif_log_passes_only_if_it_finished_clean(content, result):
    assert judged("sarif:error", content)[0] == result


def test_a_result_with_no_level_is_a_warning():
    assert judged("sarif:warning", log({"ruleId": "R2"}, {"level": "note"})) == (
        "failed",
        "1 result of level warning or worse: R2",
    )


@pytest.mark.parametrize(
    ("criterion", "content", "result", "words"),
    [
        ("json:/recall >= 0.97", '{"recall": 0.97}', "passed", "is 0.97, and must be >= 0.97"),
        ("json:/recall>=0.97", '{"recall": 0.96999999999999999999}', "failed", "0.9699"),
        ("json:/a~1b/1/c d < 1e-3", '{"a/b": [0, {"c d": 1e-4}]}', "passed", "0.0001"),
        ("json: == 0", "0", "passed", "The value is 0"),
        ("json:/n <= 1", '{"n": true}', "unknown", "not a number"),
        ("json:/n <= 1", '{"n": "0"}', "unknown", "not a number"),
        ("json:/n != 1", '{"n": NaN}', "unknown", "not a number"),
        ("json:/n <= 1", '{"n": 2, "n": 0}', "unknown", "two values"),
        ("json:/n/01 <= 1", '{"n": [0, 0]}', "unknown", "has no /n/01"),
        ("json:/n <= 1", '{"n": 0', "unknown", "not JSON"),
        ("json:/n <= 1", "[" * 100_000, "unknown", "not JSON"),
    ],
    ids=lambda value: value[:30],
)
def test_a_metric_is_compared_exactly(criterion, content, result, words):
    for encoding in ("utf-8", "utf-8-sig", "utf-16"):
        found, summary = judged(criterion, content.encode(encoding))
        assert (found, words in summary) == (result, True), summary


@pytest.mark.parametrize(
    "text",
    [
        "junit",
        "junit:",
        "JUnit:*",
        "sarif:none",
        "json:recall > 1",
        "json:/a => 1",
        "json:/a > x",
        "json:/~2 > 1",
        "junit:a\nb",
    ],
)
def test_a_criterion_that_cannot_be_read_is_refused(text):
    with pytest.raises(ValueError, match=r"junit|sarif|json|one line"):
        parse_criterion(text)


def test_a_folder_is_judged_by_all_its_reports():
    def folder(**files):
        named = {name.replace("_", "."): content for name, content in files.items()}
        _, chosen = to_read("", [Candidate(n, "", len(c), kind_of(c)) for n, c in named.items()])
        outcome = judge("junit:*", [(each.path, named[each.path]) for each in chosen])
        return outcome.result, outcome.summary[:30]

    dry, wet = junit(dry="pass"), junit(wet="failure")
    assert folder(a_xml=dry, a_txt=b"log", coverage_xml=b"<coverage/>") == ("passed", "1 passed")
    assert folder(a_xml=dry, b_xml=b"") == ("unknown", "b.xml: It is not well-formed X")
    assert folder(a_xml=dry, b_xml=b"", c_xml=wet) == ("failed", "1 of 2 failed: wet")
    assert to_read("", [Candidate("a.pdf", "", 1, "pdf")]) is None
    assert to_read("", [Candidate("", "", MAX_FILE_BYTES + 1, "junit")]).result == "unknown"
