"""Maps that are never changed, only superseded.

What is read from a file is a plain dict, the quickest map to build and to read. Edits lay a
persistent trie over it, so each costs what it changes and every revision shares the dict.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import filterfalse
from typing import Any, NamedTuple, TypeVar

from rpds import HashTrieMap

V = TypeVar("V")

_REMOVED: Any = object()


class _Overlay(Mapping[str, V]):
    """No value is None."""

    __slots__ = ("base", "changes", "size")

    def __init__(self, base: Mapping[str, V], changes: "HashTrieMap[str, V]", size: int) -> None:
        self.base, self.changes, self.size = base, changes, size

    def __getitem__(self, key: str) -> V:
        found = self.changes.get(key)
        if found is _REMOVED:
            raise KeyError(key)
        return self.base[key] if found is None else found

    def get(self, key: str, default: Any = None) -> Any:
        found = self.changes.get(key)
        if found is None:
            return self.base.get(key, default)
        return default if found is _REMOVED else found

    def __contains__(self, key: Any) -> bool:
        return self.get(key) is not None

    def __len__(self) -> int:
        return self.size

    def __iter__(self) -> Iterator[str]:
        return iter(flat(self))

    def items(self) -> Any:
        return flat(self).items()

    def values(self) -> Any:
        return flat(self).values()


class Write(NamedTuple):
    """One change to one value of a named table, which can be made again to another old value."""

    table: str
    key: str
    # From the old value and `given` to the new value. None is absence.
    change: Callable[[Any, Any], Any]
    given: Any

    def applied(self, old: Any) -> Any:
        return self.change(old, self.given)


def becomes(_: object, new: V) -> V:
    return new


def put(table: Mapping[str, V], key: str, value: V) -> Mapping[str, V]:
    base, changes = _layers(table)
    return _Overlay(base, changes.insert(key, value), len(table) + (key not in table))


def drop(table: Mapping[str, V], key: str) -> Mapping[str, V]:
    """A key that is absent stays so."""
    if key not in table:
        return table
    base, changes = _layers(table)
    changes = changes.insert(key, _REMOVED) if key in base else changes.remove(key)
    return _Overlay(base, changes, len(table) - 1)


def patched(table: Mapping[str, V], keys: Iterable[str], new: Mapping[str, V]) -> Mapping[str, V]:
    """The table, with each of `keys` as it is in `new`: absent, if `new` lacks it."""
    for key in keys:
        if (value := new.get(key)) != table.get(key):
            table = drop(table, key) if value is None else put(table, key, value)
    return table


def relaid(
    table: Mapping[str, V], base: Mapping[str, V], values: Mapping[str, V | None]
) -> Mapping[str, V]:
    """The table's edits over another base. `values` has at least each key in which the bases
    differ, with what it is to be."""
    changes, size = _layers(table)[1], len(table)
    for key, value in values.items():
        size += (value is not None) - (key in table)
        if value == base.get(key):
            changes = changes.discard(key)
        else:
            changes = changes.insert(key, _REMOVED if value is None else value)
    return _Overlay(base, changes, size) if changes else base


def flat(table: Mapping[str, V]) -> Mapping[str, V]:
    """As a plain dict: in the order that it was built in, then what was added, by key."""
    if not isinstance(table, _Overlay):
        return table
    whole = dict(table.base)
    for key, value in sorted(table.changes.items()):
        if value is _REMOVED:
            del whole[key]
        else:
            whole[key] = value
    return whole


def differing(old: Mapping[str, object], new: Mapping[str, object]) -> list[str]:
    """The keys that are in one table alone or have other values in the two, sorted."""
    (base, old_changes), (new_base, new_changes) = _layers(old), _layers(new)
    if base is new_base:
        return sorted(key for key in {*old_changes, *new_changes} if old.get(key) != new.get(key))
    old, new = flat(old), flat(new)
    if old == new:
        return []
    keys = [key for key, value in old.items() if new.get(key) != value]
    return sorted([*keys, *filterfalse(old.__contains__, new)])


def _layers(table: Mapping[str, V]) -> tuple[Mapping[str, V], "HashTrieMap[str, V]"]:
    return (table.base, table.changes) if isinstance(table, _Overlay) else (table, HashTrieMap())
