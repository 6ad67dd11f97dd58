"""The free space that lines run in: a channel above each row, and lanes between its boxes."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Hashable
from heapq import heappop, heappush
from itertools import accumulate

from casewright_core.diagram.placing import Placement

# From the top of a row up to the line that its boxes hang from.
BUS = 40
# Below a row, for decorators and for the control that opens a box.
_CLEARANCE = 34
_TRACK = 12
_MOST_TRACKS = 40
LANE = 8
# A line across more rows than this goes round the outside, which keeps its cost constant.
_MOST_ROWS = 24


class Channels:
    """A net is a set of links with one arrowhead, whose lines may therefore merge."""

    def __init__(self, placement: Placement) -> None:
        self._heights = placement.heights
        self._spans = [[(u.x - u.left, u.x + u.right) for u in row] for row in placement.rows]
        self._lanes: dict[tuple[int, float], Hashable] = {}
        self._runs: defaultdict[int, dict[Hashable, tuple[float, float]]] = defaultdict(dict)
        self._tracks: dict[tuple[int, Hashable], int] = {}

    def connect(
        self, net: Hashable, start: tuple[int, float], end: tuple[int, float]
    ) -> list[tuple[int, float, float]]:
        """Reserves the horizontal runs (channel, from, to) between two (channel, x)."""
        (channel, x), (last, goal) = start, end
        runs = []
        if abs(last - channel) > _MOST_ROWS:
            runs.append((channel, x, -3.0 * LANE))
            channel, x = last, -3 * LANE
        while channel != last:
            step = 1 if last > channel else -1
            lane = self._lane(net, min(channel, channel + step), x, goal)
            runs.append((channel, x, lane))
            channel, x = channel + step, lane
        runs = [run for run in (*runs, (channel, x, goal)) if run[1] != run[2]]
        for channel, *ends in runs:
            ends += self._runs[channel].get(net, ())
            self._runs[channel][net] = (min(ends), max(ends))
        return runs

    def claim(self, net: Hashable, row: int, x: float, direction: int) -> float:
        """The first lane across the row, from `x` on, that no other net has; or else that at x."""
        for lane in (x + direction * LANE * step for step in range(12)):
            if self._is_clear(row, lane) and self._take(net, row, lane):
                return lane
        return x

    def _take(self, net: Hashable, row: int, x: float) -> bool:
        return self._lanes.setdefault((row, x // LANE), net) == net

    def _blocker(self, row: int, x: float) -> tuple[float, float] | None:
        spans = self._spans[row]
        at = bisect_right(spans, x + LANE - 1, key=lambda span: span[0]) - 1
        return spans[at] if at >= 0 and x < spans[at][1] + LANE else None

    def _is_clear(self, row: int, x: float) -> bool:
        return self._blocker(row, x) is None

    def _lane(self, net: Hashable, row: int, x: float, goal: float) -> float:
        for straight in (x, goal):
            if self._is_clear(row, straight) and self._take(net, row, straight):
                return straight
        left, right = self._blocker(row, goal) or (goal, goal)
        ways = ((left - 2 * LANE, -1), (right + 2 * LANE, 1))
        lane, away = min(ways, key=lambda way: abs(way[0] - x) + abs(way[0] - goal))
        if not self._is_clear(row, lane):
            lane = goal
        return self.claim(net, row, lane, away)

    def settle(self) -> list[float]:
        """Gives each run a track, and returns the top of every row and of one more."""
        counts = [self._assign(channel) for channel in range(len(self._heights) + 1)]
        gaps = [_CLEARANCE + BUS + count * _TRACK for count in counts]
        return list(accumulate(map(sum, zip(gaps, [0, *self._heights], strict=True))))

    def rise(self, channel: int, net: Hashable) -> float:
        """How far above the top of the row the net's track is."""
        return BUS + _TRACK * (1 + self._tracks[channel, net])

    def _assign(self, channel: int) -> int:
        busy: list[tuple[float, int]] = []
        free: list[int] = []
        count = 0
        for net, (left, right) in sorted(self._runs[channel].items(), key=lambda run: run[1]):
            while busy and busy[0][0] + 2 * LANE < left:
                heappush(free, heappop(busy)[1])
            track = heappop(free) if free else count
            count = max(count, track + 1)
            heappush(busy, (right, track))
            self._tracks[channel, net] = track % _MOST_TRACKS
        return min(count, _MOST_TRACKS)
