"""`check --root`, on the case that argues Casewright's own promises."""

import json
import re
from pathlib import Path

import pytest

from tests.integration import forked
from tests.integration.processes import environment

CASE = Path(__file__).parents[3] / "docs" / "assurance.ltac"
MODULES = re.findall(r"junit:(\S+)\.\*", CASE.read_text())


@pytest.mark.parametrize(
    ("first", "exit_status", "status", "cause"),
    [
        ("", 0, "supported", None),
        ("<failure/>", 1, "undermined", "result-failed"),
        ("<skipped/>", 1, "in_doubt", "result-unknown"),
        (None, 1, "in_doubt", "result-unknown"),
    ],
)
def test_one_test_that_does_not_pass_reaches_the_top_claim(
    tmp_path, first, exit_status, status, cause
):
    if first is not None:
        cases = (
            f'<testcase classname="{module}" name="test_it">{"" if n else first}</testcase>'
            for n, module in enumerate(MODULES)
        )
        (tmp_path / "build").mkdir()
        (tmp_path / "build" / "junit.xml").write_text(f"<testsuite>{''.join(cases)}</testsuite>")
    options = "--root", tmp_path, "--require", "supported", "--format", "json"
    done = forked.run("check", CASE, *options, env=environment())
    report = json.loads(done.stdout)
    assert (done.returncode, report["top_claims"][0]["status"]) == (exit_status, status)
    causes = [(each["cause"], each["path"]) for each in report["status_causes"]]
    assert causes[:1] == ([(cause, ["G1", "S1", "G2", "G3", "Sn1"])] if cause else [])
    assert len(causes) == (len(MODULES) if first is None else bool(cause))
