"""Which elements and links a drawing shows."""

from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass, field

from casewright_core.argument.graph import Argument
from casewright_core.argument.records import Link


@dataclass(slots=True)
class Scope:
    # Each element with its distance from the nearest root.
    depths: dict[str, int] = field(default_factory=dict)
    links: dict[str, Link] = field(default_factory=dict)


def scope_of(
    argument: Argument,
    roots: Iterable[str],
    shown_below: Callable[[str, int], Iterable[Link]],
    most: int | None = None,
    spared: Collection[str] = (),
) -> Scope:
    """Goes down level by level, by the links that `shown_below` gives for an element at a depth.

    What hangs on a link comes with it. Beyond the `most` elements, only `spared` links add more.
    """
    scope = Scope(dict.fromkeys(roots, 0))
    queue = list(scope.depths)
    for id in queue:
        depth = scope.depths[id]
        pending = list(shown_below(id, depth))[::-1]
        while pending:
            link = pending.pop()
            if link.child not in scope.depths:
                if most is not None and len(queue) >= most and link.id not in spared:
                    continue
                scope.depths[link.child] = depth + 1
                queue.append(link.child)
            scope.links[link.id] = link
            pending += list(argument.links_below(link.id))[::-1]
    return scope
