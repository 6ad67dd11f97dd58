"""Circular support, as the strongly connected components of the support graph.

A citation rests on what it cites, and a reference to a module on that module's top goals. So a
circle may run through several modules. A pattern may repeat itself, so its links do not count.
"""

from collections import deque
from collections.abc import Callable, Collection, Iterable, Iterator
from functools import partial
from itertools import zip_longest

from casewright_core.argument.graph import Argument, Index
from casewright_core.argument.reach import cycles_in
from casewright_core.argument.records import Link
from casewright_core.argument.resting import is_unsettled, references_resting_on
from casewright_core.checks.affected import citations
from casewright_core.checks.check import BatchChange, GraphCheck, RuleContext
from casewright_core.checks.element_sets import tops_of
from casewright_core.checks.fault import Fault

_LONGEST_PATH = 12

Cycle = tuple[str, ...]
# From what is supported to what supports it.
Edge = tuple[str, str]


class SupportCycle(GraphCheck):
    id = "support-cycle"
    severity = "problem"
    summary = "Support returns to where it began."
    known_by_members = True

    def everywhere(self, context: RuleContext, support: Index) -> Iterable[Fault]:
        argument, graph = context.argument, dict(support)
        for cited in argument.mentioned_by:
            for id in citations(argument, cited):
                graph[id] = (*graph.get(id, ()), *_cited(argument, context.sets, id))
        found = (inner for ids in cycles_in(graph) for inner in cycles_in(_among(argument, ids)))
        return map(self._fault, found)

    def changed(self, change: BatchChange) -> tuple[Iterable[Fault], Iterable[Fault]]:
        def cycle_of(id: str) -> Cycle:
            return next((fault.members for fault in change.earlier_faults(id, self.id)), ())

        before, after, ids = change.before, change.after, change.elements | change.links
        old, new = (_edges(each.argument, each.sets, ids) for each in (before, after))
        region = set[str]()
        for id, _ in old - new:
            if id not in region:
                region.update(cycle_of(id))
        region |= _smaller_side(after.argument, after.sets, new - old)
        # By first member, because hashing a long cycle once for each of its members is quadratic.
        old_cycles = {cycle[0]: cycle for cycle in map(cycle_of, region) if cycle}
        new_cycles = cycles_in(_among(after.argument, region))
        return map(self._fault, old_cycles.values()), map(self._fault, new_cycles)

    def _fault(self, cycle: Cycle) -> Fault:
        return Fault(self.id, f"from-{cycle[0]}", self.severity, cycle)

    def elements_of(self, argument: Argument, fault: Fault) -> list[str]:
        return list(dict.fromkeys([*_shortest_path(argument, fault.members), *fault.members]))

    def explain(self, argument: Argument, fault: Fault) -> str:
        path, size = _shortest_path(argument, fault.members), len(fault.members)
        steps = [argument.label(id) for id in path[:_LONGEST_PATH]]
        if len(path) > _LONGEST_PATH:
            steps[-2:] = f"{len(path) - _LONGEST_PATH + 1:,} more", steps[0]
        wider = f", among {size:,} elements that all rest on each other"
        return (
            f"Support runs in a circle, {' → '.join(steps)}{wider if size >= len(path) else ''}: "
            "remove a link so that no claim rests on itself."
        )


def _cited(argument: Argument, sets: Index, id: str) -> tuple[str, ...]:
    element = argument.elements.get(id)
    if not (element and element.cites) or element.abstract:
        return ()
    return tops_of(sets, element.cites) if element.cites in argument.modules else (element.cites,)


def _supporters(argument: Argument, sets: Index, id: str) -> Iterator[str]:
    for link in argument.links_below(id, "supported_by"):
        yield link.child
    yield from _cited(argument, sets, id)


def _supported(argument: Argument, id: str) -> Iterator[str]:
    for link in argument.links_above(id, "supported_by"):
        if not is_unsettled(argument, link):
            yield link.parent
    element = argument.elements.get(id)
    citing = (
        *citations(argument, id),
        *(references_resting_on(argument, element) if element else ()),
    )
    yield from (each for each in citing if not argument.elements[each].abstract)


def _among(argument: Argument, ids: Collection[str]) -> dict[str, list[str]]:
    """The support graph, cut down to these ids."""
    graph: dict[str, list[str]] = {id: [] for id in ids}
    for id in ids:
        for parent in filter(graph.__contains__, _supported(argument, id)):
            graph[parent].append(id)
    return graph


def _edges(argument: Argument, sets: Index, ids: Iterable[str]) -> set[Edge]:
    """Those that these records make: as a link, as a citation, or as a module's top goal."""
    edges: set[Edge] = set()
    for id in ids:
        record = argument.record(id)
        if isinstance(record, Link) and record.kind == "supported_by":
            edges.update([] if is_unsettled(argument, record) else [(record.parent, record.child)])
        elif element := argument.elements.get(id):
            edges.update((id, cited) for cited in _cited(argument, sets, id))
            holders = references_resting_on(argument, element)
            edges.update((each, id) for each in holders if not argument.elements[each].abstract)
    return edges


def _smaller_side(argument: Argument, sets: Index, edges: set[Edge]) -> set[str]:
    """A new cycle lies both above and below the new edges, so the side that ends first will do."""
    above, below = {parent for parent, _ in edges}, {child for _, child in edges}
    downwards = _spread(below, partial(_supporters, argument, sets))
    for down, up in zip_longest(downwards, _spread(above, partial(_supported, argument))):
        if not (down and up):
            return above if down else below
    return below


def _spread(seen: set[str], step: Callable[[str], Iterator[str]]) -> Iterator[bool]:
    """Adds to `seen` all that it reaches, pausing at each edge."""
    pending = list(seen)
    while pending:
        for id in step(pending.pop()):
            if id not in seen:
                seen.add(id)
                pending.append(id)
            yield True


def _shortest_path(argument: Argument, cycle: Cycle) -> list[str]:
    """One way round, from the first member back to it."""
    start, graph = cycle[0], _among(argument, cycle)
    came_from: dict[str, str] = {}
    pending = deque([start])
    while start not in came_from:
        id = pending.popleft()
        for child in sorted(graph[id]):
            if child not in came_from:
                came_from[child] = id
                pending.append(child)
    path = [start, came_from[start]]
    while path[-1] != start:
        path.append(came_from[path[-1]])
    return path[::-1]
