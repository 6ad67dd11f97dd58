"""Standing approvals."""

from typing import Annotated

from pydantic import Field

from casewright_core.approval.grants import Grant
from casewright_core.limits import MAX_OPERATIONS
from casewright_core.queries.paging import Page, Paged
from casewright_core.timestamps import Timestamp
from casewright_wire.bus import Done
from casewright_wire.messages.calls import CaseCall, Need


class ListedGrant(Grant):
    active: bool = Field(description="Whether its token could apply a plan under it now.")
    reason: str | None = Field(description="Why it is not active.")
    suspended: bool = Field(description="By a restore, until whoever gave it confirms it.")


class GrantStandingApproval(CaseCall[Grant]):
    """Lets an automation token promote its own SetEvidence operations on these solutions."""

    needs = Need("admin", person=True)
    token_id: str
    elements: Annotated[list[str], Field(min_length=1, max_length=MAX_OPERATIONS)]
    uses: Annotated[int, Field(ge=1, le=100_000)]
    # At most a year ahead.
    expires_at: Timestamp


class ListStandingApprovals(CaseCall[Page[ListedGrant]], Paged):
    needs = Need("assessor")


class ConfirmStandingApproval(CaseCall[Done]):
    needs = Need("admin", person=True)
    grant_id: str


class RevokeStandingApproval(CaseCall[Done]):
    needs = Need("admin", person=True, while_archived=True)
    grant_id: str
