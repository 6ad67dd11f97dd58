"""Gives every box a place: a graph becomes a forest, drawn in rows.

A box stands below its deepest parent, so that support points down except round a cycle. Context
stands beside its first parent. Rows run the full width, which leaves a clear channel above each.
"""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field

from casewright_core.argument.reach import reach
from casewright_core.argument.records import Link
from casewright_core.diagram.shapes import Shape
from casewright_core.diagram.tidy import Node, arrange

# Between a box and the context at its side.
GUTTER = 56
_STACK_GAP = 18
# A side takes context up to this height before the other side is used.
_STACK_HEIGHT = 190
_PART_GAP = 72
# Unconnected parts stand side by side up to this width, or that of the widest.
_SHELF_WIDTH = 1800


@dataclass(slots=True, eq=False)
class Unit(Node):
    """A box with the context at its sides."""

    row: int = 0
    stacks: dict[int, list["Spot"]] = field(default_factory=lambda: {1: [], -1: []})
    spots: list["Spot"] = field(default_factory=list)


@dataclass(slots=True, eq=False)
class Spot:
    shape: Shape
    unit: Unit
    home: Link | None
    # -1 or 1 for context at the left or right.
    side: int = 0
    # Its centre, from its unit's `x` and the middle of the row.
    dx: float = 0
    dy: float = 0

    @property
    def x(self) -> float:
        return self.unit.x + self.dx


@dataclass(frozen=True, slots=True)
class Placement:
    spots: dict[str, Spot]
    # Each from left to right.
    rows: list[list[Unit]]
    heights: list[float]


def place(shapes: Mapping[str, Shape], links: Sequence[Link], weak: Collection[str]) -> Placement:
    """A link comes after any link that it hangs on. A `weak` one places a box only if none else."""
    owners = {id: id for id in shapes}
    for link in links:
        owners[link.id] = owners[link.parent]
    spots: dict[str, Spot] = {}
    for id, arriving in _parents_first(shapes, links, owners):
        standing = [link for link in arriving if link.id not in weak] or arriving
        spots[id] = _spot(shapes[id], standing, spots, owners)
    for link in links:
        spot = spots[link.child]
        if spot.home is link and spot.side:
            spot.unit.spots.append(spot)
        elif spot.home is link:
            spots[owners[link.id]].unit.children.append(spot.unit)
    units = [spot.unit for spot in spots.values() if not spot.side]
    for unit in units:
        _stack_context(unit)
    _untangle([spots[id].unit for id in shapes if not spots[id].home], links, spots, owners)
    _shelve(_parts(shapes, links, owners), spots)
    rows: list[list[Unit]] = [[] for _ in range(max((u.row for u in units), default=-1) + 1)]
    for unit in sorted(units, key=lambda unit: unit.x):
        rows[unit.row].append(unit)
    heights = [
        max(2 * abs(spot.dy) + spot.shape.height for unit in row for spot in unit.spots)
        for row in rows
    ]
    return Placement(spots, rows, heights)


def _parents_first(
    ids: Collection[str], links: Sequence[Link], owners: Mapping[str, str]
) -> list[tuple[str, list[Link]]]:
    """Every id after its parents, with the links from them. Links closing a cycle are left out."""
    leaving: defaultdict[str, list[Link]] = defaultdict(list)
    for link in links:
        leaving[owners[link.id]].append(link)
    children = {link.child for link in links}
    arriving: dict[str, list[Link]] = {}
    finished: dict[str, None] = {}
    for root in sorted(ids, key=children.__contains__):
        if root in arriving:
            continue
        arriving[root] = []
        stack = [(root, iter(leaving[root]))]
        while stack:
            id, rest = stack[-1]
            step = next(rest, None)
            if step is None:
                finished[id] = None
                stack.pop()
            elif step.child not in arriving:
                arriving[step.child] = [step]
                stack.append((step.child, iter(leaving[step.child])))
            elif step.child in finished:
                arriving[step.child].append(step)
    return [(id, arriving[id]) for id in reversed(finished)]


def _spot(
    shape: Shape, arriving: list[Link], spots: Mapping[str, Spot], owners: Mapping[str, str]
) -> Spot:
    def row_of(link: Link) -> int:
        return spots[owners[link.id]].unit.row

    def from_main_box(link: Link) -> bool:
        return link.parent in spots and not spots[link.parent].side

    hosts = [link for link in arriving if link.kind == "in_context_of" and from_main_box(link)]
    support = [link for link in arriving if link.kind == "supported_by"]
    if hosts and not support:
        host = min(hosts, key=row_of)
        return Spot(shape, spots[host.parent].unit, host, side=1)
    home = max(support or arriving, key=row_of, default=None)
    unit = Unit(row=row_of(home) + 1 if home else 0)
    unit.central = bool(home and support and from_main_box(home))
    unit.spots.append(Spot(shape, unit, home))
    return unit.spots[0]


