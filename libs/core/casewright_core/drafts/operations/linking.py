"""Making links, and settling challenges."""

from typing import Literal

from msgspec.structs import replace

from casewright_core.argument.records import ChallengeState, Element, Link, LinkKind, Role, link_id
from casewright_core.drafts.attempt import Attempt, Invalid
from casewright_core.drafts.operations.base import (
    BaseOperation,
    Id,
    Ref,
    Text,
)

_KINDS: dict[str, LinkKind] = {
    "SupportedBy": "supported_by",
    "InContextOf": "in_context_of",
    "Challenge": "challenged_by",
}


def kind_of(operation_type: str) -> LinkKind:
    return _KINDS[operation_type.removeprefix("Add").removeprefix("Remove")]


def natural_kind(child: Role) -> LinkKind:
    scoping = child in ("context", "assumption", "justification")
    return "in_context_of" if scoping else "supported_by"


class AddLink(BaseOperation):
    """Links two elements. The parent of a challenge may also be a link."""

    type: Literal["AddSupportedBy", "AddInContextOf", "AddChallenge"]
    parent: Id
    child: Id
    ref: Ref | None = None

    def apply(self, attempt: Attempt) -> str:
        kind = kind_of(self.type)
        if kind != "challenged_by" or not isinstance(attempt.find(self.parent), Link):
            attempt.get(Element, self.parent)
        child = attempt.get(Element, self.child)
        attempt.notice(f"role {child.id}", child.role)
        return join(attempt, kind, self.parent, child.id).id


def join(
    attempt: Attempt, kind: LinkKind, parent: str, child: str, before: str | None = None
) -> Link:
    link = Link(link_id(kind, parent, child), kind, parent, child)
    if attempt.find(link.id):
        raise Invalid(f"{attempt.argument.label(link.id)} ({kind}) already exists")
    if element := attempt.argument.elements.get(parent):
        attempt.notice(f"role {parent}", element.role)
        attempt.notice_statement(parent)
    attempt.edit.put(link)
    if before:
        place(attempt, link, before)
    return link


def place(attempt: Attempt, link: Link, before: str | None) -> None:
    """Puts a link in front of the one to the sibling `before`, or last."""
    sibling = link_id(link.kind, link.parent, before) if before else None
    if sibling:
        present = sibling in attempt.argument.links and sibling != link.id
        attempt.notice(f"existence {sibling}", "present" if present else "absent")
        if not present and not attempt.replaying:
            raise Invalid(f"{str(before)[:80]!r} is not another {link.kind} child of {link.parent}")
        sibling = sibling if present else None
    attempt.edit.place(link, sibling)


def existing(attempt: Attempt, kind: LinkKind, parent: str, child: str) -> Link:
    link = attempt.find(link_id(kind, parent, child))
    if isinstance(link, Link):
        return link
    for end in (parent, child):
        if attempt.argument.record(end) is None:
            raise Invalid(f"there is nothing with the id {end[:80]!r}")
    reverse = link_id(kind, child, parent) in attempt.argument.links
    hint = "; it runs the other way" if reverse else ""
    raise Invalid(f"there is no {kind} link from {parent} to {child}{hint}")


class SetChallengeState(BaseOperation):
    """Resolves, upholds or reopens a challenge."""

    type: Literal["SetChallengeState"]
    parent: Id
    child: Id
    state: ChallengeState
    reason: Text

    def apply(self, attempt: Attempt) -> None:
        link = existing(attempt, "challenged_by", self.parent, self.child)
        attempt.overwrite(f"state {link.id}", f"{link.state}: {link.reason}".removesuffix(": "))
        attempt.notice_statement(link.child)
        attempt.edit.put(replace(link, state=self.state, reason=self.reason))
