"""Finds a snapshot by its key: in this process, in Redis, or from what the owner sends."""

import asyncio
from collections.abc import Sequence
from datetime import datetime
from functools import partial
from weakref import WeakKeyDictionary, WeakValueDictionary

from msgspec import msgpack
from pydantic import BaseModel

from casewright_core.argument.graph import Argument
from casewright_core.checkpoint import Checkpoint, unpack_argument, unpack_snapshot
from casewright_core.drafts.steps import Batch, conflicts_in, draft_conflict
from casewright_core.refusal import Refusal
from casewright_core.snapshot import Snapshot
from casewright_core.status.circumstances import Circumstances
from casewright_materializer.bulk import giving_way, in_bulk
from casewright_materializer.documents import read
from casewright_materializer.keys import key_of
from casewright_materializer.recent import Recent
from casewright_materializer.shared import SharedCache
from casewright_materializer.workers import Workers
from casewright_wire.messages.snapshots import SnapshotAddress


class Increment(BaseModel):
    """How Redis holds a snapshot with a draft: as the batches since an earlier one."""

    since: str
    batches: list[Batch]


def _missing(what: str) -> Refusal:
    detail = "The materializer lacks that snapshot."
    return Refusal("unavailable", detail, service="materializer", missing=what)


async def snapshot_of(argument: Argument, packed: Checkpoint) -> Snapshot:
    """`argument` is the checkpoint's own, already unpacked."""
    return await in_bulk(unpack_snapshot, argument, giving_way(packed.findings))


class Library:
    def __init__(self, recent: Recent, shared: SharedCache, workers: Workers) -> None:
        self.workers = workers
        self._recent = recent
        self._shared = shared
        # Callers that want the same snapshot wait for one load of it.
        self._loading: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        self._uncleared: WeakKeyDictionary[Snapshot, tuple[str, dict[str, str]]] = (
            WeakKeyDictionary()
        )

    def circumstances(
        self, address: SnapshotAddress, snapshot: Snapshot, now: datetime
    ) -> Circumstances:
        """A case may have as many suspect claims as it has claims, so they are sent only once."""
        key, uncleared = self._uncleared.get(snapshot.accepted, ("", {}))
        if key != address.suspicion_key:
            if address.uncleared is None:
                raise _missing("uncleared")
            uncleared = address.uncleared
            self._uncleared[snapshot.accepted] = address.suspicion_key, uncleared
        return Circumstances(now, uncleared)

    async def add_version(self, key: str, accepted: Snapshot, packed: Checkpoint) -> None:
        self._recent.put(key, key, accepted)
        await self._shared.put(key, msgpack.encode(packed))

    async def add_revision(
        self, address: SnapshotAddress, since: str, batches: Sequence[Batch], snapshot: Snapshot
    ) -> str:
        if not batches:
            return since
        increment = Increment(since=since, batches=list(batches)).model_dump_json().encode()
        key = key_of(address.case_id, address.next_revision, increment)
        self._recent.put(address.accepted_key, key, snapshot)
        await self._shared.put(key, increment)
        return key

    async def accepted(self, address: SnapshotAddress) -> Snapshot:
        key, document = address.accepted_key, address.document
        async with self._loading.setdefault(key, asyncio.Lock()):
            if snapshot := self._recent.get(key, key):
                return snapshot
            if payload := await self._shared.get(key):
                packed = msgpack.decode(payload, type=Checkpoint)
                argument = await in_bulk(unpack_argument, giving_way(packed.argument))
                snapshot = await snapshot_of(argument, packed)
                self._recent.put(key, key, snapshot)
                return snapshot
            if document is None:
                raise _missing("accepted")
            parsed = await self.workers.parse(document.size, partial(read, document))
            packed = Checkpoint(parsed.packed, parsed.result)
            snapshot = await snapshot_of(parsed.argument, packed)
            await self.add_version(key, snapshot, packed)
            return snapshot

    async def working(self, address: SnapshotAddress) -> Snapshot:
        key = address.working_key
        if snapshot := self._recent.get(address.accepted_key, key):
            return snapshot
        accepted = await self.accepted(address)
        async with self._loading.setdefault(key, asyncio.Lock()):
            if address.batches is None:
                start, batches = await self._trace(address, accepted)
            else:
                start, batches = accepted, address.batches
            try:
                snapshot, _ = await in_bulk(start.rebase, batches, trusted=True)
            except Refusal as refusal:
                detail = "The stored draft cannot be applied."
                raise draft_conflict(conflicts_in(refusal), detail, broken=True) from None
            self._recent.put(address.accepted_key, key, snapshot)
            if address.batches:
                increment = Increment(since=address.accepted_key, batches=batches)
                await self._shared.put(key, increment.model_dump_json().encode())
            return snapshot

    async def _trace(
        self, address: SnapshotAddress, accepted: Snapshot
    ) -> tuple[Snapshot, list[Batch]]:
        """Follows increments back to a snapshot at hand."""
        key, increments = address.working_key, []
        while not (start := self._recent.get(address.accepted_key, key)):
            if key == address.accepted_key:
                break
            payload = await self._shared.get(key)
            if payload is None:
                raise _missing("working")
            increments.append(Increment.model_validate_json(payload))
            key = increments[-1].since
        return start or accepted, [b for each in reversed(increments) for b in each.batches]
