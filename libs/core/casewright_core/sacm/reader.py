"""Reads a SACM file of any dialect into an argument."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from itertools import chain
from typing import get_args

from msgspec import structs

from casewright_core.argument.graph import Argument
from casewright_core.argument.labels import Counters, count_labels
from casewright_core.argument.records import (
    Element,
    Evidence,
    Flaw,
    Link,
    LinkKind,
    Module,
    Term,
    link_id,
)
from casewright_core.sacm import vocabulary
from casewright_core.sacm.addresses import NodeAddresses, quoted
from casewright_core.sacm.annexes import annexes_in, home_of
from casewright_core.sacm.artifacts import Artifacts
from casewright_core.sacm.dialects import dialect_of
from casewright_core.sacm.doubts import flaws_of
from casewright_core.sacm.elements import ParsedBox, assign_roles, element_of
from casewright_core.sacm.identity import SHARED_ID_TAG, IdMap, ParsedRecord, identify, shared_id
from casewright_core.sacm.marks import DEFEATED_TAG, NO_MARKS
from casewright_core.sacm.members import Members
from casewright_core.sacm.outcomes import read_outcomes
from casewright_core.sacm.parsing import Node, check_elements, check_links, parse_xml
from casewright_core.sacm.relationships import (
    ORDER_TAG,
    Family,
    Linker,
    StatedRelationship,
    in_order,
)
from casewright_core.sacm.unknowns import gather_doubts
from casewright_core.sacm.wording import LABEL_TAG, Tags, WordingReader, own_text, tag_value

# Assurance Forge writes no inference for a strategy until it has a child.
STRATEGY_TARGET_TAG = "assuranceForge.gsn.strategyTarget"
# The features by which a package names another, and does not contain it.
_PACKAGE_POINTERS = ("participantPackage", "implements", "interface")


@dataclass(frozen=True, slots=True)
class Reading:
    argument: Argument
    id_map: IdMap
    counters: Counters
    warnings: tuple[str, ...]
    # The source line of each record.
    lines: Mapping[str, int]
    # Of a case that was converted from several files: the one that each record came from.
    files: Mapping[str, str] = field(default_factory=dict)


def read(content: bytes, id_map: IdMap | None = None, counters: Counters | None = None) -> Reading:
    """Reads a stored file. Ids that it lacks come from `id_map`, or are issued above `counters`."""
    return ParsedFile(content, id_map or {}, counters or {}).reading()


def read_upload(content: bytes) -> Reading:
    """Reads a file from outside, which must keep within the limits."""
    return ParsedFile(content, {}, {}, is_upload=True).reading()


class _Lines(Mapping[str, int]):
    """Looked up when asked for, which is seldom."""

    def __init__(self, nodes: Mapping[str, Node]) -> None:
        self._nodes = nodes

    def __getitem__(self, id: str) -> int:
        return self._nodes[id].sourceline or 1

    def __iter__(self) -> Iterator[str]:
        return iter(self._nodes)

    def __len__(self) -> int:
        return len(self._nodes)


class ParsedFile:
    """A file's argument, together with the nodes that each record came from."""

    def __init__(
        self, content: bytes, id_map: IdMap, counters: Counters, *, is_upload: bool = False
    ) -> None:
        self.root = parse_xml(content, is_upload=is_upload)
        self.dialect = dialect_of(self.root)
        self.addresses = NodeAddresses(self.root)
        self.wording = WordingReader(self.dialect, self.addresses)
        self._members = members = Members(self.root, self.dialect, self.addresses, self.wording)
        self.packages, self.boxes, self.in_use = members.packages, members.boxes, members.in_use
        self.warnings = members.warnings
        if is_upload:
            check_elements(len(self.boxes))
            members.require_shown()
            check_links(sum([len(s.parents) * len(s.children) for s in members.stated]))
        self.relationships = [stated.relationship for stated in members.stated]
        self._tagged = [box for box in self.boxes.values() if box.tags]
        self._flaws: list[Flaw] = []
        self._artifacts = Artifacts(self.addresses, self.wording)
        # What the artifacts that an element refers to say, by its id.
        self.artifacts: dict[str, Evidence] = {}
        self._relate(id_map, counters)

    def reading(self) -> Reading:
        warnings = tuple(self.warnings)
        return Reading(self.argument, self.id_map, self.counters, warnings, _Lines(self.nodes))

    def marked_nodes(self, id: str) -> list[Node]:
        """The nodes that hold a record's marks. Several relationships may give one link."""
        return [s.relationship.node for s in self.marked.get(id, ())] or [self.nodes[id]]

    def _relate(self, pinned: IdMap, floor: Counters) -> None:
        boxes, resolve, members = self.boxes, self.addresses.resolve, self._members
        cited = {
            node: original
            for node, box in boxes.items()
            # SACM lets an artifact reference name a claim or a package, and so stand for it.
            for original in map(resolve, (box.cited or box.artifacts)[:1])
            if original is not None and (original in boxes or original in members.modules)
        }
        assign_roles(boxes, cited, self._only_context(), self.dialect)
        modules = members.modules.values()
        entries = [*(e for e, _ in modules), *boxes.values(), *(e for e, _ in members.terms)]
        self.counters = count_labels(self._words_in_use(entries), floor)
        self.id_map, shared = identify(
            entries, self.addresses, self.in_use, pinned, floor, self.counters
        )
        self.ids = {entry.node: entry.id for entry in entries}
        # Links are here too, under the first relationship that gives them.
        self.nodes = dict(zip(self.ids.values(), self.ids, strict=True))

        linker = Linker(self.addresses, boxes, self.nodes)
        linker.link(members.stated)
        self._add_strategy_targets(linker)
        self.marked: Mapping[str, list[StatedRelationship]] = dict(linker.marked)
        marked = [box for box in boxes.values() if box.marks is not NO_MARKS]
        upheld = read_outcomes(
            linker.links,
            {id: [s.relationship.marks for s in said] for id, said in self.marked.items()},
            [box.id for box in marked if "defeated" in box.marks.words],
        )
        # The links in document order, before any order tag is applied.
        self.filed_links = linker.links
        elements = [
            self._referring(box, cited.get(box.node), linker)
            if box.cited or box.claim_points or box.artifacts
            else element_of(box)
            for box in boxes.values()
        ]
        if upheld := upheld.difference(b.id for b in marked if DEFEATED_TAG in b.marks.words):
            elements = [
                structs.replace(e, defeated=False) if e.id in upheld else e for e in elements
            ]
        # A new element must not take an id that some reference is still waiting for.
        self.counters = count_labels((t.removeprefix("#") for t in linker.absent), self.counters)
        annexes = list(annexes_in(self._tags_of_case(), self._flaws))
        self.argument = Argument.of(
            self._name(),
            self.dialect.name,
            elements,
            in_order(linker.links, self._orders()),
            (Module(e.id, e.name, above.id if above else None) for e, above in modules),
            (Term(entry.id, entry.name, text) for entry, text in members.terms),
            (*shared, *self._shared_in_source(), *linker.flaws, *self._flaws, *self._unread()),
            self.artifacts,
            annexes,
        )
        self.doubts = gather_doubts(
            self.argument, members, self.addresses, self.marked, self.artifacts
        )
        flaws = (*self.argument.flaws, *flaws_of(self.doubts, self.argument))
        is_bare = not any(cls in vocabulary.CASES for cls in self.packages.values())
        outermost = self.argument.first_module if is_bare else None
        self.argument = replace(self.argument, flaws=flaws, outermost=outermost)
        self._warn_of_disagreements()

    def _tags_of_case(self) -> Tags:
        return self.wording.gather(home_of(self.packages), {})[1] if self.packages else {}

    def _unread(self) -> Iterator[Flaw]:
        """What is kept in another file may be support, or a challenge, for anything here."""
        for node, told in self._members.elsewhere.items():
            if vocabulary.local(node.tag) not in _PACKAGE_POINTERS:
                message = f"{told} Save the case as one file in the tool that wrote it."
                yield Flaw("unresolved-reference", message)
        for node in self._members.hidden_counters:
            yield Flaw(
                "unresolved-reference",
                f"The challenge at line {node.sourceline} is not directly in a package, so it was "
                "not read. Move it into an argument package in the tool that wrote the file.",
            )

    def _warn_of_disagreements(self) -> None:
        for id, said in self.marked.items():
            for r in (stated.relationship for stated in said):
                is_tagged_live = r.kind == "challenged_by" and r.marks.state in ("open", "upheld")
                if is_tagged_live and "defeated" in r.marks.words:
                    self.warnings.append(
                        f"The {r.cls} at line {r.node.sourceline} is declared defeated, which "
                        f"means resolved, but is tagged as {r.marks.state}. It is read as "
                        f"{self.argument.links[id].state}."
                    )

    def _shared_in_source(self) -> list[Flaw]:
        sharers = defaultdict(list)
        for box in self._tagged:
            if SHARED_ID_TAG in box.tags:
                sharers[tag_value(box.tags, SHARED_ID_TAG)].append(box.id)
        return [shared_id(own, ids) for own, ids in sharers.items() if ids[1:]]

    def _add_strategy_targets(self, linker: Linker) -> None:
        tagged = [box for box in self._tagged if STRATEGY_TARGET_TAG in box.tags]
        links = linker.links.values() if tagged else ()
        attached = {link.child for link in links if link.kind == "supported_by"}
        for box in tagged:
            parents = linker.elements([tag_value(box.tags, STRATEGY_TARGET_TAG)])
            if parents and box.id not in attached:
                id = link_id("supported_by", parents[0], box.id)
                linker.links[id] = Link(id, "supported_by", parents[0], box.id)
                self.nodes[id] = box.node

    def _only_context(self) -> set[Node | None]:
        resolve = self.addresses.resolve
        context = {
            resolve(token)
            for stated in self._members.stated
            if stated.relationship.kind == "in_context_of"
            for token in stated.children
        }
        others = (
            s.children for s in self._members.stated if s.relationship.kind != "in_context_of"
        )
        return context.difference(map(resolve, chain.from_iterable(others))) if context else context

    def _words_in_use(self, entries: list[ParsedRecord]) -> Iterator[str]:
        in_use, labels = self.in_use, (tag_value(box.tags, LABEL_TAG) for box in self._tagged)
        return chain([e.name for e in entries], in_use.ids, in_use.gids, in_use.names, labels)

    def _referring(self, box: ParsedBox, original: Node | None, linker: Linker) -> Element:
        resolve, elsewhere = self.addresses.resolve, self._members.elsewhere
        named = (*box.cited[:1], *box.claim_points, *box.artifacts)
        absent = [t for t in dict.fromkeys(named) if (n := resolve(t)) is None or n in elsewhere]
        linker.absent += absent
        for token in absent:
            where = f"{box.id} refers to {quoted(token)}"
            if "#" in token[1:] or resolve(token) is not None:
                fault = f"{where} in another file, which was not read."
                self.warnings.append(fault)
            else:
                fault = f"{where}, which the file does not hold."
            message = f"{fault} Correct the reference in the file, or replace the element."
            self._flaws.append(Flaw("unresolved-reference", message, (box.id,)))
        nodes = map(resolve, (*box.artifacts, *box.cited[:1]))
        if artifacts := [node for node in nodes if node is not None and node not in self.ids]:
            self.artifacts[box.id] = self._artifacts.evidence(artifacts)
        return element_of(
            box,
            None if original is None else self.ids[original],
            linker.elements(box.claim_points),
            artifact=self.artifacts.get(box.id),
            cites_artifact=bool(box.cited) and box.cited[0] not in absent,
        )

    def _orders(self) -> dict[Family, str]:
        tagged: list[tuple[str, Tags]] = [(box.id, box.tags) for box in self._tagged]
        tagged += [(s.relationship.first_link(), s.tags) for s in self._members.stated if s.tags]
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
