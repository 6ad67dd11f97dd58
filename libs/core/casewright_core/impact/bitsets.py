"""Sets of names as the bits of an integer, for when every record of an argument needs one.

In a chain of 10,000 claims with a cause at each level, the claims have 50 million causes below
them in all. As bits they take 12 MB, and a claim gets its set from its child's in one operation.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from graphlib import TopologicalSorter

from casewright_core.argument.reach import cycles_in


class Numbering:
    """Gives each name a bit."""

    def __init__(self, names: Iterable[str]) -> None:
        self._names = sorted(set(names))
        self._places = {name: place for place, name in enumerate(self._names)}

    def bits(self, names: Iterable[str]) -> int:
        """Names that have no bit are left out."""
        return sum(1 << self._places[name] for name in self._places.keys() & names)

    def has(self, bits: int, name: str) -> bool:
        return bool(bits >> self._places[name] & 1)

    def names(self, bits: int) -> list[str]:
        """Sorted."""
        runs = re.finditer("1+", f"{bits:b}"[::-1])
        return [name for run in runs for name in self._names[run.start() : run.end()]]

    def first(self, bits: int) -> str:
        return self._names[(bits & -bits).bit_length() - 1]


def carry(graph: Mapping[str, list[str]], own: Iterable[tuple[str, int]]) -> dict[str, int]:
    """For each node, its own bits and those of every node that has a way to it."""
    # The members of a circle all end with the same bits, so one stands for them all.
    leader = {id: id for id in graph} | {id: ids[0] for ids in cycles_in(graph) for id in ids}
    sources: dict[str, list[str]] = {id: [] for id in leader.values()}
    for id, targets in graph.items():
        for target in targets:
            if leader[target] != leader[id]:
                sources[leader[target]].append(leader[id])
    found = defaultdict[str, int](int)
    for id, bits in own:
        found[leader[id]] |= bits
    for id in TopologicalSorter(sources).static_order():
        for source in sources[id]:
            # Where nothing is added, the two share one integer.
            found[id] = found[id] | found[source] if found[id] else found[source]
    return {id: found[leader[id]] for id in graph}
