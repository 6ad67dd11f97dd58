"""Times as they are written everywhere: RFC 3339, in UTC, to the millisecond."""

from datetime import UTC, datetime
from typing import Annotated

from pydantic import AwareDatetime, PlainSerializer


def written(time: datetime) -> str:
    return time.astimezone(UTC).isoformat(timespec="milliseconds").replace("+00:00", "Z")


# One spelling, because digests and signatures cover it.
Timestamp = Annotated[AwareDatetime, PlainSerializer(written, return_type=str)]
