"""From SACM's relationships, which may have many ends and a strategy, to single links."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from casewright_core.argument.records import Flaw, Link, LinkKind, link_id
from casewright_core.sacm.addresses import NodeAddresses, quoted
from casewright_core.sacm.extras import notation_of
from casewright_core.sacm.identity import ParsedRecord
from casewright_core.sacm.marks import NO_MARKS, Marks
from casewright_core.sacm.parsing import Node
from casewright_core.sacm.wording import Tags, tag_value

REASON_TAG = "casewright.reason"
# On a faulty relationship of a converted file: its place in the file that the user has.
CALLED_TAG = "casewright.called"
# Followed by a link kind. Lists siblings by their place in the file, where that is not their order.
ORDER_TAG = "casewright.order."

Family = tuple[str, LinkKind]


class Relationship(Struct, eq=False, gc=False):
    node: Node
    cls: str
    kind: LinkKind
    # GSN's classes run from parent to child; SACM's run the other way.
    downward: bool
    marks: Marks = NO_MARKS
    # What the node's references lead to. None is something absent.
    parent_nodes: list[Node | None] = []
    parents: list[str] = []
    children: list[str] = []
    strategy: str | None = None

    def ends(self) -> list[tuple[str, str]]:
        """The (parent, child) of each link it gives."""
        if self.strategy is None:
            return [(parent, child) for parent in self.parents for child in self.children]
        heads = [(parent, self.strategy) for parent in self.parents]
        return heads + [(self.strategy, child) for child in self.children]

    def first_link(self) -> str:
        """The link that is meant when another relationship targets this one. Empty if none."""
        chain = [*self.parents[:1], *filter(None, [self.strategy]), *self.children[:1]]
        return link_id(self.kind, chain[0], chain[1]) if chain[1:] else ""

    def heads(self) -> list[str]:
        """The first link below each of its parents."""
        below = [self.strategy] if self.strategy else self.children[:1]
        return [
            link_id(self.kind, p, child) for p in dict.fromkeys(self.parents) for child in below
        ]

    def link_ids(self) -> list[str]:
        return [link_id(self.kind, parent, child) for parent, child in self.ends()]

    def described(self) -> int:
        """How many of its first links carry its name, description and claim points."""
        return len(self.parents) * (1 if self.strategy else len(self.children))


class StatedRelationship(Struct, gc=False):
    """What a relationship's node says, before its references are followed."""

    relationship: Relationship
    parents: Sequence[str]
    children: Sequence[str]
    reasoning: Sequence[str]
    claim_points: Sequence[str]
    name: str
    description: str
    tags: Tags


