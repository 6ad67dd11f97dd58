"""Suspect claims, and clearing them."""

from typing import Annotated

from pydantic import BaseModel, Field

from casewright_core.drafts.operations import Text
from casewright_core.impact.suspects import Suspect
from casewright_core.limits import MAX_PAGE
from casewright_core.queries.answers import Answer
from casewright_core.queries.paging import Page, Paged
from casewright_wire.messages.calls import CaseCall


class Impact(Answer, Page[Suspect]):
    accepted_version: int


class Cleared(BaseModel):
    elements: list[str]


class GetImpact(CaseCall[Impact], Paged):
    element: str | None = Field(None, description="Only this claim, if it is suspect.")


class ClearClaims(CaseCall[Cleared]):
    """`claims` maps each id to the `digest` that it was read with. All are cleared, or none."""

    claims: Annotated[dict[str, str], Field(min_length=1, max_length=MAX_PAGE)]
    reason: Text
