"""Waiving findings."""

from typing import Annotated, Literal

from pydantic import BaseModel, StringConstraints

from casewright_core.checks.finding import Finding, Severity, Waiver
from casewright_core.checks.waivers import HeldWaiver, Waived
from casewright_core.queries.paging import Page, Paged
from casewright_core.timestamps import Timestamp
from casewright_wire.bus import Done
from casewright_wire.messages.calls import CaseCall, Need, Revision
from casewright_wire.messages.snapshots import OnSnapshot

WaiverState = Literal["active", "lapsed", "withdrawn"]
Reason = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=2_000)]


class WaiverDetail(Waiver):
    """A waiver, with its finding as it was then."""

    finding_id: str
    check: str
    severity: Severity
    message: str
    elements: list[str]
    state: WaiverState
    ended_at: Timestamp | None


class WaiveFinding(CaseCall[WaiverDetail]):
    """A finding of the working view. With a revision, only if the draft is still at it."""

    needs = Need("author", person=True)
    finding_id: str
    reason: Reason
    expected_working_revision: Revision | None = None


class ListWaivers(CaseCall[Page[WaiverDetail]], Paged):
    """Oldest first. An assessor is given the active ones that speak of the accepted case."""

    needs = Need("assessor")
    state: WaiverState | None = None


class WithdrawWaiver(CaseCall[Done]):
    needs = Need("author", person=True)
    waiver_id: str


class Examined(BaseModel):
    waived: Waived
    # The accepted case has the same finding on the same wording, so it tells nothing of the draft.
    accepted: bool
    # The waiver that already covers it.
    covered_by: str | None


class ExamineFinding(OnSnapshot[Examined]):
    finding_id: str
    waivers: list[HeldWaiver]


class Sifted(BaseModel):
    # By waiver.
    findings: dict[str, Finding]


class SiftWaivers(OnSnapshot[Sifted]):
    """Which of these cover a finding of the accepted case."""

    waivers: list[HeldWaiver]
