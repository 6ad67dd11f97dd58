"""Where drawing starts, and the way up from an element."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from casewright_core.argument.graph import Argument
from casewright_core.argument.reach import reach
from casewright_core.argument.records import Link
from casewright_core.argument.resting import holder_of


def links_up(argument: Argument, id: str, module: str | None = None) -> Iterator[Link]:
    """The links to an element from parents in that module."""
    for link in argument.links_above(id):
        if module is None or argument.elements[holder_of(argument, link.parent)].module == module:
            yield link


def roots_above(argument: Argument, ids: Iterable[str], module: str | None = None) -> list[str]:
    """Elements that lead to all of these: those with no parent, and one of each cycle with none."""
    parents: dict[str, list[str]] = {}
    children: defaultdict[str, list[str]] = defaultdict(list)

    def up(id: str) -> list[str]:
        parents[id] = [holder_of(argument, link.parent) for link in links_up(argument, id, module)]
        for parent in parents[id]:
            children[parent].append(id)
        return parents[id]

    ancestry = reach(ids, up)
    roots = [id for id in ancestry if not parents[id]]
    covered = set(reach(roots, children.__getitem__))
    for id in ancestry:
        if id in covered:
            continue
        climbed = set()
        while id not in climbed:
            climbed.add(id)
            id = parents[id][0]
        roots.append(id)
        covered.update(reach([id], lambda at: (c for c in children[at] if c not in covered)))
    return roots


def all_roots(argument: Argument) -> list[str]:
    filed = (id for id in argument.filed if id in argument.elements)
    return in_drawing_order(argument, roots_above(argument, filed))


def in_drawing_order(argument: Argument, roots: Iterable[str]) -> list[str]:
    """Arguments come before loose elements, and what is cited after what cites it."""
    return sorted(roots, key=lambda id: (id not in argument.below, id in argument.mentioned_by))
