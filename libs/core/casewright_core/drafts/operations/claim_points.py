"""Assurance claim points: the goals that argue confidence in an element or a link."""

from typing import Literal

from msgspec.structs import replace

from casewright_core.argument.records import Element, Link
from casewright_core.drafts.attempt import Attempt, Invalid
from casewright_core.drafts.operations.base import BaseOperation, Id


class SetClaimPoint(BaseOperation):
    """Makes an element or a link rest on the goal `claim` for confidence, or no longer."""

    type: Literal["AddClaimPoint", "RemoveClaimPoint"]
    element: Id
    claim: Id

    def apply(self, attempt: Attempt) -> None:
        record, claim = attempt.find(self.element), attempt.get(Element, self.claim)
        if not isinstance(record, Element | Link):
            raise Invalid(f"there is no element or link with the id {self.element[:80]!r}")
        attempt.overwrite(f"claim_points {record.id}", ", ".join(record.claim_points) or None)
        points = tuple(id for id in record.claim_points if id != claim.id)
        if self.type == "AddClaimPoint":
            attempt.notice(f"role {claim.id}", claim.role)
            if not attempt.replaying and (claim.role != "goal" or claim.id == record.id):
                raise Invalid(f"a claim point names another goal, which {claim.id} is not")
            if points != record.claim_points:
                raise Invalid(f"{claim.id} is already a claim point of {record.id}")
            attempt.notice_statement(claim.id)
            points += (claim.id,)
        elif points == record.claim_points:
            raise Invalid(f"{claim.id} is no claim point of {record.id}")
        attempt.edit.put(replace(record, claim_points=points))
