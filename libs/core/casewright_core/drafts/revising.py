"""Takes steps out of a draft, or puts another accepted version under it, at the cost of the change.

The result is what replaying the whole remaining draft would give, and a property test holds it to
that. But a step that reads only what it read before does what it did before. So the only steps that
are run again are those that the journal lists as readers of something that now differs.

Such a step needs the argument as it stood at its own place in the draft. Any one value of that
follows from the accepted value and the writes that the journal has for it, and is worked out when
the step asks for it. In the end, each value that may have changed is worked out for the end of the
draft in the same way, and laid over the old working argument and ledger.
"""

from bisect import bisect_left
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from heapq import heappop, heappush
from typing import Any

from casewright_core import sacm
from casewright_core.argument import tables
from casewright_core.argument.edit import Delta
from casewright_core.argument.graph import INDEXES, RECORD_TABLES, Argument
from casewright_core.drafts.interpreter import Broken, apply_step, failure, unsaveable
from casewright_core.drafts.journal import EVERYTHING, Entry, Journal, links_of, subject_of
from casewright_core.drafts.ledger import Ledger
from casewright_core.drafts.steps import Conflict, Replay, Step, draft_conflict
from casewright_core.limits import MAX_ELEMENTS

_ARGUMENT_TABLES = (*RECORD_TABLES, *INDEXES)
# The name of a table of the argument or the ledger, and a key in it.
_Cell = tuple[str, str]


@dataclass(frozen=True, slots=True)
class RevisedDraft:
    argument: Argument
    ledger: Ledger
    # The records that may differ from before, in the draft, in accepted or in who wrote them.
    ids: tuple[str, ...]
    # The steps that are to be stored differently: by group, and by their index in it.
    steps: dict[str, dict[int, Step]]
    # Of the groups whose dependencies changed.
    dependencies: dict[str, dict[str, str]]


def revise(
    draft: Delta, ledger: Ledger, accepted: Argument, kept: Mapping[str, int], mode: Replay
) -> RevisedDraft:
    """Each group in `kept` keeps that many of its first steps. Refuses if any other step breaks."""
    revising = _Revising(draft, ledger.journal, accepted, mode)
    if accepted is not draft.before:
        for name in _ARGUMENT_TABLES:
            keys = tables.differing(getattr(draft.before, name), getattr(accepted, name))
            revising.differ(((name, key) for key in keys), since=-1)
        if accepted.dialect != draft.before.dialect:
            revising.run_again(ledger.journal.entries)
    for group, count in kept.items():
        revising.shorten(group, count)
    revising.replay()
    return revising.result(ledger)


class _Moment:
    """The argument and the ledger at one place in the draft. It only ever moves forward."""

    def __init__(self, journal: Journal, accepted: Argument) -> None:
        self.journal, self.place, self.accepted = journal, 0, accepted
        self._known: dict[_Cell, tuple[Any, int]] = {}
        self._sorted: dict[str, tuple[object, list[int]]] = {}
        views = {name: _Table(self, name) for name in _ARGUMENT_TABLES}
        self.argument = replace(accepted, **views)  # type: ignore[arg-type]

    def value(self, name: str, key: str) -> Any:
        if (known := self._known.get((name, key))) is None:
            known = getattr(self.accepted, name).get(key) if name in _ARGUMENT_TABLES else None, 0
        (value, since), places = known, self.places(subject_of(key))
        for place in places[bisect_left(places, since) : bisect_left(places, self.place)]:
            for write in self.journal.entries[place].writes:
                if write.table == name and write.key == key:
                    value = write.applied(value)
        self._known[name, key] = value, self.place
        return value

    def places(self, subject: str) -> list[int]:
        writers, known = self.journal.writers(subject), self._sorted.get(subject)
        if known is None or known[0] is not writers:
            known = self._sorted[subject] = writers, sorted(writers)
        return known[1]


class _Table(Mapping[str, Any]):
    """One table at that moment."""

    def __init__(self, moment: _Moment, name: str) -> None:
        self._moment, self._name = moment, name

    def __getitem__(self, key: str) -> Any:
        if (value := self._moment.value(self._name, key) if key else None) is None:
            raise KeyError(key)
        return value

    def __len__(self) -> int:
        # Counting would go through the whole draft. Edits need only a number to count on from.
        return MAX_ELEMENTS

    def __iter__(self) -> Iterator[str]:
        """Costs the whole case and draft. A step that does this must be a reader of EVERYTHING."""
        moment, name = self._moment, self._name
        writes = (write for entry in moment.journal.entries.values() for write in entry.writes)
        keys = {*getattr(moment.accepted, name), *(w.key for w in writes if w.table == name)}
        return (key for key in keys if key in self)


