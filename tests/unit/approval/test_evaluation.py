from datetime import UTC, datetime, timedelta
from itertools import combinations
from typing import get_args

import pytest

from casewright_core.approval.evaluation import ApplyRequest, DiagnosticCode, PlanState, evaluate
from casewright_core.approval.plans import PlanTerms
from casewright_core.approval.receipts import Receipt
from casewright_core.drafts.steps import Conflict

EXPIRY = datetime(2030, 1, 1, tzinfo=UTC)
TERMS = PlanTerms(
    case_id="case",
    accepted_version=3,
    project_state_digest="sha256:before",
    result_digest="sha256:after",
    group_digests={"A": "sha256:a"},
    required_approvals=["atomic-commit-approval", "accept-new-problems"],
    expires_at=EXPIRY,
)
GOOD = {
    "sent_digest": TERMS.digest(),
    "granted": TERMS.required_approvals,
    "now": EXPIRY - timedelta(milliseconds=1),
    "terms": TERMS,
    "plan_digest": TERMS.digest(),
    "receipt": None,
    "accepted_version": 3,
    "accepted_digest": "sha256:before",
    "ready_groups": {"A": "sha256:a"},
    "conflicts": [],
    "approver": "approver",
    "independent_approver": True,
    "authors": ["author"],
}
RECEIPT = Receipt(
    case_id="case", plan_digest="p", version=4, result_digest="r", approver="a", approved_at=EXPIRY
)
CONFLICT = Conflict(group_id="B", index=0, operation="X", subject="s", expected="1", actual="2")
FAULTS = {
    "plan-already-applied": {"receipt": RECEIPT},
    "plan-digest-mismatch": {"sent_digest": "sha256:other"},
    "plan-expired": {"now": EXPIRY},
    "project-state-diverged": {"accepted_version": 5},
    "groups-changed": {"ready_groups": {"A": "sha256:b"}},
    "draft-conflict": {"conflicts": [CONFLICT]},
    "independent-approver-required": {"authors": ["author", "approver"]},
    "missing-required-approval": {"granted": ["atomic-commit-approval"]},
}


def codes(**changed):
    given = GOOD | changed
    request = ApplyRequest(
        schema_version=1, plan_digest=given["sent_digest"], granted_approvals=given["granted"]
    )
    result = evaluate(request, PlanState(**given), given["now"])
    assert result.passed == (not result.diagnostics)
    assert result.safe_next_action
    return [diagnostic.code for diagnostic in result.diagnostics]


def test_every_combination_of_faults_is_reported_in_full():
    assert set(FAULTS) == set(get_args(DiagnosticCode))
    for size in range(len(FAULTS) + 1):
        for chosen in combinations(FAULTS, size):
            changed = {name: value for code in chosen for name, value in FAULTS[code].items()}
            assert codes(**changed) == list(chosen)


@pytest.mark.parametrize(
    ("changed", "expected"),
    [
        ({"accepted_digest": "sha256:else"}, ["project-state-diverged"]),
        ({"ready_groups": {}}, ["groups-changed"]),
        ({"terms": TERMS.model_copy(update={"result_digest": "x"})}, ["plan-digest-mismatch"]),
        ({"authors": ["approver"], "independent_approver": False}, []),
    ],
)
def test_the_other_ways_to_each_verdict(changed, expected):
    assert codes(**changed) == expected
