"""An audit bundle, in parts. The gate signs where the log ends, and the owner gives the rest."""

from typing import Any

from pydantic import BaseModel

from casewright_wire.messages.approvals import GateCall
from casewright_wire.messages.calls import CaseCall, Need, Version
from casewright_wire.messages.files import Compressed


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
    receipts: list[dict[str, Any]]


class VersionPart(BaseModel):
    file: Compressed
    id_map: Compressed


class BeginBundle(GateCall[BundleHead]):
    stoppable = True


class ReadLog(CaseCall[LogPart]):
    needs = Need("assessor")
    stoppable = True
    # Sequences.
    first: int
    last: int


class ReadVersion(CaseCall[VersionPart]):
    needs = Need("assessor")
    stoppable = True
    version: Version
