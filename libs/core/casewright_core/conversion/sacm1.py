"""SACM 1.0 argumentation, as NASA's CertWare and Astah write it."""

from collections.abc import Iterator

from lxml import etree

from casewright_core.argument.records import Direction, Evidence, Role
from casewright_core.conversion.outline import CASE, Outline
from casewright_core.conversion.sacm1_links import (
    RELATIONSHIPS,
    Sacm1Links,
    is_said,
    kind_of,
    wording,
)
from casewright_core.conversion.uploads import unreadable
from casewright_core.sacm.addresses import NodeAddresses
from casewright_core.sacm.doubts import CLASS_FIELD, Doubt
from casewright_core.sacm.elements import originals
from casewright_core.sacm.marks import mark_named, marks_of, word_for
from casewright_core.sacm.parsing import Node
from casewright_core.sacm.vocabulary import local

_ROLES: dict[str, Role] = {
    "Claim": "goal",
    "ArgumentReasoning": "strategy",
    "InformationElement": "solution",
    "InformationElementCitation": "solution",
    "CitationElement": "goal",
    "ArgumentElementCitation": "goal",
}
_MODULES = ("Argumentation", "Argument")
_CITED = ("argumentElementReference", "argumentationReference", "citesElement")
_READ = frozenset(
    {"id", "name", "content", "description", *_CITED} | {"source", "target", "describedInference"}
)


def read_sacm1(root: Node, direction: Direction | None) -> Outline:
    return _Case(root, direction).outline


