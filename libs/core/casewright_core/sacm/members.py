"""One walk over a file's packages: what each member says, before any reference is followed."""

import re
from collections.abc import Iterator

from lxml import etree

from casewright_core.argument.labels import PREFIXES
from casewright_core.refusal import Refusal
from casewright_core.sacm import vocabulary
from casewright_core.sacm.addresses import NodeAddresses, pointer
from casewright_core.sacm.claim_points import claimless_points, tagged_claims
from casewright_core.sacm.dialects import SacmDialect
from casewright_core.sacm.elements import ParsedBox
from casewright_core.sacm.identity import ParsedRecord
from casewright_core.sacm.marks import NO_MARKS, Marks, mark_named, marks_of
from casewright_core.sacm.names_in_use import NamesInUse
from casewright_core.sacm.parsing import Node
from casewright_core.sacm.relationships import Relationship, StatedRelationship
from casewright_core.sacm.vocabulary import ELEMENTS, RELATIONSHIPS, local
from casewright_core.sacm.wording import WORD_ATTRIBUTES, Tags, WordingReader, Words

# A file that is one bare argument package has no place for a second module or for a term.
# They go inside it, as a package and as a group, with these tags.
TOP_LEVEL_TAG = "casewright.topLevel"
TERM_TAG = "casewright.term"

_ARTIFACT_FEATURES = ("referencedArtifactElement", "referencedArtifact")
_FEATURES = frozenset(
    {"source", "target", "reasoning", "metaClaim", "citedElement", "module", *_ARTIFACT_FEATURES}
)
_TELLING = _FEATURES | WORD_ATTRIBUTES
_NOTHING: Tags = {}
_ARGUING = re.compile("(?i)sacm|gsn")
# Other models have no classes of these names, as they may have a Goal or a Context.
_PLAINLY_ARGUED = frozenset({vocabulary.CLAIM, vocabulary.REASONING})


