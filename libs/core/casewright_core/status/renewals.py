"""Evidence that comes back with a later date or a better result, although it is the same evidence.

A date on a solution ends when the solution is removed, or is given another file. Neither lifts a
doubt. But if the same item then returns with a later date or none, the date has been moved back in
two steps. The same goes for a file that failed. So what a version gives up is remembered, under
each mark by which it can be known again.
"""

from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple, Self

from casewright_core.argument.expiry import expires_at
from casewright_core.argument.records import EVIDENCE_ROLES, Element
from casewright_core.digests import digest
from casewright_core.queries.views import Change, ElementView
from casewright_core.status.values import CauseKind, LiftedDoubt


class EvidenceItem(NamedTuple):
    """What one solution stands for. The first three tell which item it is, the surest first."""

    digest: str
    location: str
    text: str
    valid_until: str
    label: str
    has_failed: bool = False

    @classmethod
    def of(cls, solution: object) -> Self | None:
        if not isinstance(solution, Element | ElementView) or solution.role not in EVIDENCE_ROLES:
            return None
        record, label = solution.evidence, solution.name or solution.id
        if record is None:
            return cls("", "", solution.text, "", label) if solution.role == "solution" else None
        known_by = record.digest, record.location, solution.text
        return cls(*known_by, record.valid_until, label, record.result.lower() == "failed")

    def marks(self) -> list[str]:
        known_by = zip(self._fields, self[:3], strict=False)
        return [digest(f"{field} {value}".encode()) for field, value in known_by if value]

    def is_same(self, other: "EvidenceItem") -> bool:
        """By the surest field that both have."""
        pairs = zip(self[:3], other[:3], strict=True)
        return next((ours == theirs for ours, theirs in pairs if ours and theirs), False)

    def outlasts(self, earlier: "EvidenceItem") -> bool:
        is_later = expires_at(self.valid_until) > expires_at(earlier.valid_until)
        return is_later and self.is_same(earlier) and not self.has_failed

    def forgets_failure_of(self, earlier: "EvidenceItem") -> bool:
        is_same_file = bool(self.digest) and self.digest == earlier.digest
        return is_same_file and earlier.has_failed and not self.has_failed

    def outlasting(self, earlier: "EvidenceItem") -> str:
        until = f"until {self.valid_until[:40]}" if self.valid_until else "with no date"
        return (
            f"{self.label} stands for the same evidence as {earlier.label} did, which was valid "
            f"until {earlier.valid_until[:40]}. It is now valid {until}, with no new digest."
        )


def given_up(changes: Iterable[Change]) -> dict[str, EvidenceItem]:
    """By mark: the dated or failed items that their solutions no longer stand for."""
    found = dict[str, EvidenceItem]()
    for change in changes:
        old, new = EvidenceItem.of(change.before), EvidenceItem.of(change.after)
        if old and (old.valid_until or old.has_failed):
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
    known, found = {**earlier, **given_up(changes)}, dict[tuple[str, CauseKind], str]()
    named = {(doubt.subject, doubt.cause) for doubt in lifted}
    expired = (change for change in changes if (change.id, "evidence-expired") in named)
    told = {EvidenceItem.of(change.before) for change in expired}
    for mark, id, item in taken_up(changes):
        if (was := known.get(mark)) and item.outlasts(was) and was not in told:
            found[id, "evidence-expired"] = item.outlasting(was)
        if was and item.forgets_failure_of(was):
            found[id, "result-failed"] = (
                f"{item.label} stands for the very file that failed for {was.label}, and no longer "
                "says so."
            )
    return lifted + [
        LiftedDoubt(cause=cause, subject=id, challenger=None, detail=detail)
        for (id, cause), detail in found.items()
        if (id, cause) not in named
    ]
