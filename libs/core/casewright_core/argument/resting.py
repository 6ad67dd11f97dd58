"""What rests on what. Status and suspicion both travel this way, from the leaves to the top.

An element rests on its support, its context, what it cites, its claim points and the top goals of
a module that it refers to. It does not rest on what challenges it. A claim over a register also
takes the status of all that is traced to its rows, wherever that stands.
"""

from collections.abc import Iterator

from casewright_core.argument.graph import Argument
from casewright_core.argument.reach import reach
from casewright_core.argument.records import Element, Link, register_id


def holder_of(argument: Argument, id: str) -> str:
    """The element itself or, for a link, the element that it hangs under in the end."""
    while link := argument.links.get(id):
        id = link.parent
    return id


def is_loose_citation(argument: Argument, element: Element) -> bool:
    """A citation with no link at all, as in a module's interface. It argues nothing."""
    id = element.id
    return bool(element.cites) and id not in argument.above and id not in argument.below


def is_claim(argument: Argument, element: Element) -> bool:
    """A goal, or anything else with support beneath it: a strategy may stand at the very top."""
    if element.role == "goal":
        return not is_loose_citation(argument, element)
    return element.id in argument.below and any(argument.links_below(element.id, "supported_by"))


def is_module_top(argument: Argument, element: Element) -> bool:
    """Whether it is one of the claims that a reference to its module stands for."""
    if element.id not in argument.above:
        return is_claim(argument, element)
    if element.role != "goal":
        return False
    links = list(argument.links_above(element.id))
    parents = (argument.elements[holder_of(argument, link.parent)] for link in links)
    if any(parent.module == element.module for parent in parents):
        return False
    return any(link.kind != "challenged_by" for link in links)


def references_resting_on(argument: Argument, element: Element) -> list[str]:
    """The references to its module, if it is one of the goals that they stand for."""
    if element.module in argument.mentioned_by and is_module_top(argument, element):
        return sorted(argument.mentioned_by[element.module])
    return []


def resting_on(argument: Argument, id: str) -> Iterator[str]:
    """The elements and links that rest directly on this element or link."""
    if link := argument.links.get(id):
        if link.kind != "challenged_by":
            yield link.parent
        return
    for link in argument.links_above(id):
        if link.kind != "challenged_by":
            yield link.parent
    yield from argument.mentioned_by.get(id, ())
    yield from references_resting_on(argument, element := argument.elements[id])
    if element.traces:
        yield from claims_over(argument, element)


def claims_over(argument: Argument, element: Element) -> list[str]:
    """The claims that argue over a register to which the element is traced."""
    names = () if element.abstract else {trace.register for trace in element.traces}
    return sorted({id for name in names for id in argument.tied.get(register_id(name), ())})


def is_unsettled(argument: Argument, link: Link) -> bool:
    """Whether it is a pattern's, which may lead back up to say "and so on"."""
    parent = argument.elements.get(link.parent)
    return bool(link.notation or (parent and parent.abstract))


def is_inherited(argument: Argument, link: Link) -> bool:
    """A justification explains one step. Other context, and any assumption, holds all below it."""
    role = argument.elements[link.child].role
    if link.kind == "in_context_of":
        return role != "justification"
    return link.kind == "supported_by" and role in ("context", "assumption")


def is_plain_citation(argument: Argument, element: Element) -> bool:
    """It stands for one element, and adds nothing of its own to that."""
    return (
        element.cites in argument.elements
        and not (element.text or element.description or element.translations or element.evidence)
        and not (element.undeveloped or element.abstract or element.defeated)
        and not (element.claim_points or element.id in argument.below)
        and not (element.traces or element.argues_over or element.choice)
    )


def original_of(argument: Argument, id: str) -> str:
    """The element that a chain of plain citations leads to."""

    def cited(id: str) -> list[str]:
        element = argument.elements[id]
        return [element.cites or ""] if is_plain_citation(argument, element) else []

    return reach([id], cited)[-1]
