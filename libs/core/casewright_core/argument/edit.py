"""Changing an argument at the cost of what changes, and the record of what did."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Any

from casewright_core.argument import tables
from casewright_core.argument.graph import RECORD_TABLES, Argument, mentions, ties
from casewright_core.argument.records import Element, Link, LinkKind, Module, Record, Term
from casewright_core.argument.tables import Write

_MAPS: dict[type, str] = {Element: "elements", Link: "links", Module: "modules", Term: "terms"}
_KINDS: tuple[LinkKind, ...] = ("supported_by", "in_context_of", "challenged_by")


@dataclass(frozen=True, slots=True)
class Delta:
    """Two arguments and the ids of every record that may differ between them.

    A link that only moved among its siblings is among `ids`, with equal records.
    """

    before: Argument
    after: Argument
    ids: tuple[str, ...]

    def of(self, ids: Iterable[str]) -> "Delta":
        return Delta(self.before, self.after, tuple(ids))

    def changes(self) -> Iterator[tuple[Record | None, Record | None]]:
        """The (old, new) pairs that do differ. None is absence."""
        for id in self.ids:
            old, new = self.before.record(id), self.after.record(id)
            if old != new:
                yield old, new

    def reordered(self) -> Iterator[tuple[str, LinkKind]]:
        """Each (parent, kind) whose surviving links now stand in another order."""
        kept = (self.after.links.get(id) for id in self.ids if id in self.before.links)
        for parent, kind in dict.fromkeys((link.parent, link.kind) for link in kept if link):
            old = [link.id for link in self.before.links_below(parent, kind)]
            new = [link.id for link in self.after.links_below(parent, kind)]
            both = set(old) & set(new)
            if [id for id in old if id in both] != [id for id in new if id in both]:
                yield parent, kind


class Edit:
    """Collects changes to an argument. Keeps indexes right; meaning is the caller's business."""

    def __init__(self, argument: Argument) -> None:
        self._start = argument
        self._ids: dict[str, None] = {}
        self.argument = argument
        self.writes: list[Write] = []

    def put(self, record: Record) -> None:
        """Adds or replaces a record. A new link becomes its parent's last."""
        self._swap(self.argument.record(record.id), record)

    def drop(self, record: Record) -> None:
        self._swap(record, None)

    def place(self, link: Link, before: str | None) -> None:
        """Moves a link in front of the sibling link `before`, or to the end."""
        self._write([Write("below", link.parent, _place, (link.id, before))])
        self.put(link)

    def delta(self) -> Delta:
        return Delta(self._start, self.argument, tuple(self._ids))

    def _swap(self, old: Record | None, new: Record | None) -> None:
        record = new or old
        assert record is not None
        id = record.id
        writes = [Write(_MAPS.get(type(record), "annexes"), id, tables.becomes, new)]
        if isinstance(record, Link) and not (old and new):
            step = _add if new else _remove
            writes += (
                Write("below", record.parent, step, id),
                Write("above", record.child, step, id),
            )
        for side, step in ((old, _remove), (new, _add)):
            writes += (Write("mentioned_by", n, step, id) for n in (mentions(side) if side else ()))
        was, now = ties(old), ties(new)
        writes += (Write("tied", key, _remove, id) for key in was if key not in now)
        writes += (Write("tied", key, _add, id) for key in now if key not in was)
        self._write(writes)
        self._ids[id] = None

    def _write(self, writes: list[Write]) -> None:
        changed: dict[str, Any] = {}
        for write in writes:
            name, key = write.table, write.key
            table = changed[name] if name in changed else getattr(self.argument, name)
            value = write.applied(table.get(key))
            changed[name] = tables.put(table, key, value) if value else tables.drop(table, key)
        self.argument = replace(self.argument, **changed)
        self.writes += writes


def differing_records(before: Argument, after: Argument) -> list[str]:
    """Of two edits of one file, only the edits are looked at."""
    pairs = ((getattr(before, name), getattr(after, name)) for name in RECORD_TABLES)
    return [id for old, new in pairs for id in tables.differing(old, new)]


def compare(before: Argument, after: Argument) -> Delta:
    """The delta between any two arguments, found by looking at all of both."""
    ids = dict.fromkeys(differing_records(before, after))
    for parent in tables.differing(before.below, after.below):
        if parent in before.below:
            for kind in _KINDS:
                now = [link.id for link in after.links_below(parent, kind)]
                if now != [link.id for link in before.links_below(parent, kind)]:
                    ids.update(dict.fromkeys(now))
    return Delta(before, after, tuple(ids))


def _add(ids: tuple[str, ...] | None, id: str) -> tuple[str, ...]:
    return (*(ids or ()), id)


def _remove(ids: tuple[str, ...], id: str) -> tuple[str, ...] | None:
    at = ids.index(id)
    return ids[:at] + ids[at + 1 :] or None


def _place(ids: tuple[str, ...], placing: tuple[str, str | None]) -> tuple[str, ...]:
    id, before = placing
    rest = _remove(ids, id) or ()
    at = rest.index(before) if before else len(rest)
    return (*rest[:at], id, *rest[at:])
