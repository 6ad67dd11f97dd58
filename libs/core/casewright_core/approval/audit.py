"""The audit log: a chain of entries in which each hash covers the one before."""

from typing import Any, Self

from pydantic import BaseModel, ConfigDict, Field

from casewright_core.approval.audit_details import AnyDetails, EntryKind
from casewright_core.approval.plans import Approval, PlanTerms
from casewright_core.approval.receipts import Delegation, Receipt
from casewright_core.digests import digest_json
from casewright_core.drafts.groups import GroupRecord, Source
from casewright_core.queries.abridging import abridge
from casewright_core.timestamps import Timestamp


def entry_hash(entry: dict[str, Any]) -> str:
    """Over the entry as written, so that fields added later leave old hashes good."""
    return digest_json({name: value for name, value in entry.items() if name != "hash"})


class EntryHead(BaseModel):
    """What an entry and its summary both have."""

    sequence: int = 0
    kind: EntryKind
    at: Timestamp
    actor: str
    summary: str
    details: AnyDetails
    # For an entry that made a version.
    version: int | None = None
    # For an entry that passed the gate.
    approver: str | None = None
    plan_digest: str | None = None
    granted_approvals: list[Approval] = []


class EntrySummary(EntryHead):
    """An entry without its groups, plan and receipt, and with its lists and texts cut short."""

    standing_approval: Delegation | None
    counts: dict[str, int] = Field(description="The whole length of each list in `details`.")
    abridged: bool = Field(description="Whether anything in `summary` or `details` was cut.")
    undone_in: int | None = Field(
        None, description="The revert that took this version's changes out, while they stay out."
    )


class AuditEntry(EntryHead):
    model_config = ConfigDict(extra="forbid")

    case_id: str

    # For an entry that made a version.
    result_digest: str | None = None
    id_map_digest: str | None = None

    # For an entry that passed the gate.
    project_state_digest: str | None = None
    plan: PlanTerms | None = None
    groups: list[GroupRecord] = []
    sources: list[Source] = []
    receipt: Receipt | None = None

    previous_hash: str | None = None
    hash: str = ""

    def chained(self, sequence: int, previous_hash: str | None) -> Self:
        entry = self.model_copy(update={"sequence": sequence, "previous_hash": previous_hash})
        return entry.model_copy(update={"hash": entry_hash(entry.model_dump(mode="json"))})

    def summarized(self) -> EntrySummary:
        head = EntryHead(**dict(self))
        head.granted_approvals = list(dict.fromkeys(self.granted_approvals))
        short = abridge(head)
        return EntrySummary(
            **dict(short),
            standing_approval=self.receipt.standing_approval if self.receipt else None,
            counts={
                name: len(each) for name, each in self.details if isinstance(each, list | dict)
            },
            abridged=short != head,
        )
