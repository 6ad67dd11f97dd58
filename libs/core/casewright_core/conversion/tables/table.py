"""A table as it was read from a file, within a register's limits."""

import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass, field

from casewright_core.conversion.uploads import unreadable
from casewright_core.limits import MAX_CELL, MAX_COLUMNS, MAX_KEY, MAX_REGISTER_TEXT, MAX_ROWS
from casewright_core.refusal import Refusal
from casewright_core.sacm.markup import unwritable

# Programs differ in these, and a reader sees no difference.
_INVISIBLE = str.maketrans({"\xa0": " ", "\r": "\n", "\x0b": "\n", "\ufeff": None, "\u200b": None})


def tidy(text: str) -> str:
    if not text.isascii():
        text = unicodedata.normalize("NFC", text)
    return text.replace("\r\n", "\n").translate(_INVISIBLE).strip()


def too_many_rows() -> Refusal:
    return Refusal("too-large", f"The table has more than {MAX_ROWS:,} rows, the limit.")


def too_many_columns() -> Refusal:
    return Refusal("too-large", f"The table has more than {MAX_COLUMNS} columns, the limit.")


def too_much_text() -> Refusal:
    return Refusal("too-large", f"The table has over {MAX_REGISTER_TEXT:,} characters, the limit.")


@dataclass
class Table:
    key: str
    columns: list[str] = field(default_factory=list)
    # By key, in the file's order: the other cells that are not empty.
    rows: dict[str, dict[str, str]] = field(default_factory=dict)
    # By key: its row in the sheet, or its line in the file.
    lines: dict[str, int] = field(default_factory=dict)
    warnings: list[str] = field(default_factory=list)
    # What its messages call one of those.
    unit: str = "Row"
    _size: int = 0

    def name_columns(self, names: Iterable[str]) -> None:
        for name in names:
            if name not in self.columns:
                if len(name) > MAX_KEY or unwritable(name):
                    raise unreadable(f"{name[:40]!r} is too long, or too odd, for a column's name.")
                self.columns.append(name)
        if len(self.columns) > MAX_COLUMNS:
            raise too_many_columns()

    def add(self, line: int, key: str, cells: dict[str, str]) -> None:
        where, mend = (
            f"{self.unit} {line}",
            "Give each row a key of its own, or pick another `key`.",
        )
        if not key:
            raise unreadable(f"{where} has no key: its {self.key} is empty.", line, mend)
        if key in self.rows:
            earlier = f"{self.unit.lower()} {self.lines[key]}"
            raise unreadable(f"{where} repeats the key {key[:80]!r} of {earlier}.", line, mend)
        if len(key) > MAX_KEY:
            raise unreadable(f"{where} has a key of more than {MAX_KEY} characters.", line, mend)
        if len(self.rows) == MAX_ROWS:
            raise too_many_rows()
        for name, text in ((self.key, key), *cells.items()):
            self._size += len(text)
            if cause := unwritable(text):
                raise unreadable(f"{where}: its {name} {cause}.", line)
            if len(text) > MAX_CELL:
                cause = f"{where}: its {name} has more than {MAX_CELL:,} characters, the limit."
                raise Refusal("too-large", cause, line=line)
        if self._size > MAX_REGISTER_TEXT:
            raise too_much_text()
        self.rows[key] = {name: text for name, text in cells.items() if text and name != self.key}
        self.lines[key] = line
