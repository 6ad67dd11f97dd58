"""A long list of findings, of which only the part that is read gets built."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple, overload

from casewright_core.checks.fault import Fault
from casewright_core.checks.finding import Finding
from casewright_core.checks.inputs import CheckInputs
from casewright_core.checks.registry import CHECKS
from casewright_core.drafts.ledger import Ledger


def groups_of(fault: Fault, ledger: Ledger) -> list[str]:
    if not ledger.involved:
        return []
    return list(dict.fromkeys(g for id in fault.members for g in ledger.involved.get(id, ())))


def finding_of(fault: Fault, inputs: CheckInputs, new: bool) -> Finding:
    check = CHECKS[fault.check]
    return Finding(
        id=fault.id,
        check=fault.check,
        severity=fault.severity,
        message=check.explain(inputs.argument, fault),
        elements=check.elements_of(inputs.argument, fault),
        guideline=check.guideline,
        new=new,
        groups=groups_of(fault, inputs.ledger),
    )


class FindingRun(NamedTuple):
    """Findings that stand together in the list. They are put in order only if one is read."""

    size: int
    new: bool
    faults: Callable[[], list[Fault]]


@dataclass(frozen=True, slots=True, eq=False)
class Listing(Sequence[Finding]):
    inputs: CheckInputs
    runs: list[FindingRun]

    def __len__(self) -> int:
        return sum(run.size for run in self.runs)

    def __iter__(self) -> Iterator[Finding]:
        return self._between(0, len(self))

    @overload
    def __getitem__(self, index: int) -> Finding: ...
    @overload
    def __getitem__(self, index: slice) -> list[Finding]: ...
    def __getitem__(self, index: int | slice) -> Finding | list[Finding]:
        wanted = range(len(self))[index]
        if isinstance(wanted, int):
            return next(self._between(wanted, wanted + 1))
        if wanted.step == 1:
            return list(self._between(wanted.start, wanted.stop))
        return [self[position] for position in wanted]

    def where(self, wanted: Callable[[str], bool]) -> "Listing":
        """Those whose ids are wanted."""
        kept = (([f for f in run.faults() if wanted(f.id)], run.new) for run in self.runs)
        return Listing(
            self.inputs, [FindingRun(len(faults), new, faults.copy) for faults, new in kept]
        )

    def _between(self, start: int, stop: int) -> Iterator[Finding]:
        for run in self.runs:
            if start < run.size and stop > 0:
                for fault in run.faults()[max(start, 0) : stop]:
                    yield finding_of(fault, self.inputs, run.new)
            start, stop = start - run.size, stop - run.size
