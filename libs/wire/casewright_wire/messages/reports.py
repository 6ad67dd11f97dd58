"""Baselines, the evidence register and the report."""

from typing import Literal

from pydantic import BaseModel, Field

from casewright_core.drafts.operations import Language
from casewright_core.queries.answers import Answer
from casewright_core.queries.paging import Page, Paged
from casewright_core.report.baselines import Baseline, BaselineName
from casewright_core.report.dossier import Dossier
from casewright_core.report.register import EvidenceEntry, Sifting
from casewright_core.timestamps import Timestamp
from casewright_wire.messages.calls import CaseCall, Need, Prose, Version
from casewright_wire.messages.files import Compressed, Document, Download
from casewright_wire.messages.snapshots import InView, OnSnapshot, ToMaterializer


class NameBaseline(CaseCall[Baseline]):
    """By default, of the latest accepted version."""

    needs = Need("approver", person=True)
    name: BaselineName
    version: Version | None = None
    note: Prose = ""


class ListBaselines(CaseCall[Page[Baseline]], Paged):
    """Oldest first."""

    needs = Need("assessor")


class Register(Answer, Page[EvidenceEntry]):
    # The time by which `expired` was decided.
    as_of: Timestamp


class RegisterQuery(Sifting, Paged):
    language: Language | None = None


class ListEvidence(CaseCall[Register], RegisterQuery):
    needs = Need("assessor")
    stoppable = True
    view: Literal["working", "accepted"] | None = None


class TakeRegister(InView[Register]):
    asked: RegisterQuery
    now: Timestamp


class TabulateRegister(ToMaterializer[Download]):
    """The evidence register as CSV."""

    timeout = 260
    name: str
    document: Document
    language: str | None
    now: Timestamp
    uncleared: dict[str, str]


class NamedFiles(BaseModel):
    # By digest: the elements whose records have it.
    evidence: dict[str, list[str]]
    solutions: list[str]
    logo: str
    element_count: int


class NameFiles(OnSnapshot[NamedFiles]):
    """The files that an accepted version names."""


PrintFormat = Literal["pdf", "docx", "html"]


class Printed(BaseModel):
    # By format.
    files: dict[str, bytes] = Field(repr=False)


class PrintReport(ToMaterializer[Printed]):
    timeout = 260
    formats: list[PrintFormat]
    document: Document
    dossier: Dossier
    # The version that `dossier.since` names.
    baseline: Document | None
    logo: Compressed | None
    language: str | None
    module: str | None
    branch: str | None
