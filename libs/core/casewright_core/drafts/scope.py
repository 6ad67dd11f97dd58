"""Work `within` some branches: whether a batch stays in them, and whether changes reach them.

Each revision notes what it changed as a set of keys, such as "wording G4". A call that names an
older revision brings the keys of all the revisions since. They are judged on the argument as it is
now, and that is enough. If no key reaches the branches or what gives them meaning, then every link
that was followed to find that out is as it was too.
"""

from collections.abc import Collection, Iterable, Iterator
from typing import Any

from casewright_core.argument.edit import Delta
from casewright_core.argument.graph import Argument
from casewright_core.argument.reach import reach
from casewright_core.argument.records import Element, Link
from casewright_core.argument.terms import uses_term
from casewright_core.drafts.interpreter import AppliedBatch
from casewright_core.drafts.journal import links_of
from casewright_core.drafts.operations.branches import CopyBranch
from casewright_core.refusal import Refusal

# A revision that changes more is taken to have changed everything.
MOST_KEYS = 5_000
_WORDING = ("name", "text", "description", "translations", "role", "cites")


def keys_of(delta: Delta) -> set[str]:
    keys = {key for old, new in delta.changes() for key in keys_of_change(old, new)}
    return keys | {f"children {parent}" for parent, _ in delta.reordered()}


def keys_of_change(old: Any, new: Any) -> Iterator[str]:
    """Of two records, or of the views of two."""
    record = new or old
    yield f"record {record.id}"
    if hasattr(record, "child"):
        if not (old and new):
            yield from (f"children {record.parent}", f"parents {record.child}")
            yield from [f"context {record.parent}"] if record.kind == "in_context_of" else ()
    elif hasattr(record, "role"):
        if not (old and new) or any(getattr(old, f) != getattr(new, f) for f in _WORDING):
            yield f"wording {record.id}"
    elif hasattr(record, "text"):
        yield from (f"term {side.name.casefold()}" for side in (old, new) if side)
    named = [{getattr(s, "cites", None), *getattr(s, "claim_points", ())} for s in (old, new)]
    yield from (f"mentions {id}" for id in named[0] ^ named[1] if id)


class Branches:
    """Some elements with all that lies under them. Questions cost their way up, not their size."""

    def __init__(self, argument: Argument, roots: Collection[str]) -> None:
        self._argument = argument
        self._roots = {id for id in roots if argument.record(id)}
        self._ancestors = set(reach(self._roots, self._above))
        self._outside = set[str]()
        self._inside = set(self._roots)

    def __contains__(self, id: str) -> bool:
        known = self._inside, self._outside
        above = reach([id], lambda n: () if any(n in each for each in known) else self._above(n))
        if self._inside.isdisjoint(above):
            self._outside.update(above)
            return False
        self._inside.add(id)
        return True

    def reached_by(self, keys: Iterable[str]) -> list[str]:
        """What those changes are about, as far as they bear on these branches."""
        split = (key.split(" ", 1) for key in keys)
        return sorted({subject for aspect, subject in split if self._minds(aspect, subject)})

    def _minds(self, aspect: str, id: str) -> bool:
        if aspect in ("record", "children"):
            return id in self
        if aspect in ("parents", "context"):
            return id in self._ancestors
        if aspect == "wording":
            return any(map(self._gives_meaning, reach([id], self._argument.citations_of)))
        return aspect == "term" and any(uses_term(text, id) for text in self._statements())

    def _gives_meaning(self, id: str) -> bool:
        scoped = (link.parent for link in self._argument.links_above(id, "in_context_of"))
        return id in self._ancestors or id in self or not self._ancestors.isdisjoint(scoped)

    def _statements(self) -> Iterator[str]:
        argument = self._argument
        context = (
            k.child for id in self._ancestors for k in argument.links_below(id, "in_context_of")
        )
        for id in {*reach(self._roots, self._below), *self._ancestors, *context}:
            if id in argument.elements:
                yield argument.statement(id).casefold()

    def _above(self, id: str) -> Iterable[str]:
        if link := self._argument.links.get(id):
            return [link.parent]
        holders = map(self._argument.record, self._argument.mentioned_by.get(id, ()))
        pointing = (h.id for h in holders if isinstance(h, Element | Link) and id in h.claim_points)
        return *self._argument.above.get(id, ()), *pointing

    def _below(self, id: str) -> Iterable[str]:
        record = self._argument.elements.get(id) or self._argument.links[id]
        child = [record.child] if isinstance(record, Link) else []
        return *self._argument.below.get(id, ()), *child, *record.claim_points


def require_unreached(argument: Argument, roots: Collection[str], keys: Collection[str]) -> None:
    """Before a batch is tried, so that one which no longer applies is told to be stale."""
    gone = [id for id in roots if not argument.record(id)]
    if unknown := [id for id in gone if f"record {id}" not in keys]:
        raise Refusal("not-found", f"`within` names {unknown[0][:80]!r}, which is not in the case.")
    _refuse_if(gone or Branches(argument, roots).reached_by(keys))


def require_within(ran: AppliedBatch, roots: Collection[str], keys: Collection[str]) -> None:
    """For a batch that has been applied, and that may have linked in or cited something more."""
    delta = ran.delta
    before, after = Branches(delta.before, roots), Branches(delta.after, roots)
    for touch in ran.touches:
        old, new = delta.before.record(touch.id), delta.after.record(touch.id)
        if isinstance(old, Link) and not new:
            # A link goes with its child, also from a parent that lies outside.
            is_inside = (old.id if delta.after.record(old.child) else old.child) in before
        else:
            is_inside = not (old or new) or touch.id in (before if old else after)
        if touch.action == "moved" and (touch.after or "") not in after:
            is_inside = False
        if not is_inside:
            label = (delta.before if old else delta.after).label(touch.id)
            raise Refusal(
                "invalid-operation",
                f"Operation {touch.index} changes {label}, which is not within those branches.",
                "Add its branch to `within`, or leave `within` out and name the current revision.",
                index=touch.index,
            )
    if keys:
        journal, steps = ran.ledger.journal, len(ran.batch.steps)
        places = range(journal.end - steps, journal.end)
        reads = {read for place in places for read in journal.entries[place].reads}
        reads.update(links_of(touch.id) for touch in ran.touches if touch.action == "moved")
        operations = (step.operation for step in ran.batch.steps)
        copied = Branches(
            delta.before, [op.element for op in operations if isinstance(op, CopyBranch)]
        )
        read = [
            id
            for aspect, id in (key.split(" ", 1) for key in keys)
            if (id if aspect == "record" else links_of(id)) in reads or id in copied
        ]
        _refuse_if(sorted({*read, *after.reached_by(keys)}))


def _refuse_if(reached: list[str]) -> None:
    if reached:
        raise Refusal("stale-revision", "Those branches have changed.", reached=reached)
