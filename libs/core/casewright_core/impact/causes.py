"""What casts doubt upwards: changes from one version to the next, and conditions that stand."""

from collections.abc import Iterator
from datetime import UTC, date, datetime
from typing import NamedTuple

from casewright_core.argument.edit import Delta
from casewright_core.argument.graph import Argument
from casewright_core.argument.records import Element, Link, Record
from casewright_core.digests import digest_json
from casewright_core.impact.suspects import CauseKind


class Cause(NamedTuple):
    kind: CauseKind
    subject: str
    detail: str
    # The record that the subject hung on, when the way up does not start at the subject itself.
    under: str | None = None
    # For a standing cause: the same for as long as the condition is. A clearance names it.
    key: str = ""


def is_expired(valid_until: str, now: datetime) -> bool:
    """A date is valid to its end in UTC. What cannot be read as a time is not taken on trust."""
    try:
        if len(valid_until) == 10:
            return date.fromisoformat(valid_until) < now.astimezone(UTC).date()
        return bool(valid_until) and datetime.fromisoformat(valid_until) <= now
    except (ValueError, TypeError):
        return True


def changes(delta: Delta) -> Iterator[Cause]:
    before, after = delta.before, delta.after
    for old, new in delta.changes():
        if isinstance(old, Element) and isinstance(new, Element):
            label, was = after.label(new.id), before.statement(old.id)
            if was != after.statement(new.id):
                yield Cause("reworded", new.id, f"{label} was reworded; it said {_short(was)}")
            digest = old.evidence.digest if old.evidence else ""
            if digest and digest != (new.evidence.digest if new.evidence else ""):
                detail = f"The evidence for {label} is no longer {digest}."
                yield Cause("evidence-changed", new.id, detail)
        elif isinstance(old, Link) and new is None and old.kind != "challenged_by":
            child, said = before.label(old.child), _short(before.statement(old.child))
            detail = f"{child} was taken from {after.label(old.parent)}; it said {said}"
            if after.record(old.parent):
                yield Cause("removed", old.child, detail, under=old.parent)


def may_stand(record: Record | None) -> bool:
    """Whether a record is, or with time will be, a standing cause."""
    if isinstance(record, Link):
        return record.kind == "challenged_by" and record.state != "resolved"
    return isinstance(record, Element) and bool(record.evidence and record.evidence.valid_until)


def standing(argument: Argument, id: str, now: datetime) -> Cause | None:
    record = argument.record(id)
    if not may_stand(record):
        return None
    if isinstance(record, Link):
        said, target = argument.statement(record.child), argument.label(record.parent)
        kind: CauseKind = "challenge-open" if record.state == "open" else "challenge-upheld"
        detail = f"The challenge {record.child} to {target} is {record.state}: {_short(said)}"
        return Cause(kind, record.child, detail, record.parent, digest_json([id, kind, said]))
    assert isinstance(record, Element)
    until = record.evidence.valid_until if record.evidence else ""
    detail = f"The evidence for {argument.label(id)} was valid until {until[:40]}."
    cause = Cause("evidence-expired", id, detail, key=digest_json([id, until]))
    return cause if is_expired(until, now) else None


def _short(text: str) -> str:
    return f"“{text if len(text) <= 160 else text[:159] + '…'}”"
