"""What other features are told when a plan is applied."""

from dataclasses import dataclass

from casewright_core.approval.plans import Plan
from casewright_core.approval.receipts import Receipt
from casewright_owner.plans.store import Pending


@dataclass(frozen=True)
class VersionAccepted:
    plan: Plan
    pending: Pending
    receipt: Receipt
    # Of its audit entry.
    sequence: int
