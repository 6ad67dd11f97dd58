"""What a report holds, apart from how PDF or Word shows it. Every string in it is plain text."""

from collections.abc import Iterable
from typing import Literal

from msgspec import Struct

from casewright_core.diagram.lettering import paragraphs
from casewright_core.status.values import Status, in_words

# A status as a style is the badge that figures have for it.
Style = Literal["plain", "strong", "muted", "code", "alert"] | Status


class Span(Struct):
    text: str
    style: Style = "plain"
    # The number of the figure that it leads to.
    figure: int | None = None
    # These two are links only in a browser: to an element's row, and to a file of the package.
    element: str | None = None
    file: str | None = None


Line = list[Span]
Cell = list[Line]


_MOST_IN_CONTENTS = 100
# Left in, these would reorder what follows them on a line, our own words included.
_DIRECTIONS = dict.fromkeys([*range(0x202A, 0x202F), *range(0x2066, 0x206A)])


def printable(text: str) -> list[str]:
    """Its paragraphs, without the characters that a document cannot or should not hold."""
    return paragraphs(text.translate(_DIRECTIONS))


def cell(text: str, style: Style = "plain") -> Cell:
    return [[Span(paragraph, style)] for paragraph in printable(text)]


def badge(status: Status) -> Cell:
    return [[Span(in_words(status), status)]]


def counted(count: int, noun: str, plural: str = "") -> str:
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"


def one_line(text: str, most: int = 200) -> str:
    line = " ".join(printable(text))
    if len(line) <= most:
        return line
    words = line[:most].rpartition(" ")[0]
    return (words if len(words) > 0.8 * most else line[: most - 1]) + "…"


class Prose(Struct, tag="prose"):
    lines: Cell
    # It stays on the page of what follows.
    introduces: bool = False


class Subheading(Struct, tag="subheading"):
    text: str


class Table(Struct, tag="table"):
    # Each heading with its share of the width.
    columns: dict[str, float]
    rows: list[list[Cell]]
    # The element that each row is the home of, in a table that has them.
    elements: list[str] = []


class Spot(Struct, array_like=True):
    """Where an element's box is in a figure."""

    element: str
    x: float
    y: float
    width: float
    height: float


class Label(Struct):
    """One line of text on a figure, with its baseline at `y`."""

    text: str
    x: float
    y: float
    size: float
    bold: bool
    centred: bool
    # As in #1c2430.
    colour: str
    figure: int | None = None


class Figure(Struct, tag="figure"):
    """Lengths are in points, as printed."""

    number: int
    title: str
    # For a reader who cannot see it.
    description: str
    # Where it continues from, and where it goes on.
    references: Line
    width: float
    height: float
    # The shapes and arrows as SVG. It has no text.
    shapes: str
    labels: list[Label]
    spots: list[Spot]


Block = Prose | Subheading | Table | Figure


class Section(Struct):
    title: str
    blocks: list[Block]
    new_page: bool = False


class Lead(Struct):
    # Each is a status and the top claim that has it.
    rows: list[list[Cell]]
    notes: Cell


class Report(Struct):
    title: str
    # At the foot of every page.
    footer: str
    # Of the case's own words, as two or three letters.
    language: str
    # On the title page, in this order.
    lead: Lead
    facts: dict[str, Cell]
    # How to read the figures. It follows the contents.
    key: str
    sections: list[Section]

    def figures(self) -> list[Figure]:
        return [b for section in self.sections for b in section.blocks if isinstance(b, Figure)]

    def lists_figures(self) -> bool:
        """Whether the contents name each figure."""
        return len(self.figures()) <= _MOST_IN_CONTENTS


def characters_in(sections: Iterable[Section]) -> int:
    tables = (b for section in sections for b in section.blocks if isinstance(b, Table))
    cells = (cell for table in tables for row in table.rows for cell in row)
    return sum(len(span.text) for cell in cells for line in cell for span in line)


def first_rows(
    columns: dict[str, float], rows: list[list[Cell]], most: int, where: str
) -> list[Block]:
    """A table of bounded length. `where` says where the other rows are."""
    rest = (
        [Prose(cell(f"And {len(rows) - most:,} more, which {where}.", "strong"))]
        if rows[most:]
        else []
    )
    return [Table(columns, rows[:most]), *rest]


def table_or(nothing: str, columns: dict[str, float], rows: list[list[Cell]]) -> Block:
    return Table(columns, rows) if rows else Prose(cell(nothing))
