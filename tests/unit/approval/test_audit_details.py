"""Typed details read every entry exactly as it was hashed."""

import json
from zipfile import ZipFile

import pytest
from pydantic import ValidationError

from casewright_core.approval.audit import AuditEntry
from casewright_core.approval.audit_details import PlanApplied, PlanApproved, RulesSet
from tests.integration.kept_data import KEPT

_HEAD = {"case_id": "case", "at": "2030-01-01T00:00:00.000Z", "actor": "a", "summary": "Done"}
_APPLIED = {
    "plan_id": "p",
    "planned_by": {"author": "a", "agent": None, "source": "human"},
    "revert_to": None,
    "undone_groups": [],
    "reinstated_groups": [],
}
_APPROVED = _APPLIED | {"accepted_problems": [], "lifted_doubts": [], "status_changes": []}


@pytest.mark.parametrize("release", sorted(KEPT.iterdir()), ids=lambda folder: folder.name)
def test_the_entries_of_each_release_are_given_back_as_written(release):
    lines = ZipFile(release / "bundle.zip").read("log.jsonl").splitlines()
    assert len(lines) > 1
    for line in lines:
        assert AuditEntry.model_validate_json(line).model_dump(mode="json") == json.loads(line)


@pytest.mark.parametrize(
    ("kind", "details"),
    [
        ("edit", _APPLIED),
        ("revert", _APPROVED),
        ("membership", {"username": "b", "role": None}),
        ("membership", {"username": "b", "role": None, "via_group": None}),
        ("membership", {"roles": {}}),
        ("waiver", {"waiver_id": "w"}),
        ("waiver", {"waiver_id": "w", "waiver_digest": "d"}),
        ("waiver", {"waiver_id": "w", "finding_id": "f", "reason": "r"}),
        ("standing_approval", {"id": "s"}),
    ],
)
def test_each_shape_of_a_kind_neither_gains_nor_loses_a_field(kind, details):
    entry = AuditEntry(kind=kind, details=details, **_HEAD)
    assert json.loads(entry.model_dump_json())["details"] == details
    assert entry.summarized().model_dump(mode="json")["details"] == details


def test_damaged_warnings_are_refused_and_never_read_as_none():
    assert type(AuditEntry(kind="edit", details=_APPLIED, **_HEAD).details) is PlanApplied
    assert type(AuditEntry(kind="edit", details=_APPROVED, **_HEAD).details) is PlanApproved
    with pytest.raises(ValidationError, match="lifted_doubts"):
        AuditEntry(kind="edit", details=_APPROVED | {"lifted_doubts": ["Something"]}, **_HEAD)


def test_details_of_another_kind_are_refused():
    with pytest.raises(ValidationError, match="not the details"):
        AuditEntry(kind="waiver", details=RulesSet(independent_approver=True), **_HEAD)
