"""The head of an exported drawing: the status of the case, and the key to its marks."""

from datetime import UTC

from lxml import etree

from casewright_core.diagram.lettering import BOLD, NOTE_SIZE, SIZE, paragraphs, width_of, wrap
from casewright_core.diagram.marks import cross, mark, mark_width
from casewright_core.diagram.painting import add, add_words, paint, paint_line
from casewright_core.diagram.picture import Caption, path
from casewright_core.status.summary import Summary
from casewright_core.status.values import WORST_FIRST, Status, in_words

WIDTH, HEIGHT = 760, 216
MEANINGS: dict[Status, str] = {
    "defeated": "It has itself been shown wrong",
    "undermined": "It rests on something defeated",
    "in_doubt": "A question about it, or about something below it, is open",
    "incomplete": "Part of its argument has not been made",
    "supported": "Its argument is complete, with nothing on record against it",
}
_CHALLENGES = {
    "open": "Open or reopened challenge",
    "upheld": "Upheld challenge",
    "resolved": "Resolved challenge",
}
_LEFT, _RIGHT, _KEY_TOP, _ROW = 32, 520, 108, 21


def _basis_of(summary: Summary) -> str:
    count, time = len(summary.claims), summary.statuses.circumstances.now.astimezone(UTC)
    basis = {0: "The case has no top claim", 1: "That of the top claim"}.get(
        count, f"The worst of {count:,} top claims"
    )
    return f"{basis}, as of {time:%Y-%m-%d %H:%M} UTC. A status does not say that a claim is true."


def paint_legend(svg: etree._Element, title: str, summary: Summary) -> None:
    status, basis = summary.status, _basis_of(summary)
    head = add(svg, "g", role="img")
    add_words(head, "title", f"Status of the case: {in_words(status)}. {basis}")
    names, _ = wrap(paragraphs(title), WIDTH - 2 * _LEFT, SIZE * BOLD, 1)
    lead = "Status of the case:"
    figures, word = mark(status, _LEFT + width_of(lead) + 8 + mark_width(status) / 2, 56)
    captions = [
        *(Caption(style="name", text=name, x=_LEFT, y=36, anchor="start") for name in names),
        Caption(style="text", text=lead, x=_LEFT, y=60, anchor="start"),
        word,
        _note(basis, _LEFT, 76),
    ]
    paint(head, figures, captions, status)
    _paint_key(add(svg, "g", role="group", aria_label="Key"))


def _paint_key(key: etree._Element) -> None:
    for row, status in enumerate(WORST_FIRST):
        y = _KEY_TOP + row * _ROW
        figures, word = mark(status, _LEFT + mark_width(status) / 2, y)
        paint(key, figures, [word, _note(MEANINGS[status], _LEFT + 112, y)], status)
    for row, (state, meaning) in enumerate(_CHALLENGES.items()):
        y = _KEY_TOP + row * _ROW
        paint_line(key, path("M", _RIGHT, y, "h 36"), state)
        paint(key, [], [_note(meaning, _RIGHT + 46, y)])
    y = _KEY_TOP + len(_CHALLENGES) * _ROW
    sign = cross(_RIGHT + 11, y - 7, _RIGHT + 25, y + 7)
    paint(key, [sign], [_note("Defeated element or link", _RIGHT + 46, y)])
    paint_line(key, path("M", _LEFT, HEIGHT - 4, "H", WIDTH - _LEFT), None)


def _note(text: str, x: float, middle: float) -> Caption:
    return Caption(style="note", text=text, x=x, y=round(middle + NOTE_SIZE / 3), anchor="start")
