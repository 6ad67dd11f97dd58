"""Cuts an argument into parts that each fit a page with legible text.

Every link is drawn in exactly one part. An element whose links are in another part is a leaf.
"""

from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import TypeVar

from casewright_core.argument.graph import Argument
from casewright_core.argument.reach import reach
from casewright_core.argument.records import Link
from casewright_core.diagram.drawing import draw
from casewright_core.diagram.picture import Picture
from casewright_core.diagram.roots import all_roots
from casewright_core.status.statuses import Statuses

T = TypeVar("T")

# More than these never fit, so they are not tried.
_MOST_LINKS = 32
_MOST_LINES = 14
# Height is what a page runs out of. Below, a box may say in which figure it goes on.
_ABOVE, _BELOW = 8, 20


@dataclass
class Part:
    tops: list[str]
    picture: Picture
    links: list[Link] = field(default_factory=list)


def split(argument: Argument, statuses: Statuses, fits: Callable[[Picture], bool]) -> list[Part]:
    """In reading order: a part is followed by those that continue it."""
    roots = all_roots(argument)
    cutter = _Cutter(argument, statuses, fits)
    parts: list[Part] = []
    pending = [id for id in reversed(roots) if id in argument.below]
    while pending:
        if cutter.is_undrawn(top := pending.pop()):
            parts += (made := cutter.parts_under(top))
            pending += reversed([link.child for part in made for link in part.links])
    loose = [id for id in roots if id not in argument.below]
    while loose:
        parts.append(part := cutter.longest(loose, lambda ids: cutter.part(ids, [])))
        del loose[: len(part.tops)]
    return parts


class _Cutter:
    def __init__(
        self, argument: Argument, statuses: Statuses, fits: Callable[[Picture], bool]
    ) -> None:
        self._argument, self._statuses, self._fits = argument, statuses, fits
        self._drawn: set[str] = set()

    def is_undrawn(self, id: str) -> bool:
        return id in self._argument.below and id not in self._drawn

    def part(self, tops: Sequence[str], links: list[Link]) -> Part:
        ids = dict.fromkeys([*tops, *(link.child for link in links)])
        picture = draw(
            self._argument,
            lambda _: self._statuses,
            ids,
            links,
            most_lines=_MOST_LINES,
            above=_ABOVE,
            below=_BELOW,
        )
        return Part(list(tops), picture, links)

    def longest(self, items: Sequence[T], make: Callable[[Sequence[T]], Part]) -> Part:
        """Of as many of the first items as fit, and of one at least."""
        best = make(items[:1])
        for count in range(2, min(len(items), _MOST_LINKS) + 1):
            if not self._fits((tried := make(items[:count])).picture):
                break
            best = tried
        return best

    def parts_under(self, top: str) -> list[Part]:
        self._drawn.add(top)
        direct = list(self._argument.links_below(top))
        if whole := self._if_it_fits([top], self._with_hangers(direct)):
            return [self._grown(whole)]
        # Context first, since it tells how to read the rest.
        direct.sort(key=lambda link: link.kind != "in_context_of")
        parts = []
        while direct:
            part = self.longest(direct, lambda some: self.part([top], self._with_hangers(some)))
            count = sum(link.parent == top for link in part.links)
            # A last child would look lost on a page of its own.
            if len(direct) == count + 1 and count > 2:
                count -= 1
                part = self.part([top], self._with_hangers(direct[:count]))
            parts.append(self._grown(part))
            del direct[:count]
        return parts

    def _grown(self, part: Part) -> Part:
        """Takes in whole branches, the smallest first, and then what lies under a strategy."""
        leaves = deque([[link.child for link in part.links]])
        while leaves:
            branches = {id: self._branch(id) for id in leaves.popleft() if self.is_undrawn(id)}
            for id in sorted(branches, key=lambda id: len(branches[id])):
                if not self.is_undrawn(id):
                    continue
                tries = [self._branch(id)]
                if self._argument.elements[id].role == "strategy" or len(branches) == 1:
                    tries.append(self._with_hangers(list(self._argument.links_below(id))))
                for more in tries:
                    if larger := self._if_it_fits(part.tops, part.links + more):
                        part = larger
                        self._drawn.update(link.parent for link in more)
                        leaves.append([link.child for link in more])
                        break
        return part

    def _if_it_fits(self, tops: list[str], links: list[Link]) -> Part | None:
        if len(links) > _MOST_LINKS:
            return None
        part = self.part(tops, links)
        return part if self._fits(part.picture) else None

    def _branch(self, top: str) -> list[Link]:
        """All that is undrawn under an element, or else more than could fit."""
        links: list[Link] = []

        def down(id: str) -> list[str]:
            if len(links) > _MOST_LINKS or not self.is_undrawn(id):
                return []
            links.extend(more := self._with_hangers(list(self._argument.links_below(id))))
            return [link.child for link in more]

        reach([top], down)
        return links

    def _with_hangers(self, links: Sequence[Link]) -> list[Link]:
        """These links, followed by those that hang on them."""
        ids = reach((link.id for link in links), lambda id: self._argument.below.get(id, ()))
        return [self._argument.links[id] for id in ids]
