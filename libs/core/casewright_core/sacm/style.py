"""The habits of one file, so that what is added looks like what is there."""

from collections import Counter
from itertools import chain

from lxml import etree

from casewright_core.argument.graph import Argument
from casewright_core.argument.records import Role
from casewright_core.sacm.parsing import Node
from casewright_core.sacm.reader import ParsedFile
from casewright_core.sacm.source import SourceText
from casewright_core.sacm.vocabulary import (
    CLAIM,
    ELEMENTS,
    GSN_NAMESPACES,
    GSN_SCSC,
    MEMBER_TAGS,
    MODULES,
    REASONING,
    REFERENCE,
    XSI_TYPE,
    local,
)

_GSN_ELEMENTS: dict[Role, str] = {
    "goal": "Goal",
    "strategy": "Strategy",
    "solution": "Solution",
    "context": "Context",
    "assumption": "Assumption",
    "justification": "Justification",
    "module": "ModuleReference",
}
_GSN_CLASSES = {cls for cls, (_, role) in ELEMENTS.items() if role}
_GSN_CLASSES |= {"Module", "SupportedBy", "InContextOf"}
_PLAIN_ELEMENTS: dict[Role, str] = {
    "strategy": REASONING,
    "solution": REFERENCE,
    "context": REFERENCE,
    "module": REFERENCE,
}
_PARTS = ("argumentation", "terminology", "assurancecase", "artifact", "base")
# The order in which a node's own children come. All others follow these.
_ORDER = ("name", "content", "description", "implementationConstraint", "note", "taggedValue")


