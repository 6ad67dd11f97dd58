"""One round of edits that brings a file towards an argument."""

from collections.abc import Iterable, Mapping, Set

from lxml import etree
from msgspec.structs import replace

from casewright_core.argument.edit import Delta
from casewright_core.argument.reach import reach
from casewright_core.argument.records import Annex, Element, Link, Module, Record, Term
from casewright_core.argument.resting import holder_of
from casewright_core.sacm import annexes, ordering, recasting
from casewright_core.sacm.declaring import disputes
from casewright_core.sacm.editable_file import EditableFile
from casewright_core.sacm.members import TERM_TAG, TOP_LEVEL_TAG
from casewright_core.sacm.parsing import Node
from casewright_core.sacm.reader import STRATEGY_TARGET_TAG
from casewright_core.sacm.relinking import Relinking, near
from casewright_core.sacm.vocabulary import GLOSSARIES, MODULES, local
from casewright_core.sacm.wording import Words

_OF_THE_PACKAGE = ("name", "description", "note", "taggedValue")


class Patch:
    """The first round writes natural SACM. Later ones add tags for what did not read back."""

    def __init__(self, file: EditableFile, delta: Delta, *, is_first: bool) -> None:
        self._file, self._delta, self._is_first = file, delta, is_first
        self._wanted = delta.after
        packages = file.parsed.packages
        self._home = annexes.home_of(packages)
        self._is_bare = packages[self._home] in MODULES
        self._glossary = next((n for n, cls in packages.items() if cls in GLOSSARIES), None)

    def apply(self, rank: Mapping[str, int], restated: Iterable[str] = ()) -> None:
        """New records enter the file in order of `rank`.

        The outcomes of the `restated` records are written afresh, though they have not changed.
        """
        file, wanted = self._file, self._wanted
        changes = [
            pair for pair in self._delta.changes() if not isinstance(pair[0] or pair[1], Annex)
        ]
        self._write_annexes()
        links = {k.id: k for pair in changes for k in pair if isinstance(k, Link)}
        pairs: list[tuple[Record | None, Record]] = []
        doomed = []
        for old, new in changes:
            if old and not isinstance(old, Link) and not _can_become(old, new):
                doomed.append(file.nodes.pop(old.id))
                old = None
            if new and not isinstance(new, Link):
                pairs.append((old if type(old) is type(new) else None, new))
        pairs.sort(key=lambda pair: rank.get(pair[1].id, len(rank)))
        self._add_modules([new for old, new in pairs if isinstance(new, Module) and not old])
        # Every node is made before any is filled in, since they may refer to each other.
        elements = [
            (self._seat(old if isinstance(old, Element) else None, new), new)
            for old, new in pairs
            if isinstance(new, Element)
        ]
        self._rehouse({new.id for old, new in elements if old.module != new.module}, doomed)
        recast = {new.id for old, new in elements if self._update_element(old, new)}
        for old, new in pairs:
            if isinstance(new, Module):
                file.rewording.describe(file.nodes[new.id], new.name)
            elif isinstance(new, Term):
                self._update_term(old if isinstance(old, Term) else None, new)
        # Challenges to a new element are new too, and lead to it.
        filed = ((o, n) for o, n in elements if n.id in self._delta.before.elements)
        marked = (n.id for o, n in filed if (o.defeated, o.role) != (n.defeated, n.role))
        disputed = self._redeclare(links, [*marked, *sorted(recast), *restated])
        reordered = dict.fromkeys(self._delta.reordered())
        if links or recast or disputed or (reordered and self._is_first):
            changed = links.keys() | disputed | self._retire_strategy_targets(links)
            known = (links.get(id) or self._delta.before.links[id] for id in changed)
            ids = recast.union(*map(_ends, known), (parent for parent, _ in reordered))
            relinking = Relinking(file, wanted, near(file.parsed, wanted, ids))
            families = reordered | relinking.plan(changed, recast)
            families |= dict.fromkeys((link.parent, link.kind) for link in links.values())
            ordering.unpin(file, families)
            ordering.arrange(file, wanted, relinking.relationships, families)
            relinking.write()
        elif reordered:
            ordering.pin(file, wanted, reordered)
        for node in doomed:
            file.source.remove(node)
        for package in filter(file.parsed.packages.__contains__, doomed):
            file.warnings += (
                f"The {file.style.class_of(child)} at line {child.sourceline} goes with its module."
                for child in package.iterchildren(etree.Element)
                if local(child.tag) not in _OF_THE_PACKAGE and child not in file.parsed.ids
            )

    def _write_annexes(self) -> None:
        before, after = self._delta.before.annexes, self._wanted.annexes
        changed = (id for id in self._delta.ids if before.get(id) != after.get(id))
        tags = {
            annexes.tag_of(id): annexes.written(after[id]) if id in after else None
            for id in changed
        }
        if tags:
            self._file.rewording.tag(self._home, tags)

    def _rehouse(self, moved: Set[str], doomed: list[Node]) -> None:
        """A relationship follows its parent to another module, and leaves one that is removed."""
        file, before = self._file, self._delta.before
        leaving = set(filter(file.parsed.packages.__contains__, doomed))
        for r in file.parsed.relationships if moved or leaving else ():
            holders = (holder_of(before, id) for id in (*r.parents, r.strategy) if id)
            holder = next(filter(None, map(self._wanted.elements.get, holders)), None)
            if holder and (holder.id in moved or r.node.getparent() in leaving):
                package = file.nodes[holder.module]
                if r.node.getparent() is not package:
                    file.source.move_into(r.node, package)

    def _redeclare(self, changed: Mapping[str, Link], ids: list[str]) -> set[str]:
        """Writes the defeats of the elements in each dispute that changed. Returns its links."""
        wanted = self._wanted
        targets = (link.parent for link in changed.values() if link.kind == "challenged_by")
        challenged = (id for id in changed if id in wanted.below)
        disputed = disputes(wanted, [*ids, *targets, *challenged])
        for id in disputed:
            if id in wanted.elements:
                recasting.redeclare(self._file, wanted.elements[id])
        return {id for id in disputed if id in wanted.links}

    def _add_modules(self, modules: list[Module]) -> None:
        file, style = self._file, self._file.style
        new = {module.id for module in modules}
        inner: dict[str | None, list[str]] = {}
        for module in modules:
            inner.setdefault(module.parent if module.parent in new else None, []).append(module.id)
        for id in reach(inner.get(None, []), lambda id: inner.get(id, [])):
            parent = self._wanted.modules[id].parent
            if parent or self._is_bare:
                package = file.nodes[parent] if parent else self._home
                node = style.member(package, "Module" if style.uses_gsn else "ArgumentPackage", id)
                if not parent:
                    file.rewording.tag(node, {TOP_LEVEL_TAG: "true"})
            else:
                node = style.package(self._home, "argumentPackage", id)
            file.nodes[id] = node

    def _seat(self, old: Element | None, new: Element) -> Element:
        """Gives an element a node in its module. Returns what that node says so far."""
        file = self._file
        package = file.nodes[new.module]
        if old is None:
            cls = recasting.class_for(file, new, self._wanted)
            file.nodes[new.id] = file.style.member(package, cls, new.id)
            return Element(new.id, "other", new.module)
        node = file.nodes[new.id]
        may_stay = file.style.is_loose(node) and old.module == new.module
        if node.getparent() is not package and not may_stay:
            file.style.move_into(node, package)
        return old

    def _update_element(self, old: Element, new: Element) -> bool:
        """Returns whether an element that was in the file changed its class."""
        file = self._file
        node = file.nodes[new.id]
        cls = file.style.class_of(node)
        is_filed = node in file.parsed.boxes
        if _words(old) != _words(new) or not is_filed:
            file.rewording.reword(node, _words(new))
        if self._is_first and old.text and old.text != new.text:
            untouched = set(old.translations).intersection(new.translations)
            file.warnings += sorted(
                f"{new.id} was reworded and its {t.language} translation was not. "
                "Check that they still say the same."
                for t in untouched
                if t.field == "text"
            )
        # A role that shifted only because links did is pinned, and its class left alone.
        if old.role != new.role and is_filed and not self._is_first:
            recasting.pin_role(file, node, new)
            old = replace(old, role=new.role)
        recasting.recast(file, node, old, new, self._wanted)
        return file.style.class_of(node) != cls

    def _update_term(self, old: Term | None, new: Term) -> None:
        file, style = self._file, self._file.style
        if old is None:
            file.nodes[new.id] = self._add_term(new.id)
        node = file.nodes[new.id]
        name = file.rewording.words(node)[1]
        if old is None or old.name != new.name:
            is_group = style.class_of(node) == "ArgumentGroup"
            if not is_group:
                file.source.set(node, "value", new.name)
            # A name that says more than the term itself, such as what it abbreviates, stays.
            is_copy = (
                name.casefold() == old.name.casefold() if old else style.dialect.terms_have_names
            )
            if is_copy or is_group or not new.name:
                name = new.name
        file.rewording.describe(node, name, new.text)

    def _add_term(self, id: str) -> Node:
        file, style = self._file, self._file.style
        if self._glossary is None and self._is_bare:
            node = style.member(self._home, "ArgumentGroup", id)
            file.rewording.tag(node, {TERM_TAG: "true"})
            return node
        if self._glossary is None:
            self._glossary = style.package(self._home, "terminologyPackage", None)
            file.rewording.describe(self._glossary, "Terminology")
        return style.member(self._glossary, style.dialect.term_class, id)

    def _retire_strategy_targets(self, changed: Mapping[str, Link]) -> set[str]:
        """Forge's tag gives way to an inference once its strategy's support changes."""
        file = self._file
        ends = {end for k in changed.values() if k.kind == "supported_by" for end in _ends(k)}
        freed: set[str] = set()
        for node, box in file.parsed.boxes.items():
            if STRATEGY_TARGET_TAG in box.tags and box.id in ends:
                file.rewording.tag(node, {STRATEGY_TARGET_TAG: None})
                above = self._delta.before.above.get(box.id, ())
                freed.update(id for id in above if file.parsed.nodes[id] is node)
        return freed


def _ends(link: Link) -> tuple[str, str]:
    return link.parent, link.child


def _can_become(old: Record, new: Record | None) -> bool:
    if isinstance(old, Module) and isinstance(new, Module):
        return old.parent == new.parent
    return type(old) is type(new)


def _words(element: Element) -> Words:
    return element.language, element.name, element.text, element.description, element.translations