class Linker:
    """Follows references once every element has its id."""

    def __init__(
        self, addresses: NodeAddresses, elements: Mapping[Any, ParsedRecord], nodes: dict[str, Node]
    ) -> None:
        """`elements` are by node. Each link is entered in `nodes`."""
        self._resolve = addresses.resolve
        self._elements, self._nodes = elements, nodes
        self._by_node: dict[Node | None, Relationship] = {}
        # Those that target something other than elements, until their parents are known.
        self._unsettled: set[Relationship] = set()
        self._started: set[Relationship] = set()
        self.links: dict[str, Link] = {}
        # Each challenge and each link with a mark or a tag, with every relationship that says so.
        self.marked: defaultdict[str, list[StatedRelationship]] = defaultdict(list)
        self.flaws: list[Flaw] = []
        # The addresses that lead nowhere.
        self.absent: list[str] = []

    def link(self, found: list[StatedRelationship]) -> None:
        resolve, elements = self._resolve, self._elements
        for stated in found:
            relationship = stated.relationship
            for node in map(resolve, stated.parents):
                relationship.parent_nodes.append(node)
                if node in elements:
                    relationship.parents.append(elements[node].id)
                else:
                    self._unsettled.add(relationship)
            for node in map(resolve, stated.children):
                if node in elements:
                    relationship.children.append(elements[node].id)
            if stated.reasoning and relationship.kind == "supported_by":
                relationship.strategy = next(iter(self.elements(stated.reasoning)), None)
        if self._unsettled:
            self._by_node = {each.relationship.node: each.relationship for each in found}
        for stated in found:
            if stated.relationship in self._unsettled:
                self._settle(stated.relationship)
            self._emit(stated)

    def elements(self, tokens: Sequence[str]) -> list[str]:
        """The elements among what these addresses name."""
        nodes = map(self._resolve, tokens)
        return [self._elements[node].id for node in nodes if node in self._elements]

    def _settle(self, start: Relationship) -> None:
        """Finds a relationship's parents, after those of any relationship that it targets.

        Challenges of challenges may run deep, or in a ring that then leads nowhere.
        """
        pending = [(start, False)]
        while pending:
            r, is_ready = pending.pop()
            if is_ready:
                r.parents = [id for node in r.parent_nodes if (id := self._meant(node, r))]
                self._unsettled.remove(r)
            elif r in self._unsettled and r not in self._started:
                self._started.add(r)
                pending.append((r, True))
                for node in r.parent_nodes:
                    if node in self._by_node:
                        pending.append((self._by_node[node], False))

    def _meant(self, node: Node | None, by: Relationship) -> str | None:
        """The element that a target is, or the strategy or link that it stands for."""
        target = self._by_node.get(node)
        if target is None:
            return self._elements[node].id if node in self._elements else None
        if by.kind == "in_context_of" and target.strategy:
            return target.strategy
        return None if target in self._unsettled else target.first_link()

    def _emit(self, stated: StatedRelationship) -> None:
        relationship, links, nodes = stated.relationship, self.links, self._nodes
        kind, node = relationship.kind, relationship.node
        points: tuple[str, ...] = ()
        reason, described = "", 0
        if stated.name or stated.description or stated.claim_points or stated.tags:
            points = tuple(dict.fromkeys(self.elements(stated.claim_points)))
            described = relationship.described()
            if kind == "challenged_by":
                reason = tag_value(stated.tags, REASON_TAG)
        ids: list[str] = []
        repeated = []
        for parent, child in relationship.ends():
            id = link_id(kind, parent, child)
            if id in links:
                repeated.append(id)
            elif len(ids) < described:
                name, description = stated.name, stated.description
                links[id] = Link(id, kind, parent, child, name, description, points, reason=reason)
                nodes[id] = node
            else:
                links[id], nodes[id] = Link(id, kind, parent, child), node
            ids.append(id)
        if relationship.marks is not NO_MARKS or stated.tags or kind == "challenged_by":
            # An inference with no target has no link to its strategy, so its marks go to the rest.
            for id in ids[: relationship.described() or len(ids)]:
                self.marked[id].append(stated)
                if kind != "challenged_by" and (
                    said := notation_of(relationship.marks, stated.tags)
                ):
                    links[id] = replace(links[id], notation=said)
        # Context that names both an inference and its strategy says one thing twice.
        repeated = [id for id in repeated if nodes[id] is not node or _is_listed_twice(stated)]
        # Inferences that share a strategy repeat some of its links by necessity.
        if repeated and (relationship.strategy is None or len(repeated) == len(ids)):
            self._flag_repeats(relationship, repeated)
        if (
            not relationship.parents
            or not relationship.children
            or len(relationship.parents) < len(stated.parents)
            or len(relationship.children) < len(stated.children)
            or (stated.reasoning and not relationship.strategy)
            or len(points) < len(stated.claim_points)
        ):
            self._flag_ends(stated, ids)

    def _flag_repeats(self, relationship: Relationship, repeated: list[str]) -> None:
        link = self.links[repeated[0]]
        message = (
            f"{_called(relationship)} repeats the link from {link.parent} to {link.child}. "
            "Remove the link and add it again to keep just one."
        )
        self.flaws.append(Flaw("duplicate-link", message, (link.id,)))

    def _flag_ends(self, stated: StatedRelationship, ids: list[str]) -> None:
        relationship = stated.relationship
        up, down = ("source", "target") if relationship.downward else ("target", "source")
        faults = []
        if not stated.parents and (stated.children or not relationship.strategy):
            faults.append(f"has no {up}")
        if not stated.children and not relationship.strategy:
            faults.append(f"has no {down}")
        named = (*stated.parents, *stated.children, *stated.reasoning, *stated.claim_points)
        if absent := [token for token in named if self._resolve(token) is None]:
            self.absent += absent
            listed = ", ".join(map(quoted, absent[:5]))
            faults.append(f"names {listed}, which the file does not hold")
        elif len(relationship.parents + relationship.children) < len(stated.parents) + len(
            stated.children
        ):
            faults.append("has an end that is not an element of the argument")
        if faults:
            called = tag_value(stated.tags, CALLED_TAG) or _called(relationship)
            message = (
                f"{called} {' and '.join(faults)}. "
                "Add the link that was meant, and correct or delete the relationship in the file."
            )
            for subjects in _left_short(stated, ids):
                self.flaws.append(Flaw("unresolved-reference", message, subjects))


def _is_listed_twice(stated: StatedRelationship) -> bool:
    return any(len(set(ends)) < len(ends) for ends in (stated.parents, stated.children))


def _left_short(stated: StatedRelationship, ids: list[str]) -> list[tuple[str, ...]]:
    """The subjects of a faulty relationship's flaws. Each parent rests on one of them."""
    r = stated.relationship
    if r.strategy and (len(r.children) < len(stated.children) or not ids):
        return [(r.strategy,)]
    if ids:
        return [(id,) for id in r.heads() or ids[:1]]
    return [(parent,) for parent in dict.fromkeys(r.parents)] or [tuple(r.children)]


def in_order(links: Mapping[str, Link], orders: Mapping[Family, str]) -> list[Link]:
    """The links, with each family that has an order tag rearranged as it says."""
    ordered = list(links.values())
    places: defaultdict[Family, list[int]] = defaultdict(list)
    for at, link in enumerate(ordered if orders else ()):
        if (link.parent, link.kind) in orders:
            places[link.parent, link.kind].append(at)
    for family, slots in places.items():
        siblings = {str(n): ordered[at] for n, at in enumerate(slots, 1)}
        wanted = orders[family].split()
        # Another tool may have added or removed a sibling since.
        if sorted(wanted) == sorted(siblings):
            for at, n in zip(slots, wanted, strict=True):
                ordered[at] = siblings[n]
    return ordered


def _called(relationship: Relationship) -> str:
    return f"The {relationship.cls} at line {relationship.node.sourceline}"
