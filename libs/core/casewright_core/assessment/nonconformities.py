"""An assessor's finding that the team must answer. Its discussion is a comment thread."""

from datetime import date, datetime
from typing import Annotated, Literal

from pydantic import AfterValidator, BaseModel, Field

from casewright_core.argument.expiry import is_expired

Severity = Literal["major", "minor", "observation"]
Day = Annotated[
    str,
    Field(pattern=r"^([0-9]{4}-[0-9]{2}-[0-9]{2})?$", description="As 2030-06-15, or empty."),
    AfterValidator(lambda day: day and date.fromisoformat(day).isoformat()),
]


class Nonconformity(BaseModel):
    number: int = Field(description="Counts from 1 in each case. People know it as NC-1.")
    severity: Severity
    assignee: str = ""
    due: Day = ""
    group_id: str = Field("", description="The group that the team has linked as its answer.")
    closed_in: int | None = Field(None, description="The accepted version when it was closed.")

    @property
    def label(self) -> str:
        return f"NC-{self.number}"

    def is_open_in(self, version: int) -> bool:
        """What a later version mended still stands against this one."""
        return self.closed_in is None or self.closed_in > version

    def is_overdue(self, now: datetime) -> bool:
        return self.closed_in is None and is_expired(self.due, now)


class RaisedNonconformity(Nonconformity):
    """With as much of its thread as goes on the record. Replies never do."""

    comment_id: str
    subject_id: str
    assessor: str
    text: str
    raised_in: int
    # The version that holds the answering group.
    answered_in: int | None
