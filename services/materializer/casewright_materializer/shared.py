"""Redis, as a cache that may be empty, full, wrong or gone without anyone noticing."""

import logging
import time
from collections.abc import Awaitable, Callable
from hashlib import blake2b

from redis.asyncio import Redis
from redis.exceptions import RedisError, ResponseError

log = logging.getLogger(__name__)

# Raise this when records, findings or their packing change, so that old entries are not read.
_PREFIX = "casewright:1:"
_CHECKSUM_SIZE = 16
_REST_SECONDS = 5


class SharedCache:
    def __init__(self, url: str | None, ttl_seconds: int) -> None:
        self._redis = (
            Redis.from_url(url, socket_timeout=2, socket_connect_timeout=0.5) if url else None
        )
        self._ttl = ttl_seconds
        self._resting_until = 0.0

    @property
    def usable(self) -> bool:
        return self._redis is not None and time.monotonic() >= self._resting_until

    async def get(self, key: str) -> bytes | None:
        stored = await self._command(lambda redis: redis.get(_PREFIX + key))
        if not isinstance(stored, bytes):
            return None
        checksum, payload = stored[:_CHECKSUM_SIZE], stored[_CHECKSUM_SIZE:]
        return payload if checksum == _checksum(key, payload) else None

    async def put(self, key: str, payload: bytes) -> None:
        stored = _checksum(key, payload) + payload
        await self._command(lambda redis: redis.set(_PREFIX + key, stored, ex=self._ttl))

    async def aclose(self) -> None:
        if self._redis:
            await self._redis.aclose()

    async def _command(self, command: Callable[[Redis], Awaitable[object]]) -> object:
        if not (self._redis and self.usable):
            return None
        try:
            return await command(self._redis)
        except ResponseError:
            # Full, or the key holds another type: this entry is lost, but the server is well.
            return None
        except (RedisError, OSError) as error:
            log.warning("Redis does not answer (%s); going on without it", type(error).__name__)
            self._resting_until = time.monotonic() + _REST_SECONDS
            return None


def _checksum(key: str, payload: bytes) -> bytes:
    """Covers the key too, so that a good entry under the wrong key is a miss."""
    checksum = blake2b(key.encode() + b"\0", digest_size=_CHECKSUM_SIZE)
    checksum.update(payload)
    return checksum.digest()
