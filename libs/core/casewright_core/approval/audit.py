"""The audit log: a chain of entries in which each hash covers the one before."""

from typing import Any, Literal, Self

from pydantic import BaseModel, ConfigDict

from casewright_core.approval.plans import Approval, PlanKind, PlanTerms
from casewright_core.approval.receipts import Receipt
from casewright_core.digests import digest_json
from casewright_core.drafts.groups import GroupRecord, Source
from casewright_core.timestamps import Timestamp

EntryKind = (
    PlanKind
    | Literal[
        "import",
        "membership",
        "consent",
        "rules",
        "archive",
        "waiver",
        "baseline",
        "clearance",
        "standing_approval",
        "review",
        "comment",
    ]
)


def entry_hash(entry: dict[str, Any]) -> str:
    """Over the entry as written, so that fields added later leave old hashes good."""
    return digest_json({name: value for name, value in entry.items() if name != "hash"})


class AuditEntry(BaseModel):
    model_config = ConfigDict(extra="forbid")

    case_id: str
    sequence: int = 0
    kind: EntryKind
    at: Timestamp
    actor: str
    summary: str
    details: dict[str, Any] = {}

    # For an entry that made a version.
    version: int | None = None
    result_digest: str | None = None
    id_map_digest: str | None = None

    # For an entry that passed the gate.
    approver: str | None = None
    project_state_digest: str | None = None
    plan_digest: str | None = None
    plan: PlanTerms | None = None
    granted_approvals: list[Approval] = []
    groups: list[GroupRecord] = []
    sources: list[Source] = []
    receipt: Receipt | None = None

    previous_hash: str | None = None
    hash: str = ""

    def chained(self, sequence: int, previous_hash: str | None) -> Self:
        entry = self.model_copy(update={"sequence": sequence, "previous_hash": previous_hash})
        return entry.model_copy(update={"hash": entry_hash(entry.model_dump(mode="json"))})
