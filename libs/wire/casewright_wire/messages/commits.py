"""What only the gate may ask of the owner."""

from typing import Any

from pydantic import BaseModel

from casewright_core.approval.evaluation import ApplyRequest, PlanState, Result
from casewright_core.approval.plans import Plan, Prospect
from casewright_core.approval.receipts import Receipt
from casewright_wire.bus import Done, R
from casewright_wire.messages.approvals import DirectEdit, Selection
from casewright_wire.messages.calls import CaseCall
from casewright_wire.messages.files import Document


class FromGate(CaseCall[R]):
    namespace = "commit"
    timeout = 280


class PreparedEdit(BaseModel):
    """One of the two: the edit is new, or repeats one that was committed."""

    prospect: Prospect | None = None
    repeated: Result | None = None


class Trail(BaseModel):
    name: str
    # The audit entries exactly as they were hashed.
    entries: list[dict[str, Any]]
    # Every accepted version, the first first.
    versions: list[Document]


class PreparePlan(FromGate[Prospect]):
    selection: Selection


class PrepareEdit(FromGate[PreparedEdit]):
    edit: DirectEdit


class StorePlan(FromGate[Done]):
    plan: Plan


class GetPlanState(FromGate[PlanState]):
    plan_id: str


class CommitPlan(FromGate[Result]):
    plan_id: str
    request: ApplyRequest
    receipt: Receipt


class GetTrail(FromGate[Trail]):
    pass
