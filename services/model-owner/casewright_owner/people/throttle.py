"""How many wrong passwords may be tried. It is kept in the database, and so binds every replica.

Strangers to an account share one allowance, and each address has a smaller one within it. Whoever
can show an earlier sign-in has an allowance of their own, which no stranger can use up.
"""

import math
from dataclasses import dataclass
from datetime import datetime, timedelta

from sqlalchemy import Connection

from casewright_core.refusal import Refusal
from casewright_owner.people import guesses

# How many guesses an allowance holds, and how long it takes to regain one.
_OWN = (10, timedelta(seconds=30))
_SHARED = (50, timedelta(seconds=6))


@dataclass(frozen=True)
class PasswordAttempts:
    username: str
    # An address, or else the id of a device, session or token of the user.
    source: str
    known: bool

    def require_allowance(self, db: Connection, now: datetime) -> None:
        wait = max(
            self._whole_at(db, key, now) - now - (size - 1) * interval
            for key, (size, interval) in self._allowances().items()
        )
        if (seconds := math.ceil(wait.total_seconds())) > 0:
            raise Refusal(
                "rate-limited",
                "Too many wrong passwords have been tried for this name.",
                f"Try again in {seconds} s.",
                retry_after=seconds,
            )

    def count(self, db: Connection, now: datetime, wrong: int) -> None:
        for key, (_, interval) in self._allowances().items():
            whole_at = self._whole_at(db, key, now) + wrong * interval
            guesses.set_whole_at(db, self.username, key, whole_at, now)

    def _whole_at(self, db: Connection, key: str, now: datetime) -> datetime:
        size, interval = self._allowances()[key]
        time = guesses.whole_at(db, self.username, key, now)
        # No guessing puts it that far ahead, even between replicas: the clock has gone back.
        return now if time > now + 2 * size * interval else time

    def _allowances(self) -> dict[str, tuple[int, timedelta]]:
        if self.known:
            return {f"known {self.source}": _OWN}
        return {f"address {self.source}": _OWN, "strangers": _SHARED}
