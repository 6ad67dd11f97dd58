"""What each kind of audit entry says in its `details`. A new kind is one more class here.

Entries are hashed, so what a release has written can never be rewritten. To say more, add a
subclass and keep the class that reads the older entries.
"""

from typing import TYPE_CHECKING, Annotated, Any, ClassVar, Literal, Self, Union, get_args

from pydantic import BaseModel, BeforeValidator, ValidationInfo

from casewright_core.approval.grants import Grant
from casewright_core.approval.plans import Plan, PlanKind
from casewright_core.assessment.nonconformities import RaisedNonconformity
from casewright_core.assessment.sign_offs import SignOff
from casewright_core.assessment.verdicts import VerdictKind
from casewright_core.drafts.groups import Source
from casewright_core.impact.suspects import Suspect
from casewright_core.status.values import LiftedDoubt, StatusChange

_SHAPES: list[type["Details"]] = []


class Details(BaseModel):
    # The `kind` of the entries that hold it. Only a version's details have several.
    kinds: ClassVar[tuple[str, ...]]

    def __init_subclass__(cls) -> None:
        _SHAPES.append(cls)


class ImportedFile(BaseModel):
    name: str
    digest: str


class CaseImported(Details):
    kinds = ("import",)
    files: list[ImportedFile]


class Planner(BaseModel):
    author: str
    agent: str | None
    source: Source


class AcceptedProblem(BaseModel):
    id: str
    check: str
    message: str
    elements: list[str]


class PlanApplied(Details):
    """All that release 0.1.0 noted of a version."""

    kinds = get_args(PlanKind)
    plan_id: str
    planned_by: Planner
    revert_to: int | None
    undone_groups: list[str]
    reinstated_groups: list[str]


class PlanApproved(PlanApplied):
    """With what the approver was warned of, which the next version may no longer show."""

    accepted_problems: list[AcceptedProblem]
    lifted_doubts: list[LiftedDoubt]
    # Of top claims only.
    status_changes: list[StatusChange]

    @classmethod
    def of(cls, plan: Plan, planner: Planner, undone: list[str], reinstated: list[str]) -> Self:
        problems = (finding for finding in plan.findings if finding.severity == "problem")
        return cls(
            plan_id=plan.id,
            planned_by=planner,
            revert_to=plan.revert_to,
            undone_groups=undone,
            reinstated_groups=reinstated,
            accepted_problems=[AcceptedProblem(**dict(problem)) for problem in problems],
            lifted_doubts=plan.lifted_doubts,
            status_changes=[each for each in plan.status_changes if each.top or each.was_top],
        )


class MemberSet(Details):
    kinds = ("membership",)
    username: str
    # Null for someone who was removed.
    role: str | None


class MemberSetByGroup(MemberSet):
    via_group: str | None


class GroupRolesSet(Details):
    kinds = ("membership",)
    roles: dict[str, str]


class ConsentSet(Details):
    kinds = ("consent",)
    mcp: bool
    ai_review: bool


class RulesSet(Details):
    kinds = ("rules",)
    independent_approver: bool


class ArchivedSet(Details):
    kinds = ("archive",)
    archived: bool


class CaseRenamed(Details):
    kinds = ("rename",)
    before: str
    after: str


class AgentStopped(Details):
    kinds = ("agent",)
    token_id: str
    token_name: str
    username: str


class FindingWaived(Details):
    kinds = ("waiver",)
    waiver_id: str
    finding_id: str
    reason: str


class DraftFindingWaived(Details):
    """Assessors read the log, so this has only the digest of what it would otherwise say."""

    kinds = ("waiver",)
    waiver_id: str
    waiver_digest: str


class WaiverWithdrawn(Details):
    kinds = ("waiver",)
    waiver_id: str


class BaselineNamed(Details):
    kinds = ("baseline",)
    baseline_id: str
    name: str
    version: int
    digest: str
    note: str


class ClaimsCleared(Details):
    kinds = ("clearance",)
    reason: str
    accepted_version: int
    claims: list[Suspect]


class StandingApprovalGiven(Details, Grant):
    kinds = ("standing_approval",)


class StandingApprovalRevoked(Details):
    kinds = ("standing_approval",)
    id: str


class WebhookAdded(Details):
    kinds = ("webhook",)
    id: str
    host: str
    case_text: bool


class WebhookRemoved(Details):
    kinds = ("webhook",)
    id: str


class ReviewProvider(BaseModel):
    name: str
    model: str
    base_url: str


class ReviewStarted(Details):
    kinds = ("review",)
    review_id: str
    provider: ReviewProvider
    preview_digest: str
    includes_draft: bool


class ThreadSettled(Details):
    """Ids only: the log travels in bundles and reports, and what people wrote does not."""

    kinds = ("comment",)
    comment_id: str
    subject_id: str
    author: str
    state: Literal["open", "resolved"]


class VerdictsGiven(Details):
    """One verdict, or the same on each claim of a branch."""

    kinds = ("verdict",)
    verdict: VerdictKind
    note: str
    accepted_version: int
    digest: str
    # By element.
    anchors: dict[str, str]


class NonconformityNoted(Details, RaisedNonconformity):
    """As it was after that step."""

    kinds = ("nonconformity",)
    step: Literal["raised", "changed", "closed", "reopened"]


class SignedOff(Details, SignOff):
    kinds = ("sign_off",)


def _of_its_kind(details: Any, entry: ValidationInfo) -> Details:
    """The tag is the entry's `kind`. Where a kind has several shapes, the names of fields decide.

    Trying each in turn would take a damaged PlanApproved for a PlanApplied, with no warnings.
    """
    shapes = [shape for shape in _SHAPES if entry.data.get("kind") in shape.kinds]
    if shapes and isinstance(details, dict):
        closest = min(shapes, key=lambda shape: len(shape.model_fields.keys() ^ details.keys()))
        return closest.model_validate(details)
    if isinstance(details, Details) and type(details) in shapes:
        return details
    raise ValueError("these are not the details of such an entry")


# Made from the classes above, so that there is no list to keep. mypy cannot follow that.
if TYPE_CHECKING:
    EntryKind = str
    AnyDetails = Details
else:
    EntryKind = Literal[tuple(kind for shape in _SHAPES for kind in shape.kinds)]
    AnyDetails = Annotated[Union[tuple(_SHAPES)], BeforeValidator(_of_its_kind)]  # noqa: UP007
