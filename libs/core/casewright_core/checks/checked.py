"""An argument with its findings, and which of them are new since the accepted version."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import partial
from typing import NamedTuple, Self

from casewright_core.argument.edit import Delta
from casewright_core.checks.fault import Fault
from casewright_core.checks.fault_index import SEVERITIES, Bucket, FaultIndex, reading_order
from casewright_core.checks.finding import Finding, Severity
from casewright_core.checks.inputs import CheckInputs
from casewright_core.checks.listing import FindingRun, Listing, finding_of, groups_of
from casewright_core.checks.registry import CHECKS
from casewright_core.checks.runner import CheckState, check_all, check_changes
from casewright_core.drafts.ledger import Ledger

_RANKS = {check: rank for rank, check in enumerate(CHECKS)}


class _Batch(NamedTuple):
    """What the last batch started from, and what it reached."""

    faults: FaultIndex
    ledger: Ledger
    added: Iterable[Fault]
    elements: Iterable[str]


@dataclass(frozen=True, slots=True, eq=False)
class Checked:
    state: CheckState
    # Whether the index knows which of its faults changed since the accepted version.
    _knows_drift: bool
    _batch: _Batch | None = None

    @classmethod
    def of(cls, inputs: CheckInputs) -> Self:
        return cls(check_all(inputs), not inputs.has_draft)

    @classmethod
    def of_accepted(cls, state: CheckState) -> Self:
        return cls(state, _knows_drift=True)

    @property
    def inputs(self) -> CheckInputs:
        return self.state.inputs

    def after(self, inputs: CheckInputs, delta: Delta) -> "Checked":
        """The findings once the batch `delta` has led to those inputs."""
        old = self.state
        same_base = inputs.accepted is old.inputs.accepted or not (
            inputs.has_draft or old.inputs.has_draft
        )
        if same_base and inputs.argument.dialect == old.inputs.argument.dialect:
            state, added, elements = check_changes(old, inputs, delta.ids)
            batch = _Batch(old.faults, old.inputs.ledger, added, elements)
            return Checked(state, self._knows_drift or not inputs.has_draft, batch)
        # Another accepted version or dialect is more than a delta describes.
        state = check_all(inputs)
        batch = _Batch(old.faults, old.inputs.ledger, state.faults, delta.ids)
        return Checked(state, not inputs.has_draft, batch)

    def revised(
        self, inputs: CheckInputs, delta: Delta, was: "Checked", accepted: "Checked"
    ) -> "Checked":
        """Of a draft that was on `was`. The delta names all in which the two versions differ."""
        if inputs.argument.dialect != self.inputs.argument.dialect:
            return Checked.of(inputs)
        state = check_changes(self.state, inputs, delta.ids).state
        if accepted is not was:
            faults = state.faults.drifted_from(was.state.faults, accepted.state.faults)
            state = replace(state, faults=faults)
        return Checked(state, self._knows_drift)

    def findings(
        self,
        accepted: "Checked",
        *,
        check: str | None = None,
        new: bool | None = None,
        severity: Severity | None = None,
        element: str | None = None,
    ) -> Listing:
        """Problems before advisories, new before old, then in the order of `CHECKS`."""
        index = self.state.faults
        runs = []
        if element is not None:
            chosen = (
                fault
                for fault in index.about(element)
                if check in (None, fault.check) and severity in (None, fault.severity)
            )
            runs = _runs(chosen, accepted.state.faults)
        else:
            for level in SEVERITIES if severity is None else (severity,):
                new_runs, old_runs = [], []
                for name in CHECKS if check is None else (check,):
                    bucket = index.bucket(name, level)
                    fresh = self._new_on(bucket, accepted)
                    old_size = len(bucket.faults) - len(fresh)
                    new_runs.append(FindingRun(len(fresh), True, partial(_sorted, fresh)))
                    old_runs.append(FindingRun(old_size, False, partial(_without, bucket, fresh)))
                runs += new_runs + old_runs
        return Listing(self.inputs, [run for run in runs if run.size and new in (None, run.new)])

    def finding(self, accepted: "Checked", id: str) -> Finding | None:
        check, _, subject = id.partition(".")
        if fault := self.state.faults.find(check, subject):
            return finding_of(fault, self.inputs, not accepted.state.faults.covers(fault))
        return None

    def introduced(self, accepted: "Checked") -> list[Finding]:
        """The findings that the last batch brought in or made worse."""
        if (batch := self._batch) is None:
            return []
        worse = {fault.id: fault for fault in batch.added if not batch.faults.covers(fault)}
        was, now, old = batch.ledger, self.inputs.ledger, accepted.state.faults
        joined = {
            fault.id: fault
            for id in batch.elements
            if now.involved.get(id) != was.involved.get(id)
            for fault in self.state.faults.about(id)
            if fault.severity == "problem" or CHECKS[fault.check].between_groups
        }
        for id, fault in joined.items():
            if set(groups_of(fault, now)) - set(groups_of(fault, was)) and not old.covers(fault):
                worse[id] = fault
        return list(Listing(self.inputs, _runs(worse.values(), old)))

    def counts(self, accepted: "Checked") -> dict[str, int]:
        counts = {"problems": 0, "advisories": 0, "new_problems": 0}
        for (_, severity), bucket in self.state.faults.buckets.items():
            if severity == "problem":
                counts["problems"] += len(bucket.faults)
                counts["new_problems"] += len(self._new_on(bucket, accepted))
            else:
                counts["advisories"] += len(bucket.faults)
        return counts

    def _new_on(self, bucket: Bucket, accepted: "Checked") -> list[Fault]:
        suspects: Iterable[Fault] = bucket.faults.values()
        base = accepted.inputs
        if self._knows_drift and base.argument is self.inputs.accepted and not base.has_draft:
            suspects = (bucket.faults[subject] for subject in bucket.drifted)
        return [fault for fault in suspects if not accepted.state.faults.covers(fault)]


def _runs(faults: Iterable[Fault], accepted: FaultIndex) -> list[FindingRun]:
    """Puts loose faults in the order that `findings` promises."""
    piles: defaultdict[tuple[bool, bool, int], list[Fault]] = defaultdict(list)
    for fault in faults:
        piles[fault.severity != "problem", accepted.covers(fault), _RANKS[fault.check]].append(
            fault
        )
    return [
        FindingRun(len(pile), not old, partial(_sorted, pile))
        for (_, old, _), pile in sorted(piles.items())
    ]


def _sorted(faults: list[Fault]) -> list[Fault]:
    return sorted(faults, key=reading_order)


def _without(bucket: Bucket, faults: list[Fault]) -> list[Fault]:
    subjects = {fault.subject for fault in faults}
    return [f for f in bucket.ordered if f.subject not in subjects] if faults else bucket.ordered
