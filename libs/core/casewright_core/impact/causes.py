"""What casts doubt upwards: changes from one version to the next, and conditions that stand."""

from collections.abc import Iterator, Mapping
from datetime import UTC, date, datetime
from typing import NamedTuple

from casewright_core.argument.edit import Delta
from casewright_core.argument.graph import Argument
from casewright_core.argument.reach import reach
from casewright_core.argument.records import Element, Link, Record
from casewright_core.digests import digest_json
from casewright_core.impact.suspects import CauseKind, Raised


class Cause(NamedTuple):
    kind: CauseKind
    subject: str
    detail: str
    # The record that the subject hung on, when the way up does not start at the subject itself.
    under: str | None = None
    # For a standing cause: the same for as long as the condition is. A clearance names it.
    key: str = ""
    # For one that an earlier version raised: that version, and the way down to the subject.
    version: int | None = None
    via: tuple[str, ...] = ()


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
            yield from _altered(delta, old, new)
        for gone, holder in _let_go(before, old, new):
            label, said = before.label(gone), _short(before.statement(gone))
            detail = f"{label} was taken from {after.label(holder)}; it said {said}"
            if after.record(holder):
                yield Cause("removed", gone, detail, under=holder)


def _altered(delta: Delta, old: Element, new: Element) -> Iterator[Cause]:
    id = new.id
    label, was = delta.after.label(id), delta.before.statement(id)
    if was != delta.after.statement(id):
        yield Cause("reworded", id, f"{label} was reworded; it said {_short(was)}")
    elif old.cites != new.cites:
        yield Cause("reworded", id, f"{label} no longer stands for {old.cites or 'itself'}.")
    if old.role != new.role:
        yield Cause("reworded", id, f"The role of {label} went from {old.role} to {new.role}.")
    if new.defeated and not old.defeated:
        yield Cause("challenge-upheld", id, f"{label} was marked defeated.")
    digest = old.evidence.digest if old.evidence else ""
    if digest and digest != (new.evidence.digest if new.evidence else ""):
        yield Cause("evidence-changed", id, f"The evidence for {label} is no longer {digest}.")


def _let_go(before: Argument, old: Record | None, new: Record | None) -> Iterator[tuple[str, str]]:
    """Each element that a record no longer rests on, with that record."""
    if isinstance(old, Link) and new is None and old.kind != "challenged_by":
        yield old.child, old.parent
    if isinstance(old, Element | Link) and isinstance(new, Element | Link):
        yield from ((id, new.id) for id in old.claim_points if id not in new.claim_points)
    if isinstance(old, Element) and new is None:
        yield from ((old.id, holder) for holder in references_resting_on(before, old))


def references_resting_on(argument: Argument, element: Element) -> list[str]:
    """A reference to a module stands for the goals at its top."""
    if element.role != "goal" or element.module not in argument.mentioned_by:
        return []
    parents = (argument.elements.get(link.parent) for link in argument.links_above(element.id))
    if any(parent and parent.module == element.module for parent in parents):
        return []
    return sorted(argument.mentioned_by[element.module])


def inherited(delta: Delta, raised: Mapping[str, Raised]) -> Iterator[Cause]:
    """The uncleared changes that new links bring under other claims."""
    before, after = delta.before, delta.after

    def down(id: str) -> list[str]:
        """A goal that was there already holds all that is known of what lies below it."""
        element = after.elements[id]
        if element.role == "goal" and id in before.elements:
            return []
        cited = [element.cites] if element.cites and element.cites in after.elements else []
        return [*cited, *(link.child for link in after.links_below(id, "supported_by"))]

    for old, link in delta.changes() if raised else ():
        if old is None and isinstance(link, Link) and link.kind != "challenged_by":
            for id in reach([link.child], down):
                for reason in raised[id].reasons if id in raised else ():
                    via = tuple(dict.fromkeys([link.child, *reason.path[:-1]]))
                    told = reason.cause, reason.subject, reason.detail
                    yield Cause(*told, under=link.parent, version=reason.version, via=via)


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
