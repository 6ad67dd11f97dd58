"""Excel workbooks. A number is read as its cell shows it, but is never rounded."""

import io
import re
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import date, datetime, time
from decimal import Decimal
from functools import partial
from typing import Any
from zipfile import ZipFile

from casewright_core.conversion.tables.grids import Grid
from casewright_core.conversion.uploads import unreadable
from casewright_core.refusal import Refusal

_LAST_ROW = 1_048_576
# Streaming a sheet with openpyxl gives neither of these.
_MERGE = re.compile(rb"""<(?:\w+:)?mergeCell\s+ref=["']([A-Z]{1,3}\d{1,7}:[A-Z]{1,3}\d{1,7})""")
_NO_RESULT = re.compile(
    rb'<c r="([A-Z]+)(\d+)"(?![^>]*t="str")[^>]*+><f[^>]*+>[^<]*+</f>(?:<v ?/>|<v></v>)?</c>'
)
_LITERAL = r'(?:"[^"]*"|\\.|[-+ ])*'
_FORMAT = re.compile(rf"({_LITERAL})(0+)(?:\.(0+))?(%?)({_LITERAL})")
_ESCAPE = re.compile(r"_x(000[9AD])_")


def xlsx_sheets(content: bytes, archive: ZipFile) -> dict[str, Callable[[], Grid]]:
    # Imported here, since it takes as long as checking a small case.
    from openpyxl import load_workbook

    with _reading():
        book = load_workbook(io.BytesIO(content), read_only=True, data_only=True, keep_links=False)
    shown = sorted(book.worksheets, key=lambda sheet: sheet.sheet_state != "visible")
    return {sheet.title: partial(_grid, sheet, archive) for sheet in shown}


@contextmanager
def _reading() -> Iterator[None]:
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    except (Refusal, MemoryError):
        raise
    # openpyxl lets through whatever a damaged part makes its parser raise.
    except Exception as error:
        raise unreadable(f"The workbook is damaged: {str(error)[:200]}.") from None


def _grid(sheet: Any, archive: ZipFile) -> Grid:
    from openpyxl.utils import range_boundaries

    grid = Grid()
    with _reading():
        # The size that a file states may be wrong either way.
        sheet.reset_dimensions()
        for number, cells in enumerate(sheet.iter_rows(), 1):
            if number > _LAST_ROW:
                raise unreadable("The sheet has a row past the last that Excel allows.")
            grid.add(number, ((c.column, _shown(c)) for c in cells if c.value is not None))
        source = archive.read(sheet._worksheet_path)
        if found := _NO_RESULT.search(source):
            cause = f"Cell {(found[1] + found[2]).decode()} is a formula that was never calculated."
            raise unreadable(cause, int(found[2]), "Open the workbook, and save it again.")
        bounds: list[Any] = [range_boundaries(found.decode()) for found in _MERGE.findall(source)]
    grid.merge((top, left, bottom, right) for left, top, right, bottom in bounds)
    return grid


def _shown(cell: Any) -> str:
    match value := cell.value:
        case str():
            return _ESCAPE.sub(lambda found: chr(int(found[1], 16)), value)
        case bool():
            return str(value).upper()
        case datetime():
            return value.date().isoformat() if value.time() == time() else value.isoformat(" ")
        case date() | time():
            return value.isoformat()
        case int() | float():
            return _number(value, cell.number_format or "")
    return str(value)


def _number(value: float, pattern: str) -> str:
    if not (found := _FORMAT.fullmatch(pattern.partition(";")[0])):
        return f"{value:.15g}".replace("e", "E")
    before, digits, decimals, percent, after = found.groups("")
    exact = Decimal(f"{abs(value):.15g}").scaleb(2 if percent else 0).normalize()
    whole, _, fraction = f"{exact:f}".partition(".")
    fraction = fraction.ljust(len(decimals), "0")
    said = whole.zfill(len(digits)) + (f".{fraction}" if fraction else "") + percent
    before, after = (re.sub(r'"|\\(.)', r"\1", each) for each in (before, after))
    return f"{'-' if value < 0 else ''}{before}{said}{after}"
