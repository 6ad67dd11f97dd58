"""Horizontal positions for a forest whose nodes differ in width, in linear time.

Subtrees are pushed together until their contours meet. Joining two costs the height of the
shallower, which sums to the number of nodes.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise

GAP = 32
# A parent this close to being above a child is put above it, which saves the line a kink.
_SNAP = 60


@dataclass(slots=True, eq=False)
class Node:
    # How far it reaches from its `x`, both positive.
    left: float = 0
    right: float = 0
    children: list["Node"] = field(default_factory=list)
    # Whether its parent is centred over it.
    central: bool = True
    x: float = 0


@dataclass(slots=True)
class _Contour:
    """A subtree's edges at each depth, deepest first, to be read with `shift` added."""

    lefts: list[float]
    rights: list[float]
    shift: float = 0


def arrange(roots: Sequence[Node]) -> float:
    """Sets every `x`, with the left edge of the whole at 0, and gives its width."""
    top = Node(children=list(roots))
    order = [top]
    for node in order:
        order += node.children
    contours: dict[Node, _Contour] = {}
    for node in reversed(order):
        contour = _join(node.children, contours) if node.children else _Contour([], [])
        if node is not top:
            contour.lefts.append(-node.left - contour.shift)
            contour.rights.append(node.right - contour.shift)
        contours[node] = contour
    whole = contours[top]
    top.x = -min(whole.lefts) - whole.shift
    for node in order:
        for child in node.children:
            child.x += node.x
    return max(whole.rights) - min(whole.lefts)


def _join(children: list[Node], contours: dict[Node, _Contour]) -> _Contour:
    """Places the children relative to their parent."""
    joined = contours.pop(children[0])
    children[0].x = 0
    for child in children[1:]:
        added = contours.pop(child)
        shared = range(-min(len(joined.lefts), len(added.lefts)), 0)
        overlap = max(joined.rights[depth] - added.lefts[depth] for depth in shared)
        child.x = overlap + joined.shift - added.shift + GAP
        added.shift += child.x
        if len(added.lefts) > len(joined.lefts):
            for depth in shared:
                added.lefts[depth] = joined.lefts[depth] + joined.shift - added.shift
            joined = added
        else:
            for depth in shared:
                joined.rights[depth] = added.rights[depth] + added.shift - joined.shift
    _spread_leaves(children)
    central = [child.x for child in children if child.central] or [child.x for child in children]
    middle = (central[0] + central[-1]) // 2
    nearest = min(central, key=lambda x: abs(x - middle))
    if abs(nearest - middle) <= _SNAP:
        middle = nearest
    for child in children:
        child.x -= middle
    joined.shift -= middle
    return joined


def _spread_leaves(children: list[Node]) -> None:
    """Leaves between two subtrees share the room that those leave, rather than huddle left."""
    last = len(children) - 1
    fixed = [at for at, child in enumerate(children) if child.children or at in (0, last)]
    for start, end in pairwise(fixed):
        before, after = children[end - 1], children[end]
        spare = after.x - after.left - GAP - before.x - before.right
        for at in range(start + 1, end):
            children[at].x += spare * (at - start) // (end - start)
