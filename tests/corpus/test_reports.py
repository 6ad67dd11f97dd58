"""Public test reports and tables, with the counts that their sources give."""

from collections import Counter

import pytest

from casewright.client.evidence import LocalEvidence
from casewright_core.conversion.tables.reading import TableFile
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


@pytest.mark.parametrize(
    ("name", "rows"),
    [
        ("reqif/doors.reqif", 1),
        ("reqif/studio.reqif", 137),
        ("reqif/eclipse.reqif", 5),
        ("oscal/basic.json", 4),
        ("oscal/800-53r4-low.json", 124),
    ],
)
def test_public_tables(name, rows):
    table = TableFile((SAMPLES / name).read_bytes()).read(None, None)
    assert len(table.rows) == rows
    assert not any("{{" in text for cells in table.rows.values() for text in cells.values())
