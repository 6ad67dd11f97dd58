"""Public test reports, with the counts that their sources give."""

from collections import Counter

import pytest

from casewright.client.evidence import LocalEvidence
from casewright_core.evidence.junit import read_junit
from tests.corpus import CORPUS

SAMPLES = CORPUS.parent / "samples"


@pytest.mark.parametrize(
    ("name", "passed", "failed", "skipped", "result"),
    [
        ("pytest-fail.xml", 3, 1, 1, "failed"),
        ("jest.xml", 2, 0, 0, "passed"),
        ("nested.xml", 5, 0, 0, "passed"),
        ("disabled.xml", 6, 20, 5, "failed"),
        ("no-cases.xml", 0, 0, 0, "unknown"),
    ],
)
def test_counts(name, passed, failed, skipped, result):
    cases = read_junit((SAMPLES / "junit" / name).read_bytes()).cases
    found = Counter(case.result.replace("errored", "failed") for case in cases)
    assert found == Counter(passed=passed, failed=failed, skipped=skipped)
    assert LocalEvidence(SAMPLES).outcome(f"junit/{name}", "").result == result
