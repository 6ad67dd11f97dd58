"""Marking an element or a link as shown wrong, and taking the mark off."""

from typing import Literal

from msgspec.structs import replace

from casewright_core.argument.graph import Argument
from casewright_core.argument.records import Element, Link
from casewright_core.drafts.attempt import Attempt, Invalid
from casewright_core.drafts.operations.base import (
    BaseOperation,
    Id,
)


class MarkDefeated(BaseOperation):
    """Says whether an element, or a support or context link, has been shown wrong."""

    type: Literal["SetDefeated", "ClearDefeated"]
    element: Id

    def apply(self, attempt: Attempt) -> None:
        record, defeated = attempt.find(self.element), self.type == "SetDefeated"
        if not isinstance(record, Element | Link):
            raise Invalid(f"there is no element or link with the id {self.element[:80]!r}")
        if isinstance(record, Link) and record.kind == "challenged_by":
            raise Invalid(
                f"{record.id} is a challenge, which has a state and no mark: use SetChallengeState "
                f"with parent {record.parent} and child {record.child} (`resolved` defeats it)"
            )
        # The step reads and changes no challenge, so one that is upheld later cannot break it.
        if not (defeated or record.defeated or attempt.replaying):
            _refuse_if_upheld(attempt.argument, record.id)
        attempt.overwrite(f"defeated {record.id}", str(record.defeated).lower())
        # The verdict is on what the author read, so it must not move to another wording.
        for id in (record.parent, record.child) if isinstance(record, Link) else (record.id,):
            attempt.notice_statement(id)
        attempt.edit.put(replace(record, defeated=defeated))


def _refuse_if_upheld(argument: Argument, id: str) -> None:
    upheld = [link.child for link in argument.links_below(id) if link.state == "upheld"]
    if upheld:
        raise Invalid(
            f"{argument.label(id)} has no mark to clear: it is defeated by the upheld challenge "
            f"from {', '.join(upheld[:10])}; use SetChallengeState to change that"
        )
