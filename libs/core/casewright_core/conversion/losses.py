"""What a SACM document holds beyond its argument, and so loses when written afresh.

Whatever is not known to be carried over is listed, so a feature nobody foresaw is listed too.
"""

from collections.abc import Iterator

from lxml import etree

from casewright_core.argument.records import Element, Link, Record, Term
from casewright_core.conversion.grouped_warnings import GroupedWarnings
from casewright_core.evidence.results import result_of
from casewright_core.sacm import vocabulary
from casewright_core.sacm.artifacts import EVIDENCE_TAGS
from casewright_core.sacm.doubts import tagged_doubts
from casewright_core.sacm.elements import DECLARED_ROLES, role_tags
from casewright_core.sacm.marks import (
    DECLARATION,
    DEFEATED_TAG,
    UNDEVELOPED_TAG,
    mark_named,
    marks_of,
)
from casewright_core.sacm.parsing import Node
from casewright_core.sacm.reader import STRATEGY_TARGET_TAG, ParsedFile
from casewright_core.sacm.vocabulary import local
from casewright_core.sacm.wording import NAME_TAGS, Places, Tags

# Attributes and children that the reader takes its strings from.
_WORDED = frozenset({"name", "content", "statement", "description", "note", "taggedValue"})
_OF_ELEMENTS = frozenset(
    {"undeveloped", "uninstantiated", "isAbstract", "isCitation", "metaClaim"}
    | {"citedElement", "module", "assertionDeclaration", "assumed", "toBeSupported", "defeated"}
    | {"isPublic", "toBeSupportedByContract", "choice"}
)
_OF_RELATIONSHIPS = frozenset(
    {"source", "target", "reasoning", "isCounter", "metaClaim", "defeated"}
    | {"isMany", "isOptional", "isChoice"}
)
_DEFAULTS = frozenset({"", "false", "asserted"})
_STANDARD = frozenset({vocabulary.CLAIM, vocabulary.REASONING, vocabulary.REFERENCE})


def losses_of(parsed: ParsedFile) -> tuple[str, ...]:
    return _LossFinder(parsed).losses.lines()


def tagged_only(parsed: ParsedFile) -> tuple[str, ...]:
    """What bears on status and has no standard form in this file, so that other tools miss it."""
    losses, argument = GroupedWarnings(), parsed.argument

    def add(what: str, id: str) -> None:
        losses.add(f"{what}, which only Casewright's tagged values hold", argument.label(id))

    for box in (box for box in parsed.boxes.values() if box.tags):
        element = argument.elements[box.id]
        if DEFEATED_TAG in box.marks.words and "defeated" not in box.marks.words:
            add("Defeats of elements that are not claims", box.id)
        if element.undeveloped and UNDEVELOPED_TAG in box.tags:
            add("Undeveloped marks of strategies and of claims with another declaration", box.id)
        if element.evidence and element.evidence.valid_until:
            add("Expiry dates of evidence", box.id)
        if element.argues_over:
            add("Claims over every row of a register", box.id)
        if result_of(element.evidence):
            add("Criteria and results of evidence", box.id)
        artifact = parsed.artifacts.get(box.id) if box.role == "solution" else None
        if artifact and any(
            (said := getattr(artifact, field)) and said != getattr(element.evidence, field, "")
            for field in EVIDENCE_TAGS
        ):
            add("Evidence records that differ from the artifact cited", box.id)
    for id, said in parsed.marked.items():
        link = argument.links[id]
        if link.kind == "challenged_by" and any(stated.relationship.marks.state for stated in said):
            if link.state == "upheld":
                add("Upheld challenges to what cannot be declared defeated", id)
            elif link.state == "open":
                add("The open state of challenges to what is declared defeated", id)
    for id in parsed.doubts:
        holders = (parsed.wording.gather(node, {})[1] for node in parsed.marked_nodes(id))
        if any(map(tagged_doubts, holders)):
            add("Values that are not understood and references that lead nowhere", id)
    return losses.lines()


