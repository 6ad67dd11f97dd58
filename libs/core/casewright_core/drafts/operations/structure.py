"""Moving an element and changing its role: both carry a link's belongings to a new link."""

from collections.abc import Iterable
from typing import Literal, cast, get_args

from msgspec.structs import asdict, replace

from casewright_core.argument.reach import reach
from casewright_core.argument.records import (
    EVIDENCE_ROLES,
    Element,
    Evidence,
    Link,
    LinkKind,
    Role,
    link_id,
)
from casewright_core.drafts.attempt import Attempt, Invalid
from casewright_core.drafts.operations.base import (
    BaseOperation,
    Id,
)
from casewright_core.drafts.operations.evidence import offer_key
from casewright_core.drafts.operations.linking import existing, join, natural_kind, place
from casewright_core.drafts.operations.removal import take


class MoveElement(BaseOperation):
    """Moves an element to another parent, or among its siblings. `from_parent` picks the link."""

    type: Literal["MoveElement"]
    element: Id
    parent: Id
    before: Id | None = None
    from_parent: Id | None = None

    verb = "moves"

    def apply(self, attempt: Attempt) -> None:
        element, parent = attempt.get(Element, self.element), attempt.get(Element, self.parent)
        attempt.notice(f"role {element.id}", element.role)
        source = self.from_parent or attempt.pin("from", lambda: _only_parent(attempt, element.id))
        kind = cast(LinkKind, attempt.pin("kind", lambda: _kind_to_move(attempt, element, source)))
        attempt.moved[element.id] = parent.id
        if not source:
            attempt.notice(
                f"parents {element.id}", _listed(attempt.argument.links_above(element.id))
            )
            join(attempt, kind, parent.id, element.id, self.before)
        elif source == parent.id:
            place(attempt, existing(attempt, kind, source, element.id), self.before)
        else:
            _carry(
                attempt, existing(attempt, kind, source, element.id), kind, parent.id, self.before
            )


def _only_parent(attempt: Attempt, id: str) -> str:
    links = list(attempt.argument.links_above(id))
    parents = sorted({k.parent for k in [k for k in links if k.kind != "challenged_by"] or links})
    if len(parents) > 1:
        raise Invalid(f"{id} has several parents ({', '.join(parents[:10])}); give `from_parent`")
    return parents[0] if parents else ""


def _kind_to_move(attempt: Attempt, element: Element, source: str) -> str:
    for kind in (natural_kind(element.role), *get_args(LinkKind)):
        if not source or link_id(kind, source, element.id) in attempt.argument.links:
            return str(kind)
    raise Invalid(f"{source[:80]!r} is not a parent of {element.id}")


def _listed(links: Iterable[Link]) -> str | None:
    return "; ".join(sorted(f"{link.parent} ({link.kind})" for link in links)) or None


def _carry(
    attempt: Attempt, old: Link, kind: LinkKind, parent: str, before: str | None = None
) -> None:
    """Replaces a link by another to the same child, with all that hung on it."""
    hanging = take(attempt, [old.id])[1:]
    new = join(attempt, kind, parent, old.child, before)
    attempt.edit.put(replace(old, id=new.id, kind=kind, parent=parent))
    moved = {old.id: new.id}
    for link in hanging:
        assert isinstance(link, Link)
        holder = moved[link.parent]
        moved[link.id] = link_id(link.kind, holder, link.child)
        attempt.edit.put(replace(link, id=moved[link.id], parent=holder))


class ChangeRole(BaseOperation):
    """Makes an element another kind, keeping its id and converting the links to its parents."""

    type: Literal["ChangeRole"]
    element: Id
    role: Role

    verb = "changes the role of"
    far_reaching = True

    def apply(self, attempt: Attempt) -> None:
        element = attempt.get(Element, self.element)
        if element.cites:
            raise Invalid(f"{element.id} is a citation and has the role of {element.cites}")

        def citations(id: str) -> list[str]:
            citing = attempt.argument.citations_of(id)
            attempt.rely(f"mentions {id}", ", ".join(citing) or None)
            return citing

        for id in reach([element.id], citations):
            _recast(attempt, attempt.argument.elements[id], self)


def _recast(attempt: Attempt, element: Element, op: ChangeRole) -> None:
    id = element.id
    attempt.overwrite(f"role {id}", element.role)
    attempt.overwrite(f"undeveloped {id}", str(element.undeveloped).lower())
    if element.role in EVIDENCE_ROLES:
        for field, value in asdict(element.evidence or Evidence()).items():
            attempt.rely_if_recorded(f"evidence.{field} {id}", value)
        attempt.consulted.append(offer_key(id))
    if element.evidence and op.role not in EVIDENCE_ROLES:
        raise Invalid(
            f"{id} has an evidence record, which only a solution or a context holds; clear it first"
        )
    undeveloped = element.undeveloped and op.role in ("goal", "strategy")
    attempt.edit.put(replace(element, role=op.role, undeveloped=undeveloped))
    if op.role in ("other", element.role):
        return
    kind = natural_kind(op.role)
    converted = [
        link
        for link in attempt.argument.links_above(id)
        if link.kind not in (kind, "challenged_by") and link.parent in attempt.argument.elements
    ]
    attempt.rely(f"parents {id}", _listed(converted))
    for link in sorted(converted, key=lambda link: link.parent):
        _carry(attempt, link, kind, link.parent)
