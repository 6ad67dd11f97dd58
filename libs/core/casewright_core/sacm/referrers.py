"""Finds the references in a file that an edit may disturb, with what each led to before it."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache

from lxml import etree

from casewright_core.sacm.addresses import pointer
from casewright_core.sacm.parsing import Node
from casewright_core.sacm.reader import ParsedFile
from casewright_core.sacm.source import SourceText
from casewright_core.sacm.vocabulary import local

# The references of the SACM and GSN metamodels. Any other is known by its look alone.
_FEATURES = frozenset(
    """abstractForm argumentElement argumentationElement artifactElement artifactProperty category
    citedElement element expression implements interface metaClaim module origin participantPackage
    reasoning referencedArtifact referencedArtifactElement source structure target
    terminologyElement""".split()  # noqa: SIM905
)
_POINTERS = frozenset({"href", "ref", "idref"})
_WORDS = frozenset({"content", "description", "gid", "id", "key", "lang", "name", "type", "value"})


@dataclass(slots=True)
class HeldReference:
    """Addresses as the file had them, and what they led to."""

    # The node that refers, and by which feature.
    owner: Node
    feature: str
    # The owner, or a child of it that only points. None is that child's text.
    node: Node
    attribute: str | None
    tokens: list[str]
    targets: list[Node | None]


class Referrers:
    """Any edit can shift a position, so in a file with paths all references are noted beforehand.

    So they are where an id is repeated, and may pass from one node to another. Otherwise an id
    comes or goes only where the edit says so, and what names it is looked for afterwards.
    """

    def __init__(self, parsed: ParsedFile, source: SourceText) -> None:
        self._parsed, self._source = parsed, source
        self.held: list[HeldReference] = []
        # Attributes of other tools that equal an id, and may or may not mean it.
        self.lookalikes: list[tuple[Node, str, str]] = []
        self._noted: set[Node] = set()
        # By each id that came or went: the node that had it in the file.
        self._former: dict[str, Node | None] = {}
        self._notes_all = source.has_paths or any(parsed.in_use.repeated())
        for node in parsed.root.iter(etree.Element) if self._notes_all else ():
            self._note(node)

    def catch_up(self) -> None:
        """Notes what names an id that the edits so far have given or taken."""
        source, id_of = self._source, self._parsed.addresses.id_of
        if self._notes_all:
            return
        had = {node: id_of(node) for node in source.removed if isinstance(node.tag, str)}
        former: dict[str, Node | None] = dict.fromkeys(
            filter(None, map(id_of, source.reidentified))
        )
        former |= {id: node for node, id in (had | source.reidentified).items() if id}
        if ids := former.keys() - self._former.keys():
            self._former |= former
            for node, words in self._candidates:
                if not ids.isdisjoint(words):
                    self._note_around(node)

    @cached_property
    def _candidates(self) -> list[tuple[Node, list[str]]]:
        """Each node that may refer to something, with all that could be an id in it."""
        found = []
        for node in self._parsed.root.iter(etree.Element):
            if keys := node.keys():
                values = node.values() if _may_refer(*keys) else None
            else:
                values = [pointer(node)[1]] if local(node.tag) in _FEATURES else None
            if values:
                whole = [value.removeprefix("#") for value in values if " " in value]
                words = f" {' '.join(values)}".replace(" #", " ").split()
                found.append((node, [*values, *whole, *words]))
        return found

    def _note_around(self, node: Node) -> None:
        """One feature can be spread over its owner and the owner's children."""
        parent = node.getparent()
        has_no_id = not self._parsed.addresses.id_of(node)
        points = has_no_id or not _POINTERS.isdisjoint(map(local, node.keys()))
        is_pointer = local(node.tag) in _FEATURES and points
        owner = parent if is_pointer and parent is not None else node
        if owner not in self._noted or node not in self._noted:
            for each in (owner, *owner.iterchildren(etree.Element)):
                if each not in self._noted:
                    self._noted.add(each)
                    self._note(each)

    def _note(self, node: Node) -> None:
        addresses = self._parsed.addresses
        for attribute, name, value in _values(node):
            owner, feature = node, name
            if attribute is None or name in _POINTERS:
                parent = node.getparent()
                if parent is not None and local(node.tag) in _FEATURES:
                    owner, feature = parent, local(node.tag)
            elif name not in _FEATURES and not value.startswith(("#", "/")):
                if value in addresses.known:
                    self.lookalikes.append((node, name, value))
                continue
            tokens = addresses.tokens(value) if owner is node else [value]
            targets = [self._led_to(token) for token in tokens]
            self.held.append(HeldReference(owner, feature, node, attribute, tokens, targets))

    def _led_to(self, token: str) -> Node | None:
        addresses, id = self._parsed.addresses, token.removeprefix("#")
        if id in self._former and id not in addresses.known and token not in addresses.known:
            return self._former[id]
        return addresses.resolve(token)


@lru_cache(maxsize=1024)
def _may_refer(*attributes: str) -> bool:
    return not _WORDS.issuperset(map(local, attributes))


def _values(node: Node) -> Iterator[tuple[str | None, str, str]]:
    """Each attribute that is no wording, with its local name. None stands for a pointer's text."""
    items: list[tuple[str | None, str]] = list(node.items())
    if not items and local(node.tag) in _FEATURES and not len(node):
        items = [pointer(node)]
    return ((key, local(key), value) for key, value in items if local(key) not in _WORDS)
