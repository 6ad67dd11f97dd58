"""When something that goes to another server is tried, and tried again."""

from datetime import datetime, timedelta

from sqlalchemy import Column, ColumnElement

from casewright_core.timestamps import written

# The longest that one attempt takes.
ATTEMPT_SECONDS = 10
# An attempt that has left no outcome by then died with its process.
LEASE = timedelta(minutes=1)
# After the first failure, the second, and so on: about three days in all.
PAUSES = [timedelta(seconds=5), *(timedelta(minutes=n) for n in (1, 5, 30))]
PAUSES += [timedelta(hours=n) for n in (2, 5, 10, 14, 20, 24)]


def is_due(due_at: Column[str], now: datetime) -> ColumnElement[bool]:
    """Nothing waits longer than a day, so a later time is from a clock that has since come back."""
    return (due_at <= written(now)) | (due_at > written(now + timedelta(hours=25)))
