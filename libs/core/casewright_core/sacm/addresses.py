"""How one node names another: by id, or by an EMF path such as //@argumentPackage.0/@x.3."""

import re
from collections.abc import Collection
from functools import cached_property

from lxml import etree

from casewright_core.sacm.parsing import Node
from casewright_core.sacm.vocabulary import (
    XMI_2013,
    XSI,
    XSI_TYPE,
    class_named,
    local,
    model_roots,
    xmi_namespace,
)

# Begins the address of something that a converted file named and did not hold.
MISSING = "missing:"
_INDEX = re.compile(r"[0-9]{0,9}")
# EMF gives no index to a feature that holds one value.
_SINGLE = frozenset({"name", "description", "content", "key", "expression"})


class NodeAddresses:
    """Resolves and makes addresses in a tree as it stands. An edit calls for a new one."""

    def __init__(self, root: Node) -> None:
        self.root = root
        self.xmi = xmi_namespace(root) or next(
            filter(None, map(xmi_namespace, root.iterchildren(etree.Element))), XMI_2013
        )
        self.xmi_id = f"{{{self.xmi}}}id"
        self.xmi_type = f"{{{self.xmi}}}type"
        # Filled by whoever walks the packages, so that most lookups need no walk of their own.
        self.known: dict[str, Node] = {}
        self._by_path: dict[str, Node | None] = {}
        self._children: dict[Node, dict[str, list[Node]]] = {}
        self._tops = tops = model_roots(root)
        self._paths = {root: "/"} | {
            n: f"/{at}" if len(tops) > 1 else "/" for at, n in enumerate(tops)
        }

    def after(self, removed: Collection[Node], reidentified: Collection[Node]) -> "NodeAddresses":
        """Those of the tree once it has been edited."""
        edited = NodeAddresses(self.root)
        gone = {*removed, *reidentified}
        edited.known = {id: node for id, node in self.known.items() if node not in gone}
        for node in reidentified:
            if node not in removed and (id := self.id_of(node)):
                edited.known.setdefault(id, node)
        return edited

    def id_of(self, node: Node) -> str | None:
        return node.get(self.xmi_id) or node.get("id")

    def class_of(self, node: Node) -> str:
        return class_named(node.get(self.xmi_type) or node.get(XSI_TYPE) or node.tag)

    def is_plumbing(self, attribute: str) -> bool:
        """Whether an attribute is XMI's own, and so says nothing about the case."""
        return attribute.startswith((f"{{{self.xmi}}}", f"{{{XSI}}}"))

    def tokens(self, value: str) -> list[str]:
        """The addresses in an attribute. Some tools put spaces in ids."""
        return [value] if value in self.known else value.split()

    def references(self, node: Node, name: str) -> list[str]:
        """The addresses of one feature, whether in an attribute or in child elements."""
        found = self.tokens(node.get(name, ""))
        for child in node:
            if local(child.tag) == name:
                found.append(pointer(child)[1])
        return found

    def resolve(self, token: str) -> Node | None:
        node = self.known.get(token)
        if node is not None:
            return node
        token = token.removeprefix("#")
        if token.startswith("/"):
            return self._follow(token)
        node = self.known.get(token)
        return self._everything.get(token) if node is None else node

    def path(self, node: Node) -> str:
        if node not in self._paths:
            parent = node.getparent()
            assert parent is not None, "the node is not in this tree"
            above = self.path(parent)
            for tag, children in self._children_of(parent).items():
                for index, child in enumerate(children):
                    step = tag if tag in _SINGLE and not index else f"{tag}.{index}"
                    self._paths.setdefault(child, f"{above}/@{step}")
        return self._paths[node]

    @cached_property
    def _everything(self) -> dict[str, Node]:
        nodes = reversed(list(self.root.iter(etree.Element)))
        return {id: node for node in nodes if (id := self.id_of(node))}

    def _follow(self, path: str) -> Node | None:
        above, _, step = path.rpartition("/@")
        if above in self._by_path:
            return self._step(self._by_path[above], step)
        top, *steps = path.split("/@")
        node = _at(self._tops, top[1:])
        for step in steps[:-1]:
            node = self._step(node, step)
        if not steps:
            return node
        self._by_path[above] = node
        return self._step(node, steps[-1])

    def _step(self, node: Node | None, step: str) -> Node | None:
        tag, _, index = step.partition(".")
        return None if node is None else _at(self._children_of(node).get(tag, []), index)

    def _children_of(self, parent: Node) -> dict[str, list[Node]]:
        if parent not in self._children:
            by_tag = self._children[parent] = {}
            for child in parent.iterchildren(etree.Element):
                by_tag.setdefault(local(child.tag), []).append(child)
        return self._children[parent]


def pointer(node: Node) -> tuple[str | None, str]:
    """Where a child such as <source href="#a"/> keeps its address (None: as text), and that."""
    for attribute, value in node.items():
        if local(attribute) in ("href", "ref", "idref"):
            return attribute, value
    return None, (node.text or "").strip()


def quoted(token: str) -> str:
    """An address as its author wrote it."""
    return f'"{token.removeprefix(MISSING)[:120]}"'


def _at(nodes: list[Node], index: str) -> Node | None:
    if _INDEX.fullmatch(index) and (at := int(index or 0)) < len(nodes):
        return nodes[at]
    return None
