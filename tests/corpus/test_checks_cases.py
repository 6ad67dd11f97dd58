"""The checks on real cases: few problems, each a real one, and no flood."""

from collections import Counter

import pytest

from casewright_core import sacm
from tests.corpus import CORPUS
from tests.unit.checks.building import checked
from tests.unit.checks.test_incremental import check_draft

FILES = [p for p in sorted((CORPUS / "sacm").iterdir()) if not p.name.startswith("sacm10")]
PROBLEMS = {
    "acme-sysmline-EasyExample.assurancecase": ["duplicate-identifier"],
    "forge-sacm_example_core_argument.xml": ["undeveloped-with-support"],
    "omg23-argumentation-full-valid.sacm.xmi": ["illegal-link", "undeveloped-with-support"],
    "omg23-gallery-roots-and-cycle.sacm.xmi": ["support-cycle", "support-cycle"],
}
# Hardly a solution in these files names a section or a version, and each that does not is told.
TRUE_OF_MOST = {"sccg-ev-4", "sccg-ev-7"}


@pytest.fixture(params=FILES, ids=lambda path: path.name)
def path(request):
    return request.param


def test_findings(path):
    case = checked(sacm.read(path.read_bytes()).argument)
    findings = list(case.findings(case))
    assert [f.check for f in findings if f.severity == "problem"] == PROBLEMS.get(path.name, [])
    counts = Counter(f.check for f in findings if f.check not in TRUE_OF_MOST)
    assert max(counts.values(), default=0) <= 5


def test_incremental_findings_equal_those_from_scratch(path):
    check_draft(sacm.read(path.read_bytes()).argument, path.name, 25)
