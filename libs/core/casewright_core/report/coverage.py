"""What a report is of: the whole case, one module or one branch."""

import dataclasses
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Self

from casewright_core.argument.graph import Argument
from casewright_core.argument.reach import reach
from casewright_core.argument.records import Element, Module
from casewright_core.argument.resting import holder_of
from casewright_core.assessment.grounds import Grounds
from casewright_core.assessment.walking import claims_under
from casewright_core.refusal import Refusal
from casewright_core.status.structure import Structure


@dataclass(frozen=True)
class Coverage:
    # Empty for the whole case.
    title: str
    elements: set[str]
    tops: list[str]
    # The context and assumptions that hold for it from outside.
    inherited: list[str]

    @classmethod
    def of(
        cls, structure: Structure, tops: list[str], module: str | None, branch: str | None
    ) -> Self:
        argument = structure.argument
        if branch:
            top = _named(argument, argument.elements, branch, "element")
            title, tops, ids = (
                f"The branch under {argument.label(top)}",
                [top],
                _branch(structure, top),
            )
        elif module:
            id = _named(argument, argument.modules, module, "module")
            title, ids = f"The module {argument.label(id)}", _module(argument, id)
            claims = [each for each in claims_under(structure, tops) if each in ids]
            below = set(
                reach(
                    (n for each in claims for n in structure.rests_on(each)),
                    lambda n: structure.rests_on(n) if n in ids or n in argument.links else (),
                )
            )
            tops = [each for each in claims if each not in below] or claims[-1:]
        else:
            return cls("", set(argument.elements), tops, [])
        grounds = Grounds(structure)
        above = (argument.links[link].child for top in tops for link in grounds.inherited(top))
        inherited = [id for id in dict.fromkeys(above) if id not in ids]
        return cls(title, ids, tops, inherited)

    def records(self, argument: Argument) -> set[str]:
        """Its elements, and the links that hang under them."""
        return set(
            reach(self.elements & argument.elements.keys(), lambda id: argument.below.get(id, ()))
        )

    def drawn(self, argument: Argument) -> Argument:
        """With the children that its elements have in other modules."""
        if not self.title:
            return argument
        links = [
            k for k in argument.links.values() if holder_of(argument, k.parent) in self.elements
        ]
        ids = self.elements.union(link.child for link in links)
        elements = (each for each in argument.elements.values() if each.id in ids)
        part = Argument.of(
            argument.name, argument.dialect, elements, links, argument.modules.values()
        )
        return dataclasses.replace(part, labels=argument.labels)


def _named(argument: Argument, among: Mapping[str, Element | Module], word: str, noun: str) -> str:
    if word in among:
        return word
    found = [
        id
        for id, each in among.items()
        if word.casefold() in (each.name.casefold(), argument.label(id).casefold())
    ]
    if not found:
        raise Refusal("not-found", f"This version has no {noun} with the id or name {word[:80]!r}.")
    if found[1:]:
        detail = f"{len(found)} {noun}s are named {word[:80]!r}: {', '.join(found[:10])}."
        raise Refusal("invalid-request", detail, "Name the one you mean by its id.")
    return found[0]


def _branch(structure: Structure, top: str) -> set[str]:
    argument = structure.argument

    def down(id: str) -> Iterator[str]:
        yield from structure.rests_on(id)
        for link in argument.links_below(id, "challenged_by"):
            yield from (link.id, link.child)

    return {id for id in reach([top], down) if id in argument.elements}


def _module(argument: Argument, id: str) -> set[str]:
    """With the modules that lie within it."""
    inner = set(reach([id], lambda at: (m.id for m in argument.modules.values() if m.parent == at)))
    return {each.id for each in argument.elements.values() if each.module in inner}
