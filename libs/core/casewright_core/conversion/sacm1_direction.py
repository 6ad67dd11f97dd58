"""Which way a SACM 1 file writes its links. The standard says child first; several tools do not."""

from collections.abc import Sequence
from dataclasses import dataclass

from casewright_core.argument.records import Direction
from casewright_core.conversion.grouped_warnings import GroupedWarnings
from casewright_core.refusal import Refusal

_CHOOSE = (
    "Give `direction` as child-first if each link's source supports its target, or as "
    "parent-first if it is supported by it."
)


@dataclass(frozen=True, slots=True)
class Arrow:
    """A relationship of support or context, by the handles of the elements at its ends."""

    sources: list[str]
    targets: list[str]
    # What its own ends tell, since evidence and context are never the parent of a claim.
    shows: Direction | None
    line: int


def direction_of(arrows: Sequence[Arrow], notes: GroupedWarnings) -> Direction:
    """For the links whose own ends do not tell."""
    arrows = [arrow for arrow in arrows if arrow.sources and arrow.targets]
    first = {arrow.shows: arrow.line for arrow in reversed(arrows)}
    if {"child-first", "parent-first"} <= first.keys():
        if None not in first:
            return "child-first"
        raise _ambiguous(
            f"the one at line {first['child-first']} has its evidence or context as the source, "
            f"and the one at line {first['parent-first']} as the target",
            first["parent-first"],
        )
    if "parent-first" in first:
        return "parent-first"
    if "child-first" not in first and arrows:
        sources = {end for arrow in arrows for end in arrow.sources}
        targets = {end for arrow in arrows for end in arrow.targets}
        if (tops := len(targets - sources)) > max(1, len(sources - targets)):
            cause = f"it has no evidence or context, and the standard's way gives {tops} top claims"
            raise _ambiguous(cause, first[None])
        notes.add(
            "No evidence or context shows which way the links run, so each source was read as "
            "supporting its target. If that is upside down, import with the direction parent-first"
        )
    return "child-first"


def _ambiguous(cause: str, line: int) -> Refusal:
    detail = f"The file does not show which way its links run: {cause}."
    return Refusal("unreadable-file", detail, _CHOOSE, line=line, needs="direction")
