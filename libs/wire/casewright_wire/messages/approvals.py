"""Changing the accepted case through the gate, and reading the record of that."""

from typing import Annotated, Any, ClassVar, Self

from pydantic import BaseModel, Field, model_validator

from casewright_core.approval.audit import AuditEntry, EntrySummary
from casewright_core.approval.evaluation import ApplyRequest, Diagnostic, Result
from casewright_core.approval.keys import KeyEntry
from casewright_core.approval.plans import Approval, Plan
from casewright_core.approval.receipts import Receipt
from casewright_core.argument.records import Direction
from casewright_core.drafts.steps import Conflict
from casewright_core.queries.abridging import SummaryLimit
from casewright_core.queries.paging import Cursor, Page, Paged
from casewright_core.queries.views import Comparison
from casewright_wire.bus import R, Request
from casewright_wire.messages.calls import (
    CaseCall,
    Credential,
    Need,
    Operations,
    Prose,
    Revising,
    Title,
    Version,
    Within,
)
from casewright_wire.messages.files import Upload

Ttl = Annotated[int, Field(ge=1, le=3_600)]


class Selection(BaseModel):
    """What a plan is for. With none of these, all ready groups."""

    groups: Annotated[list[str], Field(max_length=10_000)] | None = None
    revert_to: Version | None = None
    # Why it is reverted.
    reason: Prose = ""
    # A revised file, or the modules of a gsn2x case.
    files: list[Upload] | None = None
    direction: Direction | None = None
    # The version that they were exported from.
    base_version: Version | None = None

    @model_validator(mode="after")
    def _at_most_one(self) -> Self:
        if sum(given is not None for given in (self.groups, self.revert_to, self.files)) > 1:
            raise ValueError("give only one of groups, revert_to and file")
        if self.base_version and not self.files:
            raise ValueError("base_version says where a file comes from, so it needs a file")
        if self.reason and not self.revert_to:
            raise ValueError("reason says why a version is reverted, so it needs revert_to")
        return self


class DirectEdit(Revising, Within):
    operations: Operations
    granted_approvals: list[Approval]
    title: Title = "Direct edit"
    rationale: Prose = ""


class SigningKey(BaseModel):
    key_id: str
    # PEM.
    public_key: str
    keys: list[KeyEntry] = Field(
        description="Each key that the server has had, ending in this one."
    )


class ToGate(Request[R]):
    service = "apply-gate"
    namespace = "gate"
    timeout = 300


class GateCall(ToGate[R]):
    credential: Credential
    case_id: str

    def caller(self) -> dict[str, Any]:
        """What the gate passes on to the owner, which alone knows who is calling."""
        return {"credential": self.credential, "case_id": self.case_id}


AnyGateCall = GateCall[Any]


class MakePlan(GateCall[Plan]):
    selection: Selection
    ttl_seconds: Ttl = 900


class ApplyPlan(GateCall[Result]):
    needs: ClassVar[Need] = Need("approver", person=True, delegable=True)
    plan_id: str
    request: ApplyRequest


class EditAccepted(GateCall[Result]):
    needs: ClassVar[Need] = Need("approver", person=True)
    edit: DirectEdit


class GetSigningKey(ToGate[SigningKey]):
    pass


class GetPlan(CaseCall[Plan]):
    needs = Need("viewer")
    plan_id: str


class PlanOutlook(BaseModel):
    """What would come of it if the caller applied the plan now, with all its approvals."""

    can_apply: bool
    diagnostics: list[Diagnostic]
    conflicts: list[Conflict]
    receipt: Receipt | None
    # Those of its groups that are still ready: what a new plan can be made of.
    groups_left: list[str]


class GetPlanOutlook(CaseCall[PlanOutlook]):
    needs = Need("viewer")
    stoppable = True
    plan_id: str


class ListHistory(CaseCall[Page[AuditEntry]], Paged):
    """Oldest first."""

    needs = Need("assessor")


class ListHistorySummaries(CaseCall[Page[EntrySummary]]):
    """Newest first. A cursor keeps its place while the log grows."""

    needs = ListHistory.needs
    version: Version | None = Field(None, description="Only the entry that made this version.")
    limit: SummaryLimit = 20
    cursor: Cursor | None = None


class GetHistoryEntry(CaseCall[AuditEntry]):
    needs = ListHistory.needs
    # Text, as every id in a path is, so that a bad one is refused only after the caller's rights.
    sequence: str


class CompareVersions(CaseCall[Comparison]):
    needs = Need("assessor")
    timeout = 300
    stoppable = True
    from_version: Version
    to_version: Version
