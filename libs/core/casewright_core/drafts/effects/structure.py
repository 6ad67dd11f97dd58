"""Moving an element and changing its role: both carry a link's belongings to a new link."""

from msgspec.structs import asdict, replace

from casewright_core.argument.reach import reach
from casewright_core.argument.records import Element, Evidence, Link, LinkKind, link_id
from casewright_core.drafts import operations as ops
from casewright_core.drafts.attempt import Attempt, Invalid
from casewright_core.drafts.effects.linking import join, natural_kind, place
from casewright_core.drafts.effects.removal import take


def move_element(attempt: Attempt, op: ops.MoveElement) -> None:
    element, parent = attempt.get(Element, op.element), attempt.get(Element, op.parent)
    attempt.rely(f"role {element.id}", element.role)
    old = _link_to_move(attempt, element, op.from_parent)
    if old is None:
        join(attempt, natural_kind(element.role), parent.id, element.id, op.before)
    elif old.parent == parent.id:
        place(attempt, old, op.before)
    else:
        _carry(attempt, old, old.kind, parent.id, op.before)


def _link_to_move(attempt: Attempt, element: Element, from_parent: str | None) -> Link | None:
    from_parent = from_parent or attempt.pin("from", lambda: _only_parent(attempt, element.id))
    if not from_parent:
        _parent_links(attempt, element.id)
        return None
    kinds: list[LinkKind] = [natural_kind(element.role), "supported_by", "in_context_of"]
    kinds.append("challenged_by")
    for kind in kinds:
        if isinstance(link := attempt.find(link_id(kind, from_parent, element.id)), Link):
            return link
    raise Invalid(f"{from_parent[:80]!r} is not a parent of {element.id}")


def _only_parent(attempt: Attempt, id: str) -> str:
    links = list(attempt.argument.links_above(id))
    parents = sorted({k.parent for k in [k for k in links if k.kind != "challenged_by"] or links})
    if len(parents) > 1:
        raise Invalid(f"{id} has several parents ({', '.join(parents[:10])}); give `from_parent`")
    return parents[0] if parents else ""


def _parent_links(attempt: Attempt, id: str) -> list[Link]:
    links = sorted(attempt.argument.links_above(id), key=lambda link: (link.parent, link.kind))
    attempt.rely(f"parents {id}", "; ".join(f"{k.parent} ({k.kind})" for k in links) or None)
    return links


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
        holders = map(attempt.argument.elements.get, attempt.argument.mentioned_by.get(id, ()))
        citing = sorted(holder.id for holder in holders if holder and holder.cites == id)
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
    if element.evidence and op.role != "solution":
        raise Invalid(f"{id} has an evidence record, which only a solution holds; clear it first")
    undeveloped = element.undeveloped and op.role in ("goal", "strategy")
    attempt.edit.put(replace(element, role=op.role, undeveloped=undeveloped))
    kind = natural_kind(op.role)
    for link in _parent_links(attempt, id):
        convertible = link.kind != "challenged_by" and link.parent in attempt.argument.elements
        if convertible and link.kind != kind and op.role not in ("other", element.role):
            _carry(attempt, link, kind, link.parent)
