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
    Check("stale-translation", "advisory", "A statement was reworded, but not its translation."),
)
_WELL_FORMEDNESS = (
    Check("rests-on-defeated", "problem", "The argument leans on something that is defeated."),
    Check("support-cycle", "problem", "Support returns to where it began."),
    Check("unresolved-reference", "problem", "A relationship names something absent."),
    Check("unknown-value", "problem", "A value that bears on status is not understood."),
    Check("illegal-link", "problem", "A link joins roles that GSN does not let it join."),
    Check("undeveloped-with-support", "problem", "A supported element is marked undeveloped."),
    Check("duplicate-identifier", "problem", "Elements share an id, or a label in one module."),
    Check("citation-differs", "problem", "A citation says something else than what it cites."),
    Check("duplicate-term", "problem", "A word is defined more than once."),
    Check("detached-element", "advisory", "An element is linked to nothing."),
    Check("several-roots", "advisory", "A module has more than one top goal."),
    Check("duplicate-link", "advisory", "The file states a relationship more than once."),
    Check("empty-statement", "advisory", "An element says nothing."),
)
_GUIDELINES = tuple(
    Check("sccg-" + guideline.lower().replace(".", "-"), "advisory", summary, guideline)
    for guideline, summary in {
        "EV.1": "A goal has no support and is not marked undeveloped.",
        "AR.2": "A goal has several sub-goals and no strategy.",
        "CL.1": "A goal is a question, an instruction or a bare topic.",
        "CL.2": "A goal joins two properties.",
        "CL.3": "A goal runs over 40 words, or lists topics.",
        "CL.4": "A goal's wording is open to several readings.",
        "CL.5": "An evaluative or universal word has no bound in the text or in context.",
        "CL.6": "A goal asserts two life-cycle steps.",
        "RD.1": "A goal holds its own reasoning.",
        "RD.4": "The language is promotional.",
        "LF.1": "A goal restates one above it.",
        "LF.3": "A statement argues from what was not found.",
        "LF.6": "An estimate has more digits than it can carry.",
        "EV.3": "A goal is about a document.",
        "EV.4": "A solution cites no precise place.",
        "EV.7": "A solution has no version, date or owner.",
        "EV.8": "A solution points at content that changes.",
        "SU.2": "An assumption has no justification.",
    }.items()
)

CHECKS: Mapping[str, Check] = MappingProxyType(
    {check.id: check for check in (*_CONFLICTS, *_WELL_FORMEDNESS, *_GUIDELINES)}
)
CONFLICTS = frozenset(check.id for check in _CONFLICTS)
