"""Whether a request to apply a plan may pass: one pure function of request, state and clock."""

from collections.abc import Iterator
from datetime import datetime
from typing import Annotated, Any, Literal, Self

from pydantic import BaseModel, BeforeValidator, ConfigDict

from casewright_core.approval.plans import Approval, Plan, PlanTerms
from casewright_core.approval.receipts import Delegation, Receipt
from casewright_core.checks.finding import Finding
from casewright_core.drafts.steps import Conflict, describe_conflicts
from casewright_core.status.values import LiftedDoubt, StatusChange
from casewright_core.timestamps import written

DiagnosticCode = Literal[
    "plan-already-applied",
    "plan-digest-mismatch",
    "plan-expired",
    "project-state-diverged",
    "groups-changed",
    "draft-conflict",
    "independent-approver-required",
    "missing-required-approval",
]

_REPLAN = "Make a new plan and read it before approving."
# The first diagnostic decides, so the mildest remedies come last in `_diagnose`.
_NEXT_ACTIONS: dict[DiagnosticCode, str] = {
    "plan-already-applied": "Do nothing: the plan was applied, and its receipt is attached.",
    "plan-digest-mismatch": "Do not retry: this is not the plan that was issued. " + _REPLAN,
    "plan-expired": _REPLAN,
    "project-state-diverged": "See in the history what was accepted since. " + _REPLAN,
    "groups-changed": "Read the groups again and have them submitted. " + _REPLAN,
    "draft-conflict": "Promote, change or reject the groups named first. " + _REPLAN,
    "independent-approver-required": "Ask an approver who had no hand in these changes.",
    "missing-required-approval": "Read the plan, and grant those approvals only if you mean them.",
}


def _exactly_int(value: Any) -> Any:
    if type(value) is not int:
        raise ValueError("must be the number 1")
    return value


class ApplyRequest(BaseModel):
    model_config = ConfigDict(extra="forbid")

    schema_version: Annotated[Literal[1], BeforeValidator(_exactly_int)]
    plan_digest: str
    granted_approvals: list[Approval]


class PlanState(BaseModel):
    """A stored plan beside the case as it now stands."""

    terms: PlanTerms
    plan_digest: str
    receipt: Receipt | None
    accepted_version: int
    accepted_digest: str
    # The digests of those of the plan's groups that are ready.
    ready_groups: dict[str, str]
    # What breaks when the rest of the draft is replayed on the result.
    conflicts: list[Conflict]
    approver: str
    standing_approval: Delegation | None = None
    independent_approver: bool
    # The people behind the changes: authors, and owners of the tokens that authored.
    authors: list[str]


class Diagnostic(BaseModel):
    code: DiagnosticCode
    detail: str


class Result(BaseModel):
    schema_version: Literal[1] = 1
    passed: bool
    diagnostics: list[Diagnostic]
    safe_next_action: str
    receipt: Receipt | None = None
    conflicts: list[Conflict] = []
    # Once committed.
    working_revision: int | None = None
    accepted_version: int | None = None
    # For a direct edit: the ids of what it created, by $ref, and what its plan said.
    created: dict[str, str] = {}
    findings: list[Finding] = []
    status_changes: list[StatusChange] = []
    lifted_doubts: list[LiftedDoubt] = []
    required_approvals: list[Approval] = []

    def of_edit(self, plan: Plan) -> Self:
        """Whoever edits directly never sees the plan, so the answer says what was in it."""
        told = ("findings", "status_changes", "lifted_doubts", "required_approvals")
        return self.model_copy(update={name: getattr(plan, name) for name in told})


def evaluate(request: ApplyRequest, state: PlanState, now: datetime) -> Result:
    diagnostics = [Diagnostic(code=c, detail=d) for c, d in _diagnose(request, state, now)]
    return result_of(diagnostics, state.conflicts, state.receipt)


def result_of(
    diagnostics: list[Diagnostic], conflicts: list[Conflict], receipt: Receipt | None = None
) -> Result:
    action = _NEXT_ACTIONS[diagnostics[0].code] if diagnostics else "Keep the receipt."
    return Result(
        passed=not diagnostics,
        diagnostics=diagnostics,
        safe_next_action=action,
        receipt=receipt,
        conflicts=conflicts,
    )


def _diagnose(
    request: ApplyRequest, state: PlanState, now: datetime
) -> Iterator[tuple[DiagnosticCode, str]]:
    terms, receipt = state.terms, state.receipt
    if receipt:
        when = written(receipt.approved_at)
        yield "plan-already-applied", f"It made version {receipt.version} at {when}."
    if terms.digest() != state.plan_digest:
        yield "plan-digest-mismatch", "The stored plan no longer matches its own digest."
    elif request.plan_digest != state.plan_digest:
        yield "plan-digest-mismatch", "The digest sent is not this plan's."
    if now >= terms.expires_at:
        yield "plan-expired", f"The plan expired at {written(terms.expires_at)}."
    # The version as well as the digest, or a revert would bring old plans back to life.
    based_on = (terms.accepted_version, terms.project_state_digest)
    if based_on != (state.accepted_version, state.accepted_digest):
        yield (
            "project-state-diverged",
            f"The plan was made on version {terms.accepted_version}; the accepted case is now "
            f"version {state.accepted_version}, {state.accepted_digest}.",
        )
    changed = [id for id, d in terms.group_digests.items() if state.ready_groups.get(id) != d]
    if changed:
        yield "groups-changed", f"Changed or no longer ready: {', '.join(changed)}."
    if state.conflicts:
        yield "draft-conflict", describe_conflicts(state.conflicts)
    if state.independent_approver and state.approver in state.authors:
        yield (
            "independent-approver-required",
            f"{state.approver} wrote some of these changes, or owns a token that did.",
        )
    if missing := [a for a in terms.required_approvals if a not in request.granted_approvals]:
        yield "missing-required-approval", f"Not granted: {', '.join(missing)}."
