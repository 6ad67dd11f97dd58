"""Redis, as a cache that may be empty, full, wrong or gone at the cost of speed alone."""

import logging
import time
from collections.abc import Awaitable, Callable
from hashlib import sha256
from pathlib import Path
from typing import Any

from redis.asyncio import Redis
from redis.exceptions import RedisError, ResponseError

import casewright_core
from casewright_materializer.settings import Settings
from casewright_wire.metrics import CACHE_ERRORS

log = logging.getLogger(__name__)

_CHECKSUM_SIZE = 32
_REST_SECONDS = 5
# Between two log lines about one kind of refusal.
_REPORT_SECONDS = 600
# What an entry costs beyond its value: its key twice, and Redis's own bookkeeping.
_OVERHEAD = 512

# Redis may be shared with others, so its own `maxmemory` is not ours to set. Instead the entries
# are listed by age, each with its size, and the oldest make room.
_LEDGER = ["casewright:ages", "casewright:bytes"]
# A full Redis refuses only the first write of a script, so that must be the SET.
_PUT = """
local ages, bytes, key = KEYS[1], KEYS[2], KEYS[3]
local value, size, now, ttl, room = ARGV[1], ARGV[2], ARGV[3], ARGV[4], tonumber(ARGV[5])
local counted = redis.pcall('GET', bytes)
local is_count = type(counted) == 'string' and string.match(counted, '^[1-9]%d*$')
if redis.call('TYPE', ages).ok ~= 'zset' or not is_count then
  redis.call('DEL', ages, bytes)
end
redis.call('SET', key, value, 'EX', ttl)
local used = redis.call('INCRBY', bytes, size * redis.call('ZADD', ages, now, size .. ' ' .. key))
while used > room and redis.call('EXISTS', ages) == 1 do
  local its_size, its_key = string.match(redis.call('ZPOPMIN', ages)[1], '(%d+) (.+)')
  redis.call('UNLINK', its_key)
  used = redis.call('DECRBY', bytes, its_size)
end
redis.call('EXPIRE', ages, ttl)
redis.call('EXPIRE', bytes, ttl)
"""


class SharedCache:
    def __init__(self, settings: Settings) -> None:
        self._redis = None
        if settings.redis:
            self._redis = Redis.from_url(
                settings.redis, socket_timeout=2, socket_connect_timeout=0.5
            )
            self._put = self._redis.register_script(_PUT)
        self._ttl, self._room = settings.redis_ttl_seconds, settings.redis_megabytes << 20
        self._prefix = f"casewright:{_edition()}:" if self._redis else ""
        self._resting_until = 0.0
        self._quiet_until: dict[type, float] = {}

    async def get(self, key: str) -> bytes | None:
        stored = await self._command(lambda redis: redis.get(self._prefix + key))
        if not isinstance(stored, bytes):
            return None
        checksum, payload = stored[:_CHECKSUM_SIZE], stored[_CHECKSUM_SIZE:]
        return payload if checksum == _checksum(key, payload) else None

    async def put(self, key: str, payload: bytes) -> None:
        def command(_: Redis) -> Awaitable[Any]:
            stored = _checksum(key, payload) + payload
            given = stored, size, time.time(), self._ttl, self._room
            return self._put([*_LEDGER, self._prefix + key], given)

        if (size := len(payload) + _OVERHEAD) <= self._room:
            await self._command(command)

    async def aclose(self) -> None:
        if self._redis:
            await self._redis.aclose()

    async def _command(self, command: Callable[[Redis], Awaitable[object]]) -> object:
        if self._redis is None or time.monotonic() < self._resting_until:
            return None
        try:
            return await command(self._redis)
        except ResponseError as error:
            # This entry is lost, but the next may not be.
            CACHE_ERRORS.inc()
            self._report(error)
            return None
        except (RedisError, OSError) as error:
            CACHE_ERRORS.inc()
            log.warning("Redis does not answer (%s); going on without it", type(error).__name__)
            self._resting_until = time.monotonic() + _REST_SECONDS
            return None

    def _report(self, error: ResponseError) -> None:
        kind, now = type(error), time.monotonic()
        if now >= self._quiet_until.get(kind, now):
            self._quiet_until[kind] = now + _REPORT_SECONDS
            log.warning(
                "Redis refused a command, so a snapshot is not shared: %s, %.200s. It must be a "
                "single server with room, whose user may run scripts",
                kind.__name__,
                error,
            )


def _edition() -> str:
    """Changes with the code that reads and checks, so that none is served another's results."""
    sources = sorted(Path(casewright_core.__file__).parent.rglob("*.py"))
    return sha256(b"".join(map(Path.read_bytes, sources))).hexdigest()[:12]


def _checksum(key: str, payload: bytes) -> bytes:
    """Covers the key too, so that a good entry under the wrong key is a miss."""
    checksum = sha256(key.encode() + b"\0")
    checksum.update(payload)
    return checksum.digest()
