"""The doubts that a new version lifts. What is on record leaves only by a step that names it."""

from bisect import insort
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import chain, islice

from casewright_core.argument import tables
from casewright_core.argument.edit import Delta
from casewright_core.argument.expiry import expiry_of
from casewright_core.argument.graph import mentions, ties
from casewright_core.argument.reach import reach
from casewright_core.argument.records import Element, Evidence, Link, link_id
from casewright_core.argument.resting import claims_over
from casewright_core.status.causes import Cause, rebuttals_of
from casewright_core.status.explaining import causes_under
from casewright_core.status.let_off import rows_let_off
from casewright_core.status.renewals import EvidenceItem
from casewright_core.status.statuses import Statuses
from casewright_core.status.summary import Summary
from casewright_core.status.values import IN_DOUBT, CauseKind, LiftedDoubt

# The causes that somebody or something put on record. Each has the name that it keeps while it
# changes from one of these to another, and its weight among them.
_ON_RECORD: dict[CauseKind, tuple[str, int]] = {
    "marked-defeated": ("defeat", 1),
    "challenge-upheld": ("challenge", 3),
    "challenge-open": ("challenge", 2),
    "challenge-reopened": ("challenge", 1),
    "result-failed": ("result", 2),
    "result-unknown": ("result", 1),
    "evidence-expired": ("expiry", 1),
    "unknown-value": ("value", 1),
}
_Identity = tuple[str, str, str | None]


def lifted_doubts(old: Summary, new: Summary, delta: Delta, is_revert: bool) -> list[LiftedDoubt]:
    lifting, lifted = _Lifting(old, new, delta, is_revert), dict[_Identity, LiftedDoubt]()
    ways: tuple[Iterator[tuple[Cause, str]], ...]
    ways = lifting.extended(), lifting.ended(), lifting.outlasted(), lifting.cut_off()
    ways += (rows_let_off(old.statuses.structure, delta),)
    for cause, detail in chain(*ways):
        about = cause.subject, cause.challenger
        doubt = LiftedDoubt(cause=cause.kind, subject=about[0], challenger=about[1], detail=detail)
        lifted.setdefault((_ON_RECORD.get(cause.kind, (cause.kind,))[0], *about), doubt)
    return list(lifted.values())


