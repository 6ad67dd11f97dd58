"""An argument being gathered from another format, before its records have their ids."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from msgspec.structs import replace

from casewright_core.argument.graph import Argument
from casewright_core.argument.labels import PREFIXES, count_labels, issue
from casewright_core.argument.records import Element, Link, LinkKind, Module, Role, link_id
from casewright_core.conversion.grouped_warnings import GroupedWarnings
from casewright_core.limits import MAX_FILE_BYTES
from casewright_core.refusal import Refusal
from casewright_core.sacm.doubts import Doubt
from casewright_core.sacm.identity import USABLE_ID
from casewright_core.sacm.parsing import check_elements

# The handle of the case itself.
CASE = "#case"
# About what each takes in SACM 2.3, its words aside. Composing is slow, so size is judged by these.
_MODULE_BYTES, _ELEMENT_BYTES, _LINK_BYTES, _TAG_BYTES = 80, 240, 120, 190


@dataclass(frozen=True, slots=True)
class LooseEnd:
    """A link that the source gives with one end missing. `absent` is what it names there."""

    kind: LinkKind
    parent: str | None
    child: str | None
    absent: str
    # What a finding calls it, in the source's own terms.
    called: str


class Outline:
    """Records go by handles, which `argument` swaps for ids."""

    def __init__(self, source: str) -> None:
        # The format's short name, which prefixes the tagged values that are kept from it.
        self.source = source
        self.name = ""
        self.notes = GroupedWarnings()
        self.elements: dict[str, Element] = {}
        self.links: dict[str, Link] = {}
        self.modules: dict[str, Module] = {}
        # What an argument has no field for, but the file can hold.
        self.descriptions: dict[str, str] = {}
        self.tags: defaultdict[str, list[tuple[str, str]]] = defaultdict(list)
        self.doubts: defaultdict[str, list[Doubt]] = defaultdict(list)
        self.loose_ends: list[LooseEnd] = []
        self.loose_citations: dict[str, str] = {}
        # Where in the source the reader is. Whatever is added is noted as coming from there.
        self.file, self.line = "", 0
        self.lines: dict[str, int] = {}
        self.files: dict[str, str] = {}
        # The id that the source gives each record, usable or not.
        self._given: dict[str, str] = {}
        self._size = 0

    def add_module(self, given: str, name: str, parent: str | None = None) -> str:
        self.spend(_MODULE_BYTES, given, name)
        handle = self._handle(given)
        self.modules[handle] = Module(handle, name, parent)
        return handle

    def add(self, given: str, role: Role, module: str, **fields: Any) -> str:
        check_elements(len(self.elements) + 1)
        self.spend(_ELEMENT_BYTES, given, *fields.values())
        handle = self._handle(given)
        self.elements[handle] = Element(handle, role, module, **fields)
        return handle

    def _handle(self, given: str) -> str:
        handle = f"#{len(self._given)}"
        self._given[handle] = given
        return self._placed(handle)

    def _placed(self, handle: str) -> str:
        if self.line and handle not in self.lines:
            self.lines[handle] = self.line
            if self.file:
                self.files[handle] = self.file
        return handle

    def change(self, handle: str, **fields: Any) -> None:
        if handle in self.elements:
            self.elements[handle] = replace(self.elements[handle], **fields)
        else:
            self.links[handle] = replace(self.links[handle], **fields)

    def join(self, kind: LinkKind, parent: str, child: str, **fields: Any) -> str:
        """A link that is given twice is one link."""
        self.spend(_LINK_BYTES, *fields.values())
        handle = link_id(kind, parent, child)
        self.links.setdefault(handle, Link(handle, kind, parent, child, **fields))
        return self._placed(handle)

    def check_room(self, links: int) -> None:
        """Many sources and many targets multiply, so links are counted before they are made."""
        if self._size + links * _LINK_BYTES > MAX_FILE_BYTES:
            raise Refusal(
                "too-large",
                "Written as SACM 2.3, the elements, links and fields of this case would be over "
                f"the limit of {MAX_FILE_BYTES >> 20} MiB.",
            )

    def spend(self, markup: int, *values: object) -> None:
        self._size += markup + sum(len(v.encode()) for v in values if isinstance(v, str))
        self.check_room(0)

    def dangle(self, kind: LinkKind, parent: str | None, child: str | None, absent: str) -> None:
        self.spend(_LINK_BYTES + _TAG_BYTES, absent, self.file)
        known = self.label(end) if (end := parent or child) else ""
        said = {"The link": True, f"of {known}": known, f"at line {self.line}": self.line}
        called = " ".join(filter(said.get, said)) + (f" of {self.file}" if self.file else "")
        self.loose_ends.append(LooseEnd(kind, parent, child, absent, called))
        ends = f"{known or 'a link'} to {absent or 'nothing'}"
        self.notes.add("Links to something that the upload lacks are kept as findings", ends)

    def keep(self, handle: str, fields: Iterable[tuple[str, str]]) -> None:
        for key, value in fields:
            self.spend(_TAG_BYTES, key, value)
            self.tags[handle].append((f"{self.source}.{key}", value))
            self.notes.add("Fields that are not shown stay in the file as tagged values", key)

    def doubt(self, handle: str, doubts: Iterable[Doubt]) -> None:
        """Notes values that bear on the status of an element or link and are not understood."""
        for doubt in doubts:
            self.spend(_TAG_BYTES, *doubt)
            self.doubts[handle].append(doubt)
            kind = "Values that bear on status and cannot be interpreted are kept as findings"
            self.notes.add(kind, f"{doubt.field} of {self.label(handle)}")

    def label(self, handle: str) -> str:
        element = self.elements.get(handle)
        return (element.name or self._given[handle] or element.text[:40]) if element else "a link"

    def own_ids(self) -> list[str]:
        """The ids that the source gives to exactly one record, and that can serve."""
        uses = Counter(self._given.values())
        return [id for id, count in uses.items() if count == 1 and USABLE_ID.fullmatch(id)]

    def shared_ids(self) -> dict[str, str]:
        """By element: the id that the source gives to it and to another element too."""
        given = {handle: self._given[handle] for handle in self.elements}
        uses = Counter(given.values())
        return {handle: id for handle, id in given.items() if id and uses[id] > 1}

    def issue_ids(self) -> dict[str, str]:
        """An id for every record: the one given, else its name if that is a label, else new."""
        owners: dict[str, str] = {}
        for handle, given in self._given.items():
            if given in owners:
                self.notes.add("Records that repeat an earlier id were given new ones", given)
            elif USABLE_ID.fullmatch(given):
                owners[given] = handle
            elif given:
                self.notes.add("Ids that cannot be used in an address were replaced", given)
        names = Counter(element.name for element in self.elements.values())
        for handle, element in self.elements.items():
            name = element.name
            is_label = names[name] == 1 and name[-1:].isdigit() and USABLE_ID.fullmatch(name)
            if is_label and not self._given[handle]:
                owners.setdefault(name, handle)
        ids = {handle: id for id, handle in owners.items()}
        counters = count_labels([*self._given.values(), *names])
        for handle in self._given:
            if handle not in ids:
                role = self.elements[handle].role if handle in self.elements else "module"
                ids[handle] = issue(counters, PREFIXES[role])
        return ids

    def with_links(self, ids: Mapping[str, str]) -> dict[str, str]:
        """`ids`, and those of the links, which follow from them."""
        every = dict(ids)
        for handle, link in self.links.items():
            every[handle] = link_id(link.kind, every[link.parent], every[link.child])
        return every

    def argument(self, ids: Mapping[str, str]) -> Argument:
        id = self.with_links(ids).__getitem__
        elements = (
            replace(
                e,
                id=id(e.id),
                module=id(e.module),
                cites=e.cites and id(e.cites),
                claim_points=tuple(map(id, e.claim_points)),
            )
            for e in self.elements.values()
        )
        links = (
            replace(
                link,
                id=id(link.id),
                parent=id(link.parent),
                child=id(link.child),
                claim_points=tuple(map(id, link.claim_points)),
            )
            for link in self.links.values()
        )
        modules = (
            Module(id(m.id), m.name, m.parent and id(m.parent)) for m in self.modules.values()
        )
        return Argument.of(self.name, "omg23", elements, links, modules)
