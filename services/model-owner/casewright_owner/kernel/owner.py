"""What one process of the owner has, and every call shares."""

import asyncio
import secrets
from dataclasses import dataclass, field
from datetime import timedelta
from typing import TYPE_CHECKING
from weakref import WeakValueDictionary

from casewright_core.digests import digest_json
from casewright_core.timestamps import written
from casewright_owner.kernel.database import Database
from casewright_owner.kernel.file_store import FileStore
from casewright_owner.kernel.hashing import Hashing
from casewright_owner.settings import Settings
from casewright_wire.bus import Bus
from casewright_wire.clock import Clock

if TYPE_CHECKING:
    from casewright_owner.kernel.issuer import Issuer


def new_id(prefix: str) -> str:
    return f"{prefix}-{secrets.token_hex(6)}"


def id_for(prefix: str, credential_id: str, idempotency_key: str | None) -> str:
    """For something that is no part of a case. A repeat of the call gets the same id."""
    if idempotency_key is None:
        return new_id(prefix)
    return f"{prefix}-{digest_json([credential_id, idempotency_key])[-12:]}"


@dataclass(frozen=True)
class Owner:
    bus: Bus
    database: Database
    store: FileStore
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
