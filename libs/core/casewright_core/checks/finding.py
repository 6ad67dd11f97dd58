"""A finding as callers see it."""

from typing import Literal

from pydantic import BaseModel, Field

from casewright_core.timestamps import Timestamp

Severity = Literal["problem", "advisory"]


class Waiver(BaseModel):
    """A person's word that a finding may stand."""

    id: str
    reason: str
    author: str
    created_at: Timestamp


class Finding(BaseModel):
    """One thing that a check found, and what to do about it."""

    id: str = Field(description="Stable across revisions, and safe in a URL path.")
    check: str
    severity: Severity
    message: str
    elements: list[str] = Field(description="Ids of elements; for `duplicate-term`, of terms.")
    guideline: str | None = Field(description="The SCCG guideline that the check stands for.")
    new: bool = Field(description="Absent from the accepted case, or worse than it is there.")
    groups: list[str] = Field(
        description="The active groups that touched these elements or their links."
    )
    waiver: Waiver | None = Field(
        default=None, description="Given in the list of findings and with an element or link."
    )
