"""A long report as one PDF, from parts that are set one at a time.

Typst holds all of a document in memory, at most of a megabyte for each element of a case.
"""

from collections.abc import Callable, Iterator
from contextlib import ExitStack
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import pikepdf
from msgspec import Struct
from msgspec.structs import replace

from casewright_core.report.content import Block, Figure, Report, Subheading, Table

# In pieces of text: the labels of figures, and the spans of tables.
PART_WEIGHT = 6_000
_ROWS_AT_ONCE = 50
# In a part, a link to a figure has this and its number as its address.
_FIGURE = "figure:"


class Stretch(Struct):
    """As much of a section as lies in one part. Only the first has its title."""

    number: int
    title: str | None
    new_page: bool
    blocks: list[Block]


class Heading(Struct):
    level: int
    title: str
    figure: int | None = None
    page: int = 0


class Part(Struct):
    sections: list[Stretch]
    # Whether it has the title page and the contents, and whether it also has all the rest.
    has_front: bool = False
    is_whole: bool = False
    first_page: int = 1
    # For the front of a report in parts.
    contents: list[Heading] = []
    pages: int = 0


def bound(report: Report, set_part: Callable[[Part], bytes]) -> bytes:
    parts = _cut(report)
    if len(parts) == 1:
        return set_part(Part(parts[0], has_front=True, is_whole=True))
    headings = [each for part in parts for each in _headings(part)]
    listed = [each for each in headings if each.figure is None or report.lists_figures()]
    with TemporaryDirectory() as folder, ExitStack() as files:

        def opened(part: Part, name: object) -> pikepdf.Pdf:
            (path := Path(folder, f"{name}.pdf")).write_bytes(set_part(part))
            return files.enter_context(pikepdf.open(path))

        # Once to count its pages, and again when the others are known.
        pages = len(opened(Part([], has_front=True, contents=listed), "trial").pages)
        bodies, places = [], list[tuple[int, list[Any]]]()
        for number, stretches in enumerate(parts):
            bodies.append(body := opened(Part(stretches, first_page=pages + 1), number))
            places += ((pages + page, view) for page, view in _places(body))
            pages += len(body.pages)
        for heading, (page, _) in zip(headings, places, strict=True):
            heading.page = page + 1
        whole = opened(Part([], has_front=True, contents=listed, pages=pages), "front")
        for body in bodies:
            whole.pages.extend(body.pages)
        _link(whole, headings, [view for _, view in places])
        whole.save(saved := BytesIO(), object_stream_mode=pikepdf.ObjectStreamMode.generate)
    return saved.getvalue()


def _cut(report: Report) -> list[list[Stretch]]:
    parts: list[list[Stretch]] = [[]]
    weight, follows_heading = 0, False
    for number, section in enumerate(report.sections, 1):
        title: str | None = section.title
        for block, is_more in _pieces(section.blocks):
            if weight > PART_WEIGHT and not follows_heading:
                parts.append([])
                weight = 0
            if title or not parts[-1]:
                parts[-1].append(Stretch(number, title, section.new_page, []))
            blocks, title = parts[-1][-1].blocks, None
            if (
                is_more
                and blocks
                and isinstance(last := blocks[-1], Table)
                and isinstance(block, Table)
            ):
                last.rows += block.rows
            else:
                blocks.append(block)
            weight += _weight(block)
            follows_heading = isinstance(block, Subheading) or getattr(block, "introduces", False)
    return parts


def _pieces(blocks: list[Block]) -> Iterator[tuple[Block, bool]]:
    """Each with whether it is more of the table before it."""
    for block in blocks:
        if isinstance(block, Table):
            for start in range(0, len(block.rows), _ROWS_AT_ONCE):
                yield (
                    replace(block, rows=block.rows[start : start + _ROWS_AT_ONCE], elements=[]),
                    start > 0,
                )
        else:
            yield block, False


def _weight(block: Block) -> int:
    if isinstance(block, Table):
        spans = (span for row in block.rows for cell in row for line in cell for span in line)
        return sum(1 + len(span.text) // 60 for span in spans)
    return len(block.labels) if isinstance(block, Figure) else 1


def _headings(part: list[Stretch]) -> Iterator[Heading]:
    for stretch in part:
        if stretch.title:
            yield Heading(1, f"{stretch.number} {stretch.title}")
        for block in stretch.blocks:
            if isinstance(block, Figure):
                yield Heading(2, f"Figure {block.number}. {block.title}", block.number)
            elif isinstance(block, Subheading):
                yield Heading(2, block.text)


def _places(part: pikepdf.Pdf) -> Iterator[tuple[int, list[Any]]]:
    """For each heading in order: the index of its page, and where on that page it is."""
    with part.open_outline() as outline:
        for item in (each for top in outline.root for each in (top, *top.children)):
            page, *view = list(item.destination)  # type: ignore[arg-type]
            yield pikepdf.Page(page).index, [pikepdf.Name.XYZ, *map(float, view[1:3]), 0]


def _link(whole: pikepdf.Pdf, headings: list[Heading], views: list[list[Any]]) -> None:
    """Gives it bookmarks, and has each link to a figure or from the contents lead there."""
    pages, places = list(whole.pages), {}
    with whole.open_outline() as outline:
        outline.root.clear()
        for heading, view in zip(headings, views, strict=True):
            place = pikepdf.Array([pages[heading.page - 1].obj, *view])
            places[f"{_FIGURE}{heading.figure}"] = place
            siblings = outline.root if heading.level == 1 else outline.root[-1].children
            siblings.append(pikepdf.OutlineItem(heading.title, place))
    places |= {
        f"page:{n}": pikepdf.Array([p.obj, pikepdf.Name.Fit]) for n, p in enumerate(pages, 1)
    }
    for note in (note for page in pages for note in page.obj.get("/Annots", ())):
        if "/A" in note and "/URI" in note.A:
            note.Dest = places[str(note.A.URI)]
            del note["/A"]
