"""Suspect claims, and clearing them."""

from typing import Annotated

from pydantic import BaseModel, Field

from casewright_core.drafts.operations import Text
from casewright_core.impact.suspects import Raised, Suspect
from casewright_core.limits import MAX_PAGE
from casewright_core.queries.answers import Answer
from casewright_core.queries.paging import Page, Paged
from casewright_core.timestamps import Timestamp
from casewright_wire.messages.calls import CaseCall
from casewright_wire.messages.snapshots import OnSnapshot


class Impact(Answer, Page[Suspect]):
    accepted_version: int


class Cleared(BaseModel):
    elements: list[str]


class GetImpact(CaseCall[Impact], Paged):
    element: str | None = None


class ClearClaims(CaseCall[Cleared]):
    """`claims` maps each id to the `digest` that it was read with. All are cleared, or none."""

    claims: Annotated[dict[str, str], Field(min_length=1, max_length=MAX_PAGE)]
    reason: Text


class Assessment(BaseModel):
    suspects: list[Suspect]
    total: int
    # By claim, when `elements` were named: the keys of its standing causes.
    keys: dict[str, list[str]]


class Assess(OnSnapshot[Assessment]):
    now: Timestamp
    raised: dict[str, Raised]
    cleared: dict[str, set[str]]
    elements: list[str] | None = None
    offset: int = 0
    limit: int | None = None
