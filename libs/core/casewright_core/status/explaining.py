"""From a status down to its causes."""

from collections import deque
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import NamedTuple

from casewright_core.status.causes import Cause
from casewright_core.status.statuses import Statuses
from casewright_core.status.values import BY_LEVEL, INCOMPLETE, UNDERMINED, StatusCause

NEAREST = 20
_LONGEST_PATH = 50
# A search for the nearest causes keeps this many ways open, so that a wide case costs no more.
_WIDTH = 200


class Way(NamedTuple):
    """How a record was reached: the first steps from the top, and then the record itself."""

    through: tuple[str, ...]
    to: str


class Found(NamedTuple):
    cause: Cause
    way: Way

    def shown(self, statuses: Statuses) -> StatusCause:
        cause = self.cause
        return StatusCause(
            cause=cause.kind,
            subject=cause.subject,
            challenger=cause.challenger,
            detail=cause.sentence(statuses.argument),
            status=BY_LEVEL[cause.level],
            path=[*self.way.through, cause.subject],
        )


def causes_under(statuses: Statuses, ids: Iterable[str], least: int = INCOMPLETE) -> list[Found]:
    """All that are at least that bad: the worst first, and among equals the nearest."""
    return sorted(_descend(statuses, ids, least), key=lambda found: -found.cause.level)


def nearest_causes(statuses: Statuses, id: str) -> list[StatusCause]:
    """The worst first, so that those which decide the status are never crowded out."""
    found: dict[Cause, Found] = {}
    for least in range(min(statuses.level(id), UNDERMINED), 0, -1):
        more = (each for each in _descend(statuses, [id], least, _WIDTH) if each.cause not in found)
        for each in islice(more, NEAREST - len(found)):
            found[each.cause] = each
    return [each.shown(statuses) for each in found.values()]


def _descend(
    statuses: Statuses, ids: Iterable[str], least: int, width: int | None = None
) -> Iterator[Found]:
    """Breadth first. Ways beyond `width` wait until the others have ended."""
    elements = statuses.argument.elements
    ways, waiting = deque(Way((), id) for id in ids if statuses.level(id) >= least), deque[Way]()
    seen = {way.to for way in ways}
    while ways or waiting:
        way = (ways or waiting).popleft()
        yield from (Found(c, way) for c in statuses.own_causes(way.to) if c.level >= least)
        through = way.through
        if (way.to in elements or not through) and len(through) < _LONGEST_PATH - 1:
            through += (way.to,)
        for id in statuses.structure.takes_status_from(way.to):
            if id not in seen and statuses.level(id) >= least:
                seen.add(id)
                (waiting if len(ways) == width else ways).append(Way(through, id))
