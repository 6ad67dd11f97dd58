"""A scene with its findings."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple, Self

from casewright_core.argument.edit import Delta
from casewright_core.checks.fault import Fault
from casewright_core.checks.finding import Finding, Severity
from casewright_core.checks.listing import Listing, Run
from casewright_core.checks.messages import finding_of, groups_of
from casewright_core.checks.registry import CHECKS, CONFLICTS
from casewright_core.checks.scene import Scene
from casewright_core.checks.shelves import SEVERITIES, Shelf, Shelves, reading_order
from casewright_core.checks.survey import Survey, survey_all, survey_changes
from casewright_core.drafts.ledger import Ledger

_RANKS = {check: rank for rank, check in enumerate(CHECKS)}


class _Batch(NamedTuple):
    """What the last batch started from, and what it reached."""

    shelves: Shelves
    ledger: Ledger
    added: Iterable[Fault]
    elements: Iterable[str]


@dataclass(frozen=True, slots=True, eq=False)
class Checked:
    survey: Survey
    # Whether the shelves know which of their faults changed since the accepted version.
    _knows_drift: bool
    _batch: _Batch | None = None

    @classmethod
    def of(cls, scene: Scene) -> Self:
        return cls(survey_all(scene), not scene.has_draft)

    @classmethod
    def of_accepted(cls, survey: Survey) -> Self:
        return cls(survey, _knows_drift=True)

    @property
    def scene(self) -> Scene:
        return self.survey.scene

    def after(self, scene: Scene, delta: Delta) -> "Checked":
        """The findings once the batch `delta` has led from this scene to that one."""
        old = self.survey
        same_base = scene.accepted is old.scene.accepted or not (
            scene.has_draft or old.scene.has_draft
        )
        if same_base and scene.argument.dialect == old.scene.argument.dialect:
            survey, added, elements = survey_changes(old, scene, delta.ids)
            batch = _Batch(old.shelves, old.scene.ledger, added, elements)
            return Checked(survey, self._knows_drift or not scene.has_draft, batch)
        # Another accepted version or dialect is more than a delta describes.
        survey = survey_all(scene)
        batch = _Batch(old.shelves, old.scene.ledger, survey.shelves, delta.ids)
        return Checked(survey, not scene.has_draft, batch)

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
        shelves = self.survey.shelves
        runs = []
        if element is not None:
            chosen = (
                fault
                for fault in shelves.about(element)
                if check in (None, fault.check) and severity in (None, fault.severity)
            )
            runs = _runs(chosen, accepted.survey.shelves)
        else:
            for level in SEVERITIES if severity is None else (severity,):
                new_runs, old_runs = [], []
                for name in CHECKS if check is None else (check,):
                    shelf = shelves.shelf(name, level)
                    fresh = self._new_on(shelf, accepted)
                    old_size = len(shelf.faults) - len(fresh)
                    new_runs.append(Run(len(fresh), True, partial(_sorted, fresh)))
                    old_runs.append(Run(old_size, False, partial(_without, shelf, fresh)))
                runs += new_runs + old_runs
        return Listing(self.scene, [run for run in runs if run.size and new in (None, run.new)])

    def finding(self, accepted: "Checked", id: str) -> Finding | None:
        check, _, subject = id.partition(".")
        if fault := self.survey.shelves.find(check, subject):
            return finding_of(fault, self.scene, not accepted.survey.shelves.covers(fault))
        return None

    def introduced(self, accepted: "Checked") -> list[Finding]:
        """The findings that the last batch brought in or made worse."""
        if (batch := self._batch) is None:
            return []
        worse = {fault.id: fault for fault in batch.added if not batch.shelves.covers(fault)}
        was, now, old = batch.ledger, self.scene.ledger, accepted.survey.shelves
        joined = {
            fault.id: fault
            for id in batch.elements
            if now.involved.get(id) != was.involved.get(id)
            for fault in self.survey.shelves.about(id)
            if fault.severity == "problem" or fault.check in CONFLICTS
        }
        for id, fault in joined.items():
            if set(groups_of(fault, now)) - set(groups_of(fault, was)) and not old.covers(fault):
                worse[id] = fault
        return list(Listing(self.scene, _runs(worse.values(), old)))

    def counts(self, accepted: "Checked") -> dict[str, int]:
        counts = {"problems": 0, "advisories": 0, "new_problems": 0}
        for (_, severity), shelf in self.survey.shelves.shelves.items():
            if severity == "problem":
                counts["problems"] += len(shelf.faults)
                counts["new_problems"] += len(self._new_on(shelf, accepted))
            else:
                counts["advisories"] += len(shelf.faults)
        return counts

    def _new_on(self, shelf: Shelf, accepted: "Checked") -> list[Fault]:
        suspects: Iterable[Fault] = shelf.faults.values()
        base = accepted.scene
        if self._knows_drift and base.argument is self.scene.accepted and not base.has_draft:
            suspects = (shelf.faults[subject] for subject in shelf.drifted)
        return [fault for fault in suspects if not accepted.survey.shelves.covers(fault)]


def _runs(faults: Iterable[Fault], accepted: Shelves) -> list[Run]:
    """Puts loose faults in the order that `findings` promises."""
    piles: defaultdict[tuple[bool, bool, int], list[Fault]] = defaultdict(list)
    for fault in faults:
        piles[fault.severity != "problem", accepted.covers(fault), _RANKS[fault.check]].append(
            fault
        )
    return [
        Run(len(pile), not old, partial(_sorted, pile))
        for (_, old, _), pile in sorted(piles.items())
    ]


def _sorted(faults: list[Fault]) -> list[Fault]:
    return sorted(faults, key=reading_order)


def _without(shelf: Shelf, faults: list[Fault]) -> list[Fault]:
    subjects = {fault.subject for fault in faults}
    return [f for f in shelf.ordered if f.subject not in subjects] if faults else shelf.ordered