class _LossFinder:
    def __init__(self, parsed: ParsedFile) -> None:
        self.losses, self._parsed = GroupedWarnings(), parsed
        self._class = parsed.addresses.class_of
        argument = parsed.argument
        self._records: dict[Node, Record | None] = dict.fromkeys(parsed.packages)
        # A relationship is judged by its first link, which is the one that carries its words.
        self._records |= {n: argument.record(id) for id, n in reversed(parsed.nodes.items())}
        self._relationships = {each.node: each for each in parsed.relationships}
        pending = [parsed.root]
        while pending:
            pending += self._look(pending.pop())
        for node in parsed.root.xpath("//comment() | //processing-instruction()"):
            is_comment = node.tag is etree.Comment
            self.losses.add("XML comments" if is_comment else "XML processing instructions")
        for flaw in argument.flaws:
            if flaw.check == "unresolved-reference":
                near = "".join(map(argument.label, flaw.subjects[:1]))
                self.losses.add("References that lead nowhere", near)

    def _look(self, node: Node) -> list[Node]:
        """Lists what a node that is carried over loses. Returns its children that are too."""
        record, cls = self._records.get(node), self._class(node)
        places, tags = self._parsed.wording.gather(node, dict(node.items()))
        self._look_at_words(node, cls, record, places)
        self._look_at_tags(node, tags)
        self._look_at_class(node, cls, record)
        read = _WORDED | {"id", "gid"} | self._features(node, record)
        for name, value in node.items():
            is_plumbing = self._parsed.addresses.is_plumbing(name)
            if (
                (mark_named(name) or name) not in read
                and not is_plumbing
                and value.strip() not in _DEFAULTS
            ):
                self.losses.add("Attributes", local(name))
        for id in (self._parsed.addresses.id_of(node), node.get("gid")):
            if id and id not in (record and record.id, getattr(record, "name", None)):
                kind = "relationships" if node in self._relationships else "elements and packages"
                self.losses.add(f"The file's own ids and gids of {kind}", id)
        kept = []
        for child in node.iterchildren(etree.Element):
            if child in self._records and not self._class(child).startswith("ArtifactPackage"):
                kept.append(child)
            elif (mark_named(child.tag) or local(child.tag)) not in read:
                self._drop(child, cls)
        return kept[::-1]

    def _features(self, node: Node, record: Record | None) -> frozenset[str]:
        if isinstance(record, Link):
            read = _OF_RELATIONSHIPS - (set() if record.kind == "supported_by" else {"reasoning"})
            is_defeated = "defeated" in marks_of(node, {}).words
            return read | {DECLARATION} if is_defeated else read
        if isinstance(record, Term):
            return frozenset({"value"})
        if not isinstance(record, Element):
            return frozenset()
        words = self._parsed.boxes[node].marks.words
        declared = next((role for w, role in DECLARED_ROLES.items() if w in words), record.role)
        unread = set() if record.cites else {"citedElement", "module"}
        return (
            _OF_ELEMENTS - unread - ({"assertionDeclaration"} if declared != record.role else set())
        )

    def _look_at_words(self, node: Node, cls: str, record: Record | None, places: Places) -> None:
        carried = {getattr(record, field, "") for field in ("name", "text", "description")}
        if isinstance(record, Element):
            carried.update(translation.text for translation in record.translations)
        elif record is None:
            carried.add(self._parsed.argument.name)
        for place, strings in places.items():
            for _ in {string[1] for string in strings} - carried:
                self.losses.add("Further names, descriptions and translations", f"{cls} {place}")
        for value in _strings(node):
            if value.get("lang", "").endswith(":EOL"):
                self.losses.add("Scripts and constraints", value.get("lang", ""))
            elif value.get("expression") or value.find("expression") is not None:
                self.losses.add("References from statements to terms, whose words are kept")

    def _look_at_tags(self, node: Node, tags: Tags) -> None:
        understood = {STRATEGY_TARGET_TAG, *NAME_TAGS}
        understood.update(role_tags(tags) if node in self._parsed.boxes else ())
        for key in tags:
            if key not in understood and not key.startswith("casewright."):
                self.losses.add("Tagged values", key)
        for _ in node.findall("{*}taggedValue")[len(tags) :]:
            self.losses.add("Tagged values", "one that repeats a key")

    def _look_at_class(self, node: Node, cls: str, record: Record | None) -> None:
        if isinstance(record, Element) and cls not in _STANDARD:
            self.losses.add("Classes from extensions of SACM, whose roles are kept", cls)
        elif isinstance(record, Term) and cls == "Expression":
            self.losses.add("The difference between expressions and terms")
        elif cls.endswith(("Interface", "Binding")) or cls == "ContractModule":
            self.losses.add("Kinds of package, which become plain ones", cls)
        elif record is None and node is not next(iter(self._parsed.packages)) and cls != "XMI":
            self.losses.add("Enclosing packages, whose arguments and terms are kept", cls)

    def _drop(self, node: Node, holder: str) -> None:
        cls = self._class(node)
        if cls.startswith("ArtifactPackage"):
            self.losses.add("Artifact packages")
            for member in node.iterdescendants(etree.Element):
                if member.getparent() in self._records and local(member.tag) not in _WORDED:
                    self.losses.add("Contents of artifact packages", self._class(member))
        elif cls == "ImplementationConstraint":
            self.losses.add("Scripts and constraints", local(node.tag))
        elif cls.endswith("Group"):
            self.losses.add("Groups", cls)
        elif node in self._relationships or cls.startswith("Asserted"):
            self.losses.add("Relationships that give no link of their own", cls)
        elif holder in ("XMI", "DDIPackage"):
            self.losses.add("Models that are not SACM, with all they hold", cls)
        else:
            self.losses.add("Other content", cls)


def _strings(node: Node) -> Iterator[Node]:
    for child in node.iterchildren("{*}name", "{*}content", "{*}description", "{*}note"):
        yield from child.iter(etree.Element)
