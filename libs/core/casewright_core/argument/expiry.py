"""When evidence stops being valid."""

from datetime import UTC, date, datetime, time, timedelta

from casewright_core.argument.records import Element

ALWAYS, NEVER = datetime.min.replace(tzinfo=UTC), datetime.max.replace(tzinfo=UTC)


def expires_at(valid_until: str) -> datetime:
    """A date is valid to its end in UTC. What cannot be read as a time is not taken on trust."""
    if valid_until in ("", date.max.isoformat()):
        return NEVER
    try:
        if len(valid_until) == 10:
            return datetime.combine(date.fromisoformat(valid_until), time(), UTC) + timedelta(1)
        moment = datetime.fromisoformat(valid_until)
    except ValueError:
        return ALWAYS
    return moment if moment.tzinfo else ALWAYS


def is_expired(valid_until: str, now: datetime) -> bool:
    return expires_at(valid_until) <= now


def expiry_of(element: Element) -> datetime:
    return expires_at(element.evidence.valid_until) if element.evidence else NEVER
