"""Times as they are written everywhere: RFC 3339, in UTC, to the millisecond."""

from datetime import UTC, datetime
from typing import Annotated, Any

from pydantic import AwareDatetime, BeforeValidator, PlainSerializer


def written(time: datetime) -> str:
    return time.astimezone(UTC).isoformat(timespec="milliseconds").replace("+00:00", "Z")


def _read(time: Any) -> Any:
    """Also where validation is strict, since JSON has no other way to give a time."""
    if not isinstance(time, str):
        return time
    read = datetime.fromisoformat(time)
    if not 1 < read.year < 9999:
        raise ValueError("the year is out of range")
    return read


# One spelling, because digests and signatures cover it.
Timestamp = Annotated[
    AwareDatetime, BeforeValidator(_read), PlainSerializer(written, return_type=str)
]
