"""The decoded snapshots that this process keeps.

The current version of a case is worth more than any other: a plan's result, a past version, or
one that has been superseded. Those others get only the room that is left, and go first. So that a
plan can be made and applied with the cache full, the one of them that was last used always stays.
"""

from collections import OrderedDict
from dataclasses import dataclass, field

import zstandard

from casewright_core.checkpoint import Checkpoint
from casewright_core.snapshot import Snapshot
from casewright_wire.messages.snapshots import SnapshotAddress

# Revisions of one version share nearly all their memory, so a few cost little more than one.
_REVISIONS_KEPT = 8
# Weights are in ordinary elements, each with its link, its text and its findings.
_BYTES_PER_WEIGHT = 2_000
# What a case weighs even when empty, and each record that its draft touched.
_CASE_WEIGHT, _TOUCH_WEIGHT = 100, 4
# The bytes that a record takes beside its text, with its places in the indexes.
_ELEMENT_BYTES, _OTHER_RECORD_BYTES = 700, 400
# Searching keeps a second copy of all text.
_TEXT_COPIES = 2


def weigh(accepted: Snapshot, packed: Checkpoint) -> int:
    """Its elements, or more when links or text take more memory than ordinary ones would."""
    argument, elements = accepted.argument, len(accepted.argument.elements)
    others = sum(
        map(
            len,
            (argument.links, argument.modules, argument.terms, argument.annexes, argument.flaws),
        )
    )
    text = sum(map(zstandard.frame_content_size, (*packed.argument, *packed.findings)))
    size = _ELEMENT_BYTES * elements + _OTHER_RECORD_BYTES * others + _TEXT_COPIES * text
    return _CASE_WEIGHT + max(elements, size // _BYTES_PER_WEIGHT)


@dataclass(frozen=True)
class Revision:
    snapshot: Snapshot
    # The size of all the batches that lead to it from the accepted version.
    draft_bytes: int = 0

    def weigh(self) -> int:
        touched = len(self.snapshot.ledger.touched)
        return max(_TOUCH_WEIGHT * touched, self.draft_bytes // _BYTES_PER_WEIGHT)


@dataclass(eq=False)
class _Version:
    key: str
    case_id: str
    accepted: Snapshot
    own_weight: int
    draft_weight: int = 0
    revisions: OrderedDict[str, Revision] = field(default_factory=OrderedDict)

    @property
    def weight(self) -> int:
        return self.own_weight + self.draft_weight


class Recent:
    def __init__(self, capacity: int) -> None:
        self._capacity = capacity
        # The least recently used come first.
        self._versions: OrderedDict[str, _Version] = OrderedDict()
        # By case.
        self._current: dict[str, _Version] = {}
        self._last_other = ""
        # A current version that is heavier than the whole cache. Evicting would never make room
        # for it, so it evicts nothing, and stays only until another case is used.
        self._too_heavy: _Version | None = None

    def get(self, address: SnapshotAddress, key: str) -> Revision | None:
        """`key` names the address's accepted version, or a revision of it."""
        if (version := self._versions.get(address.accepted_key)) is None:
            return None
        if self._use(version, address.is_current):
            self._make_room()
        if key in version.revisions:
            version.revisions.move_to_end(key)
        return Revision(version.accepted) if key == version.key else version.revisions.get(key)

    def put_version(
        self, case_id: str, key: str, accepted: Snapshot, weight: int, *, is_current: bool
    ) -> None:
        version = self._versions.setdefault(key, _Version(key, case_id, accepted, weight))
        self._use(version, is_current)
        self._make_room()

    def put_revision(self, address: SnapshotAddress, key: str, revision: Revision) -> None:
        """Nothing is kept if its version was evicted while the revision was being made."""
        if (version := self._versions.get(address.accepted_key)) is None or key == version.key:
            return
        version.revisions[key] = revision
        if len(version.revisions) > _REVISIONS_KEPT:
            version.revisions.popitem(last=False)
        version.draft_weight = max(each.weigh() for each in version.revisions.values())
        self._use(version, address.is_current)
        self._make_room()

    def _use(self, version: _Version, is_current: bool) -> bool:
        """Returns whether that changed which versions have a claim to room."""
        self._versions.move_to_end(version.key)
        if self._too_heavy and self._too_heavy.case_id != version.case_id:
            self._evict(self._too_heavy)
        before = self._current.get(version.case_id)
        if version is before:
            return False
        if is_current:
            self._current[version.case_id] = version
            if self._last_other == version.key:
                self._last_other = ""
        else:
            self._last_other = version.key
        return True

    def _make_room(self) -> None:
        current, others = list[_Version](), list[_Version]()
        self._too_heavy = None
        for version in self._versions.values():
            if self._current.get(version.case_id) is not version:
                others.append(version)
            elif version.weight > self._capacity:
                self._too_heavy = version
            else:
                current.append(version)
        taken = sum(version.weight for version in current)
        for version in current:
            if taken > self._capacity:
                taken -= self._evict(version)
        taken += sum(version.weight for version in others)
        for version in others:
            if taken > self._capacity and version.key != self._last_other:
                taken -= self._evict(version)

    def _evict(self, version: _Version) -> int:
        del self._versions[version.key]
        if self._current.get(version.case_id) is version:
            del self._current[version.case_id]
        if self._too_heavy is version:
            self._too_heavy = None
        return version.weight
