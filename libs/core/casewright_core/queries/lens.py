"""One view of one snapshot, in one language."""

import re
from collections import Counter
from collections.abc import Iterable
from functools import cached_property
from typing import Any
from weakref import WeakKeyDictionary

from casewright_core.argument.graph import Argument
from casewright_core.argument.reach import reach
from casewright_core.argument.records import Element, Link, Role
from casewright_core.argument.search import WORD, named_so, parts_of, searchable, translated_into
from casewright_core.checks.finding import Finding, Waiver
from casewright_core.checks.waivers import HeldWaiver
from casewright_core.queries.answers import Brief
from casewright_core.queries.record_views import show_element, show_link, show_module, show_term
from casewright_core.queries.views import ElementView, LinkView, Mark, ModuleView, TermView, View
from casewright_core.refusal import Refusal
from casewright_core.snapshot import Snapshot
from casewright_core.status.circumstances import Circumstances
from casewright_core.status.statuses import Statuses
from casewright_core.status.summary import Summary
from casewright_core.status.top_claims import top_claims
from casewright_core.status.values import Status

# Counting and listing causes walks the argument, so a revision does it once.
_SUMMARIES: WeakKeyDictionary[Snapshot, Summary] = WeakKeyDictionary()


class Lens:
    def __init__(
        self,
        snapshot: Snapshot,
        view: View,
        language: str | None,
        waivers: Iterable[HeldWaiver] = (),
        circumstances: Circumstances | None = None,
    ) -> None:
        """With no `circumstances`, statuses are those of the file alone."""
        self.circumstances = circumstances or Circumstances.of_file()
        self._waivers = waivers
        self.snapshot = snapshot.accepted if view == "accepted" else snapshot
        self.accepted = snapshot.accepted.argument
        self.language = language
        self.marked = view == "presentation"
        self.argument: Argument = snapshot.presentation if self.marked else self.snapshot.argument

    def require(self, id: str, kind: type[Element | Link]) -> None:
        if not isinstance(self.argument.record(id), kind):
            noun = kind.__name__.lower()
            hint = named_so(self.argument, id) if kind is Element else ""
            raise Refusal("not-found", f"This view has no {noun} with the id {id[:80]!r}{hint}.")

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

    @cached_property
    def statuses(self) -> Statuses:
        return self.snapshot.statuses(self.circumstances)

    @cached_property
    def accepted_statuses(self) -> Statuses:
        return self.snapshot.accepted.statuses(self.circumstances)

    def statuses_with(self, id: str) -> Statuses:
        """Those that know this record. For a tombstone, they are accepted's."""
        is_there = not self.marked or self.snapshot.argument.record(id)
        return self.statuses if is_there else self.accepted_statuses

    def status(self, id: str) -> Status:
        return self.statuses_with(id)[id]

    def summary(self) -> Summary:
        """Of the top claims."""
        if self.marked:
            return Lens(self.snapshot, "working", None, (), self.circumstances).summary()
        kept = _SUMMARIES.get(self.snapshot)
        if kept is None or kept.statuses is not self.statuses:
            tops = top_claims(self.statuses.structure, self.parentless())
            kept = _SUMMARIES[self.snapshot] = Summary.of(self.statuses, self.in_order(tops))
        return kept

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
        shown = show_element(self.argument, id, self.language, **self._draft(id))
        shown.status = self.status(id)
        # A removed challenge is drawn in the presentation view, and defeats nothing there.
        shown.defeated = shown.status == "defeated"
        return shown

    def link(self, id: str) -> LinkView:
        shown = show_link(self.argument, id, status=self.status(id), **self._draft(id))
        shown.defeated = shown.status == "defeated"
        return shown

    def module(self, id: str) -> ModuleView:
        return show_module(self.argument.modules[id], **self._draft(id))

    def term(self, id: str) -> TermView:
        return show_term(self.argument.terms[id], **self._draft(id))

    def brief(self, id: str) -> Brief:
        element = self.argument.elements.get(id)
        return Brief(
            id=id,
            name=element.shown("name", self.language) if element else "",
            role=element.role if element else "other",
            text=self.argument.statement(id, self.language) if element else self.argument.label(id),
            status=self.status(id),
            change=self.mark(id),
        )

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
        """The number of elements by module and role. Tombstones do not count."""
        census = self.snapshot.finder.census.copy()
        for id in self.snapshot.ledger.touched:
            for argument, step in ((self.accepted, -1), (self.snapshot.argument, 1)):
                if element := argument.elements.get(id):
                    census[element.module, element.role] += step
        return +census

    def languages(self) -> list[str]:
        drafted = (self.argument.elements[id] for id in self._touched_elements())
        return sorted(self.snapshot.finder.languages | translated_into(drafted))

    def search(self, query: str) -> list[str]:
        """The elements that hold every part of the query. One that is called so comes first."""
        argument, parts = self.argument, parts_of(query)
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
        found = self.in_order(id for id, text in texts if all(part in text for part in parts))
        label = " ".join(parts)
        return sorted(found, key=lambda id: _distance(argument.elements[id], label))


def _distance(element: Element, label: str) -> tuple[bool, bool]:
    return element.name.casefold() != label, element.id.casefold() != label
