"""Carrying causes up to every claim that rests on them."""

from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from casewright_core.argument.graph import Argument
from casewright_core.impact.causes import Cause, references_resting_on
from casewright_core.impact.suspects import Reason

_LONGEST_PATH = 50


@dataclass(frozen=True, slots=True, eq=False)
class Trail:
    """How a cause got to one record."""

    cause: Cause
    at: str
    below: "Trail | None"

    def reason(self, argument: Argument, version: int | None = None) -> Reason:
        cause, path = self.cause, list[str]()
        trail: Trail | None = self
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
    argument: Argument, causes: Iterable[Cause], most: int | None = None
) -> dict[str, list[Trail]]:
    """For each goal, the causes below it, the nearest first.

    With `most`, no record passes on more causes than that. Every goal is still reached, in time
    that grows with the argument alone and not with the number of causes too.
    """
    reached: dict[str, dict[Cause, Trail]] = {}
    queue: deque[Trail] = deque()

    def arrive(id: str, below: Trail) -> None:
        known = reached.setdefault(id, {})
        if below.cause not in known and len(known) != most:
            known[below.cause] = Trail(below.cause, id, below)
            queue.append(known[below.cause])

    for cause in causes:
        start = Trail(cause, cause.subject, None)
        for id in [cause.under] if cause.under else _resting_on(argument, cause.subject):
            arrive(id, start)
    while queue:
        trail = queue.popleft()
        for id in _resting_on(argument, trail.at):
            arrive(id, trail)
    goals = (id for id in reached if id in argument.elements)
    return {id: list(reached[id].values()) for id in goals if argument.elements[id].role == "goal"}


def _resting_on(argument: Argument, id: str) -> Iterator[str]:
    if link := argument.links.get(id):
        yield link.parent
        return
    # A challenge that was resolved no longer bears on what it challenged.
    yield from sorted(link.parent for link in argument.links_above(id) if link.state != "resolved")
    yield from sorted(argument.mentioned_by.get(id, ()))
    yield from references_resting_on(argument, argument.elements[id])
