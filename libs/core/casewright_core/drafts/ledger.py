"""What the active groups did to each record. Kept beside the working argument, never saved."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from rpds import HashTrieMap

from casewright_core.argument.records import TextField
from casewright_core.drafts.journal import Entry, Journal


class Wording(NamedTuple):
    """One group's writing of one text. `language` is empty for the element's own."""

    group: str
    field: TextField
    language: str
    # False when the text was first written, or a translation first added.
    rewrite: bool
    # As in its step, or else the group.
    author: str


class Linking(NamedTuple):
    """How a solution came to support a goal."""

    group: str
    # The goal's statement, abridged, when the link was first staged.
    statement: str
    # Whether another group had by then reworded the goal. Stays true once that group is promoted.
    after_rewording: bool


@dataclass(frozen=True, slots=True, eq=False)
class Ledger:
    # Groups that made, changed or removed a record, in the order they first did.
    touched: HashTrieMap[str, tuple[str, ...]] = field(default_factory=HashTrieMap)
    # The same, with the groups that added or removed the record's links.
    involved: HashTrieMap[str, tuple[str, ...]] = field(default_factory=HashTrieMap)
    # By element, in the order staged. Only a group's latest run of writing is kept.
    wordings: HashTrieMap[str, tuple[Wording, ...]] = field(default_factory=HashTrieMap)
    # By link, for the links that the draft made from a goal to a solution.
    linkings: HashTrieMap[str, Linking] = field(default_factory=HashTrieMap)
    # By solution whose location or version was set: whether a digest came with it every time.
    vouched: HashTrieMap[str, bool] = field(default_factory=HashTrieMap)
    # By fact: the group that wrote it last or, for a set such as "parents G4", all that did.
    writers: HashTrieMap[str, tuple[str, ...]] = field(default_factory=HashTrieMap)
    # By group: the groups it depends on, each with the first reason found.
    dependencies: HashTrieMap[str, dict[str, str]] = field(default_factory=HashTrieMap)
    # By group: how many steps it has.
    lengths: HashTrieMap[str, int] = field(default_factory=HashTrieMap)
    # All of the above follows from this, and so does the working argument.
    journal: Journal = field(default_factory=Journal)

    def value(self, table: str, key: str) -> Any:
        return getattr(self, table).get(key)

    def with_entry(self, entry: Entry) -> Ledger:
        values: dict[str, dict[str, Any]] = {}
        for write in entry.writes:
            if hasattr(self, write.table):
                known, key = values.setdefault(write.table, {}), write.key
                known[key] = write.applied(known.get(key, self.value(write.table, key)))
        return self.holding(values, self.journal.with_entry(self.journal.end, entry))

    def holding(self, values: Mapping[str, Mapping[str, Any]], journal: Journal) -> Ledger:
        """With these values, by table and key. None is absence."""
        changed: dict[str, Any] = {}
        for name, new in values.items():
            table = getattr(self, name)
            for key, value in new.items():
                table = table.discard(key) if value is None else table.insert(key, value)
            changed[name] = table
        return replace(self, journal=journal, **changed)
