"""Comma-, semicolon- and tab-separated text."""

import csv
import io
import json
import re
from collections import Counter
from contextlib import suppress
from itertools import islice

from casewright_core.conversion.tables.grids import TOP_ROWS, Grid
from casewright_core.conversion.uploads import unreadable

# Excel's way to name the separator, on a first line of its own.
_DECLARED = re.compile(r'"?sep=(.)"?\r?\n')
_SEPARATORS = "\t;,"


def read_csv(content: bytes) -> Grid:
    try:
        text = content.decode(json.detect_encoding(content))
    except UnicodeDecodeError as fault:
        line = content.count(b"\n", 0, fault.start) + 1
        action = "Save the sheet as “CSV UTF-8”, or upload the XLSX or ODS file itself."
        raise unreadable(f"Line {line} is not UTF-8.", line, action) from None
    declared = _DECLARED.match(text)
    text = text[declared.end() :] if declared else text
    separator = declared[1] if declared else max(_SEPARATORS, key=lambda s: _fit(text, s))
    grid, number = Grid(), 0
    try:
        rows = csv.reader(io.StringIO(text, newline=""), delimiter=separator, strict=True)
        for number, cells in enumerate(rows, 1):
            grid.add(number, enumerate(cells, 1))
    except (csv.Error, ValueError) as error:
        cause = f"Row {number + 1} is not well-formed CSV, perhaps for an open quote: {error}."
        raise unreadable(cause, number + 1) from None
    return grid


def _fit(text: str, separator: str) -> int:
    """How many of the first rows it splits into one number of cells."""
    rows = csv.reader(io.StringIO(text[:200_000], newline=""), delimiter=separator, strict=True)
    widths = Counter[int]()
    with suppress(csv.Error):
        for cells in islice(rows, 4 * TOP_ROWS):
            widths[len(cells)] += len(cells) > 1
    return max(widths.values(), default=0)
