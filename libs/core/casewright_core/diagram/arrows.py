"""The line, arrowhead and decorators of a link."""

from itertools import pairwise
from math import dist

from casewright_core.argument.records import Link, Notation
from casewright_core.diagram.lettering import NOTE_SIZE, paragraphs, width_of, wrap
from casewright_core.diagram.marks import cross, glyph
from casewright_core.diagram.picture import Arrow, Caption, Figure, Point, path, polygon
from casewright_core.diagram.routing import Route
from casewright_core.status.values import Status, in_words

_HEAD = 11
_BEND = 8
_CROSS = 8


def arrow_of(
    link: Link, route: Route, label: str, claim_points: str, status: Status, reopened: bool
) -> Arrow:
    challenge = link.kind == "challenged_by"
    # A challenge points at what it challenges; the others point away from their parent.
    points = _corners(route.points[::-1] if challenge else route.points)
    (x, y), tip = route.own, points[-1]
    base = _towards(tip, points[-2], _HEAD)
    across = (tip[1] - base[1]) * 0.45, (base[0] - tip[0]) * 0.45
    barbs = [(base[0] + side * across[0], base[1] + side * across[1]) for side in (1, -1)]
    if challenge:
        figures = [Figure(style="line", path=path("M", *barbs[0], "L", *tip, *barbs[1]))]
    else:
        points[-1] = base
        head = polygon(tip, *barbs)
        figures = [Figure(style="solid" if link.kind == "supported_by" else "hollow", path=head)]
    if link.notation:
        figures += _notation(link.notation, x, y)
    if claim_points:
        figures.append(Figure(style="solid", path=path("M", x - 5, y - 5, "h 10 v 10 h -10 z")))
    if status == "defeated":
        figures.append(cross(x - _CROSS, y - _CROSS, x + _CROSS, y + _CROSS))
    state = link.state if challenge else None
    level = any(a[1] == b[1] == y for a, b in pairwise(points))
    names, _ = wrap(paragraphs(claim_points), 50 if level else 120, NOTE_SIZE, 1)
    words: list[str] = ["reopened" if reopened else state] if state else []
    if link.notation and status == "incomplete":
        # The mark says as much as the status would.
        words += [] if level else wrap(paragraphs(link.notation.by), 120, NOTE_SIZE, 1)[0]
    elif status != "supported" and (challenge or not level):
        words.append(in_words(status))
    elif status not in ("defeated", "supported"):
        # A level line to context has only the gap between two boxes, too narrow for the word.
        figures.append(glyph(status, x, y - 13))
    said = ", ".join(words)
    if not level:
        # Above and below the point, since a challenge meets the link there from the side.
        notes = [_note(said, x + 13, y + 14), _note("".join(names), x + 13, y - 5)]
    elif challenge:
        # Close to its own line, since support may run just above, and towards the challenger.
        said = ", ".join((*words, *names))
        notes = [
            _note(said, x + 13 if points[0][0] > x else x - 13 - width_of(said, NOTE_SIZE), y - 4)
        ]
    else:
        above = 11 if status in ("defeated", "supported") else 22
        notes = [_note(name, x - 4 - width_of(name, NOTE_SIZE) / 2, y - above) for name in names]
    return Arrow(
        id=link.id,
        kind=link.kind,
        parent=link.parent,
        child=link.child,
        state=state,
        reopened=reopened,
        status=status,
        label=label,
        path=_rounded(points),
        figures=figures,
        captions=[note for note in notes if note.text],
        x=x,
        y=y,
    )


def _notation(notation: Notation, x: float, y: float) -> list[Figure]:
    """A hollow ball is optional, a solid one many, and a diamond an alternative."""

    def ball(radius: float) -> str:
        arc = path("a", radius, radius, "0 1 0")
        return path("M", x - radius, y, arc, 2 * radius, 0, arc, -2 * radius, "0 z")

    figures = [
        Figure(style="hollow", path=ball(8 if notation.many or notation.choice else 6))
    ] * notation.optional
    size = 5 if notation.optional else 6
    if notation.choice:
        corners = (x, y - size - 1), (x + size + 1, y), (x, y + size + 1), (x - size - 1, y)
        figures.append(Figure(style="solid", path=polygon(*corners)))
    elif notation.many:
        figures.append(Figure(style="solid", path=ball(size)))
    return figures


def _note(text: str, x: float, y: float) -> Caption:
    return Caption(style="note", text=text, x=round(x), y=y, anchor="start")


def _corners(points: list[Point]) -> list[Point]:
    """Without the points that lie along a straight stretch."""
    kept = points[:1]
    for point in points[1:]:
        if len(kept) > 1 and any(kept[-2][i] == kept[-1][i] == point[i] for i in (0, 1)):
            kept.pop()
        if point != kept[-1]:
            kept.append(point)
    return kept if len(kept) > 1 else [kept[0], kept[0]]


def _towards(start: Point, end: Point, length: float) -> Point:
    share = length / (dist(start, end) or 1)
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


def _rounded(points: list[Point]) -> str:
    steps = [path("M", *points[0])]
    for before, corner, after in zip(points, points[1:], points[2:], strict=False):
        bend = min(_BEND, dist(before, corner) / 2, dist(corner, after) / 2)
        into, out = _towards(corner, before, bend), _towards(corner, after, bend)
        steps.append(path("L", *into, "Q", *corner, *out))
    return " ".join((*steps, path("L", *points[-1])))
