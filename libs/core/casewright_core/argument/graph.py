"""A whole argument: persistent maps of records, with the indexes that make edits cheap."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Self, TypeAlias

from rpds import HashTrieMap

from casewright_core.argument.reach import reach
from casewright_core.argument.records import (
    Dialect,
    Element,
    Flaw,
    Link,
    LinkKind,
    Module,
    Record,
    Term,
)

Index: TypeAlias = "HashTrieMap[str, tuple[str, ...]]"


def mentions(record: Record) -> tuple[str, ...]:
    """The ids a record refers to other than as the ends of a link."""
    if isinstance(record, Element) and record.cites:
        return (record.cites, *record.claim_points)
    return record.claim_points if isinstance(record, Element | Link) else ()


@dataclass(frozen=True, slots=True, weakref_slot=True, eq=False)
class Argument:
    """Ids are unique across the four maps, and every id a record names is present."""

    name: str
    dialect: Dialect
    elements: HashTrieMap[str, Element]
    links: HashTrieMap[str, Link]
    modules: HashTrieMap[str, Module]
    terms: HashTrieMap[str, Term]
    flaws: tuple[Flaw, ...]
    # The elements, modules and terms of the file as it was read, in its order. Edits leave it.
    filed: tuple[str, ...]
    # Where an element with no parent goes: the file's first module, if it has any.
    first_module: str | None
    # Link ids by parent, in sibling order (which matters only within one kind of link).
    below: Index
    # Link ids by child.
    above: Index
    # The ids of the records that mention an id.
    mentioned_by: Index

    @classmethod
    def of(
        cls,
        name: str,
        dialect: Dialect,
        elements: Iterable[Element] = (),
        links: Iterable[Link] = (),
        modules: Iterable[Module] = (),
        terms: Iterable[Term] = (),
        flaws: Iterable[Flaw] = (),
    ) -> Self:
        """Builds in bulk. Siblings take the order of `links`."""
        by_element = {element.id: element for element in elements}
        by_link = {link.id: link for link in links}
        by_module = {module.id: module for module in modules}
        by_term = {term.id: term for term in terms}
        below: defaultdict[str, list[str]] = defaultdict(list)
        above: defaultdict[str, list[str]] = defaultdict(list)
        mentioned_by: defaultdict[str, list[str]] = defaultdict(list)
        for link in by_link.values():
            below[link.parent].append(link.id)
            above[link.child].append(link.id)
            for named in link.claim_points:
                mentioned_by[named].append(link.id)
        for element in by_element.values():
            if element.cites or element.claim_points:
                for named in mentions(element):
                    mentioned_by[named].append(element.id)
        return cls(
            name=name,
            dialect=dialect,
            elements=HashTrieMap(by_element),
            links=HashTrieMap(by_link),
            modules=HashTrieMap(by_module),
            terms=HashTrieMap(by_term),
            flaws=tuple(flaws),
            filed=(*by_module, *by_element, *by_term),
            first_module=next(iter(by_module), None),
            below=_index(below),
            above=_index(above),
            mentioned_by=_index(mentioned_by),
        )

    def record(self, id: str) -> Record | None:
        return (
            self.elements.get(id)
            or self.links.get(id)
            or self.modules.get(id)
            or self.terms.get(id)
        )

    def links_below(self, parent: str, kind: LinkKind | None = None) -> Iterator[Link]:
        return self._links(self.below.get(parent, ()), kind)

    def links_above(self, child: str, kind: LinkKind | None = None) -> Iterator[Link]:
        return self._links(self.above.get(child, ()), kind)

    def _links(self, ids: tuple[str, ...], kind: LinkKind | None) -> Iterator[Link]:
        links = (self.links[id] for id in ids)
        return links if kind is None else (link for link in links if link.kind == kind)

    def statement(self, id: str, language: str | None = None) -> str:
        """What the box shows: the element's text, else that of what it cites, else its name."""
        element = source = self.elements[id]
        seen = set()
        while not source.text and source.cites in self.elements and source.id not in seen:
            seen.add(source.id)
            source = self.elements[source.cites or ""]
        return source.shown("text", language) or element.shown("name", language) or source.name

    def citations_of(self, id: str) -> list[str]:
        holders = map(self.elements.get, self.mentioned_by.get(id, ()))
        return sorted(holder.id for holder in holders if holder and holder.cites == id)

    def with_cited(self, ids: Iterable[str]) -> list[str]:
        """These ids, and those of all that they may take their statements from."""
        return reach(ids, lambda id: [e.cites] if (e := self.elements.get(id)) and e.cites else [])

    def label(self, id: str) -> str:
        """How a sentence names a record, so that both a person and a program can find it."""
        record = self.record(id)
        if isinstance(record, Link):
            parent = "a link" if record.parent in self.links else self.label(record.parent)
            return f"the link from {parent} to {self.label(record.child)}"
        if record is None or record.name in ("", id):
            return id
        name = record.name if len(record.name) <= 40 else record.name[:39] + "…"
        return f"{id} ({name})"


def _index(lists: dict[str, list[str]]) -> Index:
    return HashTrieMap({key: tuple(ids) for key, ids in lists.items()})
