"""Standing approvals."""

from typing import Annotated

from pydantic import Field

from casewright_core.approval.grants import Grant
from casewright_core.limits import MAX_OPERATIONS
from casewright_core.queries.paging import Page, Paged
from casewright_core.timestamps import Timestamp
from casewright_wire.bus import Done
from casewright_wire.messages.calls import CaseCall


class GrantStandingApproval(CaseCall[Grant]):
    """Lets an automation token promote its own SetEvidence operations on these solutions."""

    token_id: str
    elements: Annotated[list[str], Field(min_length=1, max_length=MAX_OPERATIONS)]
    uses: Annotated[int, Field(ge=1, le=100_000)]
    # At most a year ahead.
    expires_at: Timestamp


class ListStandingApprovals(CaseCall[Page[Grant]], Paged):
    pass


class RevokeStandingApproval(CaseCall[Done]):
    grant_id: str
