"""Evidence that comes back with a later date, although it is the same evidence.

A date on a solution ends when the solution is removed, or is given another file. Neither lifts a
doubt. But if the same item then returns with a later date or none, the date has been moved back in
two steps. So what a version gives up is remembered, under each mark by which it can be known again.
"""

from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple, Self

from casewright_core.argument.expiry import expires_at
from casewright_core.argument.records import Element
from casewright_core.digests import digest
from casewright_core.queries.views import Change, ElementView
from casewright_core.status.values import LiftedDoubt


class EvidenceItem(NamedTuple):
    """What one solution stands for. The first three tell which item it is, the surest first."""

    digest: str
    location: str
    text: str
    valid_until: str
    label: str

    @classmethod
    def of(cls, solution: object) -> Self | None:
        if not isinstance(solution, Element | ElementView) or solution.role != "solution":
            return None
        record, label = solution.evidence, solution.name or solution.id
        if record is None:
            return cls("", "", solution.text, "", label)
        return cls(record.digest, record.location, solution.text, record.valid_until, label)

    def marks(self) -> list[str]:
        known_by = zip(self._fields, self[:3], strict=False)
        return [digest(f"{field} {value}".encode()) for field, value in known_by if value]

    def is_same(self, other: "EvidenceItem") -> bool:
        """By the surest field that both have."""
        pairs = zip(self[:3], other[:3], strict=True)
        return next((ours == theirs for ours, theirs in pairs if ours and theirs), False)

    def outlasts(self, earlier: "EvidenceItem") -> bool:
        is_later = expires_at(self.valid_until) > expires_at(earlier.valid_until)
        return is_later and self.is_same(earlier)

    def outlasting(self, earlier: "EvidenceItem") -> str:
        until = f"until {self.valid_until[:40]}" if self.valid_until else "with no date"
        return (
            f"{self.label} stands for the same evidence as {earlier.label} did, which was valid "
            f"until {earlier.valid_until[:40]}. It is now valid {until}, with no new digest."
        )


def given_up(changes: Iterable[Change]) -> dict[str, EvidenceItem]:
    """By mark: the dated items that their solutions no longer stand for."""
    found = dict[str, EvidenceItem]()
    for change in changes:
        old, new = EvidenceItem.of(change.before), EvidenceItem.of(change.after)
        if old and old.valid_until:
            found |= {mark: old for mark in old.marks() if not new or mark not in new.marks()}
    return found


def taken_up(changes: Iterable[Change]) -> Iterator[tuple[str, str, EvidenceItem]]:
    """Each mark that a solution gains, with the solution's id and its item."""
    for change in changes:
        old, new = EvidenceItem.of(change.before), EvidenceItem.of(change.after)
        if new:
            gained = (mark for mark in new.marks() if not old or mark not in old.marks())
            yield from ((mark, change.id, new) for mark in gained)


def with_renewals(
    lifted: list[LiftedDoubt], changes: list[Change], earlier: Mapping[str, EvidenceItem]
) -> list[LiftedDoubt]:
    """`earlier` has what earlier versions gave up, at least under the marks that these take up."""
    known, found = {**earlier, **given_up(changes)}, {}
    named = {doubt.subject for doubt in lifted if doubt.cause == "evidence-expired"}
    told = {EvidenceItem.of(change.before) for change in changes if change.id in named}
    for mark, id, item in taken_up(changes):
        if (was := known.get(mark)) and item.outlasts(was) and id not in named and was not in told:
            detail = item.outlasting(was)
            found[id] = LiftedDoubt(
                cause="evidence-expired", subject=id, challenger=None, detail=detail
            )
    return [*lifted, *found.values()]
