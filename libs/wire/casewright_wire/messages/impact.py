"""Whether a case holds, which claims are suspect, and clearing them."""

from typing import Annotated

from pydantic import BaseModel, Field

from casewright_core.drafts.operations import Language, Text
from casewright_core.impact.suspects import Suspect
from casewright_core.limits import MAX_PAGE
from casewright_core.queries.answers import Answer, CaseStatus
from casewright_core.queries.paging import Page, Paged
from casewright_core.queries.views import View
from casewright_wire.messages.calls import AtVersion, CaseCall, Need


class Impact(Answer, Page[Suspect]):
    accepted_version: int


class Cleared(BaseModel):
    elements: list[str]


class GetStatus(CaseCall[CaseStatus], Paged, AtVersion):
    needs = Need("assessor", agents=True)
    timeout = 300
    stoppable = True
    view: View | None = Field(None, description="By default working, or accepted for an assessor.")
    language: Language | None = None
    element: str | None = Field(None, description="Answer for this element, not the top claims.")


class GetImpact(CaseCall[Impact], Paged, AtVersion):
    needs = Need("assessor", agents=True)
    timeout = 300
    stoppable = True
    element: str | None = Field(None, description="Only this claim, if it is suspect.")


class ClearClaims(CaseCall[Cleared]):
    """`claims` maps each id to the `digest` that it was read with. All are cleared, or none."""

    needs = Need("approver", person=True)
    claims: Annotated[dict[str, str], Field(min_length=1, max_length=MAX_PAGE)]
    reason: Text
