"""From SACM 1.0's relationships, and its three ways to attach a strategy, to links."""

from collections import defaultdict
from collections.abc import Mapping

from casewright_core.argument.records import Direction, Link, LinkKind, Notation
from casewright_core.conversion.outline import Outline
from casewright_core.conversion.sacm1_direction import Arrow, direction_of
from casewright_core.sacm.addresses import NodeAddresses
from casewright_core.sacm.extras import notation_of
from casewright_core.sacm.marks import Marks, marks_of
from casewright_core.sacm.parsing import Node
from casewright_core.sacm.unknowns import unfinished

RELATIONSHIPS: dict[str, LinkKind] = {
    "AssertedInference": "supported_by",
    "AssertedEvidence": "supported_by",
    "AssertedContext": "in_context_of",
    "AssertedChallenge": "challenged_by",
    "AssertedCounterEvidence": "challenged_by",
}

# What an address leads to, and the address.
_End = tuple[Node | None, str]


def kind_of(node: Node, cls: str) -> LinkKind | None:
    """Whatever its class, a relationship that may be a counter is a challenge."""
    return "challenged_by" if marks_of(node, {}).may_counter() else RELATIONSHIPS.get(cls)


def is_said(value: str) -> bool:
    """CertWare writes None where there is none."""
    return value.strip().lower() not in ("", "none")


def wording(node: Node) -> list[str]:
    """The content, then the description."""
    texts = (node.get(key) or node.findtext(key) or "" for key in ("content", "description"))
    return list(filter(is_said, dict.fromkeys(map(str.strip, texts))))