class FileStyle:
    """Makes new nodes, with ids that neither the file nor the argument has."""

    def __init__(self, parsed: ParsedFile, source: SourceText, wanted: Argument) -> None:
        self._source = source
        self.dialect = dialect = parsed.dialect
        addresses = parsed.addresses
        self._in_use, self._wanted = parsed.in_use, wanted
        self._issued: set[str] = set()
        self._numbers: Counter[str] = Counter()
        self._xmi_type = addresses.xmi_type
        self.class_of = addresses.class_of

        top = next(iter(parsed.packages))
        self._top_namespace = etree.QName(top).namespace or ""
        self._root = parsed.root
        self._first_module = next((p for p, cls in parsed.packages.items() if cls in MODULES), top)
        members = [*parsed.boxes, *(r.node for r in parsed.relationships)]
        if self._root is not top:
            members = [node for node in members if not self.is_loose(node)]
        sample = members[0] if members else top
        self._namespaces = [*sample.nsmap.values()]
        model = members[0] if members else next(top.iterchildren(etree.Element), None)
        if model is not None and model.prefix and "sacm" in str(model.tag).lower():
            source.tag_prefix = f"{model.prefix}:"

        self.id_attribute = dialect.id_attribute(
            addresses.xmi_id,
            has_xmi_ids=any(node.get(addresses.xmi_id) for node in parsed.ids),
            has_gids=bool(parsed.in_use.gids),
        )
        self.is_positional = self.id_attribute in (None, "gid")

        self._capitalised = bool(members) and local(sample.tag)[0].isupper()
        self._member_tag = dialect.member_tag
        self._type_attribute = self._xmi_type if dialect.uses_xmi_type else XSI_TYPE
        if local(sample.tag) in MEMBER_TAGS:
            self._member_tag = local(sample.tag)
            self._type_attribute = self._xmi_type if sample.get(self._xmi_type) else XSI_TYPE

        classes = {box.cls for box in parsed.boxes.values()} or set(parsed.packages.values())
        self._gsn = next((uri for uri in GSN_NAMESPACES if uri in self._namespaces), "")
        self.uses_gsn = bool(self._gsn and classes & _GSN_CLASSES)
        self.spells_asserted = any("asserted" in box.marks.words for box in parsed.boxes.values())
        pointers = chain.from_iterable(
            r.node.iterchildren("{*}source") for r in parsed.relationships
        )
        first = next(pointers, None)
        self.pointer = "ref" if first is not None and first.get("ref") else "href"

    def element_class(self, role: Role, *, citation: bool) -> str:
        if not self.uses_gsn:
            is_axiom = role == "context" and self.dialect.axiom_is_context
            return CLAIM if is_axiom else _PLAIN_ELEMENTS.get(role, CLAIM)
        cls = _GSN_ELEMENTS.get(role, CLAIM)
        # Only the newest GSN metamodel has away assumptions and justifications.
        has_away = self._gsn == GSN_SCSC or role in ("goal", "solution", "context")
        return f"Away{cls}" if citation and has_away and f"Away{cls}" in ELEMENTS else cls

    def is_loose(self, node: Node) -> bool:
        """Whether it lies beside the packages, where its tag is its class."""
        return node.getparent() is self._root and local(self._root.tag) == "XMI"

    def move_into(self, node: Node, package: Node) -> None:
        if self.is_loose(node):
            cls = self._type(self.class_of(node))
            self._source.rename(node, self._member_tag)
            self._source.set(node, self._type_attribute, cls)
        self._source.move_into(node, package)

    def set_class(self, node: Node, cls: str) -> None:
        if self.is_loose(node):
            self.move_into(node, self._first_module)
        attribute = next((a for a in (self._xmi_type, XSI_TYPE) if node.get(a)), None)
        if attribute:
            self._source.set(node, attribute, self._type(cls))
        else:
            self._source.rename(node, self._tag(cls))

    def member(self, package: Node, cls: str, id: str | None, stem: str = "element") -> Node:
        """A new last member of a package. Appending moves nothing that a path points at."""
        if self.dialect.class_is_tag:
            node = self._source.add(package, self._tag(cls))
        else:
            tag = "terminologyElement" if cls == "Term" else self._member_tag
            node = self._source.add(package, tag)
            self._source.set(node, self._type_attribute, self._type(cls))
        self.identify(node, id, stem)
        return node

    def package(self, parent: Node, tag: str, id: str | None) -> Node:
        node = self._source.add(parent, tag)
        if tag == "argumentPackage" and self.uses_gsn:
            self._source.set(node, self._type_attribute, self._type("Module"))
        self.identify(node, id, tag)
        return node

    def part(self, owner: Node, tag: str, after: Node | None = None) -> Node:
        """A new name, description, note or tagged value, in its usual place.

        `after` is the last one made, which saves looking past thousands of them.
        """
        earlier = _ORDER[: _ORDER.index(tag) + 1]
        children = (owner.iterchildren if after is None else after.itersiblings)(etree.Element)
        before = next((child for child in children if local(child.tag) not in earlier), None)
        node = self._source.add(owner, tag, before)
        if self.dialect.parts_have_ids and self.id_attribute and tag != "name":
            id = self.spare_id(f"{tag}_{owner.get(self.id_attribute, '')}")
            self._source.set(node, self.id_attribute, id)
        return node

    def spare_id(self, stem: str) -> str:
        """An id for a node that is no record. A lower-case stem keeps it from being a label."""
        id = stem = "_".join(stem.split())
        while id in self._issued or self._is_in_file(id) or self._wanted.record(id):
            self._numbers[stem] += 1
            id = f"{stem}_{self._numbers[stem] + 1}"
        self._issued.add(id)
        return id

    def identify(self, node: Node, id: str | None, stem: str) -> None:
        """Writes a record's id into its node, or a spare one if something else there has it."""
        if self.id_attribute:
            if id is None or self._is_in_file(id):
                id = self.spare_id(stem[0].lower() + stem[1:])
            self._source.set(node, self.id_attribute, id)

    def _is_in_file(self, id: str) -> bool:
        return id in self._in_use.ids or id in self._in_use.gids

    def _tag(self, cls: str) -> str:
        return cls if self._capitalised else cls[0].lower() + cls[1:]

    def _type(self, cls: str) -> str:
        if cls in _GSN_CLASSES:
            return self._source.qualified(self._gsn, cls, "gsn_")
        part = "terminology" if cls == "Term" else "argumentation"
        return self._source.qualified(self._namespace(part), cls, f"{part}_")

    def _namespace(self, part: str) -> str:
        if not self.dialect.namespace_base:
            return self._top_namespace
        for uri in self._namespaces:
            base, _, last = uri.rpartition("/")
            if "sacm" in base and last in _PARTS:
                return f"{base}/{part}"
        if any("mergedODE" in uri for uri in self._namespaces):
            return f"http://www.deis-project.eu/ode/mergedODE/sacm/{part}"
        return f"{self.dialect.namespace_base}/{part}"
