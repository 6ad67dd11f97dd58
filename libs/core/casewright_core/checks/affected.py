"""How far a batch reaches: the records whose faults it may have changed."""

from collections.abc import Iterable, Iterator

from casewright_core.argument.graph import Argument, mentions
from casewright_core.argument.reach import reach
from casewright_core.argument.records import Element, Link, Row


def affected(before: Argument, after: Argument, ids: Iterable[str]) -> tuple[set[str], set[str]]:
    """The ids of the elements and terms, and of the links, to judge again."""
    elements, links, rewritten = set[str](), set[str](), set[str]()
    for id in ids:
        old, new = before.record(id), after.record(id)
        for record in filter(None, (old, new)):
            (links if isinstance(record, Link) else elements).add(id)
            elements.update(mentions(record))
        elements.update(after.tied.get(id, ()) if isinstance(old or new, Row) else ())
        if isinstance(old, Element) and isinstance(new, Element) and old != new:
            rewritten.add(id)
            # Links and neighbours depend on what an element is, and not on what it says.
            if _nature(old) != _nature(new):
                hanging = reach([id], lambda id: after.below.get(id, ()))[1:]
                links.update(hanging, after.above.get(id, ()))
    for id in links:
        link = after.links.get(id) or before.links[id]
        elements.update((link.parent, link.child))
    # A citation shows the statement of what it cites.
    elements.update(reach(rewritten, lambda id: citations(after, id)))
    return elements, links


def _nature(element: Element) -> tuple[object, ...]:
    return element.role, element.citation, element.module, element.abstract, bool(element.part)


def citations(argument: Argument, cited: str) -> Iterator[str]:
    for id in argument.mentioned_by.get(cited, ()):
        if (element := argument.elements.get(id)) and element.cites == cited:
            yield id
