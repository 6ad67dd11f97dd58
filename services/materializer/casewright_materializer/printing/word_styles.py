"""The page and the styles of a report in Word."""

from typing import Any

import docx
from docx.document import Document
from docx.enum.section import WD_ORIENT
from docx.enum.style import WD_STYLE_TYPE
from docx.enum.text import WD_TAB_ALIGNMENT, WD_TAB_LEADER
from docx.oxml.ns import qn
from docx.oxml.parser import OxmlElement
from docx.oxml.xmlchemy import BaseOxmlElement
from docx.shared import Mm, Pt, RGBColor

from casewright_core.diagram.painting import TONES

TEXT_WIDTH = Mm(265)
_INK, _GREY, _BLUE, _RED = "1C2430", "566173", "1F4E8C", "B3261E"
# Size, colour, whether bold, and the space above and below, in points.
_PARAGRAPHS = {
    "Normal": (9.5, _INK, False, 0, 5),
    "Subtitle": (13, _GREY, False, 12, 4),
    "Title": (22, _INK, True, 0, 8),
    "Heading 1": (15, _BLUE, True, 16, 6),
    "Heading 2": (11, _BLUE, True, 10, 3),
    "TOC Heading": (15, _BLUE, True, 0, 6),
    "toc 1": (9.5, _INK, True, 6, 1),
    "toc 2": (9.5, _INK, False, 0, 1),
    "Caption": (8.5, _GREY, False, 0, 0),
    "Footer": (8, _GREY, False, 0, 0),
    "Cell Verdict": (12, _INK, False, 3, 3),
    "Verdict Note": (10, _INK, False, 3, 3),
    "Cell Facts": (9.5, _INK, False, 2, 2),
    "Cell Listing": (8.5, _INK, False, 2, 2),
    "Cell Heading": (8.5, _INK, True, 3, 3),
}
_RUNS = {
    "Text Strong": (_INK, True),
    "Text Muted": (_GREY, False),
    "Text Code": (_INK, False),
    "Text Alert": (_RED, True),
    "Text Link": (_BLUE, False),
}


def add(parent: BaseOxmlElement, tag: str, **attributes: str) -> BaseOxmlElement:
    """For what python-docx has no call for."""
    child: Any = OxmlElement(f"w:{tag}", {qn(f"w:{k}"): v for k, v in attributes.items()})
    parent.append(child)
    added: BaseOxmlElement = child
    return added


def run_style(style: str) -> str:
    return f"Text {style.replace('_', ' ').title()}"


def blank_document(language: str) -> Document:
    document = docx.Document()
    page = document.sections[0]
    page.orientation, page.page_width, page.page_height = WD_ORIENT.LANDSCAPE, Mm(297), Mm(210)
    page.left_margin = page.right_margin = page.bottom_margin = Mm(16)
    page.top_margin, page.footer_distance = Mm(14), Mm(8)
    page.different_first_page_header_footer = True
    _style_text(document)
    _style_badges(document)
    _style_tables(document)
    for tag in document.styles.element.xpath("w:docDefaults//w:lang"):
        # Decides the forms of the ideographs that Chinese, Japanese and Korean share.
        tag.set(qn("w:eastAsia"), {"zh": "zh-CN", "ko": "ko-KR"}.get(language, "ja-JP"))
    return document


def _style_text(document: Document) -> None:
    styles = document.styles
    for name, (size, colour, bold, above, below) in _PARAGRAPHS.items():
        if name not in styles:
            added = styles.add_style(name, WD_STYLE_TYPE.PARAGRAPH, builtin=name.startswith("toc"))
            added.base_style = styles["Normal"]
        style = styles[name]
        # The template's own run format names theme fonts, which would win over ours.
        style.element._remove_rPr()
        font, spacing = style.font, style.paragraph_format
        font.name, font.size, font.bold = "Arial", Pt(size), bold
        font.color.rgb = RGBColor.from_string(colour)
        style.element.rPr.rFonts.set(qn("w:eastAsia"), "Noto Sans CJK JP")
        spacing.space_before, spacing.space_after, spacing.line_spacing = Pt(above), Pt(below), 1
    for name, (colour, bold) in _RUNS.items():
        font = styles.add_style(name, WD_STYLE_TYPE.CHARACTER).font
        font.color.rgb, font.bold = RGBColor.from_string(colour), bold or None
    styles["Text Code"].font.name, styles["Text Code"].font.size = "Courier New", Pt(8.5)
    for name in ("Caption", "Cell Heading"):
        styles[name].paragraph_format.keep_with_next = True
    styles["TOC Heading"].paragraph_format.page_break_before = True
    styles["Verdict Note"].paragraph_format.left_indent = Pt(TEXT_WIDTH.pt * 0.14)
    styles["toc 2"].paragraph_format.left_indent = Pt(14)
    for name in ("toc 1", "toc 2", "Footer"):
        stops = styles[name].paragraph_format.tab_stops
        stops.clear_all()
        leader = WD_TAB_LEADER.SPACES if name == "Footer" else WD_TAB_LEADER.DOTS
        stops.add_tab_stop(TEXT_WIDTH, WD_TAB_ALIGNMENT.RIGHT, leader)


def _style_badges(document: Document) -> None:
    for status, tone in TONES.items():
        fill, edge, ink = (colour.removeprefix("#").upper() for colour in tone)
        style = document.styles.add_style(run_style(status), WD_STYLE_TYPE.CHARACTER)
        style.font.color.rgb, style.font.bold = RGBColor.from_string(ink), True
        add(style.element.rPr, "bdr", val="single", sz="4", space="0", color=edge)
        add(style.element.rPr, "shd", val="clear", color="auto", fill=fill)


def _style_tables(document: Document) -> None:
    for name in ("Verdict", "Facts", "Listing"):
        style = document.styles.add_style(name, WD_STYLE_TYPE.TABLE)
        style.base_style = document.styles["Normal Table"]
    listing = document.styles["Listing"].element
    borders = add(add(listing, "tblPr"), "tblBorders")
    for edge in ("top", "bottom", "insideH"):
        add(borders, edge, val="single", sz="4", color="C8C8C8")
    first_row = add(add(listing, "tblStylePr", type="firstRow"), "tcPr")
    add(first_row, "shd", val="clear", color="auto", fill="E8EDF5")
