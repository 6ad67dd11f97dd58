"""Finds a snapshot by its key: in this process, in Redis, or from what the owner sends."""

import asyncio
from collections.abc import Sequence
from datetime import datetime
from functools import partial
from itertools import groupby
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
from casewright_materializer.recent import Recent, Revision, weigh
from casewright_materializer.shared import SharedCache
from casewright_materializer.workers import Workers
from casewright_wire.messages.snapshots import SnapshotAddress


class Increment(BaseModel):
    """How Redis holds a snapshot with a draft: as what was added to an earlier one, or taken."""

    since: str
    batches: list[Batch] = []
    # By group: how many of its first steps stay.
    kept: dict[str, int] = {}


def _advanced(snapshot: Snapshot, increments: list[Increment]) -> Snapshot:
    for is_taking, run in groupby(increments, lambda each: bool(each.kept)):
        if is_taking:
            for each in run:
                snapshot = snapshot.as_revised(snapshot.revised(each.kept))
        else:
            batches = [batch for each in run for batch in each.batches]
            snapshot, _ = snapshot.rebase(batches, trusted=True)
    return snapshot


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

    async def add_version(
        self, case_id: str, key: str, accepted: Snapshot, packed: Checkpoint, *, is_current: bool
    ) -> None:
        weight = weigh(accepted, packed)
        self._recent.put_version(case_id, key, accepted, weight, is_current=is_current)
        await self._shared.put(key, msgpack.encode(packed))

    async def add_revision(
        self, address: SnapshotAddress, since: str, batches: Sequence[Batch], snapshot: Snapshot
    ) -> str:
        if not batches:
            return since
        increment = Increment(since=since, batches=list(batches)).model_dump_json().encode()
        key = key_of(address.case_id, address.next_revision, increment)
        earlier = self._recent.get(address, since)
        draft_bytes = len(increment) + (earlier.draft_bytes if earlier else 0)
        self._recent.put_revision(address, key, Revision(snapshot, draft_bytes))
        await self._shared.put(key, increment)
        return key

    async def add_revised(
        self,
        address: SnapshotAddress,
        kept: dict[str, int],
        onto: SnapshotAddress | None,
        old: Snapshot,
        new: Snapshot,
    ) -> str:
        home, steps = onto or address, len(new.ledger.journal.entries)
        if not steps:
            return home.accepted_key
        increment = Increment(since=address.working_key, kept=kept).model_dump_json().encode()
        key = key_of(address.case_id, address.next_revision, increment, home.accepted_key.encode())
        earlier = self._recent.get(address, address.working_key)
        share = steps / len(old.ledger.journal.entries)
        self._recent.put_revision(
            home, key, Revision(new, int(earlier.draft_bytes * share) if earlier else 0)
        )
        # A draft on a new version has no way back to follow. Whoever lacks it asks the owner.
        if kept and not onto:
            await self._shared.put(key, increment)
        return key

    async def successor(self, address: SnapshotAddress) -> Snapshot:
        """A second accepted version for one request."""
        try:
            return await self.accepted(address)
        except Refusal as refusal:
            raise (_missing("successor") if "missing" in refusal.facts else refusal) from None

    async def accepted(self, address: SnapshotAddress) -> Snapshot:
        key, document = address.accepted_key, address.document
        async with self._loading.setdefault(key, asyncio.Lock()):
            if held := self._recent.get(address, key):
                return held.snapshot
            if payload := await self._shared.get(key):
                packed = msgpack.decode(payload, type=Checkpoint)
                argument = await in_bulk(unpack_argument, giving_way(packed.argument))
            elif document:
                parsed = await self.workers.parse(document.size, partial(read, document))
                argument, packed = parsed.argument, Checkpoint(parsed.packed, parsed.result)
            else:
                raise _missing("accepted")
            snapshot = await snapshot_of(argument, packed)
            weight, case_id = weigh(snapshot, packed), address.case_id
            self._recent.put_version(case_id, key, snapshot, weight, is_current=address.is_current)
            if not payload:
                await self._shared.put(key, msgpack.encode(packed))
            return snapshot

    async def working(self, address: SnapshotAddress) -> Snapshot:
        key = address.working_key
        if held := self._recent.get(address, key):
            return held.snapshot
        accepted = await self.accepted(address)
        async with self._loading.setdefault(key, asyncio.Lock()):
            if address.batches is None:
                start, increments, draft_bytes = await self._trace(address, accepted)
                increment = None
            else:
                whole = Increment(since=address.accepted_key, batches=address.batches)
                start, increments, increment = accepted, [whole], whole.model_dump_json().encode()
                draft_bytes = len(increment)
            try:
                snapshot = await in_bulk(_advanced, start, increments)
            except Refusal as refusal:
                detail = "The stored draft cannot be applied."
                raise draft_conflict(conflicts_in(refusal), detail, broken=True) from None
            self._recent.put_revision(address, key, Revision(snapshot, draft_bytes))
            if increment and address.batches:
                await self._shared.put(key, increment)
            return snapshot

    async def _trace(
        self, address: SnapshotAddress, accepted: Snapshot
    ) -> tuple[Snapshot, list[Increment], int]:
        """Follows increments back to a snapshot at hand. The last is the whole draft's size."""
        key, increments, size = address.working_key, [], 0
        while not (start := self._recent.get(address, key)) and key != address.accepted_key:
            payload = await self._shared.get(key)
            if payload is None:
                raise _missing("working")
            increments.append(Increment.model_validate_json(payload))
            key, size = increments[-1].since, size + len(payload)
        start = start or Revision(accepted)
        return start.snapshot, increments[::-1], start.draft_bytes + size