class _Case:
    def __init__(self, root: Node, direction: Direction | None) -> None:
        self.outline = outline = Outline("sacm1")
        self._addresses = NodeAddresses(root)
        self._handles: dict[Node, str] = {}
        self._classes: dict[Node, str] = {}
        self._walk(root)
        if not outline.modules:
            raise unreadable("The SACM 1 file holds no argumentation.", root.sourceline or 1)
        outline.name = outline.name or next(iter(outline.modules.values())).name
        links = Sacm1Links(outline, self._addresses, self._handles, self._classes, direction)
        scoping = links.only_in_context()
        members = [(n, h) for n, h in self._handles.items() if h in outline.elements]
        for node, element in members:
            if element in scoping and outline.elements[element].role in ("goal", "solution"):
                outline.change(element, role="context")
            self._cite(node, element)
        self._inherit_roles()
        for node, handle in self._handles.items():
            self._keep_rest(node, handle)
        for node, cls in self._classes.items():
            for key, _ in self._extras(node) if cls in RELATIONSHIPS else ():
                outline.notes.add("Further fields of relationships were left out", key)
            if node not in self._handles and not kind_of(node, cls):
                self._doubt_targets(node, cls)
        for _ in root.xpath("//comment()"):
            outline.notes.add("XML comments were left out")

    def _walk(self, root: Node) -> None:
        outline = self.outline
        pending: list[tuple[Node, str | None]] = [(root, None)]
        while pending:
            node, module = pending.pop()
            cls = self._classes[node] = self._addresses.class_of(node)
            outline.line = node.sourceline or 1
            ids = [id for key in ("id", self._addresses.xmi_id) if (id := node.get(key))]
            for id in reversed(ids):
                self._addresses.known.setdefault(id, node)
            name = (node.get("name") or node.get("id") or "").strip()
            if cls in _MODULES:
                given = name if name.isidentifier() else ""
                module = self._handles[node] = outline.add_module(given, name, module)
                outline.descriptions[module] = "\n\n".join(wording(node))
            elif cls == "AssuranceCase":
                self._handles[node], outline.name = CASE, name
                outline.descriptions[CASE] = "\n\n".join(wording(node))
            elif cls != "XMI":
                if cls in _ROLES and not module:
                    module = next(iter(outline.modules), None) or outline.add_module("", "Argument")
                if module and (cls in _ROLES or _is_foreign_element(node, cls)):
                    self._add(node, cls, module, next(iter(ids), "").strip(), name)
                elif cls not in ("TaggedValue", "Annotation") and not kind_of(node, cls):
                    outline.notes.add("Parts that are not argumentation were left out", cls)
                continue
            pending += ((child, module) for child in node[::-1] if local(child.tag))

    def _add(self, node: Node, cls: str, module: str, id: str, name: str) -> None:
        text, *description = wording(node) or [""]
        if cls not in _ROLES:
            self.outline.notes.add("Elements of no known class have the role other", cls)
        marks = marks_of(node, {})
        words, unknown = set(marks.words), list(marks.unknown)
        # The flags that SACM 1 lacks may be in tagged values.
        extras = list(self._extras(node))
        for key, value in extras:
            if flag := mark_named(key):
                if (word := word_for(flag, value)) is None:
                    unknown.append(Doubt(flag, value))
                else:
                    words.add(word)
        self._handles[node] = self.outline.add(
            id,
            "assumption" if "assumed" in words else _ROLES.get(cls, "other"),
            module,
            name=name,
            text=text,
            description="".join(description),
            undeveloped=bool(words & {"toBeSupported", "undeveloped", "needsSupport"}),
            abstract=bool(words & {"uninstantiated", "isAbstract"}),
            defeated="defeated" in words,
            public="isPublic" in words,
            by_contract="toBeSupportedByContract" in words,
            choice=next((value.strip() for key, value in extras if key == "choice"), ""),
            citation=cls in ("CitationElement", "ArgumentElementCitation")
            or bool(words & {"isCitation", "asCited"}),
        )
        unknown += [] if cls in _ROLES else [Doubt("type", cls)]
        self.outline.doubt(self._handles[node], unknown)

    def _doubt_targets(self, node: Node, cls: str) -> None:
        """A relationship of an unknown class may count against what it targets."""
        for target in map(self._addresses.resolve, self._addresses.references(node, "target")):
            if target is not None and self._handles.get(target) in self.outline.elements:
                self.outline.doubt(self._handles[target], [Doubt(CLASS_FIELD, cls)])

    def _cite(self, node: Node, element: str) -> None:
        outline, addresses = self.outline, self._addresses
        tokens = [token for key in _CITED for token in addresses.references(node, key)]
        if not tokens:
            return
        cited = addresses.resolve(tokens[0])
        original = self._handles.get(cited) if cited is not None else None
        if original in outline.elements or original in outline.modules:
            outline.change(element, citation=True, cites=original)
        else:
            outline.change(element, citation=True)
            outline.loose_citations[element] = tokens[0]
            kind = "Citations of something that the upload lacks are kept as findings"
            outline.notes.add(kind, f"{outline.label(element)} to {tokens[0]}")
        # An element is cited together with the argumentation that holds it.
        is_pair = len(addresses.references(node, "argumentationReference")) == len(tokens) - 1 == 1
        if tokens[1:] and not is_pair:
            kind = "Citations of several things keep only the first"
            outline.notes.add(kind, outline.label(element))

    def _inherit_roles(self) -> None:
        elements = self.outline.elements
        for handle, original in originals({h: e.cites for h, e in elements.items() if e.cites}):
            role = elements[original].role if original in elements else "module"
            self.outline.change(handle, role=role)

    def _keep_rest(self, node: Node, handle: str) -> None:
        element = self.outline.elements.get(handle)
        for key, value in self._extras(node):
            if element and element.role == "solution" and key == "url":
                self.outline.change(handle, evidence=Evidence(value))
            elif not (element and mark_named(key)):
                self.outline.keep(handle, [(key, value)])

    def _extras(self, node: Node) -> Iterator[tuple[str, str]]:
        """Tagged values, annotations, and whatever else a node holds that is not read."""
        for key, value in node.items():
            is_read = key in _READ or mark_named(key) or self._addresses.is_plumbing(key)
            if not is_read and is_said(value):
                yield local(key), value.strip()
        for child in node.iterchildren(etree.Element):
            tag = local(child.tag)
            if tag == "taggedValue":
                yield child.get("key", ""), child.get("value", "").strip()
            elif (
                tag not in _READ
                and not mark_named(tag)
                and (tag == "annotation" or child not in self._classes)
            ):
                yield tag, " ".join([*child.values(), child.xpath("string()")]).strip()


def _is_foreign_element(node: Node, cls: str) -> bool:
    is_relationship = cls.startswith("Asserted") or node.get("target") or kind_of(node, cls)
    return local(node.tag) == "argumentElement" and not is_relationship
