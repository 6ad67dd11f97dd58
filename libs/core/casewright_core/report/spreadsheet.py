"""The evidence register as CSV that a spreadsheet reads as text and nothing else."""

import csv
import io
import re
from collections.abc import Iterable

from casewright_core.report.register import EvidenceEntry

_RECORD = ("location", "digest", "version", "owner", "valid_until")
_RESULT = ("criterion", "result", "summary", "metric", "fresh_for")
_CLAIMS = ("supports", "supports_text", "supports_status")
_COLUMNS = ("id", "name", "text", *_RECORD, "expired", *_CLAIMS, "status", *_RESULT)
_CONTROLS = re.compile(r"[\s\x00-\x1f\x7f]+")
# Where the list separator is a semicolon, a cell begins after each one, inside quotes too.
_FORMULA = re.compile(r"""(?:^|(?<=;))(?=[ "\u200b\ufeff]*[-=+@－＝＋＠])""")
# Read as numbers, version 1.10 would turn into 1.1, and 007 into 7.
_LOSSY_NUMBER = re.compile(r"0\d+|\d*\.\d*0|\d+[eE]\d+|\d{16,}")
# In one locale or another, these are dates, times, fractions or sums: 1-2, 3/4, 1.2.3, Mar-4, (5).
_MONTH = "jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec"
_LOOKS_LIKE_MORE = re.compile(
    rf"(?i)(?!\d+(\.\d+)?$)(?=.*\d)([\d .,:/%()$€£-]|({_MONTH})[a-z]{{0,6}}|[ap]m)++|true|false"
)
# The columns that do hold a date or a number.
_TYPED = ("valid_until", "metric")


def as_csv(entries: Iterable[EvidenceEntry]) -> bytes:
    sheet = io.StringIO()
    writer = csv.writer(sheet, quoting=csv.QUOTE_ALL)
    writer.writerow(_COLUMNS)
    for entry in entries:
        cells = dict(entry) | {
            "expired": "yes" if entry.expired else "no",
            "supports": ", ".join(claim.name or claim.id for claim in entry.supports),
            "supports_text": " | ".join(claim.text for claim in entry.supports),
            "supports_status": ", ".join(claim.status for claim in entry.supports),
        }
        writer.writerow(_as_text(cells[column], column) for column in _COLUMNS)
    # Without the byte order mark, Excel reads the file in the system's code page.
    return sheet.getvalue().encode("utf-8-sig")


def _as_text(cell: str, column: str) -> str:
    line = _CONTROLS.sub(" ", cell).strip()
    is_lossy = _LOSSY_NUMBER.fullmatch(line) or (
        column not in _TYPED and _LOOKS_LIKE_MORE.fullmatch(line)
    )
    return f"'{line}" if is_lossy else _FORMULA.sub("'", line)
