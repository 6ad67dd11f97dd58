"""What casts doubt on a claim: a change between two versions, or a condition that stands."""

from collections.abc import Iterator, Mapping
from datetime import datetime
from typing import NamedTuple

from casewright_core.anchor import Anchor
from casewright_core.argument.edit import Delta
from casewright_core.argument.expiry import is_expired
from casewright_core.argument.graph import Argument
from casewright_core.argument.reach import reach
from casewright_core.argument.records import Element, Link, Record
from casewright_core.evidence.results import grounds_of, reason_for, result_of
from casewright_core.impact.suspects import CauseKind, Raised

_RESULTS: dict[str | None, tuple[CauseKind, str]] = {
    "failed": ("result-failed", "The evidence for {} failed."),
    "unknown": ("result-unknown", "The result of the evidence for {} is unknown."),
}


class ImpactCause(NamedTuple):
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
    # Whether the subject is suspect too, as a claim whose support was given for other words.
    itself: bool = False


def brought_under(delta: Delta, raised: Mapping[str, Raised]) -> Iterator[ImpactCause]:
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
                is_suspect = id in raised and after.elements[id].role == "goal"
                for reason in raised[id].reasons if is_suspect else ():
                    via = tuple(dict.fromkeys([link.child, *reason.path[:-1]]))
                    told = reason.cause, reason.subject, reason.detail
                    yield ImpactCause(*told, under=link.parent, version=reason.version, via=via)


def may_be_standing_cause(record: Record | None) -> bool:
    """Whether a record is, or with time will be, a standing cause."""
    if isinstance(record, Link):
        return record.kind == "challenged_by" and record.state != "resolved"
    evidence = record.evidence if isinstance(record, Element) else None
    return bool(evidence and (evidence.valid_until or result_of(evidence) in _RESULTS))


def standing_causes(argument: Argument, id: str, now: datetime) -> Iterator[ImpactCause]:
    """Of a record that `may_be_standing_cause`."""
    record = argument.record(id)
    if isinstance(record, Link):
        said, target = argument.statement(record.child), argument.label(record.parent)
        kind: CauseKind = "challenge-open" if record.state == "open" else "challenge-upheld"
        detail = f"The challenge {record.child} to {target} is {record.state}: {quoted(said)}"
        key = Anchor.to([id, kind, said]).digest
        yield ImpactCause(kind, record.child, detail, record.parent, key)
    elif isinstance(record, Element) and (evidence := record.evidence):
        label, until = argument.label(id), evidence.valid_until
        if (result := result_of(evidence)) in _RESULTS:
            kind, sentence = _RESULTS[result]
            detail = f"{sentence.format(label)} {reason_for(evidence)}".strip()
            yield ImpactCause(kind, id, detail, key=Anchor.to([id, grounds_of(evidence)]).digest)
        if is_expired(until, now):
            detail = f"The evidence for {label} was valid until {until[:40]}."
            yield ImpactCause("evidence-expired", id, detail, key=Anchor.to([id, until]).digest)


def quoted(text: str) -> str:
    return f"“{text if len(text) <= 160 else text[:159] + '…'}”"
