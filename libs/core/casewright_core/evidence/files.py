"""A case's evidence files, as clients see them."""

from typing import Literal

from pydantic import BaseModel, Field

from casewright_core.evidence.junit import TestCase, TestResult
from casewright_core.evidence.kinds import FileKind
from casewright_core.queries.views import EvidenceView
from casewright_core.timestamps import Timestamp

Holding = Literal["file", "reference", "nothing"]


class EvidenceFile(BaseModel):
    digest: str
    name: str = Field(description="As it was first uploaded.")
    size: int = Field(description="In bytes. For a folder, that of its listing.")
    kind: FileKind = Field(description="By its content, whatever its name.")


class FolderMember(EvidenceFile):
    path: str


class Tests(BaseModel):
    counts: dict[TestResult, int]
    cases: list[TestCase] = Field(description="The first 1,000, failures first.")
    doubts: list[str] = Field(description="Why the report may not tell all.")


class Contents(EvidenceFile):
    """What is in a file. Which fields are filled depends on its kind."""

    text: str | None = None
    length: int | None = Field(None, description="Of the whole text, in characters.")
    next_offset: int | None = Field(None, description="Where the rest of the text begins.")
    members: list[FolderMember] | None = None
    tests: Tests | None = None


class Issue(EvidenceView):
    """An evidence record, as one accepted version left it."""

    accepted_version: int
    at: Timestamp
    file: EvidenceFile | None


def holding_of(record: EvidenceView, file: EvidenceFile | None) -> Holding:
    return "file" if file else "reference" if record.location or record.digest else "nothing"
