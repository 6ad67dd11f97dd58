"""An assessor's conclusion on a baseline, with the state of the case that it was drawn from."""

from pydantic import BaseModel, Field

from casewright_core.assessment.nonconformities import Severity
from casewright_core.assessment.verdicts import Tally, VerdictKind, VerdictState
from casewright_core.status.values import Status
from casewright_core.timestamps import Timestamp

CONCLUSIONS: dict[VerdictKind, str] = {
    "accepted": "Accepted",
    "conditional": "Accepted with conditions",
    "rejected": "Rejected",
}


class Objection(BaseModel):
    element: str
    assessor: str
    verdict: VerdictKind
    state: VerdictState


class OpenNonconformity(BaseModel):
    comment_id: str
    number: int
    severity: Severity


class Statement(BaseModel):
    """It goes into the audit log and into every package, so it holds no wording of the case."""

    baseline_id: str
    baseline: str
    version: int
    digest: str = Field(description="Of that version's file.")
    top_claims: dict[str, Status]
    verdicts: Tally
    objections: list[Objection] = Field(description="Each verdict other than `accepted`.")
    open_nonconformities: list[OpenNonconformity]


class SignOff(BaseModel):
    id: str
    assessor: str
    signed_at: Timestamp
    verdict: VerdictKind
    conclusion: str
    conditions: list[str]
    statement: Statement
