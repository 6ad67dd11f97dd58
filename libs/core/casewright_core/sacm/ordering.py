"""Sibling order, which SACM knows only as the order of relationships and of their sources."""

from collections import defaultdict
from collections.abc import Collection, Iterable

from casewright_core.argument.graph import Argument
from casewright_core.sacm.editable_file import EditableFile
from casewright_core.sacm.parsing import Node
from casewright_core.sacm.relationships import ORDER_TAG, Family, Relationship


def arrange(
    file: EditableFile,
    wanted: Argument,
    relationships: list[Relationship],
    families: Collection[Family],
) -> None:
    """Orders sources, and relationships too unless moving one would shift positions."""
    givers: defaultdict[Family, list[Relationship]] = defaultdict(list)
    filed = {r: at for at, r in enumerate(file.parsed.relationships)}
    for r in sorted(relationships, key=lambda r: filed.get(r, len(filed))):
        for parent in dict.fromkeys((*r.parents, r.strategy or "")):
            if (parent, r.kind) in families:
                givers[parent, r.kind].append(r)
    for (parent, kind), group in givers.items():
        rank = {link.child: at for at, link in enumerate(wanted.links_below(parent, kind))}
        by_package: defaultdict[Node | None, dict[Node, int]] = defaultdict(dict)
        for r in group:
            is_free = (
                r.parents == [parent] and not r.strategy and r.first_link() not in wanted.below
            )
            if is_free or (r.strategy == parent and r.parents):
                r.children.sort(key=rank.__getitem__)
            if ranks := [rank[child] for above, child in r.ends() if above == parent]:
                by_package[r.node.getparent()][r.node] = min(ranks)
        for nodes in () if file.style.is_positional else by_package.values():
            file.source.arrange(list(nodes), sorted(nodes, key=nodes.__getitem__))


def unpin(file: EditableFile, families: Collection[Family]) -> None:
    for (_, kind), node in _holders(file, families):
        if len(node) and node not in file.source.removed:
            file.rewording.tag(node, {ORDER_TAG + kind: None})


def pin(file: EditableFile, wanted: Argument, families: Collection[Family]) -> None:
    """Records in a tag each order that the file's own order could not be made to give."""
    places: defaultdict[Family, dict[str, str]] = defaultdict(dict)
    for link in file.parsed.filed_links.values():
        siblings = places[link.parent, link.kind]
        siblings[link.id] = str(len(siblings) + 1)
    for family, node in _holders(file, families):
        order = [places[family][link.id] for link in wanted.links_below(*family)]
        is_natural = order == list(places[family].values())
        file.rewording.tag(node, {ORDER_TAG + family[1]: None if is_natural else " ".join(order)})


def _holders(file: EditableFile, families: Collection[Family]) -> Iterable[tuple[Family, Node]]:
    """The nodes that stand for each family's parent."""
    anchors = defaultdict(list)
    if any(parent not in file.nodes for parent, _ in families):
        for r in file.parsed.relationships:
            anchors[r.first_link()].append(r.node)
    for family in families:
        node = file.nodes.get(family[0])
        for holder in anchors.get(family[0], []) if node is None else [node]:
            yield family, holder
