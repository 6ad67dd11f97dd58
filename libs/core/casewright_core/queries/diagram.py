"""One frame of the canvas: the part of the argument that is open, laid out."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from itertools import islice
from typing import Any
from weakref import WeakKeyDictionary

from casewright_core.argument.reach import reach
from casewright_core.argument.records import Element, Link
from casewright_core.argument.resting import holder_of
from casewright_core.argument.search import Finder
from casewright_core.diagram.drawing import draw
from casewright_core.diagram.picture import Box
from casewright_core.diagram.roots import in_drawing_order, links_up, roots_above
from casewright_core.diagram.scope import Scope, scope_of
from casewright_core.queries import answers, questions
from casewright_core.queries.lens import Lens
from casewright_core.refusal import Refusal

MOST_BOXES = 1_000
# The children of one box that show at first.
PAGE = 20
# A case opens as many whole levels as stay within this many boxes and pixels across.
_OPENING_BOXES, _OPENING_WIDTH = 80, 4_000
# The most levels that open unasked, and that show above an element that is revealed.
_LEVELS = 24
_MOST_LINES = 10

# By accepted version and module. Finding them is the one step that reads the whole case.
_ACCEPTED_ROOTS: WeakKeyDictionary[Finder, dict[str | None, list[str]]] = WeakKeyDictionary()


def diagram(lens: Lens, question: questions.GetDiagram) -> answers.Diagram:
    if question.focus is not None:
        lens.require(question.focus, Element)
    if question.module is not None and question.module not in lens.argument.modules:
        raise Refusal("not-found", f"There is no module with the id {question.module[:80]!r}.")
    if question.changes_only and not lens.marked:
        raise Refusal("invalid-request", "`changes_only` needs the presentation view.")
    framer = _Framer(lens, question)
    depth = framer.opening_depth() if question.depth is None else question.depth
    scope = framer.scope(depth)
    links = list(scope.links.values())
    removed = {link.id for link in links if lens.mark(link.id) == "removed"}
    picture = draw(
        lens.argument,
        lens.statuses_with,
        scope.depths,
        links,
        lens.language,
        most_lines=_MOST_LINES,
        removed=removed,
    )
    below, above = Counter(link.parent for link in links), Counter(link.child for link in links)
    hiding = framer.hiding_changes(scope)
    checked, accepted = lens.snapshot.checked, lens.snapshot.accepted.checked

    def marks(id: str) -> dict[str, Any]:
        return {"change": lens.mark(id), "groups": lens.snapshot.ledger.touched.get(id, ())}

    def shown(box: Box) -> answers.DiagramBox:
        findings = Counter(f.severity for f in checked.findings(accepted, element=box.id))
        return answers.DiagramBox(
            **dict(box),
            **marks(box.id),
            shown_children=below[box.id],
            hidden_children=len(lens.argument.below.get(box.id, ())) - below[box.id],
            hidden_parents=len(lens.argument.above.get(box.id, ())) - above[box.id],
            hidden_changes=box.id in hiding,
            problems=findings["problem"],
            advisories=findings["advisory"],
        )

    def changed_alone(id: str) -> bool:
        link = lens.argument.links.get(id)
        return link is not None and lens.mark(id) not in {lens.mark(link.child)} - {"changed"}

    elements = lens.argument.elements
    return answers.Diagram(
        width=picture.width,
        height=picture.height,
        boxes=[shown(box) for box in picture.boxes],
        arrows=[answers.DiagramArrow(**dict(arrow), **marks(arrow.id)) for arrow in picture.arrows],
        depth=depth,
        hidden_roots=sum(id not in scope.depths for id in framer.hidden_roots),
        changed_elements=lens.in_order(filter(elements.__contains__, framer.changed))[:MOST_BOXES],
        changed_links=list(filter(changed_alone, framer.changed))[:MOST_BOXES],
        full=len(scope.depths) >= MOST_BOXES,
    )


class _Framer:
    def __init__(self, lens: Lens, question: questions.GetDiagram) -> None:
        self._lens, self._question = lens, question
        argument = self._argument = lens.argument
        self._collapsed = set(question.collapsed.split(","))
        entries = (entry.partition(":") for entry in question.expanded.split(","))
        self._expanded = {id: int(count or PAGE) for id, _, count in entries}
        self.changed = sorted(
            id
            for id in lens.snapshot.ledger.touched
            if (id in argument.elements or id in argument.links) and lens.mark(id)
        )
        # By element: the links below it that show whatever else does.
        self._to_revealed: defaultdict[str, set[str]] = defaultdict(set)
        self._to_changes: defaultdict[str, set[str]] = defaultdict(set)
        self._tops = self._trace(question.reveal.split(","), self._to_revealed)
        if question.changes_only:
            roots = self._in_order(self._trace(self.changed[:MOST_BOXES], self._to_changes))
        else:
            roots = [question.focus] if question.focus else self._in_order(self._all_roots())
        self.hidden_roots = roots[question.roots :]
        self._roots = roots[: question.roots]

    def opening_depth(self) -> int:
        def opened(levels: int) -> Scope:
            def below(id: str, depth: int) -> Iterable[Link]:
                return self._page(id, PAGE) if depth < levels else ()

            return scope_of(self._argument, self._roots, below, _OPENING_BOXES + 1)

        def is_readable(scope: Scope) -> bool:
            if len(scope.depths) > _OPENING_BOXES:
                return False
            links, statuses = list(scope.links.values()), self._lens.statuses_with
            picture = draw(self._argument, statuses, scope.depths, links, most_lines=_MOST_LINES)
            return picture.width <= _OPENING_WIDTH

        levels = _LEVELS
        while levels > 1 and not is_readable(scope := opened(levels)):
            levels = max(1, max(scope.depths.values()) - 1)
        return levels

    def scope(self, open_to: int) -> Scope:
        changes_only = self._question.changes_only

        def shown_below(id: str, depth: int) -> Iterable[Link]:
            wanted = set(self._to_revealed.get(id, ()))
            if wanted or id not in self._collapsed:
                wanted.update(self._to_changes.get(id, ()))
                usual = PAGE if (wanted or depth < open_to) and not changes_only else 0
                wanted.update(link.id for link in self._page(id, self._expanded.get(id, usual)))
            below = self._argument.below.get(id, ()) if wanted else ()
            return (self._argument.links[link] for link in below if link in wanted)

        spared = {link for links in self._to_revealed.values() for link in links}
        return scope_of(
            self._argument, [*self._roots, *self._tops], shown_below, MOST_BOXES, spared
        )

    def hiding_changes(self, scope: Scope) -> set[str]:
        """The boxes with a hidden link that leads to a hidden change."""
        argument, hiding = self._argument, set()

        def up(id: str) -> Iterable[str]:
            if id in scope.depths or id in scope.links:
                hiding.add(holder_of(argument, id))
                return ()
            link = argument.links.get(id)
            return [link.parent] if link else argument.above.get(id, ())

        reach((id for id in self.changed if id not in scope.depths and id not in scope.links), up)
        return hiding

    def _page(self, id: str, count: int) -> list[Link]:
        """The first children, and the context and challenges just behind a long run of them."""
        if not count or not self._is_inside(id):
            return []
        ids, links = self._argument.below.get(id, ()), self._argument.links
        last = (links[link] for link in ids[max(count, len(ids) - PAGE) :])
        first = islice(self._argument.links_below(id), count)
        return [*first, *(link for link in last if link.kind != "supported_by")]

    def _is_inside(self, id: str) -> bool:
        return self._question.module in (None, self._argument.elements[id].module)

    def _in_order(self, roots: Iterable[str]) -> list[str]:
        return in_drawing_order(self._argument, self._lens.in_order(roots))

    def _all_roots(self) -> list[str]:
        lens, module = self._lens, self._question.module
        finder, ledger = lens.snapshot.finder, lens.snapshot.ledger
        known = _ACCEPTED_ROOTS.setdefault(finder, {})
        if module not in known:
            inside = (
                i for i in finder.elements if module in (None, lens.accepted.elements[i].module)
            )
            known[module] = roots_above(lens.accepted, inside, module)
        if not ledger.touched:
            return known[module]
        # Only an element whose links the draft touched can have become a root.
        ids = (*known[module], *sorted(ledger.involved))
        present = (id for id in ids if id in self._argument.elements and self._is_inside(id))
        return roots_above(self._argument, present, module)

    def _trace(self, ids: Iterable[str], ways: defaultdict[str, set[str]]) -> list[str]:
        """Notes in `ways` the links that lead down to these records, and gives where they start."""
        argument, focus, module = self._argument, self._question.focus, self._question.module
        tops: dict[str, None] = {}
        traced: set[str] = set()
        known = [id for id in ids if id in argument.elements or id in argument.links]
        under_focus = self._under_focus(known) if focus else None
        for id in known:
            at, link = holder_of(argument, id), argument.links.get(id)
            if (under_focus is not None and at not in under_focus) or not self._is_inside(at):
                continue
            way = set()
            for step in range(_LEVELS + 1):
                while link:
                    ways[at].add(link.id)
                    link = argument.links.get(link.parent)
                if at in traced and at not in way:
                    break
                if under_focus is None:
                    link = next(links_up(argument, at, module), None)
                else:
                    link = under_focus[at]
                traced.add(at)
                if link is None or at in way or step == _LEVELS:
                    tops[at] = None
                    break
                way.add(at)
                at = holder_of(argument, link.parent)
        return list(tops)

    def _under_focus(self, ids: list[str]) -> dict[str, Link | None]:
        """For each of their ancestors that lies under the focus, its link towards the focus."""
        argument, focus = self._argument, self._question.focus or ""
        below: defaultdict[str, list[Link]] = defaultdict(list)
        found: dict[str, Link | None] = {focus: None}

        def up(id: str) -> Iterable[str]:
            for link in () if id == focus else argument.links_above(id):
                below[parent := holder_of(argument, link.parent)].append(link)
                yield parent

        def down(id: str) -> Iterable[str]:
            for link in below[id]:
                found.setdefault(link.child, link)
                yield link.child

        reach((holder_of(argument, id) for id in ids), up)
        reach([focus], down)
        return found
