"""Keeps every reference in a file, foreign ones too, on the node that it named."""

from collections import defaultdict
from itertools import chain

from casewright_core.sacm.addresses import NodeAddresses, pointer
from casewright_core.sacm.parsing import Node
from casewright_core.sacm.reader import ParsedFile
from casewright_core.sacm.referrers import HeldReference, Referrers
from casewright_core.sacm.source import SourceText
from casewright_core.sacm.style import FileStyle
from casewright_core.sacm.vocabulary import local


class References:
    """Is made before any edit, and rewrites references once the tree has its last shape."""

    def __init__(
        self, parsed: ParsedFile, source: SourceText, style: FileStyle, warnings: list[str]
    ) -> None:
        self._parsed, self._source, self._style, self._warnings = parsed, source, style, warnings
        self._referrers = Referrers(parsed, source)
        self._wanted: dict[tuple[Node, str], list[Node]] = {}
        self._forgotten: set[tuple[Node, str]] = set()
        placed = chain(parsed.ids, (relationship.node for relationship in parsed.relationships))
        # A file may give ids to some nodes and still refer to others by position.
        has_paths = style.is_positional or any(
            token.lstrip("#").startswith("/") and target is not None
            for held in self._referrers.held
            for token, target in zip(held.tokens, held.targets, strict=True)
        )
        self._paths = {n: parsed.addresses.path(n) for n in placed} if has_paths else {}

    def point(self, node: Node, feature: str, targets: list[Node]) -> None:
        """Makes these all that a feature names, but for addresses that led nowhere."""
        self._wanted[node, feature] = targets

    def forget(self, node: Node, feature: str) -> None:
        """For a feature that the caller has removed."""
        self._forgotten.add((node, feature))

    def settle(self) -> NodeAddresses:
        """Returns the addresses of the edited tree."""
        self._drop_endless()
        self._make_addressable()
        self._referrers.catch_up()
        removed = self._source.removed
        addresses = self._parsed.addresses.after(removed, self._source.reidentified)
        for held in self._referrers.held:
            if held.node not in removed and (held.owner, held.feature) not in self._forgotten:
                self._mend(held, addresses)
        for (node, feature), targets in self._wanted.items():
            if node not in removed:
                self._write(node, feature, [t for t in targets if t not in removed], addresses)
        for node, name, id in self._referrers.lookalikes:
            if node not in removed and self._parsed.addresses.known[id] in removed:
                self._warnings.append(
                    f'The {self._called(node)} still has {name}="{id[:120]}", which was the id of '
                    "something now removed. Check it in the tool that wrote it."
                )
        if any(n not in removed and addresses.path(n) != old for n, old in self._paths.items()):
            self._warnings.append(
                "This file refers to elements by position, and positions have shifted. Its own "
                "references were updated; check other files that point into it, such as diagram "
                "layouts and trace models."
            )
        return addresses

    def _drop_endless(self) -> None:
        """Removes relationships that give no link, once one of their ends has wholly gone."""
        removed, count = self._source.removed, 0
        while count < len(removed):
            count = len(removed)
            self._referrers.catch_up()
            ends: defaultdict[tuple[Node, str], list[Node | None]] = defaultdict(list)
            for held in self._referrers.held:
                end = held.owner, held.feature
                if held.feature in ("source", "target") and end not in self._wanted:
                    ends[end] += held.targets
            for (owner, _), targets in ends.items():
                is_member = owner not in removed and owner.getparent() in self._parsed.packages
                if is_member and targets and removed.issuperset(targets):
                    self._warnings.append(
                        f"The {self._called(owner)} was removed with the element it related."
                    )
                    self._source.remove(owner)

    def _make_addressable(self) -> None:
        """In a file that refers by id, a target needs an id that is its alone."""
        if self._style.is_positional:
            return
        addresses = self._parsed.addresses
        for targets in self._wanted.values():
            for target in targets:
                id = addresses.id_of(target) or ""
                is_shadowed = id in self._parsed.in_use.ids and addresses.resolve(id) is not target
                if is_shadowed or id.split() != [id] or id[0] in "#/":
                    self._style.identify(target, self._parsed.ids.get(target), "element")

    def _mend(self, held: HeldReference, addresses: NodeAddresses) -> None:
        tokens = []
        for token, target in zip(held.tokens, held.targets, strict=True):
            if target in self._source.removed:
                if (held.owner, held.feature) not in self._wanted:
                    self._warn_dropped(held, self._parsed.ids.get(target) or token)
            elif addresses.resolve(token) is target:
                tokens.append(token)
            elif target is None:
                # It led nowhere, and would now lead to something new that it never meant.
                self._warn_dropped(held, token)
            else:
                bare = token.removeprefix("#")
                id = None if bare.startswith("/") else addresses.id_of(target)
                tokens.append(token.removesuffix(bare) + (id or addresses.path(target)))
        if tokens == held.tokens:
            return
        if not tokens and held.node is not held.owner:
            self._source.remove(held.node)
        elif held.attribute is None:
            self._source.set_text(held.node, tokens[0])
        else:
            self._source.set(held.node, held.attribute, " ".join(tokens) or None)

    def _warn_dropped(self, held: HeldReference, target: str) -> None:
        self._warnings.append(
            f"The {self._called(held.owner)} no longer has the {held.feature} "
            f"{target[:120]}, which is not in the case."
        )

    def _called(self, node: Node) -> str:
        return f"{self._style.class_of(node)} at line {node.sourceline}"

    def _write(
        self, node: Node, feature: str, targets: list[Node], addresses: NodeAddresses
    ) -> None:
        source, style = self._source, self._style
        children = [child for child in node if local(child.tag) == feature]
        inline = addresses.tokens(node.get(feature, ""))
        spelled = {addresses.resolve(token): token for token in inline}

        def address(target: Node) -> str:
            id = None if style.is_positional else addresses.id_of(target)
            return spelled.get(target) or id or addresses.path(target)

        # Forge files that point with `ref` keep the reasoning in an attribute.
        as_child = feature in ("source", "target", "reasoning" if style.pointer == "href" else "")
        if not children and (inline or not (style.dialect.references_are_children and as_child)):
            dangling = [token for token in inline if addresses.resolve(token) is None]
            source.set(node, feature, " ".join([*map(address, targets), *dangling]) or None)
            return
        source.set(node, feature, None)
        attribute, sample = pointer(children[0]) if children else (style.pointer, "")
        mark = "#" if sample.startswith("#") or local(attribute) == "href" else ""
        by_target: dict[Node, Node] = {}
        spare = []
        wanted = dict.fromkeys(targets)
        for child in children:
            target = addresses.resolve(pointer(child)[1])
            if target is not None and target in wanted and target not in by_target:
                by_target[target] = child
            elif target is not None:
                spare.append(child)
        after = children[-1].getnext() if children else _first_after(node, feature)
        for target in wanted:
            if target not in by_target:
                child = by_target[target] = source.add(node, feature, after)
                if attribute is None:
                    source.set_text(child, address(target))
                else:
                    source.set(child, attribute, mark + address(target))
        for child in spare:
            source.remove(child)
        source.arrange(list(by_target.values()), [by_target[target] for target in wanted])


def _first_after(node: Node, feature: str) -> Node | None:
    """Keeps a relationship's ends in their usual order: source, target, reasoning."""
    later = {"source": ("target", "reasoning"), "target": ("reasoning",)}.get(feature, ())
    return next((child for child in node if local(child.tag) in later), None)