class Sacm1Links:
    """Adds a file's links to the outline that holds its elements."""

    def __init__(
        self,
        outline: Outline,
        addresses: NodeAddresses,
        handles: Mapping[Node, str],
        classes: Mapping[Node, str],
        direction: Direction | None,
    ) -> None:
        self._outline, self._addresses = outline, addresses
        self._elements: dict[Node | None, str] = {
            node: handle for node, handle in handles.items() if handle in outline.elements
        }
        self._multiplicities = {
            handle: tag.get("value", "").strip()
            for node, handle in handles.items()
            for tag in node.iterfind("{*}taggedValue[@key='multiplicity']")
        }
        self._kinds: dict[Node | None, LinkKind] = {
            node: kind
            for node, cls in classes.items()
            if node not in handles and (kind := kind_of(node, cls))
        }
        nodes = [node for node in self._kinds if node is not None]
        self._sources = {node: self._ends(node, "source") for node in nodes}
        self._targets = {node: self._ends(node, "target") for node in nodes}
        self._is_parent_first = self._turn(nodes, direction)
        self._strategies: defaultdict[Node | None, list[str]] = defaultdict(list)
        # The links that are meant when another relationship targets this one.
        self._heads: dict[Node | None, list[str]] = {}
        self._described: list[tuple[str, str]] = []
        for node in self._attach_strategies(nodes):
            del self._targets[node]
        self._emit_all()
        joined = {frozenset((link.parent, link.child)) for link in outline.links.values()}
        for strategy, child in self._described:
            if frozenset((strategy, child)) not in joined:
                outline.join("supported_by", strategy, child)

    def only_in_context(self) -> set[str]:
        """The elements that scope something and do nothing else."""
        links = self._outline.links.values()
        scoping = {link.child for link in links if link.kind == "in_context_of"}
        return scoping - {link.child for link in links if link.kind != "in_context_of"}

    def _ends(self, node: Node, feature: str) -> list[_End]:
        addresses = self._addresses
        return [(addresses.resolve(token), token) for token in addresses.references(node, feature)]

    def _is(self, node: Node | None, role: str) -> bool:
        return node in self._elements and self._outline.elements[self._elements[node]].role == role

    def _shown_by(self, node: Node) -> Direction | None:
        """Information is never a parent, and a relationship is never a child."""

        def rank(ends: list[_End]) -> set[int]:
            known = (end for end, _ in ends if end in self._elements or end in self._kinds)
            return {0 if self._is(e, "solution") else 2 if e in self._kinds else 1 for e in known}

        sources, targets = rank(self._sources[node]), rank(self._targets[node])
        if sources and targets and max(sources) < min(targets):
            return "child-first"
        return "parent-first" if sources and targets and max(targets) < min(sources) else None

    def _turn(self, nodes: list[Node], direction: Direction | None) -> bool:
        """Makes every source a child. Returns whether the file as a whole has them as parents."""

        def handles(ends: list[_End]) -> list[str]:
            return [self._elements[end] for end, _ in ends if end in self._elements]

        shown = {node: self._shown_by(node) for node in nodes}
        arrows = [
            Arrow(handles(self._sources[n]), handles(self._targets[n]), shown[n], n.sourceline or 1)
            for n in nodes
            if self._kinds[n] != "challenged_by"
        ]
        direction = direction or direction_of(arrows, self._outline.notes)
        for node in nodes:
            # A claim may well challenge evidence.
            is_open = self._kinds[node] == "challenged_by" and shown[node] == "parent-first"
            if (direction if is_open else shown[node] or direction) == "parent-first":
                self._sources[node], self._targets[node] = self._targets[node], self._sources[node]
                self._outline.notes.add("Links that are written parent first were read that way")
        return direction == "parent-first"

    def _attach_strategies(self, relationships: list[Node]) -> list[Node]:
        """Returns the context relationships that say nothing more than this."""
        for node, element in self._elements.items():
            assert node is not None
            self._outline.line = node.sourceline or 1
            for described, token in self._ends(node, "describedInference"):
                if self._kinds.get(described) == "supported_by":
                    self._strategies[described].append(element)
                elif self._is_parent_first and described in self._elements:
                    # D-Case Editor lists a strategy's children here, beside their links.
                    self._described.append((element, self._elements[described]))
                else:
                    self._outline.dangle("supported_by", None, element, token)
        spent = []
        for node in relationships:
            sources, targets = self._sources[node], self._targets[node]
            reasonings = [end for end in sources if self._is(end[0], "strategy")]
            on_inferences = all(self._kinds.get(end) == "supported_by" for end, _ in targets)
            if self._kinds[node] == "in_context_of" and reasonings and targets and on_inferences:
                self._outline.check_room(len(reasonings) * len(targets))
                for target, _ in targets:
                    self._strategies[target] += (self._elements[end] for end, _ in reasonings)
                self._sources[node] = [end for end in sources if not self._is(end[0], "strategy")]
                if not self._sources[node]:
                    spent.append(node)
        return spent

    def _emit_all(self) -> None:
        """In the file's order, but a relationship that is a target goes before its user."""
        entered: set[Node | None] = set()
        pending = list(reversed(self._targets))
        while pending:
            node = pending[-1]
            if node not in entered:
                entered.add(node)
                inner = (end for end, _ in self._targets[node] if end not in entered)
                pending += [end for end in inner if end is not None and end in self._targets]
            elif pending.pop() not in self._heads:
                self._emit(node)

    def _emit(self, node: Node) -> None:
        outline, kind = self._outline, self._kinds[node]
        outline.line = node.sourceline or 1
        parents, lost_parents = self._parents(node)
        sources = self._sources[node]
        children = [self._elements[end] for end, _ in sources if end in self._elements]
        lost_children = [token for end, token in sources if end not in self._elements]
        strategies = self._strategies[node]
        tops = strategies or children
        self._outline.check_room(len(parents) * len(tops) + len(strategies) * len(children))
        said = {"name": node.get("id", "").strip(), "description": "\n\n".join(wording(node))}
        self._heads[node] = [outline.join(kind, p, top, **said) for p in parents for top in tops]
        below = [outline.join(kind, above, child) for above in strategies for child in children]
        self._mark(node, self._heads[node] or below)
        holder = next(iter(strategies or parents), None)
        for token in lost_children if sources or strategies else [""]:
            outline.dangle(kind, holder, None, token)
        for token in lost_parents if self._targets[node] else [""]:
            outline.dangle(kind, None, next(iter(tops), None), token)

    def _mark(self, node: Node, links: list[str]) -> None:
        outline, marks = self._outline, marks_of(node, {})
        for handle in links:
            if notation := self._notation(outline.links[handle], marks):
                outline.change(handle, notation=notation)
            link = outline.links[handle]
            outline.doubt(
                handle, (*marks.unknown, *unfinished(outline.elements, link, marks.words))
            )
            if "defeated" in marks.words and link.kind != "challenged_by":
                outline.change(handle, defeated=True)
            elif "defeated" in marks.words and not marks.unknown:
                outline.change(handle, state="resolved")

    def _notation(self, link: Link, marks: Marks) -> Notation | None:
        """SACM 1 has no place for it, so files put it in a tagged value of the child."""
        if link.kind == "challenged_by":
            return None
        if not (said := self._multiplicities.get(link.child)):
            return notation_of(marks, {})
        is_optional = said.replace(" ", "").lower() in ("0or1", "0..1", "zeroorone")
        return Notation(not is_optional, is_optional, by="" if is_optional else said[:200])

    def _parents(self, node: Node) -> tuple[list[str], list[str]]:
        """What the relationship's targets stand for, and the addresses that stand for nothing."""
        parents, lost = [], []
        for end, token in self._targets[node]:
            if end in self._elements:
                parents.append(self._elements[end])
            elif self._kinds[node] == "in_context_of" and self._strategies[end]:
                parents += self._strategies[end]
            elif self._heads.get(end):
                parents += self._heads[end]
            else:
                lost.append(token)
        return parents, lost
