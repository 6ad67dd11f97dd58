"""The changes from one version to the next that alter what a claim means, or its grounds."""

from collections.abc import Iterator

from casewright_core.argument.edit import Delta
from casewright_core.argument.expiry import expiry_of
from casewright_core.argument.graph import Argument
from casewright_core.argument.reach import reach
from casewright_core.argument.records import Element, Evidence, Link, Record, Row
from casewright_core.argument.resting import is_inherited, original_of, references_resting_on
from casewright_core.digests import abridged
from casewright_core.drafts.ledger import Ledger
from casewright_core.impact.bitsets import Numbering, carry
from casewright_core.impact.causes import ImpactCause, quoted
from casewright_core.impact.spreading import CausePath, spread, spread_down
from casewright_core.impact.terms import changed_terms


class ChangeImpact:
    def __init__(self, delta: Delta, ledger: Ledger) -> None:
        self._before, self._after, self._ledger = delta.before, delta.after, ledger
        self._other_context = _other_context(delta)
        self._redirected = _redirected(delta)
        # Those that reach the claims above, and those that the claims below inherit.
        self.upward: list[ImpactCause] = []
        self._downward: list[ImpactCause] = []
        for old, new in delta.changes():
            if isinstance(old, Element) and isinstance(new, Element):
                self.upward += (*self._reworded(old, new), *self._new_evidence(old, new))
            elif old is None and isinstance(new, Link):
                self._linked(new)
            elif isinstance(old or new, Row):
                self.upward += self._row_changed(old, new)
            if isinstance(old, Element | Link) and isinstance(new, Element | Link):
                self.upward += self._defeated(old, new)
            self._let_go(old, new)
        self.upward += changed_terms(delta)
        reworded = {c.subject for c in self.upward if c.itself and c.kind != "row-changed"}
        self.upward += list(self._linked_to_other_words(reworded))
        for cause in self.upward:
            if cause.kind in ("reworded", "term-changed") or self._is_of_context(cause):
                self._downward += self._as_context(cause)
        self.upward += [each for cause in self.upward for each in self._resolved_earlier(cause)]

    def reached(self, most: int) -> dict[str, list[CausePath]]:
        """The claims that they make suspect, each with its nearest causes."""
        found = spread(self._after, self.upward, most)
        for id, trails in spread_down(self._after, self._downward, most).items():
            above = found.setdefault(id, [])
            known = {(trail.cause.subject, trail.cause.detail) for trail in above}
            above += (t for t in trails if (t.cause.subject, t.cause.detail) not in known)
        # A claim that arrives with a change was approved with it.
        return {id: trails for id, trails in found.items() if id in self._before.elements}

    def _reworded(self, old: Element, new: Element) -> Iterator[ImpactCause]:
        id, details = new.id, []
        label, was = self._after.label(id), self._before.statement(id)
        # With no text, a reference to a module shows its name, and claims nothing by that.
        is_renamed = (
            old.cites == new.cites and new.cites in self._after.modules and not old.text + new.text
        )
        if was != self._after.statement(id) and not is_renamed:
            details.append(f"{label} was reworded; it said {quoted(was)}")
        elif old.cites != new.cites:
            details.append(f"{label} no longer stands for {old.cites or 'itself'}.")
        else:
            for each in old.translations:
                if each.field == "text" and new.wording("text", each.language) not in (
                    "",
                    each.text,
                ):
                    details.append(
                        f"{label} was reworded in {each.language}; it said {quoted(each.text)}"
                    )
        if old.role != new.role:
            details.append(f"The role of {label} went from {old.role} to {new.role}.")
        # Support that arrives with the new words was approved for them.
        support = self._after.links_below(id, "supported_by")
        itself = bool(new.cites) or any(map(self._was_there, support))
        return (ImpactCause("reworded", id, detail, itself=itself) for detail in details)

    def _row_changed(self, old: Record | None, new: Record | None) -> Iterator[ImpactCause]:
        row = new or old
        assert isinstance(row, Row)
        if isinstance(old, Row) and isinstance(new, Row):
            if not (
                columns := [
                    c for c in old.cells | new.cells if old.cells.get(c) != new.cells.get(c)
                ]
            ):
                return
            was = quoted(old.cells[columns[0]]) if columns[0] in old.cells else "empty"
            how = f"changed in {', '.join(columns[:5])}; {columns[0]} was {was}"
        else:
            how = "is back in the register." if new else "was removed."
        for id in sorted(self._before.tied.get(row.id, ())):
            if id in self._after.elements:
                detail = (
                    f"Row {row.key} of {row.register}, to which {self._after.label(id)} was "
                    f"traced, {how}"
                )
                yield ImpactCause("row-changed", id, detail, itself=True)

    def _was_there(self, link: Link) -> bool:
        return link.id in self._before.links or link.id in self._redirected

    def _defeated(self, old: Element | Link, new: Element | Link) -> Iterator[ImpactCause]:
        if new.defeated and not old.defeated:
            detail = f"{self._after.label(new.id)} was marked defeated."
            if isinstance(new, Link):
                yield ImpactCause("challenge-upheld", new.child, "T" + detail[1:], under=new.parent)
            else:
                yield ImpactCause("challenge-upheld", new.id, detail)

    def _new_evidence(self, old: Element, new: Element) -> Iterator[ImpactCause]:
        if old.evidence is None or old.evidence == new.evidence:
            return
        id, was, now = new.id, old.evidence, new.evidence or Evidence()
        label = self._after.label(id)
        if was.criterion and was.criterion != now.criterion:
            detail = f"The criterion for {label} is no longer {quoted(was.criterion)}"
            yield ImpactCause("evidence-changed", id, detail)
        elif now.tests_lost not in ("", was.tests_lost):
            detail = f"Tests that passed for {label} are now missing or skipped: {now.summary}"
            yield ImpactCause("evidence-changed", id, detail)
        if self._is_rerun(id, was, now):
            return
        if was.digest and was.digest != now.digest:
            yield ImpactCause(
                "evidence-changed", id, f"The evidence for {label} is no longer {was.digest}."
            )
            return
        # A digest that merely stayed in the record, or in a revised file, vouches for nothing.
        if was.digest and self._ledger.vouched.get(id):
            return
        for field in ("location", "version"):
            if (value := getattr(was, field)) and value != getattr(now, field):
                detail = f"The {field} of the evidence for {label} is no longer {quoted(value)}"
                yield ImpactCause("evidence-changed", id, detail)
        is_first = now.digest and not (was.digest or was.fresh_for)
        if is_first and expiry_of(new) > expiry_of(old):
            detail = (
                f"The evidence for {label} replaces what was valid until {was.valid_until[:40]}."
            )
            yield ImpactCause("evidence-changed", id, detail)

    def _is_rerun(self, id: str, was: Evidence, now: Evidence) -> bool:
        """A new file for the same test. Its result speaks for it, in the status.

        Only an operation has its tests compared with the earlier ones. A whole new file does not.
        """
        is_same_test = was.criterion and (was.criterion, was.location) == (
            now.criterion,
            now.location,
        )
        is_new_file = was.digest and now.digest not in ("", was.digest)
        return bool(is_same_test and is_new_file) and id in self._ledger.touched

    def _let_go(self, old: Record | None, new: Record | None) -> None:
        """Each element that a record no longer rests on."""
        before, pairs = self._before, []
        if isinstance(old, Link) and new is None and old.kind != "challenged_by":
            pairs = [] if old.id in self._redirected else [(old.child, old.parent)]
        elif isinstance(old, Element | Link) and isinstance(new, Element | Link):
            pairs = [(id, new.id) for id in old.claim_points if id not in new.claim_points]
        elif isinstance(old, Element) and new is None:
            pairs = [(old.id, holder) for holder in references_resting_on(before, old)]
        for gone, holder in pairs:
            if self._after.record(holder):
                label, said = before.label(gone), quoted(before.statement(gone))
                detail = f"{label} was taken from {self._after.label(holder)}; it said {said}"
                self.upward.append(ImpactCause("removed", gone, detail, under=holder))
                if isinstance(old, Link) and new is None and is_inherited(before, old):
                    self._downward.append(self.upward[-1])

    def _linked(self, link: Link) -> None:
        before, after = self._before, self._after
        if link.id in self._redirected:
            return
        if is_inherited(after, link):
            if before.record(link.parent):
                child, said = after.label(link.child), quoted(after.statement(link.child))
                detail = f"{child} was added to {after.label(link.parent)}; it says {said}"
                self.upward.append(
                    ImpactCause("context-changed", link.child, detail, under=link.parent)
                )
                self._downward.append(self.upward[-1])
        elif link.kind == "supported_by" and link.child in self._other_context:
            # What was moved or linked here was argued under the context that it had before.
            id, is_gained = self._other_context[link.child]
            how, label = ("now", after.label(id)) if is_gained else ("no longer", before.label(id))
            detail = f"{after.label(link.child)} is {how} argued in the context of {label}."
            self._downward.append(ImpactCause("context-changed", id, detail, under=link.child))

    def _is_of_context(self, cause: ImpactCause) -> bool:
        """Another issue of the document that a context stands for may give it another meaning."""
        is_reissued = cause.kind in ("evidence-changed", "row-changed")
        return is_reissued and self._after.elements[cause.subject].role == "context"

    def _as_context(self, cause: ImpactCause) -> Iterator[ImpactCause]:
        """A change of meaning, once for each record that has the changed element as context."""
        start = cause.under or cause.subject
        for id in reach([start], self._after.citations_of):
            for link in self._after.links_above(id):
                was = link.id in self._before.links and is_inherited(self._before, link)
                if was or is_inherited(self._after, link):
                    yield cause._replace(under=link.parent, via=(start,) if cause.under else ())

    def _resolved_earlier(self, cause: ImpactCause) -> Iterator[ImpactCause]:
        """A challenge was resolved as it then read. If it now says more, somebody must look."""
        if cause.kind not in ("reworded", "evidence-changed", "term-changed"):
            return
        for id in reach([cause.under or cause.subject], self._after.citations_of):
            for link in self._after.links_above(id, "challenged_by"):
                was = self._before.links.get(link.id)
                if was and was.state == link.state == "resolved" and was.reason == link.reason:
                    challenge = f"{self._after.label(id)} to {self._after.label(link.parent)}"
                    detail = f"The challenge {challenge} was resolved before this: {cause.detail}"
                    yield cause._replace(detail=detail, under=link.parent, itself=False)

    def _linked_to_other_words(self, reworded: set[str]) -> Iterator[ImpactCause]:
        """Evidence that was linked in the draft, to a goal whose rewording is accepted already."""
        for id, linking in sorted(self._ledger.linkings.items()):
            link = self._after.links.get(id)
            if link is None or link.parent in reworded or link.parent not in self._before.elements:
                continue
            if linking.after_rewording or linking.statement != abridged(
                self._after.statement(link.parent)
            ):
                goal, solution = map(self._after.label, (link.parent, link.child))
                detail = (
                    f"{goal} was reworded, and {solution} may have been meant for the old words."
                )
                yield ImpactCause("reworded", link.parent, detail, itself=True)


