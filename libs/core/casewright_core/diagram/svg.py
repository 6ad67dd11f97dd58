"""A drawing as a standalone SVG file."""

from lxml import etree

from casewright_core.argument.graph import Argument
from casewright_core.diagram import legend
from casewright_core.diagram.drawing import draw
from casewright_core.diagram.lettering import FONT, SIZE
from casewright_core.diagram.painting import (
    NAMESPACE,
    PAPER,
    add,
    add_words,
    paint_arrow,
    paint_box,
)
from casewright_core.diagram.picture import Picture, number
from casewright_core.diagram.roots import all_roots
from casewright_core.diagram.scope import scope_of
from casewright_core.refusal import Refusal
from casewright_core.status.circumstances import Circumstances
from casewright_core.status.statuses import Statuses
from casewright_core.status.summary import Summary
from casewright_core.status.top_claims import top_claims
from casewright_core.status.values import in_words

MOST_ELEMENTS = 50_000


def export(argument: Argument, circumstances: Circumstances) -> bytes:
    """The whole case, under its status and a key."""
    if (count := len(argument.elements)) > MOST_ELEMENTS:
        detail = f"The case has {count:,} elements; one SVG holds at most {MOST_ELEMENTS:,}."
        raise Refusal("too-large", detail, "Read it on the canvas, or export the file.")
    statuses = Statuses.of(argument, circumstances)
    parentless = (id for id in argument.elements if id not in argument.above)
    summary = Summary.of(statuses, top_claims(statuses.structure, parentless))
    picture, name = whole(statuses), argument.name or "Assurance case"
    title = f"{name}: {in_words(summary.status)}"
    svg = _page(max(picture.width, legend.WIDTH), picture.height + legend.HEIGHT, title)
    legend.paint_legend(svg, name, summary)
    _paint(add(svg, "g", transform=f"translate(0 {legend.HEIGHT})"), picture)
    return _as_file(svg)


def whole(statuses: Statuses) -> Picture:
    """Their argument, with nothing collapsed and no text cut."""
    argument = statuses.argument
    scope = scope_of(argument, all_roots(argument), lambda id, _: argument.links_below(id))
    return draw(argument, lambda _: statuses, scope.depths, list(scope.links.values()))


def to_svg(picture: Picture, title: str) -> bytes:
    svg = _page(picture.width, picture.height, title)
    _paint(svg, picture)
    return _as_file(svg)


def _page(across: float, down: float, title: str) -> etree._Element:
    width, height = number(across), number(down)
    svg = etree.Element(f"{{{NAMESPACE}}}svg", role="graphics-document", nsmap={None: NAMESPACE})
    svg.attrib.update({"width": width, "height": height, "viewBox": f"0 0 {width} {height}"})
    svg.attrib.update({"font-family": FONT, "font-size": str(SIZE), "stroke-width": "1.4"})
    add_words(svg, "title", title)
    add(svg, "rect", width=width, height=height, fill=PAPER)
    return svg


def _paint(parent: etree._Element, picture: Picture) -> None:
    for arrow in picture.arrows:
        paint_arrow(parent, arrow)
    for box in picture.boxes:
        paint_box(parent, box)


def _as_file(svg: etree._Element) -> bytes:
    return etree.tostring(svg, xml_declaration=True, encoding="UTF-8", pretty_print=True)
