"""One view of one snapshot, in one language."""

import re
from collections import Counter
from collections.abc import Iterable
from functools import cached_property
from typing import Any

from casewright_core.argument.graph import Argument
from casewright_core.argument.reach import reach
from casewright_core.argument.records import Element, Link, Role
from casewright_core.argument.search import WORD, searchable, translated_into
from casewright_core.checks.finding import Finding, Waiver
from casewright_core.checks.waivers import HeldWaiver
from casewright_core.queries.answers import Brief
from casewright_core.queries.showing import show_element, show_link, show_module, show_term
from casewright_core.queries.views import ElementView, LinkView, Mark, ModuleView, TermView, View
from casewright_core.refusal import Refusal
from casewright_core.snapshot import Snapshot


class Lens:
    def __init__(
        self,
        snapshot: Snapshot,
        view: View,
        language: str | None,
        waivers: Iterable[HeldWaiver] = (),
    ) -> None:
        self._waivers = waivers
        self.snapshot = snapshot.accepted if view == "accepted" else snapshot
        self.accepted = snapshot.accepted.argument
        self.language = language
        self.marked = view == "presentation"
        self.argument: Argument = snapshot.presentation if self.marked else self.snapshot.argument

    def require(self, id: str, kind: type[Element | Link]) -> None:
        if not isinstance(self.argument.record(id), kind):
            noun = kind.__name__.lower()
            raise Refusal("not-found", f"This view has no {noun} with the id {id[:80]!r}.")

    def finding(self, id: str) -> Finding | None:
        return self.snapshot.checked.finding(self.snapshot.accepted.checked, id)

    @cached_property
    def waivers(self) -> dict[str, Waiver]:
        """Those that cover a finding of this view, by its id."""
        return {
            held.waived.finding_id: held.waiver
            for held in self._waivers
            if held.waived.covers(self.finding(held.waived.finding_id), self.snapshot.argument)
        }

    def with_waiver(self, finding: Finding) -> Finding:
        finding.waiver = self.waivers.get(finding.id)
        return finding

    def mark(self, id: str) -> Mark | None:
        if not self.marked or id not in self.snapshot.ledger.touched:
            return None
        old, new = self.accepted.record(id), self.snapshot.argument.record(id)
        if old is None or new is None:
            return "added" if new else "removed"
        moved = isinstance(new, Link) and (new.parent, new.kind) in self._reordered
        return "changed" if old != new or moved else None

    @cached_property
    def _reordered(self) -> set[tuple[str, str]]:
        return set(self.snapshot.delta.reordered())

    def _draft(self, id: str) -> dict[str, Any]:
        return {"groups": self.snapshot.ledger.touched.get(id, ()), "change": self.mark(id)}

    def element(self, id: str) -> ElementView:
        return show_element(self.argument, id, self.language, **self._draft(id))

    def link(self, id: str) -> LinkView:
        return show_link(self.argument.links[id], **self._draft(id))

    def module(self, id: str) -> ModuleView:
        return show_module(self.argument.modules[id], **self._draft(id))

    def term(self, id: str) -> TermView:
        return show_term(self.argument.terms[id], **self._draft(id))

    def brief(self, id: str) -> Brief:
        element, change = self.argument.elements.get(id), self.mark(id)
        if element is None:
            return Brief(id=id, name="", role="other", text=self.argument.label(id), change=change)
        name = element.shown("name", self.language)
        text = self.argument.statement(id, self.language)
        return Brief(id=id, name=name, role=element.role, text=text, change=change)

    def in_order(self, ids: Iterable[str]) -> list[str]:
        """As in the file, then what the draft added, by label."""
        position = self.snapshot.finder.position

        def key(id: str) -> tuple[int, str, int]:
            if id in position:
                return position[id], "", 0
            prefix = re.sub(r"\d+$", "", id)
            return len(position), prefix, int(id[len(prefix) :] or 0)

        return sorted(ids, key=key)

    def _touched_elements(self) -> list[str]:
        return [id for id in self.snapshot.ledger.touched if id in self.argument.elements]

    def elements(self) -> list[str]:
        filed = self.snapshot.finder.elements
        gone = {id for id in self.snapshot.ledger.touched if id not in self.argument.elements}
        added = (id for id in self._touched_elements() if id not in self.accepted.elements)
        return ([id for id in filed if id not in gone] if gone else filed) + self.in_order(added)

    def parentless(self) -> list[str]:
        argument = self.argument
        candidates = {*self.snapshot.finder.parentless, *self.snapshot.ledger.involved}
        return self.in_order(
            id for id in candidates if id in argument.elements and id not in argument.above
        )

    def census(self) -> Counter[tuple[str, Role]]:
        """The number of elements by module and role."""
        census = self.snapshot.finder.census.copy()
        for id in self.snapshot.ledger.touched:
            for argument, step in ((self.accepted, -1), (self.argument, 1)):
                if element := argument.elements.get(id):
                    census[element.module, element.role] += step
        return +census

    def languages(self) -> list[str]:
        drafted = (self.argument.elements[id] for id in self._touched_elements())
        return sorted(self.snapshot.finder.languages | translated_into(drafted))

    def search(self, query: str) -> list[str]:
        """The elements that hold every blank-separated part of the query."""
        argument, parts = self.argument, query.casefold().split()
        words = set(WORD.findall(query.casefold()))
        if words:
            by_word = (self.snapshot.finder.holding(word) for word in words)
            rarest = min(by_word, key=lambda lists: sum(map(len, lists)))
            # A citation shows the text of what it cites, so it changes with it.
            changed = reach(self._touched_elements(), lambda id: argument.mentioned_by.get(id, ()))
            candidates = {id for ids in (*rarest, changed) for id in ids if id in argument.elements}
        else:
            candidates = set(self.elements())
        texts = ((id, searchable(argument, id)) for id in candidates)
        return self.in_order(id for id, text in texts if all(part in text for part in parts))