class _Lifting:
    """Each way of lifting a doubt yields the cause as it was, and what becomes of it."""

    def __init__(self, old: Summary, new: Summary, delta: Delta, is_revert: bool) -> None:
        self._old, self._new, self._delta, self._is_revert = old, new, delta, is_revert

    def extended(self) -> Iterator[tuple[Cause, str]]:
        """Each solution is judged alone, by its old and new date, passed or not."""
        for old, new in self._delta.changes():
            if isinstance(old, Element) and isinstance(new, Element) and old.evidence:
                was, now = old.evidence, new.evidence or Evidence()
                is_new = now.digest not in ("", was.digest) and not self._is_revert
                if expiry_of(new) > expiry_of(old) and not is_new:
                    how = f"moves to {now.valid_until[:40]}" if now.valid_until else "is dropped"
                    yield (
                        Cause("evidence-expired", old.id),
                        f"The evidence for {self._delta.after.label(old.id)} is valid until "
                        f"{was.valid_until[:40]}. That date {how}, with no new digest.",
                    )

    def outlasted(self) -> Iterator[tuple[Cause, str]]:
        """A dated solution is taken from a claim that keeps a copy of it with a later date."""
        before, after = self._delta.before, self._delta.after
        for old, new in self._delta.changes():
            if isinstance(old, Link) and new is None:
                was = EvidenceItem.of(before.elements[old.child])
                kept = after.links_below(old.parent, old.kind) if was and was.valid_until else ()
                for item in (EvidenceItem.of(after.elements[link.child]) for link in kept):
                    if was and item and item.outlasts(was):
                        yield Cause("evidence-expired", old.child), item.outlasting(was)

    def ended(self) -> Iterator[tuple[Cause, str]]:
        before, after = self._delta.before, self._delta.after
        links = (after.links.get(id) or before.links.get(id) for id in self._delta.ids)
        # Another file can lack a flaw and still hold the very same records.
        flawed = self._old.statuses.structure.flaws.subjects(before)
        touched = [*self._delta.ids, *(link.parent for link in links if link), *flawed]
        # A challenge that was open again can end by a change to its rebuttals alone.
        challengers = reach(touched, before.citations_of)
        made = (link for id in challengers for link in before.links_above(id, "challenged_by"))
        ids = list(dict.fromkeys((*touched, *(link.parent for link in made))))
        # Each cause that is left stands in for one that there was, and no more.
        left = defaultdict[_Identity, list[int]](list)
        for identity, cause in self._on_record(self._new.statuses, ids):
            insort(left[identity], _weight(cause))
        were = self._on_record(self._old.statuses, ids)
        for identity, cause in sorted(were, key=lambda each: -_weight(each[1])):
            if left[identity] and left[identity][-1] >= _weight(cause):
                left[identity].pop()
            elif how := self._ending(cause):
                yield cause, f"{cause.sentence(before)} {how}"

    def cut_off(self) -> Iterator[tuple[Cause, str]]:
        """Causes that stay in the file, but no longer reach a top claim that they did reach."""
        before, after, tops = self._old.statuses, self._new.statuses, set(self._new.claims)
        above = set(reach(self._letting_go(), before.structure.gives_status_to))
        doubted = (id for id in self._old.claims if before.level(id) >= IN_DOUBT)
        claims = [id for id in doubted if id in above or id not in tops]
        if not claims:
            return
        reached = [found.cause for found in causes_under(after, self._new.claims, IN_DOUBT)]
        under_any = dict(self._identified(reached))
        suspects = {cause.subject for cause in reached if cause.kind == "suspect"}
        anywhere = dict(self._on_record(after, list(after.levels)))
        for claim in claims:
            stays = claim in after.argument.elements
            still = dict(self._identified(_under(after, claim))) if stays else under_any
            were = _under(before, claim)
            for identity, cause in self._identified(were):
                if identity in anywhere and not (identity in still and identity in under_any):
                    top = before.argument.label(claim) if identity in under_any else "a top claim"
                    yield cause, f"{cause.sentence(before.argument)} That no longer bears on {top}."
            # A top claim that stays is itself made suspect by whatever is taken from it.
            lost = (c for c in were if c.kind == "suspect" and c.subject not in suspects)
            for cause in islice(lost, 0 if claim in tops else 1):
                what = f"{before.argument.label(cause.subject)} is suspect, and was not cleared."
                yield cause, f"{what} That no longer bears on a top claim. {cause.note}"

    def _letting_go(self) -> Iterator[str]:
        """The records that may rest on less than they did."""
        for old, new in self._delta.changes():
            if isinstance(old, Link) and new is None:
                yield old.parent
            elif old and mentions(old):
                yield old.id
            if isinstance(old, Element) and set(ties(old)).difference(ties(new)):
                yield from (old.id, *claims_over(self._delta.before, old))
        was, now = (side.statuses.structure.tops for side in (self._old, self._new))
        for module in tables.differing(was, now):
            yield from self._delta.before.mentioned_by.get(module, ())

    def _ending(self, cause: Cause) -> str | None:
        """How it ends. Nothing if that is by new evidence, which needs no approval."""
        after = self._delta.after
        if cause.challenger:
            link = after.links.get(link_id("challenged_by", cause.subject, cause.challenger))
            if link is None:
                return "The challenge is removed."
            if cause.kind != "challenge-reopened":
                return f"The challenge becomes {link.state}."
            return None if rebuttals_of(after, cause.challenger) else "Its rebuttals are removed."
        if after.record(cause.subject) is None:
            return "It is removed."
        if cause.kind in ("result-failed", "result-unknown"):
            was, now = (
                side.elements[cause.subject].evidence for side in (self._delta.before, after)
            )
            return self._ending_of_result(cause, was or Evidence(), now or Evidence())
        if cause.kind == "evidence-expired":
            was = self._delta.before.elements[cause.subject].evidence or Evidence()
            return None if was.digest else "It had no digest, so nothing shows that it is new."
        return "The mark is cleared." if cause.kind == "marked-defeated" else "It is replaced."

    def _ending_of_result(self, cause: Cause, was: Evidence, now: Evidence) -> str | None:
        becomes = f"The result becomes {now.result[:40]}" if now.result else "The result is cleared"
        if self._is_revert:
            return f"{becomes}, as it was before."
        if was.criterion and not now.criterion:
            return "Its criterion is dropped."
        if cause.kind == "result-unknown":
            return None
        if was.criterion not in ("", now.criterion):
            return f"{becomes}, under another criterion."
        if now.digest in ("", was.digest) or not was.digest:
            return f"{becomes}, and no digest shows that the file is new."
        is_judged = now.criterion or now.result == "passed"
        return None if is_judged else f"{becomes}, and no criterion shows that the new file passes."

    def _on_record(self, statuses: Statuses, ids: list[str]) -> Iterator[tuple[_Identity, Cause]]:
        doubted = (id for id in ids if statuses.level(id) >= IN_DOUBT)
        return self._identified(cause for id in doubted for cause in statuses.own_causes(id))

    def _identified(self, causes: Iterable[Cause]) -> Iterator[tuple[_Identity, Cause]]:
        """A move gives a link another id, and takes along its mark and its challenges."""
        for cause in causes:
            if cause.kind in _ON_RECORD:
                sides = self._delta.before, self._delta.after
                links = [side.links[cause.subject] for side in sides if cause.subject in side.links]
                subject = f"link to {links[0].child}" if len(links) == 1 else cause.subject
                yield (_ON_RECORD[cause.kind][0], subject, cause.challenger), cause


def _under(statuses: Statuses, claim: str) -> list[Cause]:
    return [found.cause for found in causes_under(statuses, [claim], IN_DOUBT)]


def _weight(cause: Cause) -> int:
    return _ON_RECORD[cause.kind][1]
