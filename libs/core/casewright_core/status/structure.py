"""What status needs to know about an argument's shape, and cannot see from one element."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Self

from casewright_core.argument import tables
from casewright_core.argument.graph import Argument, Index, index_of, mentions, tracing
from casewright_core.argument.reach import cycles_in, reach
from casewright_core.argument.records import Element
from casewright_core.argument.resting import claims_over, is_module_top, references_resting_on
from casewright_core.registers.rows import Gaps, gaps_after, gaps_in
from casewright_core.status.flaws import Flaws

Ring = tuple[str, ...]


@dataclass(frozen=True, slots=True, eq=False)
class Structure:
    argument: Argument
    # By module: the goals that a reference to it stands for.
    tops: Index
    # By member: the records that all use each other, in whatever way. Challenges count here.
    rings: Mapping[str, Ring]
    # By member: the elements that all support each other. Each cycle lies within a ring.
    cycles: Mapping[str, Ring]
    flaws: Flaws
    gaps: Gaps

    @classmethod
    def of(cls, argument: Argument) -> Self:
        tops = (e for e in argument.elements.values() if is_module_top(argument, e))
        by_module = index_of(sorted((top.module, top.id) for top in tops))
        bare = cls(argument, by_module, {}, {}, Flaws(argument), gaps_in(argument))
        users = {*argument.below, *(id for ids in argument.mentioned_by.values() for id in ids)}
        rings, cycles = bare._circles(users)
        return cls(argument, by_module, rings, cycles, bare.flaws, bare.gaps)

    def after(self, argument: Argument, ids: Collection[str]) -> tuple["Structure", set[str]]:
        """Given the records that differ. Also returns those whose own causes may now differ."""
        before, touched, relinked = self.argument, set(ids), set(ids)
        for id in ids:
            if link := argument.links.get(id) or before.links.get(id):
                touched.add(link.parent)
                relinked.update((link.parent, link.child))
        tops = self.tops
        for module, (gone, come) in _moved_tops(before, argument, relinked).items():
            members = tuple(sorted({*tops.get(module, ())} - gone | come))
            tops = tables.put(tops, module, members)
            touched.update(argument.mentioned_by.get(module, ()))
        flaws = self.flaws
        if argument.flaws is not before.flaws:
            flaws = Flaws(argument)
            touched.update(self.flaws.subjects(argument), flaws.subjects(argument))
        touched.update(flaws.subjects(argument, relinked))
        gaps, registers = gaps_after(self.gaps, before, argument, ids)
        touched.update(id for each in registers for id in argument.tied.get(each, ()))
        return Structure(argument, tops, self.rings, self.cycles, flaws, gaps), touched

    def with_circles_among(self, region: Collection[str]) -> "Structure":
        """`region` holds all that is above any of its members, so no circle leaves it."""
        found = self._circles(filter(self.argument.record, region))
        rings, cycles = (
            tables.patched(old, region, new)
            for old, new in zip((self.rings, self.cycles), found, strict=True)
        )
        return Structure(self.argument, self.tops, rings, cycles, self.flaws, self.gaps)

    def settled(self) -> "Structure":
        tops, rings, cycles = map(tables.flat, (self.tops, self.rings, self.cycles))
        return Structure(self.argument, tops, rings, cycles, self.flaws, tables.flat(self.gaps))

    def cited_by(self, element: Element) -> tuple[str, ...]:
        """What a citation stands for: one element, or the top goals of a module."""
        if element.cites in self.argument.modules:
            return self.tops.get(element.cites or "", ())
        return (element.cites,) if element.cites else ()

    def rests_on(self, id: str) -> Iterator[str]:
        """The elements and links that this element or link rests on directly."""
        for link in self.argument.links_below(id):
            if link.kind != "challenged_by":
                yield link.id
                yield link.child
        element = self.argument.elements.get(id)
        yield from (element or self.argument.links[id]).claim_points
        yield from self.cited_by(element) if element else ()

    def takes_status_from(self, id: str) -> Iterator[str]:
        """What it rests on, and what is traced to a register that it argues over."""
        yield from self.rests_on(id)
        element = self.argument.elements.get(id)
        for name in element.argues_over if element else ():
            yield from sorted(self.argument.tied.get(tracing(name), ()))

    def gives_status_to(self, id: str) -> Iterable[str]:
        element = self.argument.elements.get(id)
        if element and element.traces:
            return *self.users_of(id), *claims_over(self.argument, element)
        return self.users_of(id)

    def elements_under(self, ids: Iterable[str]) -> list[Element]:
        """These, and all that they rest on. Written for speed, as it may be the whole case."""
        argument = self.argument
        elements, links = tables.flat(argument.elements), tables.flat(argument.links)
        below = tables.flat(argument.below)

        def step(id: str) -> list[str]:
            found = []
            for link_id in below.get(id, ()):
                if (link := links[link_id]).kind != "challenged_by":
                    found.append(link.child)
                    if link.claim_points or link_id in below:
                        found.append(link_id)
            element = elements.get(id)
            found += (element or links[id]).claim_points
            return [*found, *self.cited_by(element)] if element and element.cites else found

        return list(filter(None, map(elements.get, reach(ids, step))))

    def users_of(self, id: str) -> Iterable[str]:
        """The records one step above, challenges included."""
        argument = self.argument
        if element := argument.elements.get(id):
            holders = argument.mentioned_by.get(id, ())
            return (
                *argument.above.get(id, ()),
                *holders,
                *references_resting_on(argument, element),
            )
        return [link.parent] if (link := argument.links.get(id)) else []

    def _circles(self, ids: Iterable[str]) -> tuple[dict[str, Ring], dict[str, Ring]]:
        rings = cycles_in({id: self._used_by(id) for id in ids})
        elements = self.argument.elements
        support = {id: self._support_of(id) for ring in rings for id in ring if id in elements}
        return _by_member(rings), _by_member(cycles_in(support))

    def _used_by(self, id: str) -> list[str]:
        """Leaves out the links that nothing hangs on, which is nearly all of them."""
        argument, used = self.argument, []
        for link in argument.links_below(id):
            used.append(link.child)
            if link.claim_points or link.id in argument.below:
                used.append(link.id)
        record = argument.elements.get(id) or argument.links.get(id)
        if record and mentions(record):
            used += record.claim_points
            used += self.cited_by(record) if isinstance(record, Element) else ()
        return used

    def _support_of(self, id: str) -> list[str]:
        element, links = self.argument.elements[id], self.argument.links_below(id, "supported_by")
        children = (link.child for link in links if not link.notation)
        return [] if element.abstract else [*children, *self.cited_by(element)]


def _moved_tops(
    before: Argument, after: Argument, ids: Iterable[str]
) -> dict[str, tuple[set[str], set[str]]]:
    """By module: the top goals that it loses, and those that it gains."""
    moved: dict[str, tuple[set[str], set[str]]] = {}
    for id in ids:
        old, new = (_module_topped(argument, id) for argument in (before, after))
        for side, module in enumerate((old, new)) if old != new else ():
            if module is not None:
                moved.setdefault(module, (set(), set()))[side].add(id)
    return moved


def _module_topped(argument: Argument, id: str) -> str | None:
    element = argument.elements.get(id)
    return element.module if element and is_module_top(argument, element) else None


def _by_member(circles: Iterable[Ring]) -> dict[str, Ring]:
    return {id: circle for circle in circles for id in circle}
