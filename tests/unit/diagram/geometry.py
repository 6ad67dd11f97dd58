"""What must be true of any drawing, measured on its paths as a viewer would see them."""

import re
from itertools import combinations, pairwise


def points(arrow):
    numbers = [float(number) for number in re.findall(r"-?[\d.]+", arrow.path)]
    return list(zip(numbers[::2], numbers[1::2], strict=True))


def _meets(box, left, top, right, bottom):
    return (
        left < box.x + box.width and box.x < right and top < box.y + box.height and box.y < bottom
    )


def overlapping(picture):
    return [
        (a.id, b.id)
        for a, b in combinations(picture.boxes, 2)
        if _meets(a, b.x - 8, b.y, b.x + b.width + 8, b.y + b.height + b.foot)
        or _meets(b, a.x, a.y, a.x + a.width, a.y + a.height + a.foot)
    ]


def pierced(picture):
    """Each box that a line runs through, other than at its ends."""
    found = []
    for arrow in picture.arrows:
        for (x1, y1), (x2, y2) in pairwise(points(arrow)):
            span = min(x1, x2), min(y1, y2), max(x1, x2), max(y1, y2)
            found += [
                (arrow.label, box.id)
                for box in picture.boxes
                if _meets(box, *span)
                # A line reaches a round or slanted outline inside the box's corners.
                and (
                    box.id not in (arrow.parent, arrow.child)
                    or (span[1] <= box.y and box.y + box.height <= span[3])
                    or (span[0] <= box.x and box.x + box.width <= span[2])
                )
            ]
    return found


def crossings(picture):
    """The pairs of links that cross, leaving out siblings, which share a line."""

    def stretches(arrow):
        return [sorted(pair) for pair in pairwise(points(arrow))]

    def cross(level, upright):
        (x1, y), (x2, y2) = level
        (x, y3), (x4, y4) = upright
        return y == y2 and x == x4 and x1 < x < x2 and y3 < y < y4

    return [
        (a.label, b.label)
        for a, b in combinations(picture.arrows, 2)
        if (a.parent, a.kind) != (b.parent, b.kind)
        and any(cross(s, t) or cross(t, s) for s in stretches(a) for t in stretches(b))
    ]


def assert_sound(picture):
    assert not overlapping(picture)
    assert not pierced(picture)
    corners = [
        (b.x + dx, b.y + dy) for b in picture.boxes for dx, dy in ((0, 0), (b.width, b.height))
    ]
    for x, y in (*corners, *(point for arrow in picture.arrows for point in points(arrow))):
        assert 0 <= x <= picture.width
        assert 0 <= y <= picture.height
    for arrow in picture.arrows:
        assert all(a[0] == b[0] or a[1] == b[1] for a, b in pairwise(points(arrow))), arrow.path