def _redirected(delta: Delta) -> set[str]:
    """The links that gave way to one to a plain citation of the same child, or the reverse, and
    those that took their place. The parent rests on what it did."""
    sides: tuple[dict[tuple[str, ...], str], ...] = {}, {}
    for pair in delta.changes():
        for side, argument, link in zip(sides, (delta.before, delta.after), pair, strict=True):
            if isinstance(link, Link) and None in pair:
                side[link.kind, link.parent, original_of(argument, link.child)] = link.id
    return {side[key] for key in sides[0].keys() & sides[1].keys() for side in sides}


def _other_context(delta: Delta) -> dict[str, tuple[str, bool]]:
    """For each newly linked goal or strategy, a context that it gained (True), or else lost."""
    links = (new for old, new in delta.changes() if old is None and isinstance(new, Link))
    linked = [
        link.child
        for link in links
        if link.kind == "supported_by"
        and link.child in delta.before.elements
        and delta.after.elements[link.child].role in ("goal", "strategy")
    ]
    sides = [_context_above(argument, linked) for argument in (delta.before, delta.after)]
    names = Numbering(id for _, attached in sides for _, id in attached)
    had, has = (carry(down, ((on, names.bits([id])) for on, id in each)) for down, each in sides)
    return {
        id: (names.first(has[id] & ~had[id] or had[id] & ~has[id]), bool(has[id] & ~had[id]))
        for id in linked
        if had[id] != has[id]
    }


def _context_above(
    argument: Argument, ids: list[str]
) -> tuple[dict[str, list[str]], list[tuple[str, str]]]:
    """The ways down to these elements, and each record on them paired with its own context."""

    def up(id: str) -> list[str]:
        links = list(argument.links_above(id, "supported_by"))
        return [*(link.id for link in links), *(link.parent for link in links)]

    down: dict[str, list[str]] = {id: [] for id in reach(ids, up)}
    for id in down:
        for holder in up(id):
            down[holder].append(id)
    links = (link for id in down for link in argument.links_below(id))
    return down, [(link.parent, link.child) for link in links if is_inherited(argument, link)]
