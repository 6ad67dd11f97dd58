"""What a report holds, apart from how PDF or Word shows it. Every string in it is plain text."""

from typing import Literal

from msgspec import Struct

from casewright_core.diagram.lettering import paragraphs

Style = Literal["plain", "strong", "muted", "code", "alert"]


class Span(Struct):
    text: str
    style: Style = "plain"
    # The number of the figure that it leads to.
    figure: int | None = None


Line = list[Span]
Cell = list[Line]


def cell(text: str, style: Style = "plain") -> Cell:
    """Without the characters that no document can hold."""
    return [[Span(paragraph, style)] for paragraph in paragraphs(text)]


def one_line(text: str, most: int = 200) -> str:
    line = " ".join(paragraphs(text))
    return line if len(line) <= most else line[: most - 1] + "…"


class Prose(Struct, tag="prose"):
    lines: Cell


class Subheading(Struct, tag="subheading"):
    text: str


class Table(Struct, tag="table"):
    # Each heading with its share of the width.
    columns: dict[str, float]
    rows: list[list[Cell]]


class Label(Struct):
    """One line of text on a figure, with its baseline at `y`."""

    text: str
    x: float
    y: float
    size: float
    bold: bool
    centred: bool
    figure: int | None = None


class Figure(Struct, tag="figure"):
    """Lengths are in points, as printed."""

    number: int
    title: str
    # Where it continues from, and where it goes on.
    references: Line
    width: float
    height: float
    # The shapes and arrows as SVG. It has no text.
    shapes: str
    labels: list[Label]


Block = Prose | Subheading | Table | Figure


class Section(Struct):
    title: str
    blocks: list[Block]
    new_page: bool = False


class Report(Struct):
    title: str
    # At the foot of every page.
    footer: str
    # Of the case's own words, as two or three letters.
    language: str
    # On the title page.
    facts: dict[str, Cell]
    sections: list[Section]


def table_or(nothing: str, columns: dict[str, float], rows: list[list[Cell]]) -> Block:
    return Table(columns, rows) if rows else Prose(cell(nothing))
