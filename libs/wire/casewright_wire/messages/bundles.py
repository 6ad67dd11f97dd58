"""A bundle or a package, in parts. The gate signs its manifest, and the owner gives the rest."""

from pydantic import BaseModel, Field

from casewright_core.approval.package import Exhibit, Extent
from casewright_core.evidence.files import EvidenceFile
from casewright_wire.messages.approvals import GateCall
from casewright_wire.messages.calls import AtVersion, CaseCall, Need, Version
from casewright_wire.messages.cases import ReportOptions
from casewright_wire.messages.files import Compressed

_ENTRIES_AT_ONCE = 25


def log_spans(entries: int) -> list[tuple[int, int]]:
    """The first and last sequence of each part."""
    firsts = range(1, entries + 1, _ENTRIES_AT_ONCE)
    return [(first, min(entries, first + _ENTRIES_AT_ONCE - 1)) for first in firsts]


class BundleHead(BaseModel):
    case_name: str
    # As the bundle holds them.
    manifest: bytes
    public_key: bytes
    entries: int
    versions: int


class LogPart(BaseModel):
    # The entries exactly as they were hashed.
    lines: Compressed
    # By path.
    receipts: dict[str, bytes]


class VersionPart(BaseModel):
    file: Compressed
    id_map: Compressed


class BeginBundle(GateCall[BundleHead]):
    stoppable = True


class PackageRequest(ReportOptions):
    withhold: str | None = None


class PackageParts(BaseModel):
    name: str
    extent: Extent
    # These two by path.
    made: dict[str, Compressed]
    evidence: dict[str, EvidenceFile]
    # Of the zip, roughly.
    expected_bytes: int


class PackageHead(BundleHead):
    parts: PackageParts


class BeginPackage(GateCall[PackageHead]):
    stoppable = True
    asked: PackageRequest


class PackageContents(BaseModel):
    """Besides the report, the SACM file and the copy for browsers, which it always holds."""

    version: int
    files: list[Exhibit]
    without_file: list[str] = Field(description="The solutions whose evidence the case lacks.")
    earlier_versions: int
    later_versions: int = Field(description="These are only ever listed by digest.")
    log_entries: int


class DescribePackage(CaseCall[PackageContents], AtVersion):
    """What `format=package` would hold if nothing were withheld."""

    needs = Need("assessor")
    stoppable = True


class ReadLog(CaseCall[LogPart]):
    needs = Need("assessor")
    stoppable = True
    # Sequences.
    first: int
    last: int
    # For a package.
    extent: Extent | None


class ReadVersion(CaseCall[VersionPart]):
    needs = Need("assessor")
    stoppable = True
    version: Version
