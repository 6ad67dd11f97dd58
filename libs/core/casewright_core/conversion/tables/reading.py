"""Tells a register's formats apart by content, and picks the sheet."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from zipfile import ZipFile

from casewright_core.conversion.tables import archives
from casewright_core.conversion.tables.csv_sheets import read_csv
from casewright_core.conversion.tables.grids import Grid, table_in
from casewright_core.conversion.tables.ods_sheets import ods_sheets
from casewright_core.conversion.tables.oscal import read_oscal
from casewright_core.conversion.tables.reqif import read_reqif
from casewright_core.conversion.tables.table import Table
from casewright_core.conversion.tables.xlsx_sheets import xlsx_sheets
from casewright_core.conversion.uploads import unreadable
from casewright_core.patterns.parameters import folded
from casewright_core.refusal import Refusal
from casewright_core.sacm.parsing import check_size, parse_xml

_START = re.compile(
    rb"""[\xef\xbb\xbf\xff\xfe\s\0]*+(?:(?P<xml><\0*[?!A-Za-z])|(?P<json>\{[\s\0]*+"))?"""
)
_NOT_READ = {
    b"\xd0\xcf\x11\xe0": "an old Excel file (.xls), or a workbook with a password",
    b"%PDF": "a PDF",
}
_SAVE_AS = "Save it as XLSX, ODS or CSV, and upload that."

Sheets = Mapping[str, Callable[[], Grid]]


@dataclass
class TableFile:
    """One uploaded file. Reading fills in its sheets, also when it ends in a refusal."""

    content: bytes
    sheets: list[str] = field(default_factory=list)
    sheet: str | None = None
    # Whether the format brings its own keys.
    has_own_keys: bool = False

    def read(
        self, key: str | None, sheet: str | None, *, name: str = "", usual: Sequence[str] = ()
    ) -> Table:
        """`usual` are columns that it is expected to have, the key first. They pick the sheet, as
        does `name`, and the key, when the caller does not."""
        check_size(len(self.content))
        with self._opened() as found:
            if isinstance(found, Table):
                self.has_own_keys = True
                if key and folded(key) != folded(found.key):
                    raise unreadable(f"This format brings its own keys, in the column {found.key}.")
                return found
            wanted = [key] if key else usual
            grid = found if isinstance(found, Grid) else self._pick(found, sheet, name, wanted)
        return table_in(grid, key or (usual[0] if usual and grid.headed(usual[:1]) else None))

    @contextmanager
    def _opened(self) -> Iterator[Table | Grid | Sheets]:
        content, start = self.content, _START.match(self.content)
        for signature, what in _NOT_READ.items():
            if content.startswith(signature):
                raise unreadable(f"The file is {what}.", next_action=_SAVE_AS)
        if content.startswith(archives.SIGNATURE):
            with archives.opened(content) as archive:
                yield self._in_archive(archive)
        elif start and start.lastgroup == "xml":
            yield read_reqif([parse_xml(content, is_upload=True)])
        elif start and start.lastgroup == "json":
            yield read_oscal(content)
        else:
            yield read_csv(content)

    def _in_archive(self, archive: ZipFile) -> Table | Sheets:
        names = archive.namelist()
        if "xl/workbook.xml" in names:
            return xlsx_sheets(self.content, archive)
        if "content.xml" in names:
            return ods_sheets(archive)
        own = (name for name in names if not name.startswith("__MACOSX/"))
        if files := sorted(name for name in own if name.lower().endswith(".reqif")):
            return read_reqif([parse_xml(archive.read(name), is_upload=True) for name in files])
        raise unreadable("The file is a zip, but not XLSX, ODS or ReqIFz.", next_action=_SAVE_AS)

    def _pick(self, sheets: Sheets, sheet: str | None, name: str, columns: Sequence[str]) -> Grid:
        self.sheets, by_name = list(sheets), {folded(each): each for each in sheets}
        listed, action = ", ".join(self.sheets)[:600], "Give one of those as `sheet`."
        if sheet and folded(sheet) not in by_name:
            raise unreadable(
                f"There is no sheet {sheet[:80]!r}. The file has: {listed}.", 1, action
            )
        if chosen := by_name.get(folded(sheet or name)):
            self.sheet = chosen
            return sheets[chosen]()
        grids = {each: _tried(read, alone=len(sheets) == 1) for each, read in sheets.items()}
        filled = [each for each, grid in grids.items() if grid is None or grid.rows]
        headed = [n for n in filled if columns and ((g := grids[n]) is None or g.headed(columns))]
        if not filled:
            raise unreadable("Every sheet is empty.")
        if (headed or filled)[1:]:
            raise unreadable(f"The file has several sheets: {listed}.", 1, action)
        self.sheet = (headed or filled)[0]
        return grids[self.sheet] or sheets[self.sheet]()


def _tried(read: Callable[[], Grid], *, alone: bool) -> Grid | None:
    """A fault in a sheet counts only if that is the one to be read."""
    try:
        return read()
    except Refusal:
        if alone:
            raise
        return None
