"""Each step of the draft with all that it read and wrote, filed by the records that it concerns."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, NamedTuple, TypeAlias

from rpds import HashTrieMap, HashTrieSet

from casewright_core.argument.tables import Write

if TYPE_CHECKING:
    from casewright_core.drafts.steps import Step

Places: TypeAlias = "HashTrieMap[str, HashTrieSet[int]]"
_NOWHERE: HashTrieSet[int] = HashTrieSet()
# What a step reads if it went through a whole table.
EVERYTHING = "*"


class Entry(NamedTuple):
    """One applied step."""

    group: str
    # The place of the first step of its batch.
    batch: int
    step: Step
    # The ids of the records that it relied on, and `links_of` those whose links it did.
    reads: tuple[str, ...]
    # To the tables of the argument and of the ledger, in order.
    writes: tuple[Write, ...]


def links_of(id: str) -> str:
    return f"links {id}"


@dataclass(frozen=True, slots=True, eq=False)
class Journal:
    # By place. Places rise in the order staged, and have gaps where steps were taken out.
    entries: HashTrieMap[int, Entry] = field(default_factory=HashTrieMap)
    end: int = 0
    _readers: Places = field(default_factory=HashTrieMap)
    _writers: Places = field(default_factory=HashTrieMap)

    def readers(self, read: str) -> HashTrieSet[int]:
        return self._readers.get(read, _NOWHERE)

    def writers(self, subject: str) -> HashTrieSet[int]:
        """The places of the entries that write something about a record or a group."""
        return self._writers.get(subject, _NOWHERE)

    def with_entry(self, place: int, entry: Entry) -> Journal:
        journal = self.without(place) if place in self.entries else self
        return Journal(
            journal.entries.insert(place, entry),
            max(self.end, place + 1),
            _filed(journal._readers, entry.reads, place),
            _filed(journal._writers, _subjects(entry), place),
        )

    def without(self, place: int) -> Journal:
        entry = self.entries[place]
        return Journal(
            self.entries.remove(place),
            self.end,
            _unfiled(self._readers, entry.reads, place),
            _unfiled(self._writers, _subjects(entry), place),
        )


def subject_of(key: str) -> str:
    """A key is an id, or an aspect and an id."""
    return key.rpartition(" ")[2]


def _subjects(entry: Entry) -> set[str]:
    return {subject_of(write.key) for write in entry.writes}


def _filed(places: Places, keys: Iterable[str], place: int) -> Places:
    return places.update({key: places.get(key, _NOWHERE).insert(place) for key in keys})


def _unfiled(places: Places, keys: Iterable[str], place: int) -> Places:
    for key in keys:
        rest = places[key].remove(place)
        places = places.insert(key, rest) if rest else places.remove(key)
    return places
