"""The limit on calls per credential.

Not `limits`, which reads the wall clock: setting that back would lock busy callers out.
"""

import time
from collections import OrderedDict

from casewright_core.refusal import Refusal


class RateLimit:
    """A bucket for each credential that holds, and each second regains, `per_second` calls."""

    def __init__(self, per_second: float) -> None:
        self._rate = per_second
        self._size = max(per_second, 1)
        self._buckets: OrderedDict[int, tuple[float, float]] = OrderedDict()

    def take(self, secret: str) -> None:
        now, key = time.monotonic(), hash(secret)
        left, then = self._buckets.pop(key, (self._size, now))
        left = min(self._size, left + (now - then) * self._rate)
        self._buckets[key] = (left - 1 if left >= 1 else left), now
        # A bucket that has had time to fill is the same as none.
        while now - next(iter(self._buckets.values()))[1] > self._size / self._rate:
            self._buckets.popitem(last=False)
        if left < 1:
            raise Refusal("rate-limited", f"The limit is {self._rate:g} calls a second.")
