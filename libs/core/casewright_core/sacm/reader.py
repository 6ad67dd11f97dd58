"""Reads a SACM file of any dialect into an argument."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import chain
from typing import get_args

from lxml import etree

from casewright_core.argument.graph import Argument
from casewright_core.argument.labels import PREFIXES, Counters, count_labels
from casewright_core.argument.records import Element, Flaw, Link, LinkKind, Module, Term, link_id
from casewright_core.sacm import vocabulary
from casewright_core.sacm.addresses import Addresses, pointer
from casewright_core.sacm.claim_points import claimless_points, tagged_claims
from casewright_core.sacm.elements import TRUE, Box, assign_roles, element_of
from casewright_core.sacm.identity import SHARED_ID_TAG, Entry, IdMap, identify, shared_id
from casewright_core.sacm.parsing import Node, check_elements, check_links, parse_xml
from casewright_core.sacm.relationships import (
    ORDER_TAG,
    Family,
    Linker,
    Relationship,
    Stated,
    in_order,
)
from casewright_core.sacm.vocabulary import ELEMENTS, RELATIONSHIPS, local
from casewright_core.sacm.wording import LABEL_TAG, Tags, Wording, own_text, tag_value

# A file that is one bare argument package has no place for a second module or for a term.
# They go inside it, as a package and as a group, with these tags.
TOP_LEVEL_TAG = "casewright.topLevel"
TERM_TAG = "casewright.term"
# Assurance Forge writes no inference for a strategy until it has a child.
STRATEGY_TARGET_TAG = "assuranceForge.gsn.strategyTarget"

_FEATURES = frozenset({"source", "target", "reasoning", "metaClaim", "citedElement", "module"})


@dataclass(frozen=True, slots=True)
class Reading:
    argument: Argument
    id_map: IdMap
    counters: Counters
    warnings: tuple[str, ...]
    # The source line of each record.
    lines: Mapping[str, int]


def read(content: bytes, id_map: IdMap | None = None, counters: Counters | None = None) -> Reading:
    """Reads a stored file. Ids that it lacks come from `id_map`, or are issued above `counters`."""
    return _reading(Survey(content, id_map or {}, counters or {}))


def read_upload(content: bytes) -> Reading:
    """Reads a file from outside, which must keep within the limits."""
    return _reading(Survey(content, {}, {}, is_upload=True))


def _reading(survey: "Survey") -> Reading:
    lines = {id: node.sourceline or 1 for id, node in survey.nodes.items()}
    return Reading(survey.argument, survey.id_map, survey.counters, tuple(survey.warnings), lines)


class Survey:
    """A file's argument, together with the nodes that each record came from."""

    def __init__(
        self, content: bytes, id_map: IdMap, counters: Counters, *, is_upload: bool = False
    ) -> None:
        self.root = parse_xml(content, is_upload=is_upload)
        self.dialect = vocabulary.recognise(self.root)
        self.addresses = Addresses(self.root)
        self.wording = Wording(self.dialect, self.addresses)
        self.warnings: list[str] = []
        # Every package in document order, with its class.
        self.packages: dict[Node, str] = {}
        self.boxes: dict[Node, Box] = {}
        self._modules: dict[Node, tuple[Entry, Entry | None]] = {}
        self._terms: list[tuple[Entry, str]] = []
        self._stated: list[Stated] = []
        self._flaws: list[Flaw] = []
        self._walk()
        if is_upload:
            check_elements(len(self.boxes))
            check_links(sum(len(s.parents) * len(s.children) for s in self._stated))
        self.relationships = [stated.relationship for stated in self._stated]
        self._relate(id_map, counters)

    def _members(self) -> Iterator[tuple[Node, dict[str, str], str, Entry | None]]:
        """Each package and package member in document order, with its class and module."""
        xmi_id, class_of = self.addresses.xmi_id, self.addresses.class_of
        known, xmi_idref = self.addresses.known, f"{{{self.addresses.xmi}}}idref"
        pending: list[tuple[Iterator[Node], Entry | None]] = [(iter([self.root]), None)]
        while pending:
            nodes, module = pending[-1]
            for node in nodes:
                attributes = dict(node.items())
                get = attributes.get
                cls = class_of(node)
                if id := get(xmi_id) or get("id"):
                    known.setdefault(id, node)
                elif "href" in attributes or xmi_idref in attributes:
                    # It points at a member, and is none itself.
                    self._note_elsewhere(node, cls, get("href", ""))
                    continue
                yield node, attributes, cls, module
                is_package = cls in vocabulary.PACKAGES
                if is_package:
                    self.packages[node] = cls
                if is_package or cls in ("XMI", "DDIPackage"):
                    inner = self._modules[node][0] if node in self._modules else module
                    pending.append((node.iterchildren(etree.Element), inner))
                    break
            else:
                pending.pop()

    def _note_elsewhere(self, node: Node, cls: str, address: str) -> None:
        """EMF can keep a package's contents in a file of their own."""
        is_content = cls in vocabulary.PACKAGES or cls in ELEMENTS or cls in RELATIONSHIPS
        if is_content and "#" in address[1:]:
            self.warnings.append(
                f'The {cls} at line {node.sourceline} is "{address[:120]}" in another file, '
                "which was not read."
            )

    def _walk(self) -> None:
        gather, words = self.wording.gather, self.wording.words
        xmi_id = self.addresses.xmi_id
        for node, attributes, cls, module in self._members():
            get = attributes.get
            own = get(xmi_id) or get("id") or get("gid") or ""
            if cls in RELATIONSHIPS:
                self._stated.append(self._state(node, attributes, cls))
            elif module and (cls in ELEMENTS or self._is_foreign_element(node, attributes, cls)):
                places, tags = gather(node, attributes)
                said = words(places, tags)
                named = self._features(node, attributes, len(places) + len(tags))
                cited = named.get("citedElement") or named.get("module") or []
                self.boxes[node] = Box(
                    Entry(node, own, said[1]),
                    cls,
                    module,
                    attributes,
                    said,
                    tags,
                    cited,
                    self._claim_points(node, named.get("metaClaim", []), tags),
                )
            elif cls in vocabulary.MODULES:
                places, tags = gather(node, attributes)
                entry = Entry(node, own, words(places, tags)[1], PREFIXES["module"])
                self._modules[node] = entry, None if TOP_LEVEL_TAG in tags else module
            elif cls in ("Term", "Expression", "ArgumentGroup"):
                self._note_term(node, attributes, cls, own)
            elif cls in ELEMENTS:
                self.warnings.append(
                    f"The {cls} at line {node.sourceline} is in no argument package. "
                    "It stays in the file, and is not shown."
                )

    def _is_foreign_element(self, node: Node, attributes: dict[str, str], cls: str) -> bool:
        """A member of a class from some extension, which the argument may still link to."""
        return (
            local(node.tag) in vocabulary.MEMBER_TAGS
            and cls not in vocabulary.PACKAGES
            and not cls.startswith("Asserted")
            and not cls.endswith("Group")
            and attributes.keys().isdisjoint(("source", "target"))
        )

    def _features(self, node: Node, attributes: dict[str, str], read: int) -> dict[str, list[str]]:
        """The addresses in each reference. `read` children are known to hold none."""
        tokens = self.addresses.tokens
        named = {key: tokens(value) for key, value in attributes.items() if key in _FEATURES}
        if len(node) > read or self.dialect == "forge":
            for child in node[:]:
                if (tag := local(child.tag)) in _FEATURES:
                    named.setdefault(tag, []).append(pointer(child)[1])
        return named

    def _claim_points(self, node: Node, stated: list[str], tags: Tags) -> list[str]:
        if not tags:
            return stated
        for name in claimless_points(tags):
            self.warnings.append(
                f"The assurance claim point {name[:80]} at line {node.sourceline} names no "
                "confidence claim. It stays in the file, and is not shown."
            )
        return list(dict.fromkeys(stated + tagged_claims(tags)))

    def _state(self, node: Node, attributes: dict[str, str], cls: str) -> Stated:
        kind, downward = RELATIONSHIPS[cls]
        if attributes.get("isCounter") in TRUE:
            kind = "challenged_by"
        if attributes.get("assertionDeclaration") == "defeated":
            self.warnings.append(
                f"The {cls} at line {node.sourceline} is declared defeated. The declaration stays "
                "in the file, but its links are shown and checked like any other."
            )
        name = description = ""
        places, tags = self.wording.gather(node, attributes)
        if places:
            _, name, description, _, _ = self.wording.words(places, tags)
        named = self._features(node, attributes, 0).get
        sources, targets = named("source", []), named("target", [])
        return Stated(
            Relationship(node, cls, kind, downward),
            sources if downward else targets,
            targets if downward else sources,
            named("reasoning", []),
            self._claim_points(node, named("metaClaim", []), tags),
            name,
            description,
            tags,
        )

    def _note_term(self, node: Node, attributes: dict[str, str], cls: str, own: str) -> None:
        places, tags = self.wording.gather(node, attributes)
        if cls == "ArgumentGroup" and TERM_TAG not in tags:
            return
        if cls == "Expression" and (
            self.dialect == "aceditor" or self.addresses.references(node, "element")
        ):
            return
        _, name, text, _, _ = self.wording.words(places, tags)
        name = attributes.get("value", "").strip() or name
        self._terms.append((Entry(node, own, name, PREFIXES["term"]), text))

    def _relate(self, pinned: IdMap, floor: Counters) -> None:
        boxes, resolve = self.boxes, self.addresses.resolve
        cited = {
            node: original
            for node, box in boxes.items()
            if box.cited
            and (original := resolve(box.cited[0])) is not None
            and (original in boxes or original in self._modules)
        }
        assign_roles(boxes, cited, self._only_context(), self.dialect)
        entries = [entry for entry, _ in self._modules.values()]
        for box in boxes.values():
            box.entry.prefix = PREFIXES[box.role]
            entries.append(box.entry)
        entries += [entry for entry, _ in self._terms]
        self.counters = count_labels(self._words_in_use(entries), floor)
        self.id_map, shared = identify(entries, self.addresses, pinned, floor, self.counters)
        self.ids = {entry.node: entry.id for entry in entries}
        # Links are here too, under the first relationship that gives them.
        self.nodes = {entry.id: entry.node for entry in entries}

        linker = Linker(self.addresses, {node: box.entry.id for node, box in boxes.items()})
        linker.link(self._stated)
        self._add_strategy_targets(linker)
        self.nodes |= linker.nodes
        # The links in document order, before any order tag is applied.
        self.filed_links = linker.links
        elements = [self._element(box, cited.get(node), linker) for node, box in boxes.items()]
        # A new element must not take an id that some reference is still waiting for.
        self.counters = count_labels((t.removeprefix("#") for t in linker.absent), self.counters)
        self.argument = Argument.of(
            self._name(),
            self.dialect,
            elements,
            in_order(linker.links, self._orders()),
            (
                Module(e.id, e.name, above.id if above else None)
                for e, above in self._modules.values()
            ),
            (Term(entry.id, entry.name, text) for entry, text in self._terms),
            (*shared, *self._shared_in_source(), *linker.flaws, *self._flaws),
        )

    def _shared_in_source(self) -> list[Flaw]:
        sharers = defaultdict(list)
        for box in self.boxes.values():
            if SHARED_ID_TAG in box.tags:
                sharers[tag_value(box.tags, SHARED_ID_TAG)].append(box.entry.id)
        return [shared_id(own, ids) for own, ids in sharers.items() if ids[1:]]

    def _add_strategy_targets(self, linker: Linker) -> None:
        tagged = [box for box in self.boxes.values() if STRATEGY_TARGET_TAG in box.tags]
        attached = {k.child for k in linker.links.values() if tagged and k.kind == "supported_by"}
        for box in tagged:
            parents = linker.elements([tag_value(box.tags, STRATEGY_TARGET_TAG)])
            if parents and box.entry.id not in attached:
                id = link_id("supported_by", parents[0], box.entry.id)
                linker.links[id] = Link(id, "supported_by", parents[0], box.entry.id)
                linker.nodes[id] = box.entry.node

    def _only_context(self) -> set[Node | None]:
        resolve = self.addresses.resolve
        context = {
            resolve(token)
            for stated in self._stated
            if stated.relationship.kind == "in_context_of"
            for token in stated.children
        }
        others = (s.children for s in self._stated if s.relationship.kind != "in_context_of")
        return context.difference(map(resolve, chain.from_iterable(others))) if context else context

    def _words_in_use(self, entries: list[Entry]) -> set[str]:
        addresses = self.addresses
        names = addresses.values("//*/@name") + addresses.values("//name/@content")
        names += (tag_value(box.tags, LABEL_TAG) for box in self.boxes.values() if box.tags)
        return {entry.name for entry in entries}.union(addresses.ids, addresses.gids, names)

    def _element(self, box: Box, original: Node | None, linker: Linker) -> Element:
        if not box.cited and not box.claim_points:
            return element_of(box, None, (), cites_artifact=False)
        resolve = self.addresses.resolve
        absent = [token for token in box.cited[:1] + box.claim_points if resolve(token) is None]
        linker.absent += absent
        for token in absent:
            where = f'{box.entry.id} refers to "{token[:120]}"'
            if "#" in token[1:]:
                self.warnings.append(f"{where} in another file, which was not read.")
            else:
                message = (
                    f"{where}, which the file does not hold. "
                    "Correct the reference in the file, or replace the element."
                )
                self._flaws.append(Flaw("unresolved-reference", message, (box.entry.id,)))
        return element_of(
            box,
            None if original is None else self.ids[original],
            linker.elements(box.claim_points),
            cites_artifact=bool(box.cited) and box.cited[0] not in absent,
        )

    def _orders(self) -> dict[Family, str]:
        tagged: list[tuple[str, Tags]] = [
            (box.entry.id, box.tags) for box in self.boxes.values() if box.tags
        ]
        tagged += [(s.relationship.first_link(), s.tags) for s in self._stated if s.tags]
        return {
            (parent, kind): tag_value(tags, ORDER_TAG + kind)
            for parent, tags in tagged
            for kind in get_args(LinkKind)
            if parent and ORDER_TAG + kind in tags
        }

    def _name(self) -> str:
        """That of the outermost package or, in ODE, of the model around it."""
        for node in (next(iter(self.packages), self.root), self.root):
            places, _ = self.wording.gather(node, dict(node.items()))
            if name := own_text(places.get("name"), ""):
                return name
        return ""
