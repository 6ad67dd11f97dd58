"""Carrying causes up to the claims that rest on them, and down to those that inherit them."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cache

from casewright_core.argument.graph import Argument
from casewright_core.argument.reach import reach
from casewright_core.argument.resting import claims_over, references_resting_on
from casewright_core.impact.bitsets import Numbering, carry
from casewright_core.impact.causes import ImpactCause
from casewright_core.impact.suspects import Reason

_LONGEST_PATH = 50


@dataclass(frozen=True, slots=True, eq=False)
class CausePath:
    """How a cause got to one record."""

    cause: ImpactCause
    at: str
    below: "CausePath | None"

    def reason(self, argument: Argument, version: int | None = None) -> Reason:
        cause, path = self.cause, list[str]()
        trail: CausePath | None = self
        while trail and trail.below and len(path) < _LONGEST_PATH - 1:
            path += [trail.at] if trail.at in argument.elements else []
            trail = trail.below
        return Reason(
            cause=cause.kind,
            subject=cause.subject,
            detail=cause.detail,
            path=[*[*path, *cause.via][: _LONGEST_PATH - 1], cause.subject],
            version=cause.version or version,
        )


def spread(
    argument: Argument, causes: Iterable[ImpactCause], most: int
) -> dict[str, list[CausePath]]:
    """For each goal, the `most` nearest causes below it, the nearest first.

    No record passes on more than that, so the time grows with the argument alone and not with the
    number of causes too.
    """
    starts = (trail for cause in causes for trail in _starts(argument, cause))
    return _flood(argument, starts, _resting_on, most)


def keys_below(
    argument: Argument, causes: Iterable[ImpactCause], keys: Numbering
) -> dict[str, int]:
    """For each goal that `spread` would reach, the keys of all the causes below it."""
    starts = [trail for cause in causes for trail in _starts(argument, cause)]
    up = cache(lambda id: list(_resting_on(argument, id)))
    graph = {id: up(id) for id in reach((trail.at for trail in starts), up)}
    found = carry(graph, ((trail.at, keys.bits([trail.cause.key])) for trail in starts))
    return {id: bits for id, bits in found.items() if _is_goal(argument, id)}


def spread_down(
    argument: Argument, causes: Iterable[ImpactCause], most: int
) -> dict[str, list[CausePath]]:
    """For each goal, the causes that it inherits. Each starts at the record that it is `under`."""
    starts = (CausePath(c, c.under or c.subject, CausePath(c, c.subject, None)) for c in causes)
    return _flood(argument, starts, _heirs, most)


def _starts(argument: Argument, cause: ImpactCause) -> list[CausePath]:
    start = CausePath(cause, cause.subject, None)
    if cause.itself:
        return [start]
    above = [cause.under] if cause.under else _resting_on(argument, cause.subject)
    return [CausePath(cause, id, start) for id in above]


def _flood(
    argument: Argument,
    starts: Iterable[CausePath],
    step: Callable[[Argument, str], Iterable[str]],
    most: int,
) -> dict[str, list[CausePath]]:
    reached: dict[str, dict[ImpactCause, CausePath]] = {}
    queue = deque(starts)
    next_ids = cache(lambda id: list(step(argument, id)))
    while queue:
        trail = queue.popleft()
        known = reached.setdefault(trail.at, {})
        if trail.cause not in known and len(known) != most:
            known[trail.cause] = trail
            queue.extend(CausePath(trail.cause, id, trail) for id in next_ids(trail.at))
    return {id: list(known.values()) for id, known in reached.items() if _is_goal(argument, id)}


def _is_goal(argument: Argument, id: str) -> bool:
    return id in argument.elements and argument.elements[id].role == "goal"


def _heirs(argument: Argument, id: str) -> Iterator[str]:
    """Context holds for all the support beneath it. That of a link holds for the link's child."""
    link = argument.links.get(id)
    if link and link.kind == "supported_by":
        yield link.child
    yield from (link.child for link in argument.links_below(id, "supported_by"))


def _resting_on(argument: Argument, id: str) -> Iterator[str]:
    if link := argument.links.get(id):
        yield link.parent
        return
    # A challenge that was resolved no longer bears on what it challenged.
    yield from sorted(link.parent for link in argument.links_above(id) if link.state != "resolved")
    yield from sorted(argument.mentioned_by.get(id, ()))
    yield from references_resting_on(argument, element := argument.elements[id])
    # A traced goal is itself made suspect, and passes that on as its status. Nothing else can be.
    if element.traces and element.role != "goal":
        yield from claims_over(argument, element)
