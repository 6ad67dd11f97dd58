"""A case's evidence files, and the results in them."""

from typing import Annotated

from pydantic import BaseModel, Field

from casewright_core.evidence.files import Contents, EvidenceFile, Issue, Tests
from casewright_core.evidence.outcome import Outcome
from casewright_core.limits import MAX_EVIDENCE_BYTES
from casewright_core.queries.paging import Page, Paged
from casewright_core.queries.views import EvidenceView
from casewright_wire.bus import Done
from casewright_wire.messages.calls import CaseCall, Need
from casewright_wire.messages.files import PIECE_BYTES, Upload
from casewright_wire.messages.snapshots import OnSnapshot, ToMaterializer

Count = Annotated[int, Field(ge=0, le=MAX_EVIDENCE_BYTES // PIECE_BYTES)]
Piece = Annotated[bytes, Field(max_length=PIECE_BYTES, repr=False)]


class OfUpload(BaseModel):
    # Drawn at random by the edge that receives the file.
    upload_id: Annotated[str, Field(pattern="^[0-9a-f]{32}$")]


class PutPiece(CaseCall[Done], OfUpload):
    """Holds a piece of a file until the upload is finished or abandoned."""

    needs = Need("author")

    index: Count
    piece: Piece


class AbandonUpload(CaseCall[Done], OfUpload):
    needs = Need("author")

    count: Count


class FinishUpload(CaseCall[EvidenceFile], OfUpload):
    """The file is that many whole pieces, and then the rest."""

    needs = Need("author")
    timeout = 320

    name: str
    digest: Annotated[str, Field(pattern="^sha256:[0-9a-f]{64}$")]
    count: Count
    rest: Piece


class OfFile(BaseModel):
    digest: str


class DescribeFile(CaseCall[EvidenceFile], OfFile):
    needs = Need("assessor")


class PackedPiece(BaseModel):
    # Of one Zstandard frame. One that is shorter than PIECE_BYTES is the last.
    packed: bytes = Field(repr=False)


class ReadPiece(CaseCall[PackedPiece], OfFile):
    needs = Need("assessor")

    index: Annotated[int, Field(ge=0)]


class ReadContents(CaseCall[Contents], OfFile):
    """A part of a text, the files of a folder, or the tests of a report."""

    needs = Need("assessor", agents=True)
    stoppable = True

    offset: Annotated[int, Field(ge=0)] = 0
    length: Annotated[int, Field(ge=1, le=1_000_000)] = 10_000
    tests: bool = Field(False, description="For a JUnit report: its tests, in place of its text.")


class ListIssues(CaseCall[Page[Issue]], Paged):
    """Each accepted change to one evidence record, the latest first."""

    needs = Need("assessor")

    id: str


class Naming(BaseModel):
    is_accepted: bool
    # The records of the working view that have that digest, by element.
    working: dict[str, EvidenceView]


class FindNaming(OnSnapshot[Naming]):
    """Which records name a file."""

    digest: str


class JudgeFiles(ToMaterializer[Outcome]):
    """Each file's name is its path within its folder."""

    criterion: str
    files: list[Upload]


class ReadTests(ToMaterializer[Tests]):
    file: Upload
