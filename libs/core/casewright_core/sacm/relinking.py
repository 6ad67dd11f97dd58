"""Fits single links back into SACM's relationships, keeping every one that still serves.

Any link can be a relationship of its own. The natural form is tried first: a strategy is the
`reasoning` of its parent's inference, and its children are that inference's sources. An inference
must have a source, so a strategy with no such children is itself the source, until it gains one.
"""

from collections import defaultdict
from collections.abc import Callable, Collection, Mapping
from typing import Any

from casewright_core.argument.graph import Argument
from casewright_core.argument.records import Link, link_id
from casewright_core.sacm.declaring import declare_link, notate
from casewright_core.sacm.editable_file import EditableFile
from casewright_core.sacm.marks import NO_MARKS
from casewright_core.sacm.outcomes import DefeatSpelling
from casewright_core.sacm.parsing import Node
from casewright_core.sacm.reader import ParsedFile
from casewright_core.sacm.relationships import REASON_TAG, Family, Relationship
from casewright_core.sacm.vocabulary import (
    CONTEXT,
    ELEMENTS,
    EVIDENCE,
    INFERENCE,
    REASONING,
    REFERENCE,
    RELATIONSHIPS,
    UNKNOWN_ELEMENT,
)

_BARE = ("", "", (), "open", "", False, None, DefeatSpelling())


def _details(link: Link) -> tuple[object, ...]:
    said = link.name, link.description, link.claim_points
    return *said, link.state, link.reason, link.defeated, link.notation


def _targeted(argument: Argument) -> set[str]:
    """The links that are themselves challenged or scoped."""
    return set(filter(argument.links.__contains__, argument.below))


def near(parsed: ParsedFile, wanted: Argument, ids: set[str]) -> list[Relationship]:
    """The relationships that a change at these elements may alter, join or have to respect."""
    ids = ids.union(wanted.links[id].parent for id in _targeted(wanted))
    is_element = parsed.boxes.__contains__
    aimed = [r for r in parsed.relationships if not all(map(is_element, r.parent_nodes))]
    nodes = {node for r in aimed for node in (r.node, *r.parent_nodes)}

    def is_headed(r: Relationship, ids: set[str]) -> bool:
        return r.node in nodes or r.strategy in ids or not ids.isdisjoint(r.parents)

    touched = [
        r for r in parsed.relationships if is_headed(r, ids) or not ids.isdisjoint(r.children)
    ]
    ends = ids.union(*((*r.parents, *r.children, r.strategy or "") for r in touched))
    return [r for r in parsed.relationships if is_headed(r, ends)]


