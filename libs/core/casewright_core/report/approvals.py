"""A case's approvals and clearances in bounded space, however old the case is."""

from collections import Counter
from typing import Self

from pydantic import BaseModel

from casewright_core.approval.audit import AuditEntry
from casewright_core.approval.audit_details import ClaimsCleared, PlanApproved
from casewright_core.drafts.groups import GroupRecord
from casewright_core.status.values import StatusChange
from casewright_core.timestamps import Timestamp

# Of each kind for one version.
MOST_NAMED, MOST_GROUPS = 100, 10
# Of the latest versions, which get rows of their own.
MOST_ROWS, MOST_CHARACTERS = 100, 200_000
MOST_CLEARANCES = 20
_LONGEST_TEXT = 600


class Some(BaseModel):
    named: list[str] = []
    count: int = 0

    @classmethod
    def of(cls, texts: list[str]) -> Self:
        return cls(
            named=[text[: _LONGEST_TEXT + 1] for text in texts[:MOST_NAMED]], count=len(texts)
        )


class Approval(BaseModel):
    """One version, or a run of versions in which one pipeline only updated evidence."""

    first: int
    last: int
    # These three are of the last.
    at: Timestamp
    digest: str
    summary: str
    approver: str
    is_routine: bool
    groups: list[GroupRecord]
    group_count: int
    problems: Some
    doubts: Some
    # Of the top claims, the latest first.
    moves: list[StatusChange]
    move_count: int
    # Release 0.1.0 noted neither problems nor doubts, but only whether there were new problems.
    unnoted_problems: bool | None

    @classmethod
    def of(cls, entry: AuditEntry) -> Self:
        assert entry.version
        told = entry.details if isinstance(entry.details, PlanApproved) else None
        problems = [f"{p.message} ({p.check})" for p in told.accepted_problems] if told else []
        doubts = [doubt.detail for doubt in told.lifted_doubts] if told else []
        moves = told.status_changes if told else []
        grant = entry.receipt and entry.receipt.standing_approval
        had_problems = "accept-new-problems" in entry.granted_approvals
        return cls(
            first=entry.version,
            last=entry.version,
            at=entry.at,
            digest=entry.result_digest or "",
            summary=entry.summary,
            approver=approver_of(entry),
            is_routine=bool(grant and told and not doubts),
            groups=[
                group.model_copy(
                    update={"summary": "", "rationale": group.rationale[: _LONGEST_TEXT + 1]}
                )
                for group in entry.groups[:MOST_GROUPS]
            ],
            group_count=len(entry.groups),
            problems=Some.of(problems),
            doubts=Some.of(doubts),
            moves=[move.model_copy(update={"text": ""}) for move in moves[:MOST_NAMED]],
            move_count=len(moves),
            unnoted_problems=had_problems if entry.receipt and not told else None,
        )


class Clearance(BaseModel):
    by: str
    at: Timestamp
    version: int
    claims: list[str]
    reason: str


class Earlier(BaseModel):
    """The versions before those that have rows."""

    last: int = 0
    approvers: Counter[str] = Counter()
    groups: int = 0
    problems: int = 0
    doubts: int = 0
    unnoted: int = 0


class Approvals(BaseModel):
    """Entries are added from the latest back."""

    rows: list[Approval] = []
    earlier: Earlier = Earlier()
    clearances: list[Clearance] = []
    clearance_count: int = 0
    characters: int = 0

    def add(self, entry: AuditEntry) -> None:
        if isinstance(told := entry.details, ClaimsCleared):
            claims, reason = [claim.element for claim in told.claims], told.reason[:2_000]
            self.clearances.append(
                Clearance(
                    by=entry.actor,
                    at=entry.at,
                    version=told.accepted_version,
                    claims=claims,
                    reason=reason,
                )
            )
            return
        row, run, earlier = Approval.of(entry), self.rows[-1] if self.rows else None, self.earlier
        if (
            run
            and not earlier.last
            and run.is_routine
            and row.is_routine
            and run.approver == row.approver
        ):
            run.first = row.first
            run.group_count += row.group_count
            run.problems.count += row.problems.count
            run.move_count += row.move_count
            run.moves = [*run.moves, *row.moves][: max(len(run.moves), 4)]
        elif len(self.rows) < MOST_ROWS and self.characters < MOST_CHARACTERS:
            self.rows.append(row)
            self.characters += len(row.model_dump_json())
        else:
            earlier.last = earlier.last or row.last
            earlier.approvers[row.approver] += 1
            earlier.groups += row.group_count
            earlier.problems += row.problems.count
            earlier.doubts += row.doubts.count
            earlier.unnoted += row.unnoted_problems is not None

    def without_text(self) -> Self:
        bare = self.model_copy(deep=True)
        for row in bare.rows:
            row.summary, row.groups, row.moves = "The text is withheld.", [], []
            row.problems.named = row.doubts.named = []
        for clearance in bare.clearances:
            clearance.reason = "The text is withheld."
        return bare


def approver_of(entry: AuditEntry) -> str:
    if entry.receipt is None:
        return f"Not approved in Casewright. Brought in by {entry.actor}"
    if grant := entry.receipt.standing_approval:
        return f"The pipeline {grant.token_name}, under a standing approval by {grant.granted_by}"
    return entry.receipt.approver
