"""The elements that have context in scope: their own, or that of anything they support."""

from collections.abc import Iterable, Iterator, Mapping

from casewright_core.argument import tables
from casewright_core.argument.graph import Argument, Index
from casewright_core.argument.records import Link

# A set, as a table whose values are all true.
Scoped = Mapping[str, bool]


def _gives_scope(argument: Argument, link: Link) -> bool:
    if link.kind != "in_context_of":
        return False
    child = argument.elements.get(link.child)
    return child is not None and child.role != "justification"


def _has_context(argument: Argument, id: str) -> bool:
    return any(_gives_scope(argument, link) for link in argument.links_below(id))


def _children(argument: Argument, id: str) -> Iterator[str]:
    return (link.child for link in argument.links_below(id, "supported_by"))


def all_scoped(argument: Argument, support: Index) -> Scoped:
    """`support` has the children that support each parent."""
    scoping = [link for link in argument.links.values() if link.kind == "in_context_of"]
    pending = [link.parent for link in scoping if _gives_scope(argument, link)]
    scoped: dict[str, bool] = {}
    for id in pending:
        if id not in scoped:
            scoped[id] = True
            pending += support.get(id, ())
    return scoped


def rescoped(
    scoped: Scoped, before: Argument, after: Argument, links: Iterable[str]
) -> tuple[Scoped, set[str]]:
    """The set once `links` have changed, and the ids that entered or left it.

    Moving a subtree from one context to another costs a walk upwards, and none through it.
    """
    doubted, offered = [], []
    for id in links:
        old, new = before.links.get(id), after.links.get(id)
        if old and old.kind == "supported_by" and not new:
            doubted.append(old.child)
        elif old and _gives_scope(before, old):
            doubted.append(old.parent)
        if new:
            offered.append(new)
    changed = set()
    known: dict[str, bool] = {}
    for id in doubted:
        if id in scoped and not _finds_context(after, id, known):
            scoped = tables.drop(scoped, id)
            changed.add(id)
            doubted += _children(after, id)
    gaining = [link.parent for link in offered if _gives_scope(after, link)]
    gaining += (x.child for x in offered if x.kind == "supported_by" and x.parent in scoped)
    for id in gaining:
        if id not in scoped:
            scoped = tables.put(scoped, id, True)
            changed.add(id)
            gaining += _children(after, id)
    return scoped, changed


def _finds_context(argument: Argument, start: str, known: dict[str, bool]) -> bool:
    """Searches upwards, and leaves what it learns in `known` for the next search."""
    reached_from: dict[str, str | None] = {start: None}
    pending = [start]
    for id in pending:
        if known.get(id) is False:
            continue
        if id in known or _has_context(argument, id):
            step: str | None = id
            while step is not None:
                known[step], step = True, reached_from[step]
            return True
        for link in argument.links_above(id, "supported_by"):
            if link.parent not in reached_from:
                reached_from[link.parent] = id
                pending.append(link.parent)
    known.update(dict.fromkeys(pending, False))
    return False
