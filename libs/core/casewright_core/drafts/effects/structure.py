"""Moving an element and changing its role: both carry a link's belongings to a new link."""

from collections.abc import Iterable
from typing import cast, get_args

from msgspec.structs import asdict, replace

from casewright_core.argument.reach import reach
from casewright_core.argument.records import Element, Evidence, Link, LinkKind, link_id
from casewright_core.drafts import operations as ops
from casewright_core.drafts.attempt import Attempt, Invalid
from casewright_core.drafts.effects.evidence import offer_key
from casewright_core.drafts.effects.linking import existing, join, natural_kind, place
from casewright_core.drafts.effects.removal import take


def move_element(attempt: Attempt, op: ops.MoveElement) -> None:
    element, parent = attempt.get(Element, op.element), attempt.get(Element, op.parent)
    attempt.notice(f"role {element.id}", element.role)
    source = op.from_parent or attempt.pin("from", lambda: _only_parent(attempt, element.id))
    kind = cast(LinkKind, attempt.pin("kind", lambda: _kind_to_move(attempt, element, source)))
    if not source:
        attempt.notice(f"parents {element.id}", _listed(attempt.argument.links_above(element.id)))
        join(attempt, kind, parent.id, element.id, op.before)
    elif source == parent.id:
        place(attempt, existing(attempt, kind, source, element.id), op.before)
    else:
        _carry(attempt, existing(attempt, kind, source, element.id), kind, parent.id, op.before)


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


def change_role(attempt: Attempt, op: ops.ChangeRole) -> None:
    element = attempt.get(Element, op.element)
    if element.cites:
        raise Invalid(f"{element.id} is a citation and has the role of {element.cites}")

    def citations(id: str) -> list[str]:
        citing = attempt.argument.citations_of(id)
        attempt.rely(f"mentions {id}", ", ".join(citing) or None)
        return citing

    for id in reach([element.id], citations):
        _recast(attempt, attempt.argument.elements[id], op)


def _recast(attempt: Attempt, element: Element, op: ops.ChangeRole) -> None:
    id = element.id
    attempt.overwrite(f"role {id}", element.role)
    attempt.overwrite(f"undeveloped {id}", str(element.undeveloped).lower())
    if element.role == "solution":
        for field, value in asdict(element.evidence or Evidence()).items():
            attempt.rely(f"evidence.{field} {id}", value)
        attempt.consulted.append(offer_key(id))
    if element.evidence and op.role != "solution":
        raise Invalid(f"{id} has an evidence record, which only a solution holds; clear it first")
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
