"""The list of checks, in the order their findings are shown."""

from collections.abc import Mapping
from dataclasses import dataclass
from types import MappingProxyType

from casewright_core.checks.finding import Severity


@dataclass(frozen=True, slots=True)
class Check:
    id: str
    # The usual one. Some checks soften it for a milder form of their fault.
    severity: Severity
    summary: str
    guideline: str | None = None


_CONFLICTS = (
    Check("duplicate-claim", "problem", "Several goals say the same."),
    Check("strategy-without-support", "problem", "A strategy has nothing beneath it."),
    Check("evidence-claim-reworded", "problem", "Evidence was linked to another wording."),
    Check("overwritten-wording", "advisory", "One group rewrote what another had written."),
)
_WELL_FORMEDNESS = (
    Check("support-cycle", "problem", "Support returns to where it began."),
    Check("unresolved-reference", "problem", "A relationship names something absent."),
    Check("illegal-link", "problem", "A link joins roles that GSN does not let it join."),
    Check("undeveloped-with-support", "problem", "A supported element is marked undeveloped."),
    Check("duplicate-identifier", "problem", "Elements share an id, or a label in one module."),
    Check("detached-element", "advisory", "An element is linked to nothing."),
    Check("several-roots", "advisory", "A module has more than one top goal."),
    Check("duplicate-link", "advisory", "The file states a relationship more than once."),
    Check("empty-statement", "advisory", "An element says nothing."),
)

CHECKS: Mapping[str, Check] = MappingProxyType(
    {check.id: check for check in (*_CONFLICTS, *_WELL_FORMEDNESS)}
)
CONFLICTS = frozenset(check.id for check in _CONFLICTS)
