"""A whole case's status: its top claims, and what stands between them and supported."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from casewright_core.argument.reach import reach
from casewright_core.argument.records import Element
from casewright_core.status.explaining import Found, causes_under
from casewright_core.status.statuses import Statuses
from casewright_core.status.values import SUPPORTED, WORST_FIRST, Status, worst_of


@dataclass(frozen=True, eq=False)
class Summary:
    statuses: Statuses
    # The worst first.
    claims: list[str]

    @classmethod
    def of(cls, statuses: Statuses, claims: Iterable[str]) -> "Summary":
        return cls(statuses, sorted(claims, key=lambda id: -statuses.level(id)))

    @property
    def status(self) -> Status:
        return worst_of(self.statuses[id] for id in self.claims)

    @cached_property
    def causes(self) -> list[Found]:
        return causes_under(self.statuses, self.claims)

    @cached_property
    def counts(self) -> dict[Status, int]:
        """Of these claims and those that they rest on. A citation is no claim of its own."""
        counted = Counter(self.statuses[goal.id] for goal in self._goals if not goal.cites)
        return {status: counted[status] for status in WORST_FIRST}

    @property
    def assumptions(self) -> list[str]:
        """Those that a supported claim rests on, or inherits from a claim that is not."""
        argument, found = self.statuses.argument, [each.id for each in self._trusted]
        if len(self._supported) < len(self._goals):
            above = reach(
                self._supported,
                lambda id: (link.parent for link in argument.links_above(id, "supported_by")),
            )
            links = (
                link for id in above[len(self._supported) :] for link in argument.links_below(id)
            )
            found += argument.with_cited(k.child for k in links if k.kind != "challenged_by")
        elements = filter(None, map(argument.elements.get, dict.fromkeys(found)))
        return [each.id for each in elements if each.role == "assumption" and not each.cites]

    @property
    def unrecorded_solutions(self) -> list[str]:
        """Those with no evidence record that a supported claim rests on."""
        return [e.id for e in self._trusted if e.role == "solution" and not e.evidence]

    @cached_property
    def _goals(self) -> list[Element]:
        return [
            each
            for each in self.statuses.structure.elements_under(self.claims)
            if each.role == "goal"
        ]

    @cached_property
    def _supported(self) -> list[str]:
        return [goal.id for goal in self._goals if self.statuses.level(goal.id) == SUPPORTED]

    @cached_property
    def _trusted(self) -> list[Element]:
        under = self.statuses.structure.elements_under(self._supported)
        return [each for each in under if not each.cites]
