"""How far a batch reaches: the records whose faults it may have changed."""

from collections.abc import Iterable

from casewright_core.argument.graph import Argument, mentions
from casewright_core.argument.records import Element, Link


def affected(before: Argument, after: Argument, ids: Iterable[str]) -> tuple[set[str], set[str]]:
    """The ids of the elements, and of the links, to judge again."""
    elements, links, rewritten = set[str](), set[str](), set[str]()
    for id in ids:
        old, new = before.record(id), after.record(id)
        for record in filter(None, (old, new)):
            (links if isinstance(record, Link) else elements).add(id)
            elements.update(mentions(record))
        if isinstance(old, Element) and isinstance(new, Element) and old != new:
            rewritten.add(id)
            # Links and neighbours depend on what an element is, and not on what it says.
            if (old.role, old.citation) != (new.role, new.citation):
                links.update(after.below.get(id, ()), after.above.get(id, ()))
    for id in links:
        link = after.links.get(id) or before.links[id]
        elements.update((link.parent, link.child))
    return elements | _citations(after, rewritten), links


def _citations(argument: Argument, ids: set[str]) -> set[str]:
    """Everything that shows the statement of one of these, however indirectly."""
    found, pending = set(), list(ids)
    while pending:
        cited = pending.pop()
        for id in argument.mentioned_by.get(cited, ()):
            element = argument.elements.get(id)
            if element and element.cites == cited and id not in found:
                found.add(id)
                pending.append(id)
    return found
