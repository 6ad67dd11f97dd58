"""The decoded snapshots that this process keeps."""

from collections import OrderedDict

from casewright_core.snapshot import Snapshot

# Revisions of one version share nearly all their memory, so a few cost little more than one.
_REVISIONS_KEPT = 8
# What a case weighs even when empty, in elements.
_OVERHEAD = 100


class Recent:
    def __init__(self, capacity: int) -> None:
        self._capacity = capacity
        self._weight = 0
        self._versions: OrderedDict[str, tuple[Snapshot, OrderedDict[str, Snapshot]]]
        self._versions = OrderedDict()

    def get(self, accepted_key: str, key: str) -> Snapshot | None:
        if accepted_key not in self._versions:
            return None
        self._versions.move_to_end(accepted_key)
        accepted, revisions = self._versions[accepted_key]
        if key in revisions:
            revisions.move_to_end(key)
        return accepted if key == accepted_key else revisions.get(key)

    def put(self, accepted_key: str, key: str, snapshot: Snapshot) -> None:
        if accepted_key not in self._versions:
            self._versions[accepted_key] = snapshot.accepted, OrderedDict()
            self._weight += _weigh(snapshot.accepted)
        while self._weight > self._capacity and next(iter(self._versions)) != accepted_key:
            _, (evicted, _) = self._versions.popitem(last=False)
            self._weight -= _weigh(evicted)
        _, revisions = self._versions[accepted_key]
        if key != accepted_key:
            revisions[key] = snapshot
        if len(revisions) > _REVISIONS_KEPT:
            revisions.popitem(last=False)


def _weigh(snapshot: Snapshot) -> int:
    return len(snapshot.argument.elements) + _OVERHEAD