class Relinking:
    """Plans by changing the parsed relationships; `write` then changes their nodes."""

    def __init__(
        self, file: EditableFile, wanted: Argument, relationships: list[Relationship]
    ) -> None:
        """`relationships` are those that the changes may concern, as `near` finds them."""
        self._file, self._wanted = file, wanted
        self._before = file.parsed.argument
        self.relationships = [r for r in relationships if r.ends()]
        self._filed = {r: (r.parents[:], r.children[:], r.strategy) for r in self.relationships}
        self._lift_childless_strategies()
        self._firsts = {r: r.first_link() for r in self.relationships}
        self._to_describe: set[Relationship] = set()
        # Relationships left with no link, by their child: it may only have moved.
        self._spare: defaultdict[str, list[Relationship]] = defaultdict(list)
        self._inferences: defaultdict[str, list[Relationship]] = defaultdict(list)
        self._direct: dict[str, Relationship] = {}
        self._packages: dict[Family, Node | None] = {}

    def _lift_childless_strategies(self) -> None:
        """While planning, they are reasonings like any other."""
        inferences = [
            r for r in self.relationships if (r.cls, r.kind) == (INFERENCE, "supported_by")
        ]
        developed = {id for r in inferences for id in (*r.parents, r.strategy)}
        for r in inferences:
            if not (r.strategy or r.children[1:] or r.children[0] in developed):
                links = map(self._wanted.links.get, r.link_ids())
                if all(link and self._is_head(link) for link in links):
                    r.strategy, r.children = r.children[0], []

    def plan(self, changed: Collection[str], recast: Collection[str]) -> dict[Family, None]:
        """Returns the families that gained a relationship or a source."""
        given = {id for relationship in self.relationships for id in relationship.link_ids()}
        for relationship in self.relationships:
            self._trim(relationship, changed, recast)
        self._drop_spent()
        self._rehouse_orphans()
        # A relationship can be the target of another for its first link alone.
        anchored = set(map(Relationship.first_link, self.relationships))
        targeted = _targeted(self._wanted)
        adrift = targeted - anchored
        for relationship in self.relationships if adrift else ():
            self._keep(relationship, lambda link: link.id not in adrift)
        self._drop_spent()
        placed = set(map(Relationship.first_link, self.relationships))
        for relationship in self.relationships:
            self._index(relationship)
            placed.update(id for id in relationship.link_ids() if id not in self._wanted.below)
        links = self._wanted.links
        unplaced = given.union(changed, targeted) - placed
        loose = [links[id] for id in unplaced if id in links and self._needs_node(id, changed)]
        rank = {id: at for at, id in enumerate(self._file.nodes)}
        loose.sort(key=lambda link: (rank.get(link.parent, len(rank)), link.parent, link.kind))
        families = dict.fromkeys((link.parent, link.kind) for link in loose)
        ids = {link.id for link in loose}
        loose = [k for family in families for k in self._wanted.links_below(*family) if k.id in ids]
        # A strategy's inference must be there before its children can join it.
        loose.sort(key=lambda k: self._is_strategy(k.parent) and 2 - self._is_head(k))
        for link in loose:
            self._place(link)
        return families

    def _needs_node(self, id: str, changed: Collection[str]) -> bool:
        """All do but the link that a Forge tag gives, for as long as the tag is enough."""
        node = self._file.parsed.nodes.get(id)
        is_tagged = node in self._file.parsed.boxes and id not in changed
        return not is_tagged or id in self._wanted.below

    def _base(self, id: str) -> str:
        node = self._file.nodes.get(id)
        cls = "" if node is None else self._file.style.class_of(node)
        return ELEMENTS.get(cls, UNKNOWN_ELEMENT)[0]

    def _is_strategy(self, id: str) -> bool:
        return self._base(id) == REASONING

    def _is_head(self, link: Link) -> bool:
        """Whether a link can be an inference whose reasoning is its child."""
        return (
            link.kind == "supported_by"
            and not self._file.style.uses_gsn
            and self._is_strategy(link.child)
            # Context on such an inference would be read as the strategy's.
            and not any(self._wanted.links_below(link.id, "in_context_of"))
        )

    def _written(self, link: Link) -> tuple[object, ...]:
        """All that a relationship says of a link. Links can share one only if this is equal."""
        return *_details(link), self._file.spelling(link.id)

    def _is_bare(self, link: Link) -> bool:
        return self._written(link) == _BARE and link.id not in self._wanted.below

    def _class_for(self, link: Link) -> str:
        if self._file.style.uses_gsn and link.kind != "challenged_by":
            return "SupportedBy" if link.kind == "supported_by" else "InContextOf"
        if link.kind == "in_context_of":
            return CONTEXT
        is_module = self._wanted.elements[link.child].role == "module"
        return EVIDENCE if self._base(link.child) == REFERENCE and not is_module else INFERENCE

    def _keep(self, r: Relationship, test: Callable[[Link], bool]) -> None:
        """Cuts a relationship down to links that are wanted and pass the test."""

        def stays(parent: str, child: str) -> bool:
            link = self._wanted.links.get(link_id(r.kind, parent, child))
            return link is not None and test(link)

        if r.strategy:
            r.parents = [parent for parent in r.parents if stays(parent, r.strategy)]
            r.children = [child for child in r.children if stays(r.strategy, child)]
        else:
            parents = [p for p in r.parents if any(stays(p, child) for child in r.children)]
            r.children = [c for c in r.children if parents and all(stays(p, c) for p in parents)]
            r.parents = parents

    def _trim(self, r: Relationship, changed: Collection[str], recast: Collection[str]) -> None:
        ends = (*r.parents, *r.children, r.strategy)
        if not any(id in changed for id in r.link_ids()) and not any(e in recast for e in ends):
            return
        if r.strategy in recast and not self._is_strategy(r.strategy or ""):
            r.parents, r.children = [], []
        if r.strategy and not r.parents and r.marks is not NO_MARKS:
            # Its marks are on links that have no place for them: each gets a relationship.
            r.children = []

        def suits(link: Link) -> bool:
            if r.downward or r.cls not in (INFERENCE, EVIDENCE) or link.child == r.strategy:
                return True
            if link.child in recast and (self._is_head(link) or self._class_for(link) != r.cls):
                return False
            is_gathered = link.parent in recast and self._is_strategy(link.parent)
            return not (is_gathered and r.kind == "supported_by" and self._is_bare(link))

        self._keep(r, suits)
        links = [self._wanted.links[id] for id in r.link_ids()]
        described = {link.id for link in links[: r.described()]}
        if any(link.id in changed for link in links):
            shared = self._written(links[0])
            self._keep(r, lambda k: self._written(k) == (shared if k.id in described else _BARE))
            if not described.isdisjoint(changed):
                self._to_describe.add(r)
        if r.parents[1:] and any(self._wanted.links_below(r.first_link(), "challenged_by")):
            # A challenge to the relationship would reach its other targets too.
            r.parents = r.parents[:1]

    def _drop_spent(self) -> None:
        for r in self.relationships:
            if not r.ends():
                self._spare[self._before.links[self._firsts[r]].child].append(r)
        self.relationships = [r for r in self.relationships if r.ends()]

    def _rehouse_orphans(self) -> None:
        """An inference that lost its target now targets its strategy."""
        orphans = dict.fromkeys(
            r for r in self.relationships if self._filed[r][0] and not r.parents
        )
        placed = {id for r in self.relationships if r not in orphans for id in r.link_ids()}
        for r in orphans:
            r.parents, r.strategy = [r.strategy or ""], None
            self._keep(r, lambda link: link.id not in placed)
            placed.update(r.link_ids())
            self._to_describe.add(r)
        self._drop_spent()

    def _index(self, r: Relationship) -> None:
        for parent in (*r.parents, r.strategy or ""):
            self._packages[parent, r.kind] = r.node.getparent()
        if r.strategy:
            self._inferences[r.strategy].append(r)
        elif r.kind == "supported_by" and len(r.parents) == 1 and self._is_strategy(r.parents[0]):
            was_inference = r in self._filed and self._filed[r][2] == r.parents[0]
            links = (self._wanted.links[id] for id in r.link_ids())
            if (was_inference or r.cls == INFERENCE) and all(map(self._is_bare, links)):
                self._direct.setdefault(r.parents[0], r)

    def _place(self, link: Link) -> None:
        if self._is_head(link):
            self._place_head(link)
        elif link.kind != "supported_by" or not self._is_bare(link) or not self._join(link):
            self._index(self._make(link, [link.child], None))

    def _place_head(self, link: Link) -> None:
        others = self._inferences[link.child]
        if not others and (r := self._direct.pop(link.child, None)):
            r.parents, r.strategy = [link.parent], link.child
            self._to_describe.add(r)
        else:
            # Each parent's inference lists the sources, as other tools expect.
            children = next((r.children[:] for r in others if r.parents), [])
            r = self._make(link, children, link.child)
        self._index(r)

    def _join(self, link: Link) -> bool:
        cls = self._class_for(link)
        hosts = [r for r in self._inferences[link.parent] if r.cls == cls and not r.downward]
        if not hosts and cls == INFERENCE and link.parent in self._direct:
            hosts = [self._direct[link.parent]]
        for r in [r for r in hosts if r is hosts[-1] or r.children == hosts[-1].children]:
            r.children.append(link.child)
        return bool(hosts)

    def _make(self, link: Link, children: list[str], strategy: str | None) -> Relationship:
        file, cls = self._file, self._class_for(link)
        for r in self._spare.get(link.child, ()):
            old = self._before.links[self._firsts[r]]
            is_alike = (old.kind == "challenged_by") == (link.kind == "challenged_by")
            if is_alike and _details(old) == _details(link) and r.downward == RELATIONSHIPS[cls][1]:
                self._spare[link.child].remove(r)
                if r.cls != cls:
                    file.style.set_class(r.node, cls)
                r.cls, r.kind = cls, link.kind
                break
        else:
            package = self._packages.get((link.parent, link.kind))
            if package is None or package in file.source.removed:
                owner = link.parent if link.parent in file.nodes else link.child
                package = file.nodes[self._wanted.elements[owner].module]
            stem = "challenge" if link.kind == "challenged_by" else cls.removeprefix("Asserted")
            node = file.style.member(package, cls, None, f"{stem}_{link.child}")
            if link.kind == "challenged_by":
                file.source.set(node, "isCounter", "true")
            r = Relationship(node, cls, link.kind, RELATIONSHIPS[cls][1])
        r.parents, r.children, r.strategy = [link.parent], children, strategy
        self._to_describe.add(r)
        self.relationships.append(r)
        return r

    def write(self) -> None:
        file = self._file
        for spare in self._spare.values():
            for r in spare:
                file.source.remove(r.node)
        for r in self.relationships:
            if r.strategy and not r.children and self._filed.get(r) != (r.parents, [], r.strategy):
                r.children, r.strategy = [r.strategy], None
        by_node = {r.node: r for r in self.relationships}
        anchors: dict[str, Node] = {}
        for r in self.relationships:
            anchors.setdefault(r.first_link(), r.node)

        def stands_for(node: Node, by: Relationship) -> str | None:
            if target := by_node.get(node):
                return (by.kind == "in_context_of" and target.strategy) or target.first_link()
            return file.parsed.ids.get(node)

        for r in self.relationships:
            parents, children, strategy = self._filed.get(r, ([], [], None))
            up, down = ("source", "target") if r.downward else ("target", "source")
            ends = {}
            if children != r.children:
                ends[down] = [file.nodes[child] for child in r.children]
            present = {stands_for(n, r): n for n in r.parent_nodes if n is not None}
            if parents != r.parents or any(parent not in present for parent in r.parents):
                ends[up] = [_first_of(p, present, file.nodes, anchors) for p in r.parents]
            for feature in sorted(ends):
                file.references.point(r.node, feature, ends[feature])
            if strategy != r.strategy:
                file.point(r.node, "reasoning", [r.strategy] if r.strategy else [])
            if r in self._to_describe:
                self._describe(r)

    def _describe(self, r: Relationship) -> None:
        file, link = self._file, self._wanted.links[r.first_link()]
        if r not in self._filed and self._written(link) == _BARE:
            return
        file.rewording.describe(r.node, link.name, link.description)
        file.mark(r.node, link.claim_points)
        declare_link(file, r.node, link, file.spelling(link.id))
        notate(file, r.node, link)
        file.rewording.tag(r.node, {REASON_TAG: link.reason or None})


def _first_of(id: str, *tables: Mapping[Any, Node]) -> Node:
    return next(table[id] for table in tables if id in table)
