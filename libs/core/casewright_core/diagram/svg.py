"""A drawing as a standalone SVG file.

Styles are attributes, since print tools and strict pages ignore style sheets.
"""

from lxml import etree

from casewright_core.argument.graph import Argument
from casewright_core.argument.records import Role
from casewright_core.diagram.drawing import draw
from casewright_core.diagram.lettering import FONT, NOTE_SIZE, SIZE, paragraphs
from casewright_core.diagram.picture import Caption, Figure, Picture, number
from casewright_core.diagram.roots import all_roots
from casewright_core.diagram.scope import scope_of
from casewright_core.refusal import Refusal

MOST_ELEMENTS = 50_000
_NAMESPACE = "http://www.w3.org/2000/svg"
_INK, _LINE, _PAPER, _CHALLENGE = "#1c2430", "#465263", "#ffffff", "#b3261e"
_FILLS: dict[Role, str] = {
    "goal": "#eef4fd",
    "strategy": "#f4f0fc",
    "solution": "#edf8f4",
    "context": "#f5f6f8",
    "assumption": "#fdf8ea",
    "justification": "#fdf8ea",
    "module": "#f0f2f6",
    "other": _PAPER,
}


def export(argument: Argument) -> bytes:
    if (count := len(argument.elements)) > MOST_ELEMENTS:
        detail = f"The case has {count:,} elements; one SVG holds at most {MOST_ELEMENTS:,}."
        raise Refusal("too-large", detail, "Read it on the canvas, or export the file.")
    return to_svg(whole(argument), argument.name)


def whole(argument: Argument) -> Picture:
    """With nothing collapsed and no text cut."""
    scope = scope_of(argument, all_roots(argument), lambda id, _: argument.links_below(id))
    return draw(argument, scope.depths, list(scope.links.values()))


def to_svg(picture: Picture, title: str) -> bytes:
    width, height = number(picture.width), number(picture.height)
    svg = etree.Element(f"{{{_NAMESPACE}}}svg", nsmap={None: _NAMESPACE})
    svg.attrib.update({"width": width, "height": height, "viewBox": f"0 0 {width} {height}"})
    svg.attrib.update({"font-family": FONT, "font-size": str(SIZE), "stroke-width": "1.4"})
    _title(svg, title or "Assurance case")
    _add(svg, "rect", width=width, height=height, fill=_PAPER)
    for arrow in picture.arrows:
        group = _add(svg, "g", data_id=arrow.id, data_kind=arrow.kind)
        _title(group, arrow.label)
        ink = _CHALLENGE if arrow.state in ("open", "upheld") else _LINE
        line = _add(group, "path", d=arrow.path, fill="none", stroke=ink)
        if arrow.kind == "challenged_by":
            line.set("stroke-dasharray", "6 4")
        _paint(group, arrow.figures, arrow.captions, ink, _PAPER)
    for box in picture.boxes:
        place = f"translate({number(box.x)} {number(box.y)})"
        group = _add(svg, "g", data_id=box.id, data_role=box.role, transform=place)
        _title(group, box.label)
        _paint(group, box.figures, box.captions, _LINE, _FILLS[box.role])
    return etree.tostring(svg, xml_declaration=True, encoding="UTF-8", pretty_print=True)


def _add(parent: etree._Element, tag: str, **attributes: str) -> etree._Element:
    named = {name.replace("_", "-"): value for name, value in attributes.items()}
    return etree.SubElement(parent, f"{{{_NAMESPACE}}}{tag}", named)


def _title(parent: etree._Element, text: str) -> None:
    _add(parent, "title").text = " ".join(paragraphs(text))


def _paint(
    group: etree._Element, figures: list[Figure], captions: list[Caption], ink: str, fill: str
) -> None:
    fills = {"outline": fill, "hollow": _PAPER, "solid": ink}
    for figure in figures:
        drawn = _add(group, "path", d=figure.path, fill=fills.get(figure.style, "none"), stroke=ink)
        if figure.style == "cross":
            drawn.attrib.update({"stroke": _CHALLENGE, "stroke-width": "2.5", "opacity": "0.55"})
    for caption in captions:
        x, y = number(caption.x), number(caption.y)
        text = _add(group, "text", x=x, y=y, fill=_INK, text_anchor=caption.anchor)
        text.text = caption.text
        if caption.style == "name":
            text.set("font-weight", "bold")
        elif caption.style == "note":
            text.set("font-size", str(NOTE_SIZE))
