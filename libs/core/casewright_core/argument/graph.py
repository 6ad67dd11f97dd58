"""A whole argument: tables of records, with the indexes that make edits cheap."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from operator import attrgetter
from typing import Any, Self

from casewright_core.argument import tables
from casewright_core.argument.reach import reach
from casewright_core.argument.records import (
    FRONT_MATTER,
    AnyAnnex,
    Dialect,
    Element,
    Evidence,
    Flaw,
    FrontMatter,
    Instance,
    Link,
    LinkKind,
    Module,
    Record,
    Register,
    Row,
    Term,
    register_id,
    row_id,
)

Index = Mapping[str, tuple[str, ...]]
RECORD_TABLES = ("elements", "links", "modules", "terms", "annexes")
INDEXES = ("below", "above", "mentioned_by", "tied")


def mentions(record: Record) -> tuple[str, ...]:
    """The ids a record refers to other than as the ends of a link."""
    if isinstance(record, Element) and record.cites:
        return (record.cites, *record.claim_points)
    return record.claim_points if isinstance(record, Element | Link) else ()


def tracing(register: str) -> str:
    """The key under which `tied` has all that is traced to any row of a register."""
    return register_id(register) + ".traced"


def ties(record: Record | None) -> tuple[str, ...]:
    """The keys under which `tied` has a record. What is only a pattern covers no row."""
    if not isinstance(record, Element):
        return ()
    keys = [record.origin.instance] if record.origin else []
    keys += map(register_id, record.argues_over)
    for trace in () if record.abstract else record.traces:
        keys += trace.row, tracing(trace.register)
    return tuple(dict.fromkeys(keys))


@dataclass(frozen=True, slots=True, weakref_slot=True, eq=False)
class Argument:
    """Ids are unique across the five maps, and every id a record names is present."""

    name: str
    dialect: Dialect
    elements: Mapping[str, Element]
    links: Mapping[str, Link]
    modules: Mapping[str, Module]
    terms: Mapping[str, Term]
    annexes: Mapping[str, AnyAnnex]
    flaws: tuple[Flaw, ...]
    # The elements, modules and terms of the file as it was read, in its order. Edits leave it.
    filed: tuple[str, ...]
    # By solution: what the artifacts that it cites in that file say. Edits leave this too.
    artifacts: Mapping[str, Evidence]
    # Link ids by parent, in sibling order (which matters only within one kind of link).
    below: Index
    # Link ids by child.
    above: Index
    # The ids of the records that mention an id.
    mentioned_by: Index
    # Elements in no order: by row, those traced to it; by register, those that argue over it; by
    # instance, those that it made.
    tied: Index
    # In a file that is one bare argument package: that module, which holds all else.
    outermost: str | None = None
    # What sentences call these records, where their reader has no use for ids.
    labels: Mapping[str, str] = field(default_factory=dict)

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
        artifacts: Mapping[str, Evidence] | None = None,
        annexes: Iterable[AnyAnnex] = (),
    ) -> Self:
        """Builds in bulk. Siblings take the order of `links`."""
        by_element = {element.id: element for element in elements}
        by_link = {link.id: link for link in links}
        by_module = {module.id: module for module in modules}
        by_term = {term.id: term for term in terms}
        mentioning: tuple[Record, ...] = (
            *(link for link in by_link.values() if link.claim_points),
            *(each for each in by_element.values() if each.cites or each.claim_points),
        )
        tying = (e for e in by_element.values() if e.traces or e.argues_over or e.origin)
        return cls(
            name=name,
            dialect=dialect,
            elements=by_element,
            links=by_link,
            modules=by_module,
            terms=by_term,
            annexes={annex.id: annex for annex in annexes},
            flaws=tuple(flaws),
            filed=(*by_module, *by_element, *by_term),
            artifacts=artifacts or {},
            below=index_of(zip(map(attrgetter("parent"), by_link.values()), by_link, strict=True)),
            above=index_of(zip(map(attrgetter("child"), by_link.values()), by_link, strict=True)),
            mentioned_by=index_of((id, each.id) for each in mentioning for id in mentions(each)),
            tied=index_of((key, each.id) for each in tying for key in ties(each)),
        )

    def flattened(self) -> Self:
        """The same, in tables that are quicker to read all of."""
        names = (*RECORD_TABLES, *INDEXES)
        flat: dict[str, Any] = {name: tables.flat(getattr(self, name)) for name in names}
        return replace(self, **flat)

    @property
    def first_module(self) -> str | None:
        """Where an element with no parent goes."""
        filed = next((id for id in self.filed if id in self.modules), None)
        return filed or min(self.modules, key=lambda id: (len(id), id), default=None)

    @property
    def front_matter(self) -> FrontMatter:
        found = self.annexes.get(FRONT_MATTER)
        return found if isinstance(found, FrontMatter) else FrontMatter(FRONT_MATTER)

    def register(self, name: str) -> Register | None:
        found = self.annexes.get(register_id(name))
        return found if isinstance(found, Register) else None

    def row(self, register: str, key: str) -> Row | None:
        found = self.annexes.get(row_id(register, key))
        return found if isinstance(found, Row) else None

    def record(self, id: str) -> Record | None:
        return (
            self.elements.get(id)
            or self.links.get(id)
            or self.modules.get(id)
            or self.terms.get(id)
            or self.annexes.get(id)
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

    def is_defeated(self, id: str) -> bool:
        """Whether an element or link is marked defeated, or a challenge to it is upheld."""
        record = self.elements.get(id) or self.links[id]
        return record.defeated or any(link.state == "upheld" for link in self.links_below(id))

    def bearers_of(self, flaw: Flaw) -> tuple[str, ...]:
        """The records whose status a flaw lowers. One of the whole case bears on every goal."""
        return flaw.subjects or tuple(id for id, e in self.elements.items() if e.role == "goal")

    def citations_of(self, id: str) -> list[str]:
        holders = map(self.elements.get, self.mentioned_by.get(id, ()))
        return sorted({holder.id for holder in holders if holder and holder.cites == id})

    def with_cited(self, ids: Iterable[str]) -> list[str]:
        """These ids, and those of all that they may take their statements from."""
        return reach(ids, lambda id: [e.cites] if (e := self.elements.get(id)) and e.cites else [])

    def label(self, id: str) -> str:
        """How a sentence names a record, so that both a person and a program can find it."""
        record = self.record(id)
        if isinstance(record, Link):
            parent = "a link" if record.parent in self.links else self.label(record.parent)
            return f"the link from {parent} to {self.label(record.child)}"
        if id in self.labels:
            return self.labels[id]
        if id == FRONT_MATTER or isinstance(record, FrontMatter):
            return "the front matter"
        if isinstance(record, Register):
            return f"the register {record.name}"
        if isinstance(record, Row):
            return f"row {record.key} of {record.register}"
        if isinstance(record, Instance):
            return f"the use of the pattern “{record.title}”"
        if record is None or record.name in ("", id):
            return id
        name = record.name if len(record.name) <= 40 else record.name[:39] + "…"
        return f"{id} ({name})"


def index_of(pairs: Iterable[tuple[str, str]]) -> dict[str, tuple[str, ...]]:
    """The ids under each key, in the order given. Most keys have one, and get no list at all."""
    index: dict[str, tuple[str, ...]] = {}
    later: dict[str, list[str]] = {}
    for key, id in pairs:
        if key not in index:
            index[key] = (id,)
        elif key in later:
            later[key].append(id)
        else:
            later[key] = [id]
    for key, ids in later.items():
        index[key] += tuple(ids)
    return index
