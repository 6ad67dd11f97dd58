"""What only the gate may ask of the owner."""

from pydantic import BaseModel

from casewright_core.approval.evaluation import ApplyRequest, PlanState, Result
from casewright_core.approval.keys import KeyEntry
from casewright_core.approval.package import Package
from casewright_core.approval.plans import Plan, Prospect
from casewright_core.approval.receipts import Receipt
from casewright_wire.bus import Done, R
from casewright_wire.messages.approvals import ApplyPlan, DirectEdit, EditAccepted, Selection
from casewright_wire.messages.bundles import PackageParts, PackageRequest
from casewright_wire.messages.calls import CaseCall, Need, ToOwner


class FromGate(CaseCall[R]):
    namespace = "commit"
    timeout = 280


class PreparedEdit(BaseModel):
    """One of the two: the edit is new, or repeats one that was committed."""

    prospect: Prospect | None = None
    repeated: Result | None = None


class Trail(BaseModel):
    """Where a case's audit log ends, and how many versions it has made by then."""

    name: str
    entries: int
    head: str
    versions: int


class PreparePlan(FromGate[Prospect]):
    needs = Need("author")
    selection: Selection


class PrepareEdit(FromGate[PreparedEdit]):
    needs = EditAccepted.needs
    edit: DirectEdit


class StorePlan(FromGate[Done]):
    needs = Need("author")
    plan: Plan


class GetPlanState(FromGate[PlanState]):
    needs = ApplyPlan.needs
    plan_id: str


class CommitPlan(FromGate[Result]):
    needs = ApplyPlan.needs
    plan_id: str
    request: ApplyRequest
    receipt: Receipt


class GetTrail(FromGate[Trail]):
    needs = Need("assessor")
    stoppable = True


class PreparedPackage(BaseModel):
    trail: Trail
    package: Package
    parts: PackageParts


class PreparePackage(FromGate[PreparedPackage]):
    needs = Need("assessor")
    stoppable = True
    asked: PackageRequest


class Keys(BaseModel):
    keys: list[KeyEntry]


class EnrolKey(ToOwner[Keys]):
    """Refuses any key but the latest, and records the very first."""

    namespace = "commit"
    public_key: str
