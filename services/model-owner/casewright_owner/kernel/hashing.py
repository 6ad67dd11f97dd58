"""Password hashing, which takes 64 MiB a time and which anyone at all can ask for."""

import asyncio
import secrets
from collections import Counter
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import cache
from weakref import WeakValueDictionary

from argon2 import PasswordHasher
from argon2.exceptions import VerificationError

from casewright_core.refusal import Refusal

HASHER = PasswordHasher()
AT_ONCE = 2
_WAITING_FROM_ONE, _WAITING = 100, 1_000


class Hashing:
    """Callers take turns, so one that floods waits behind itself and delays others by one hash."""

    def __init__(self) -> None:
        self._places = asyncio.Semaphore(AT_ONCE)
        self._lines = WeakValueDictionary[str, asyncio.Lock]()
        self._waiting = Counter[str]()

    @asynccontextmanager
    async def turn(self, caller: str) -> AsyncIterator[None]:
        if self._waiting[caller] >= _WAITING_FROM_ONE or self._waiting.total() >= _WAITING:
            raise Refusal("rate-limited", "Too many passwords are waiting to be checked.")
        line = self._lines.setdefault(caller, asyncio.Lock())
        self._waiting[caller] += 1
        try:
            async with line, self._places:
                yield
        finally:
            self._waiting -= Counter([caller])

    async def hash(self, caller: str, password: str) -> str:
        async with self.turn(caller):
            return await asyncio.to_thread(HASHER.hash, password)


@cache
def _decoy() -> str:
    return HASHER.hash(secrets.token_hex())


def matches(password_hash: str | None, password: str) -> bool:
    # An unknown user costs the same time as a known one.
    try:
        return HASHER.verify(password_hash or _decoy(), password)
    except VerificationError:
        return False
