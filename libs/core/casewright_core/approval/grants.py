"""A standing approval: the one narrow way in which a token may pass the gate."""

from collections.abc import Iterator, Sequence
from datetime import datetime

from pydantic import BaseModel

from casewright_core.approval.plans import Plan
from casewright_core.approval.receipts import Delegation
from casewright_core.checks.defeats import RestsOnDefeated
from casewright_core.drafts.groups import Group, operations_of, record_of
from casewright_core.drafts.steps import Batch
from casewright_core.evidence.criteria import ALL_TESTS
from casewright_core.queries.views import Change
from casewright_core.timestamps import Timestamp


class Grant(BaseModel):
    id: str
    token_id: str
    token_name: str
    # The solutions and contexts whose evidence records the token may change.
    elements: list[str]
    uses: int
    uses_left: int
    expires_at: Timestamp
    granted_by: str
    granted_at: Timestamp
    revoked_by: str | None = None

    def delegation(self) -> Delegation:
        return Delegation(**self.model_dump(include=set(Delegation.model_fields)))

    def ending(self, now: datetime) -> str | None:
        """What ended it for good, if anything has."""
        if self.revoked_by:
            return f"Revoked by {self.revoked_by}"
        if self.uses_left < 1:
            return "Used up"
        return "Expired" if now >= self.expires_at else None

    def objections(
        self, plan: Plan, own: Sequence[Group], batches: Sequence[Batch], now: datetime
    ) -> Iterator[str]:
        """Why this does not cover a plan. `own` are those of its groups that are the token's."""
        if ending := self.ending(now):
            yield ending[0].lower() + ending[1:]
        if plan.kind != "promotion":
            yield "it covers only the promotion of groups"
        # By digest, so that what is judged here is what the plan was made from.
        digests = {group.id: record_of(group, batches).digest() for group in own}
        if others := [id for id, d in plan.group_digests.items() if digests.get(id) != d]:
            yield f"group {others[0]} is another's, or has changed since the plan"
        operations = [each for group in own for each in operations_of(group.id, batches)]
        if types := sorted({each["type"] for each in operations} - {"SetEvidence"}):
            yield f"it covers SetEvidence, not {', '.join(types)}"
        elif outside := sorted({each["element"] for each in operations} - set(self.elements)):
            yield f"it does not name {', '.join(outside[:10])}"
        for field in ("criterion", "fresh_for"):
            if changed := [each.id for each in plan.changes if _changes(each, field)]:
                yield f"only a person changes `{field}` ({', '.join(changed[:10])})"
        # With these operations alone, something is newly defeated only by a failed result.
        if any(f.severity == "problem" and f.check != RestsOnDefeated.id for f in plan.findings):
            yield "only a person accepts new problems"
        if plan.lifted_doubts:
            doubted = ", ".join(doubt.subject for doubt in plan.lifted_doubts[:10])
            yield f"only a person ends a failure or an expiry with no new file ({doubted})"


def _changes(change: Change, field: str) -> bool:
    """A test report with no criterion is read as ALL_TESTS, so noting that is no change."""
    sides = (getattr(side, "evidence", None) for side in (change.before, change.after))
    was, now = (getattr(record, field, "") for record in sides)
    return was != now and (was, now) != ("", ALL_TESTS)
