"""A finding as callers see it."""

from typing import Literal

from pydantic import BaseModel, Field

Severity = Literal["problem", "advisory"]


class Finding(BaseModel):
    """One thing that a check found, and what to do about it."""

    id: str = Field(description="Stable across revisions, and safe in a URL path.")
    check: str
    severity: Severity
    message: str
    elements: list[str]
    guideline: str | None = Field(description="The SCCG guideline that the check stands for.")
    new: bool = Field(description="Absent from the accepted case, or worse than it is there.")
    groups: list[str] = Field(
        description="The active groups that touched these elements or their links."
    )
