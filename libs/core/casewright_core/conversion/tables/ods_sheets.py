"""OpenDocument spreadsheets. A cell is read as the text that it shows, and a date as ISO 8601."""

from collections.abc import Callable, Iterator
from functools import partial
from zipfile import ZipFile

from casewright_core.conversion.tables.grids import Grid
from casewright_core.conversion.uploads import unreadable
from casewright_core.limits import MAX_COLUMNS
from casewright_core.sacm.parsing import Node, parse_xml

_OFFICE, _TABLE, _TEXT = (
    f"{{urn:oasis:names:tc:opendocument:xmlns:{part}:1.0}}" for part in ("office", "table", "text")
)
_SPACES = {f"{_TEXT}s": " ", f"{_TEXT}tab": "\t", f"{_TEXT}line-break": "\n"}


def ods_sheets(archive: ZipFile) -> dict[str, Callable[[], Grid]]:
    root = parse_xml(archive.read("content.xml"), is_upload=True)
    if (body := root.find(f"{_OFFICE}body/{_OFFICE}spreadsheet")) is None:
        raise unreadable("The file is an OpenDocument, but no spreadsheet.")
    sheets = body.iterchildren(f"{_TABLE}table")
    return {sheet.get(f"{_TABLE}name", ""): partial(_grid, sheet) for sheet in sheets}


def _grid(sheet: Node) -> Grid:
    grid, number, merges = Grid(), 1, list[tuple[int, int, int, int]]()
    for row in sheet.iter(f"{_TABLE}table-row"):
        cells, column = list[tuple[int, str]](), 1
        for cell in row:
            times = _count(cell, f"{_TABLE}number-columns-repeated")
            if cell.tag == f"{_TABLE}table-cell" and (text := _shown(cell)):
                cells += ((column + n, text) for n in range(min(times, MAX_COLUMNS + 1)))
                down, across = (
                    _count(cell, f"{_TABLE}number-{s}-spanned") for s in ("rows", "columns")
                )
                if down * across > 1:
                    merges.append((number, column, number + down - 1, column + across - 1))
            column += times
        times = _count(row, f"{_TABLE}number-rows-repeated")
        grid.add(number, cells)
        for later in range(number + 1, number + times) if number in grid.rows else ():
            grid.add(later, cells)
        number += times
    grid.merge(merges)
    return grid


def _count(node: Node, attribute: str) -> int:
    said = node.get(attribute, "1")
    if not (said.isascii() and said.isdigit() and len(said) < 9):
        raise unreadable(f"The spreadsheet is damaged: it has the count {said[:20]!r}.")
    return max(int(said), 1)


def _shown(cell: Node) -> str:
    if day := cell.get(f"{_OFFICE}date-value"):
        return day.removesuffix("T00:00:00").replace("T", " ")
    if truth := cell.get(f"{_OFFICE}boolean-value"):
        return truth.upper()
    text = "\n".join("".join(_pieces(line)) for line in cell.iterchildren(f"{_TEXT}p"))
    # A column that is too narrow for its number shows hashes.
    return cell.get(f"{_OFFICE}value", text) if not text.strip("#") else text


def _pieces(node: Node) -> Iterator[str]:
    """Recurses over the nesting of the XML, which the parser limits."""
    yield node.text or ""
    for child in node:
        if space := _SPACES.get(str(child.tag)):
            yield space * min(_count(child, f"{_TEXT}c"), 100)
        elif str(child.tag).startswith(_TEXT):
            yield from _pieces(child)
        yield child.tail or ""
