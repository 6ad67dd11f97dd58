"""The faults of one argument, filed so that counting, paging and comparing them stay cheap."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Self

from rpds import HashTrieSet

from casewright_core.argument import tables
from casewright_core.argument.graph import Index
from casewright_core.checks.element_sets import filled, moved
from casewright_core.checks.fault import Fault
from casewright_core.checks.finding import Severity
from casewright_core.checks.registry import CHECKS

SEVERITIES: tuple[Severity, ...] = ("problem", "advisory")


def reading_order(fault: Fault) -> tuple[int, str]:
    """G2 comes before G10."""
    return len(fault.subject), fault.subject


@dataclass(frozen=True, eq=False)
class Bucket:
    """The faults of one check and severity, by subject. Revisions share the unchanged ones."""

    faults: Mapping[str, Fault] = field(default_factory=dict)
    # The subjects that changed since the accepted version. Only these can be new.
    drifted: HashTrieSet[str] = field(default_factory=HashTrieSet)

    @cached_property
    def ordered(self) -> list[Fault]:
        return sorted(self.faults.values(), key=reading_order)


_EMPTY = Bucket()


@dataclass(frozen=True, slots=True, eq=False)
class FaultIndex:
    buckets: Mapping[tuple[str, Severity], Bucket]
    # Fault ids by member. A fault of one element alone is found by its subject instead.
    shared: Index

    @classmethod
    def of(cls, faults: Iterable[Fault]) -> Self:
        filed: defaultdict[tuple[str, Severity], dict[str, Fault]] = defaultdict(dict)
        shared = []
        for fault in faults:
            filed[fault.check, fault.severity][fault.subject] = fault
            if fault.members != (fault.subject,):
                shared.append(fault)
        buckets = {key: Bucket(bucket) for key, bucket in filed.items()}
        return cls(buckets, filled(_shared_members(shared).items()))

    def swapped(self, old: set[Fault], new: set[Fault]) -> FaultIndex:
        buckets = dict(self.buckets)
        for fault in old:
            bucket = buckets[fault.check, fault.severity]
            buckets[fault.check, fault.severity] = Bucket(
                tables.drop(bucket.faults, fault.subject), bucket.drifted.discard(fault.subject)
            )
        for fault in new:
            bucket = buckets.get((fault.check, fault.severity), _EMPTY)
            buckets[fault.check, fault.severity] = Bucket(
                tables.put(bucket.faults, fault.subject, fault),
                bucket.drifted.insert(fault.subject),
            )
        was, now = _shared_members(old), _shared_members(new)
        # A set that gains one member is refiled under that member alone.
        left = {id: list(set(was[id]).difference(now.get(id, ()))) for id in was}
        joined = {id: list(set(now[id]).difference(was.get(id, ()))) for id in now}
        return FaultIndex(buckets, moved(self.shared, left, joined))

    def drifted_from(self, was: FaultIndex, accepted: FaultIndex) -> FaultIndex:
        """The same faults, once another version is accepted under them."""
        buckets = {}
        for key, bucket in self.buckets.items():
            changed = tables.differing(was.bucket(*key).faults, accepted.bucket(*key).faults)
            drifted = bucket.drifted.update(each for each in changed if each in bucket.faults)
            buckets[key] = Bucket(bucket.faults, drifted)
        return FaultIndex(buckets, self.shared)

    def settled(self) -> FaultIndex:
        """The same faults, as those of an accepted version."""
        buckets = {key: Bucket(tables.flat(bucket.faults)) for key, bucket in self.buckets.items()}
        return FaultIndex(buckets, tables.flat(self.shared))

    def __iter__(self) -> Iterator[Fault]:
        for bucket in self.buckets.values():
            yield from bucket.faults.values()

    def bucket(self, check: str, severity: Severity) -> Bucket:
        return self.buckets.get((check, severity), _EMPTY)

    def find(self, check: str, subject: str) -> Fault | None:
        problem = self.bucket(check, "problem").faults.get(subject)
        return problem or self.bucket(check, "advisory").faults.get(subject)

    def about(self, element: str) -> Iterator[Fault]:
        for bucket in self.buckets.values():
            if (fault := bucket.faults.get(element)) and fault.members == (element,):
                yield fault
        yield from self.shared_by(element)

    def shared_by(self, element: str, only: str | None = None) -> Iterator[Fault]:
        for id in self.shared.get(element, ()):
            check, _, subject = id.partition(".")
            if only in (None, check) and (fault := self.find(check, subject)):
                yield fault

    def covers(self, fault: Fault) -> bool:
        """Whether one of these faults is the same as that one, or worse."""
        same = self.find(fault.check, fault.subject)
        if same and self._includes(same, fault):
            return True
        return (
            CHECKS[fault.check].known_by_members
            and bool(fault.members)
            and any(self._includes(f, fault) for f in self.shared_by(fault.members[0], fault.check))
        )

    def _includes(self, own: Fault, other: Fault) -> bool:
        if (own.severity, other.severity) == ("advisory", "problem"):
            return False
        # A small set is searched itself, because one of its members may be in thousands of others.
        if len(own.members) <= 2:
            return set(other.members) <= set(own.members)
        id = own.id
        return own.members == other.members or all(
            id in self.shared.get(member, ()) for member in other.members
        )


def _shared_members(faults: Iterable[Fault]) -> dict[str, list[str]]:
    return {f.id: list(f.members) for f in faults if f.members != (f.subject,)}
