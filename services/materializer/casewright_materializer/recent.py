"""The decoded snapshots that this process keeps."""

from collections import OrderedDict
from dataclasses import dataclass, field

from casewright_core.snapshot import Snapshot

# Revisions of one version share nearly all their memory, so a few cost little more than one.
_REVISIONS_KEPT = 8
# In elements: what a case weighs even when empty, and each record that its draft touched.
_CASE_WEIGHT, _TOUCH_WEIGHT = 100, 2


@dataclass
class _Version:
    accepted: Snapshot
    revisions: OrderedDict[str, Snapshot] = field(default_factory=OrderedDict)
    weight: int = 0

    def weigh(self) -> int:
        touched = max((len(each.ledger.touched) for each in self.revisions.values()), default=0)
        return _CASE_WEIGHT + len(self.accepted.argument.elements) + _TOUCH_WEIGHT * touched


class Recent:
    def __init__(self, capacity: int) -> None:
        self._capacity = capacity
        self._weight = 0
        self._versions: OrderedDict[str, _Version] = OrderedDict()

    def get(self, accepted_key: str, key: str) -> Snapshot | None:
        if (version := self._versions.get(accepted_key)) is None:
            return None
        self._versions.move_to_end(accepted_key)
        if key in version.revisions:
            version.revisions.move_to_end(key)
        return version.accepted if key == accepted_key else version.revisions.get(key)

    def put(self, accepted_key: str, key: str, snapshot: Snapshot) -> None:
        """The version in use stays, however heavy it is."""
        version = self._versions.setdefault(accepted_key, _Version(snapshot.accepted))
        self._versions.move_to_end(accepted_key)
        if key != accepted_key:
            version.revisions[key] = snapshot
        if len(version.revisions) > _REVISIONS_KEPT:
            version.revisions.popitem(last=False)
        self._weight -= version.weight
        version.weight = version.weigh()
        self._weight += version.weight
        while self._weight > self._capacity and len(self._versions) > 1:
            self._weight -= self._versions.popitem(last=False)[1].weight