def _stack_context(unit: Unit) -> None:
    main, *context = unit.spots
    half = main.shape.width / 2
    heights = {1: 0.0, -1: 0.0}
    # Beside a root there is room to spare, so its context goes to both sides at once.
    room = max(_STACK_HEIGHT, main.shape.height) if main.home else 0
    for spot in context:
        shape = spot.shape
        fits = not heights[-1] and heights[1] + shape.height <= room
        side = spot.side = 1 if fits or heights[1] <= heights[-1] else -1
        spot.dx = side * (half + GUTTER + shape.width / 2)
        spot.dy = heights[side] + shape.height / 2
        heights[side] += shape.height + shape.foot + _STACK_GAP
        unit.stacks[side].append(spot)
    for stack in filter(None, unit.stacks.values()):
        middle = (stack[-1].dy + stack[-1].shape.height / 2) // 2
        nearest = min((spot.dy for spot in stack), key=lambda dy: abs(dy - middle))
        middle = nearest if abs(nearest - middle) < 16 else middle
        for spot in stack:
            spot.dy -= middle
    unit.left = max(spot.shape.width / 2 - spot.dx for spot in unit.spots)
    unit.right = max(spot.shape.width / 2 + spot.dx for spot in unit.spots)


def _untangle(
    roots: Sequence[Node],
    links: Sequence[Link],
    spots: Mapping[str, Spot],
    owners: Mapping[str, str],
) -> None:
    """Siblings keep their order, except that one whose line would cross theirs goes to that end."""
    forward, backward = _numbered(roots, -1), _numbered(roots, 1)
    pulls: dict[Node, int] = {}
    # By link: the side on which what hangs on it belongs.
    sides: dict[str, int] = {}
    for link in links:
        child, parent = spots[link.child], spots[owners[link.id]]
        if child.side:
            sides[link.id] = 3 * child.side
        elif child.home is link and not child.unit.central:
            # A challenger of the box itself stands to the right of its support.
            pulls[child.unit] = sides[link.id] = sides.get(link.parent, 3 * parent.side or 2)
        elif child.home is link:
            sides[link.id] = 0
        elif child.home and child.unit.central and link.kind == "supported_by":
            home, other = spots[child.home.parent].unit, parent.unit
            # An ancestor comes first both ways, and pulls to neither side.
            pull = (forward[other] > forward[home]) - (backward[other] > backward[home])
            pulls.setdefault(child.unit, pull)
    for unit in forward:
        unit.children.sort(key=lambda child: pulls.get(child, 0))


def _numbered(roots: Sequence[Node], step: int) -> dict[Node, int]:
    """Parents before children, and siblings from the left if `step` is -1, else from the right."""
    numbers: dict[Node, int] = {}
    stack = list(roots[::step])
    while stack:
        node = stack.pop()
        numbers[node] = len(numbers)
        stack += node.children[::step]
    return numbers


def _parts(
    ids: Collection[str], links: Sequence[Link], owners: Mapping[str, str]
) -> list[list[str]]:
    """The connected parts, each in the order of `ids`."""
    neighbours: defaultdict[str, list[str]] = defaultdict(list)
    for link in links:
        neighbours[owners[link.id]].append(link.child)
        neighbours[link.child].append(owners[link.id])
    first: dict[str, str] = {}
    parts: defaultdict[str, list[str]] = defaultdict(list)
    for id in ids:
        if id not in first:
            first.update(dict.fromkeys(reach([id], neighbours.__getitem__), id))
        parts[first[id]].append(id)
    return list(parts.values())


def _shelve(parts: list[list[str]], spots: Mapping[str, Spot]) -> None:
    """Sets the parts out like words on a page."""
    widths = [arrange([spots[id].unit for id in part if not spots[id].home]) for part in parts]
    room = max([_SHELF_WIDTH, *widths])
    x, row, next_row = 0.0, 0, 0
    for part, width in zip(parts, widths, strict=True):
        if x + width > room:
            x, row = 0, next_row
        for unit in (spots[id].unit for id in part if not spots[id].side):
            unit.x += x
            unit.row += row
            next_row = max(next_row, unit.row + 1)
        x += width + _PART_GAP
