"""Paints boxes and arrows as SVG, in colours that also tell apart in grey.

Styles are attributes, since print tools and strict pages ignore style sheets.
"""

from collections.abc import Iterable
from typing import NamedTuple

from lxml import etree

from casewright_core.argument.records import Role
from casewright_core.diagram.lettering import NOTE_SIZE, SIZE, STATUS_SIZE, paragraphs
from casewright_core.diagram.picture import Arrow, Box, Caption, Figure, number
from casewright_core.status.values import Status, in_words

NAMESPACE = "http://www.w3.org/2000/svg"
PAPER = "#ffffff"
SIZES = {"name": SIZE, "text": SIZE, "note": NOTE_SIZE, "status": STATUS_SIZE}
BOLD_STYLES = ("name", "status")
_INK, _LINE, _RED = "#1c2430", "#465263", "#b3261e"
_FILLS: dict[Role, str] = {
    "goal": "#eef4fd",
    "strategy": "#f4f0fc",
    "solution": "#edf8f4",
    "context": "#f5f6f8",
    "assumption": "#fdf8ea",
    "justification": "#fdf8ea",
    "module": "#f0f2f6",
    "other": PAPER,
}


class Tone(NamedTuple):
    fill: str
    edge: str
    ink: str


# The worse the status, the darker its badge.
TONES: dict[Status, Tone] = {
    "defeated": Tone("#6e120c", "#6e120c", PAPER),
    "undermined": Tone(_RED, _RED, PAPER),
    "in_doubt": Tone("#ffd76a", "#6b4700", "#3d2900"),
    "incomplete": Tone(PAPER, _LINE, _INK),
    "supported": Tone(PAPER, PAPER, "#37704f"),
}


def colour_of(caption: Caption, status: Status) -> str:
    return TONES[status].ink if caption.style == "status" else _INK


def add(parent: etree._Element, tag: str, **attributes: str) -> etree._Element:
    named = {name.replace("_", "-"): value for name, value in attributes.items()}
    return etree.SubElement(parent, f"{{{NAMESPACE}}}{tag}", named)


def add_words(parent: etree._Element, tag: str, text: str) -> None:
    add(parent, tag).text = " ".join(paragraphs(text))


def paint_box(parent: etree._Element, box: Box) -> None:
    group = _group(parent, box)
    group.set("data-role", box.role)
    group.set("transform", f"translate({number(box.x)} {number(box.y)})")
    # A screen reader takes an image as a whole, and does not read the lines of text inside it.
    add_words(group, "desc", box.text)
    paint(group, box.figures, box.captions, box.status, fill=_FILLS[box.role])


def paint_arrow(parent: etree._Element, arrow: Arrow) -> None:
    group = _group(parent, arrow)
    group.set("data-kind", arrow.kind)
    ink = paint_line(group, arrow.path, "open" if arrow.reopened else arrow.state)
    paint(group, arrow.figures, arrow.captions, arrow.status, ink)


def _group(parent: etree._Element, drawn: Box | Arrow) -> etree._Element:
    group = add(parent, "g", role="img", data_id=drawn.id, data_status=drawn.status)
    is_marked = any(figure.style == "glyph" for figure in drawn.figures)
    # The label of what is defeated says so already.
    is_told = drawn.status != "defeated" and (is_marked or drawn.status != "supported")
    add_words(group, "title", drawn.label + (f", {in_words(drawn.status)}" if is_told else ""))
    return group


def paint_line(group: etree._Element, path: str, challenge: str | None) -> str:
    """`challenge` is the state that a challenge counts as having. Gives the colour used."""
    ink = _RED if challenge in ("open", "upheld") else _LINE
    line = add(group, "path", d=path, fill="none", stroke=ink)
    if challenge:
        line.set("stroke-dasharray", "1.5 4" if challenge == "resolved" else "6 4")
    if challenge == "upheld":
        line.set("stroke-width", "2.6")
    return ink


def paint(
    group: etree._Element,
    figures: Iterable[Figure],
    captions: Iterable[Caption],
    status: Status = "supported",
    ink: str = _LINE,
    fill: str = PAPER,
) -> None:
    tone, on_badge = TONES[status], False
    fills = {"outline": fill, "hollow": PAPER, "solid": ink, "badge": tone.fill}
    for figure in figures:
        drawn = add(group, "path", d=figure.path, fill=fills.get(figure.style, "none"), stroke=ink)
        if figure.style == "cross":
            # On a box it is faint, so that the words under it can still be read.
            opacity = "0.4" if group.get("data-role") else "1"
            drawn.attrib.update({"stroke": _RED, "stroke-width": "2.5", "opacity": opacity})
        elif figure.style == "badge":
            drawn.attrib.update({"stroke": tone.edge, "stroke-width": "1"})
            on_badge = True
        elif figure.style == "glyph":
            drawn.set("stroke", tone.ink if on_badge or status == "supported" else tone.edge)
            drawn.attrib.update({"stroke-width": "1.7", "stroke-linecap": "round"})
    for caption in captions:
        x, y, colour = number(caption.x), number(caption.y), colour_of(caption, status)
        text = add(group, "text", x=x, y=y, fill=colour, text_anchor=caption.anchor)
        text.text = caption.text
        if caption.style in BOLD_STYLES:
            text.set("font-weight", "bold")
        if SIZES[caption.style] != SIZE:
            text.set("font-size", str(SIZES[caption.style]))
