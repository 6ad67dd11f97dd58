"""Baselines, the evidence register and the report."""

from typing import Literal

from pydantic import BaseModel

from casewright_core.drafts.operations import Language
from casewright_core.queries.answers import Answer
from casewright_core.queries.paging import Page, Paged
from casewright_core.report.baselines import Baseline, BaselineName
from casewright_core.report.dossier import Dossier
from casewright_core.report.register import EvidenceEntry, Sifting
from casewright_core.timestamps import Timestamp
from casewright_wire.messages.calls import CaseCall, Need, Prose, Version
from casewright_wire.messages.files import Document, Download
from casewright_wire.messages.snapshots import InView, ToMaterializer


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


class OfDocument(BaseModel):
    name: str
    document: Document
    language: str | None


class TabulateRegister(ToMaterializer[Download], OfDocument):
    """The evidence register as CSV."""

    timeout = 260
    now: Timestamp
    uncleared: dict[str, str]


class PrintReport(ToMaterializer[Download], OfDocument):
    timeout = 260
    format: Literal["pdf", "docx"]
    dossier: Dossier
    # The version that `dossier.since` names.
    baseline: Document | None
