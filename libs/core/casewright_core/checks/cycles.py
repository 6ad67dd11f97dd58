"""Circular support, as the strongly connected components of the support graph.

A citation rests on what it cites, so a circle may run through several modules.
"""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from itertools import zip_longest

from casewright_core.argument.graph import Argument, Index
from casewright_core.argument.reach import cycles_in
from casewright_core.argument.records import Element, Link, Record
from casewright_core.checks.affected import citations

Cycle = tuple[str, ...]
Step = Callable[[Argument, str], Iterator[str]]


def _supporters(argument: Argument, id: str) -> Iterator[str]:
    for link in argument.links_below(id, "supported_by"):
        yield link.child
    if (element := argument.elements.get(id)) and element.cites:
        yield element.cites


def _supported(argument: Argument, id: str) -> Iterator[str]:
    for link in argument.links_above(id, "supported_by"):
        yield link.parent
    yield from citations(argument, id)


def _edge(record: Record | None) -> tuple[str, str] | None:
    if isinstance(record, Link) and record.kind == "supported_by":
        return record.parent, record.child
    if isinstance(record, Element) and record.cites:
        return record.id, record.cites
    return None


def all_cycles(argument: Argument, support: Index) -> list[Cycle]:
    """`support` has the children that support each parent."""
    graph = dict(support)
    for cited in argument.mentioned_by:
        for citation in citations(argument, cited):
            graph[citation] = (*graph.get(citation, ()), cited)
    return cycles_in(graph)


def changed_cycles(
    before: Argument, after: Argument, ids: Iterable[str], cycle_of: Callable[[str], Cycle]
) -> tuple[set[Cycle], list[Cycle]]:
    """The cycles of `before` that may have changed, and those that stand in their place."""
    added, unlinked, region = [], set(), set[str]()
    for id in ids:
        old, new = _edge(before.record(id)), _edge(after.record(id))
        if old != new:
            if new:
                added.append(new)
            if old:
                unlinked.add(old[0])
    for id in unlinked:
        if id not in region:
            region.update(cycle_of(id))
    region |= _smaller_side(after, added)
    graph = {id: [n for n in _supporters(after, id) if n in region] for id in region}
    # By first member, because hashing a long cycle once for each of its members is quadratic.
    old_cycles = {cycle[0]: cycle for cycle in map(cycle_of, region) if cycle}
    return set(old_cycles.values()), cycles_in(graph)


def _smaller_side(argument: Argument, edges: list[tuple[str, str]]) -> set[str]:
    """A new cycle lies both above and below the new edges, so the side that ends first will do."""
    above, below = {parent for parent, _ in edges}, {child for _, child in edges}
    walks = _spread(argument, below, _supporters), _spread(argument, above, _supported)
    for down, up in zip_longest(*walks):
        if not (down and up):
            return above if down else below
    return below


def _spread(argument: Argument, seen: set[str], step: Step) -> Iterator[bool]:
    """Adds to `seen` all that it reaches, pausing at each edge."""
    pending = list(seen)
    while pending:
        for id in step(argument, pending.pop()):
            if id not in seen:
                seen.add(id)
                pending.append(id)
            yield True


def shortest_path(argument: Argument, cycle: Cycle) -> list[str]:
    """One way round, from the first member back to it."""
    start, members = cycle[0], set(cycle)
    came_from: dict[str, str] = {}
    pending = deque([start])
    while start not in came_from:
        id = pending.popleft()
        for child in sorted(members.intersection(_supporters(argument, id))):
            if child not in came_from:
                came_from[child] = id
                pending.append(child)
    path = [start, came_from[start]]
    while path[-1] != start:
        path.append(came_from[path[-1]])
    return path[::-1]
