"""What every handler works with: the database, the materializer and the order of writes."""

import asyncio
import secrets
from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import timedelta
from typing import TYPE_CHECKING, Any, TypeVar
from weakref import WeakValueDictionary

from sqlalchemy import Connection

from casewright_core.drafts.steps import Batch
from casewright_core.refusal import Refusal
from casewright_core.timestamps import written
from casewright_owner.access import Admitted, admit
from casewright_owner.people.hashing import Hashing
from casewright_owner.settings import Settings
from casewright_owner.store import cases, groups, impact
from casewright_owner.store.cases import CaseRow
from casewright_owner.store.database import Database
from casewright_wire.bus import Bus, CaseEvent, R, Topic
from casewright_wire.clock import Clock
from casewright_wire.messages.calls import CaseCall
from casewright_wire.messages.files import Document
from casewright_wire.messages.snapshots import OnSnapshot, SnapshotAddress

if TYPE_CHECKING:
    from casewright_owner.people.issuer import Issuer

T = TypeVar("T")


def new_id(prefix: str) -> str:
    return f"{prefix}-{secrets.token_hex(6)}"


class NeedsRereading(Exception):
    """The case's draft was staged by a release that read its file differently."""

    def __init__(self, case: CaseRow) -> None:
        self.case = case


@dataclass(frozen=True)
class Ground:
    """A snapshot's keys, and how to get what would rebuild it."""

    address: SnapshotAddress
    document: Callable[[Connection], Document]
    batches: Callable[[Connection], list[Batch]] = lambda _: []
    uncleared: Callable[[Connection], dict[str, str]] = lambda _: {}

    @classmethod
    def of(cls, case: CaseRow) -> "Ground":
        if case.needs_rereading:
            raise NeedsRereading(case)
        return cls.of_accepted(case)

    @classmethod
    def of_accepted(cls, case: CaseRow) -> "Ground":
        """For work in which the stored draft has no part."""

        def uncleared(db: Connection) -> dict[str, str]:
            return impact.uncleared(db, case.id, case.suspicion_key)

        def batches(db: Connection) -> list[Batch]:
            cases.ensure_unchanged(db, case)
            return [stored.batch for stored in groups.active_batches(db, case.id)]

        address = SnapshotAddress(
            case_id=case.id,
            next_revision=case.revision + 1,
            accepted_key=case.accepted_key,
            working_key=case.working_key,
            suspicion_key=case.suspicion_key,
        )
        return cls(address, lambda db: cases.document(db, case), batches, uncleared)

    def with_draft(self, key: str, batches: list[Batch]) -> "Ground":
        address = self.address.model_copy(update={"working_key": key})
        return Ground(address, self.document, lambda _: batches, self.uncleared)

    def with_accepted(self, key: str, document: Callable[[Connection], Document]) -> "Ground":
        address = self.address.model_copy(update={"accepted_key": key, "working_key": key})
        return Ground(address, document, uncleared=self.uncleared)


@dataclass(frozen=True)
class Owner:
    bus: Bus
    database: Database
    clock: Clock
    settings: Settings
    issuer: "Issuer | None"
    hashing: Hashing = field(default_factory=Hashing)
    _locks: WeakValueDictionary[str, asyncio.Lock] = field(default_factory=WeakValueDictionary)

    def now(self) -> str:
        return written(self.clock())

    def after(self, span: timedelta) -> str:
        return written(self.clock() + span)

    def turn(self, case_id: str) -> asyncio.Lock:
        """Spares this process's writers a race. Between replicas the case's stamp decides."""
        return self._locks.setdefault(case_id, asyncio.Lock())

    async def read(
        self,
        call: CaseCall[Any],
        work: Callable[[Connection, Admitted], T],
        *,
        loosely: bool = False,
    ) -> T:
        return await self.database.read(
            lambda db: work(db, admit(db, call, self.now())), loosely=loosely
        )

    async def write(self, call: CaseCall[Any], work: Callable[[Connection, Admitted], T]) -> T:
        return await self.database.write(
            lambda db: work(db, admit(db, call, self.now())), call.case_id
        )

    async def admit(self, call: CaseCall[Any]) -> Admitted:
        return await self.read(call, lambda _, admitted: admitted, loosely=True)

    async def announce(self, case: CaseRow, topic: Topic, *, for_assessors: bool = False) -> None:
        """Of a change that is no revision."""
        where = {"case_id": case.id, "working_revision": case.revision}
        told = {"topic": topic, "for_assessors": for_assessors}
        await self.bus.announce(CaseEvent.model_validate(where | told))

    async def materialize(self, ground: Ground, kind: type[OnSnapshot[R]], **fields: Any) -> R:
        """Calls the materializer, sending more each time that it says it lacks a snapshot."""
        address = ground.address.model_copy()
        while True:
            try:
                return await self.bus.call(kind(address=address, **fields))
            except Refusal as refusal:
                missing = refusal.facts.get("missing")
                if missing == "accepted" and address.document is None:
                    address.document = await self.database.read(ground.document)
                elif missing == "working" and address.batches is None:
                    address.batches = await self.database.read(ground.batches)
                elif missing == "uncleared" and address.uncleared is None:
                    address.uncleared = await self.database.read(ground.uncleared)
                else:
                    raise