class Members:
    def __init__(
        self, root: Node, dialect: SacmDialect, addresses: NodeAddresses, wording: WordingReader
    ) -> None:
        self._dialect, self._addresses, self._wording = dialect, addresses, wording
        self.in_use = NamesInUse(addresses.xmi_id)
        self.warnings: list[str] = []
        # Every package in document order, with its class.
        self.packages: dict[Node, str] = {}
        self.boxes: dict[Node, ParsedBox] = {}
        # Each with the module that it lies in.
        self.modules: dict[Node, tuple[ParsedRecord, ParsedRecord | None]] = {}
        self.terms: list[tuple[ParsedRecord, str]] = []
        self.stated: list[StatedRelationship] = []
        # Relationships of a class that is not known, with that class.
        self.unknown_relationships: dict[Node, str] = {}
        # Members that only stand in for one in another file, with a sentence that says so.
        self.elsewhere: dict[Node, str] = {}
        # Elements and relationships that lie where none is read.
        self._unshown: list[Node] = []
        self.hidden_counters: list[Node] = []
        # Elements beside the packages in an xmi:XMI. They belong to the first module.
        self._loose: dict[Node, tuple[str, str]] = {}
        # The attribute names met so far that are no mark, and those that say nothing else either.
        # A file has few, so most nodes are cleared by one comparison of sets.
        self._unmarked: set[str] = set()
        self._silent: set[str] = set()
        pending: list[tuple[Iterator[Node], ParsedRecord | None]] = [(iter([root]), None)]
        while pending:
            nodes, module = pending[-1]
            if (package := self._read_until_package(nodes, module)) is None:
                pending.pop()
            else:
                inner = self.modules[package][0] if package in self.modules else module
                pending.append((package.iterchildren(etree.Element), inner))
        if self.modules:
            first, _ = next(iter(self.modules.values()))
            for node, (cls, own) in self._loose.items():
                self.boxes[node] = self._box(node, dict(node.items()), cls, own, first)
        else:
            self._unshown += self._loose
        self._warn_of_unshown()

    def require_shown(self) -> None:
        if self._unshown and not self.boxes:
            cause = f"The case would be empty. {self.warnings[-1]}"
            action = "Put the argument in an argument package, in the tool that wrote the file."
            raise Refusal("unreadable-file", cause, action, line=self._unshown[0].sourceline or 1)

    def _warn_of_unshown(self) -> None:
        if count := len(self._unshown):
            class_of = self._addresses.class_of
            named = ", ".join(f"{class_of(n)} at line {n.sourceline}" for n in self._unshown[:20])
            self.warnings.append(
                "Parts of the argument that are in no argument package stay in the file, and are "
                f"not shown ({count:,}): {named}{' and more' if count > 20 else ''}."
            )

    def _read_until_package(
        self, nodes: Iterator[Node], module: ParsedRecord | None
    ) -> Node | None:
        addresses, in_use, boxes = self._addresses, self.in_use, self.boxes
        known, xmi_id, xmi_type = addresses.known, addresses.xmi_id, addresses.xmi_type
        class_named, xsi_type = vocabulary.class_named, vocabulary.XSI_TYPE
        is_silent = self._silent.issuperset
        for node in nodes:
            items = node.items()
            in_use.note(items)
            attributes = dict(items)
            get = attributes.get
            cls = class_named(get(xmi_type) or get(xsi_type) or node.tag)
            if own := get(xmi_id) or get("id"):
                known.setdefault(own, node)
            elif "href" in attributes or f"{{{addresses.xmi}}}idref" in attributes:
                # It points at a member, and is none itself.
                self._note_elsewhere(node, cls, get("href", ""))
                in_use.note_below(node)
                continue
            else:
                own = get("gid", "")
            if cls in RELATIONSHIPS:
                self.stated.append(self._state(node, attributes, cls))
            elif module and (cls in ELEMENTS or _is_foreign_element(node, attributes, cls)):
                if is_silent(attributes) and (said := self._wording.plain(node, in_use)):
                    boxes[node] = ParsedBox(
                        node, own, said[1], cls, module, NO_MARKS, said, _NOTHING
                    )
                else:
                    boxes[node] = self._box(node, attributes, cls, own, module)
            elif cls in vocabulary.PACKAGES or cls in ("XMI", "DDIPackage"):
                self._note_package(node, attributes, cls, own, module)
                return node
            elif _has_ends(node, attributes) and (module or marks_of(node, _NOTHING).may_counter()):
                self._note_unknown_relationship(node, attributes, cls)
            else:
                self._note_other(node, attributes, cls, own)
        return None

    def _box(
        self, node: Node, attributes: dict[str, str], cls: str, own: str, module: ParsedRecord
    ) -> ParsedBox:
        said: Words | None = None
        tags, read = _NOTHING, len(node)
        if WORD_ATTRIBUTES.isdisjoint(attributes):
            said = self._wording.plain(node, self.in_use)
        has_more = said is None
        if said is None:
            self.in_use.note_below(node)
            places, tags = self._wording.gather(node, attributes)
            said, read = self._wording.words(places, tags), len(places) + len(tags)
        may_point = len(node) > read or self._dialect.references_are_children
        named = self._features(node, attributes, may_point)
        return ParsedBox(
            node,
            own,
            said[1],
            cls,
            module,
            self._marks(node, attributes, tags, has_more),
            said,
            tags,
            named.get("citedElement") or named.get("module") or (),
            self._claim_points(node, named.get("metaClaim", []), tags) or (),
            [token for key in _ARTIFACT_FEATURES for token in named.get(key, ())] if named else (),
        )

    def _marks(
        self, node: Node, attributes: dict[str, str], tags: Tags, in_children_too: bool
    ) -> Marks:
        if not self._unmarked.issuperset(attributes):
            unmarked = {key for key in attributes if not mark_named(key)}
            self._unmarked.update(unmarked)
            self._silent.update(unmarked - _TELLING)
        elif not (tags or (in_children_too and any(mark_named(c.tag) for c in node[:]))):
            return NO_MARKS
        return marks_of(node, tags)

    def _note_unknown_relationship(self, node: Node, attributes: dict[str, str], cls: str) -> None:
        """Whatever its class, a relationship that is a counter is a challenge."""
        if marks_of(node, _NOTHING).may_counter():
            self.stated.append(self._state(node, attributes, cls))
            return
        self.in_use.note_below(node)
        if cls not in vocabulary.ARTIFACT_RELATIONSHIPS:
            self.unknown_relationships[node] = cls

    def _state(self, node: Node, attributes: dict[str, str], cls: str) -> StatedRelationship:
        kind, downward = RELATIONSHIPS.get(cls) or ("challenged_by", False)
        name = description = ""
        tags, has_children = _NOTHING, len(node) > 0
        if has_children or not WORD_ATTRIBUTES.isdisjoint(attributes):
            self.in_use.note_below(node)
            places, tags = self._wording.gather(node, attributes)
            if places:
                _, name, description, _, _ = self._wording.words(places, tags)
        marks = NO_MARKS
        if has_children or not self._unmarked.issuperset(attributes):
            marks = self._marks(node, attributes, tags, has_children)
            kind = "challenged_by" if marks.may_counter() else kind
        named = self._features(node, attributes, has_children).get
        sources, targets = named("source", ()), named("target", ())
        points = named("metaClaim", ())
        return StatedRelationship(
            Relationship(node, cls, kind, downward, marks),
            sources if downward else targets,
            targets if downward else sources,
            named("reasoning", ()),
            self._claim_points(node, list(points), tags) if tags else points,
            name,
            description,
            tags,
        )

    def _features(
        self, node: Node, attributes: dict[str, str], in_children_too: bool
    ) -> dict[str, list[str]]:
        """The addresses in each reference."""
        tokens = self._addresses.tokens
        named = {key: tokens(attributes[key]) for key in _FEATURES.intersection(attributes)}
        for child in node[:] if in_children_too else ():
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

    def _note_package(
        self,
        node: Node,
        attributes: dict[str, str],
        cls: str,
        own: str,
        module: ParsedRecord | None,
    ) -> None:
        if cls in vocabulary.PACKAGES:
            self.packages[node] = cls
        if cls in vocabulary.MODULES:
            places, tags = self._wording.gather(node, attributes)
            entry = ParsedRecord(
                node, own, self._wording.words(places, tags)[1], prefix=PREFIXES["module"]
            )
            self.modules[node] = entry, None if TOP_LEVEL_TAG in tags else module

    def _note_other(self, node: Node, attributes: dict[str, str], cls: str, own: str) -> None:
        root = self._addresses.root
        is_top = node.getparent() is root and local(root.tag) == "XMI"
        if is_top and cls in ELEMENTS and _ARGUING.search(etree.QName(node).namespace or ""):
            self._loose[node] = cls, own
            return
        self.in_use.note_below(node)
        if node.tag == "name":
            self.in_use.names.append(attributes.get("content", ""))
        if cls in ("Term", "Expression", "ArgumentGroup"):
            self._note_term(node, attributes, cls, own)
        elif cls in ELEMENTS:
            self._unshown.append(node)
        for inner in node.iterdescendants(etree.Element):
            within = self._addresses.class_of(inner)
            if (within in _PLAINLY_ARGUED or within in RELATIONSHIPS) and not pointer(inner)[0]:
                self._unshown.append(inner)
                kind = RELATIONSHIPS.get(within, ("",))[0]
                if kind == "challenged_by" or (kind and marks_of(inner, _NOTHING).may_counter()):
                    self.hidden_counters.append(inner)

    def _note_term(self, node: Node, attributes: dict[str, str], cls: str, own: str) -> None:
        places, tags = self._wording.gather(node, attributes)
        if cls == "ArgumentGroup" and TERM_TAG not in tags:
            return
        if cls == "Expression" and (
            self._dialect.has_templates or self._addresses.references(node, "element")
        ):
            return
        _, name, text, _, _ = self._wording.words(places, tags)
        name = attributes.get("value", "").strip() or name
        self.terms.append((ParsedRecord(node, own, name, prefix=PREFIXES["term"]), text))

    def _note_elsewhere(self, node: Node, cls: str, address: str) -> None:
        """EMF can keep a package's contents in a file of their own."""
        is_content = cls in vocabulary.PACKAGES or cls in ELEMENTS or cls in RELATIONSHIPS
        if is_content and "#" in address[1:]:
            told = (
                f'The {cls} at line {node.sourceline} is "{address[:120]}" in another file, '
                "which was not read."
            )
            self.warnings.append(told)
            self.elsewhere[node] = told


def _has_ends(node: Node, attributes: dict[str, str]) -> bool:
    ends = ("source", "target")
    return any(end in attributes for end in ends) or any(local(c.tag) in ends for c in node)


def _is_foreign_element(node: Node, attributes: dict[str, str], cls: str) -> bool:
    """A member of a class from some extension, which the argument may still link to."""
    return (
        local(node.tag) in vocabulary.MEMBER_TAGS
        and cls not in vocabulary.PACKAGES
        and not cls.startswith("Asserted")
        and not cls.endswith("Group")
        and not _has_ends(node, attributes)
    )