class _Revising:
    def __init__(self, draft: Delta, journal: Journal, accepted: Argument, mode: Replay) -> None:
        self._draft, self._accepted, self._mode = draft, accepted, mode
        self._now = _Moment(journal, accepted)
        # Each value that may differ, with the place from which on it may.
        self._differing: dict[_Cell, int] = {}
        self._waiting: list[int] = []
        self._enqueued: set[int] = set()
        self._steps: dict[str, dict[int, Step]] = {}
        self._conflicts: dict[str, Conflict] = {}

    def differ(self, cells: Iterable[_Cell], since: int) -> None:
        for name, key in cells:
            if since < self._differing.get((name, key), since + 1):
                self._differing[name, key] = since
                if name in _ARGUMENT_TABLES:
                    readers = self._now.journal.readers(links_of(key) if name in INDEXES else key)
                    whole = self._now.journal.readers(EVERYTHING)
                    self.run_again(place for place in (*readers, *whole) if place > since)
                elif name == "writers" and key.startswith("placement "):
                    # A move is also noted for the neighbours, whose own records stay as they are.
                    readers = self._now.journal.readers(subject_of(key))
                    self.run_again(place for place in readers if place > since)

    def run_again(self, places: Iterable[int]) -> None:
        for place in set(places) - self._enqueued:
            self._enqueued.add(place)
            heappush(self._waiting, place)

    def shorten(self, group: str, count: int) -> None:
        places, entries = self._places_of(group), self._now.journal.entries
        if gone := places[count:]:
            # What is left of a batch has never been tried on the file without the rest.
            self.run_again(range(entries[gone[0]].batch, gone[0]))
        for place in gone:
            self._take_out(place)

    def replay(self) -> None:
        written: dict[str, int] = {}
        while self._waiting:
            place = heappop(self._waiting)
            if (entry := self._now.journal.entries.get(place)) is None:
                continue
            if written and self._now.journal.entries[max(written.values())].batch != entry.batch:
                self._try_on_file(written)
            if again := self._run(place, entry):
                records = (write.key for write in again.writes if write.table in RECORD_TABLES)
                written |= dict.fromkeys(records, place)
        self._try_on_file(written)
        if self._conflicts:
            raise draft_conflict(list(self._conflicts.values()))

    def result(self, ledger: Ledger) -> RevisedDraft:
        now, draft = self._now, self._draft
        now.place = now.journal.end
        changed: dict[str, dict[str, Any]] = {name: {} for name in _ARGUMENT_TABLES}
        for name, key in self._differing:
            changed.setdefault(name, {})[key] = now.value(name, key)
        laid = {
            name: tables.relaid(
                getattr(draft.after, name), getattr(self._accepted, name), changed.pop(name)
            )
            for name in _ARGUMENT_TABLES
        }
        argument = replace(self._accepted, **laid)  # type: ignore[arg-type]
        dependencies = {
            group: needs or {}
            for group, needs in changed.get("dependencies", {}).items()
            if needs != ledger.dependencies.get(group)
        }
        ids = [key for name, key in self._differing if name in (*RECORD_TABLES, "involved")]
        ledger = ledger.holding(changed, now.journal)
        return RevisedDraft(argument, ledger, tuple(dict.fromkeys(ids)), self._steps, dependencies)

    def _run(self, place: int, entry: Entry) -> Entry | None:
        now = self._now
        now.place = place
        try:
            again = apply_step(
                now.argument, now.value, entry.group, entry.batch, entry.step, {}, self._mode
            ).entry
        except Broken as broken:
            self._refuse(place, broken)
            self._take_out(place)
            return None
        if again.step != entry.step:
            self._steps.setdefault(entry.group, {})[self._index(place)] = again.step
        if again != entry:
            now.journal = now.journal.with_entry(place, again)
            unlike = [w for w in entry.writes if w not in again.writes]
            unlike += [w for w in again.writes if w not in entry.writes]
            self.differ(((write.table, write.key) for write in unlike), place)
        return again

    def _try_on_file(self, written: dict[str, int]) -> None:
        """`written` has the records that steps of one batch wrote anew, each with its place."""
        if not written:
            return
        now, last = self._now, max(written.values())
        entries, now.place = now.journal.entries, last + 1
        while now.place in entries and entries[now.place].batch == entries[last].batch:
            now.place += 1
        try:
            sacm.check_storable(Delta(self._accepted, now.argument, tuple(written)))
        except sacm.Unstorable as fault:
            place = written.get(fault.subject, last)
            cause = unsaveable(now.argument, fault)
            self._refuse(place, failure(entries[place].group, entries[place].step, 0, cause))
        written.clear()

    def _take_out(self, place: int) -> None:
        entry = self._now.journal.entries[place]
        self._now.journal = self._now.journal.without(place)
        self.differ(((write.table, write.key) for write in entry.writes), place)

    def _refuse(self, place: int, broken: Exception) -> None:
        assert isinstance(broken, Broken)
        broken.conflict.index = self._index(place)
        self._conflicts.setdefault(broken.conflict.group_id, broken.conflict)

    def _places_of(self, group: str) -> list[int]:
        entries = self._now.journal.entries
        return [place for place in self._now.places(group) if entries[place].group == group]

    def _index(self, place: int) -> int:
        return bisect_left(self._now.places(self._now.journal.entries[place].group), place)
