"""A register's coverage as a workbook, in which every cell is text and none is a formula."""

import io
from collections.abc import Iterator

from casewright_core.argument.records import Register
from casewright_core.limits import MAX_CELL
from casewright_core.queries.lens import Lens
from casewright_core.queries.registers import coverage_of, traced_to
from casewright_core.registers.rows import cells_of, is_excluded, rows_of

MEDIA_TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"


def matrix_of(lens: Lens, register: Register) -> Iterator[list[str]]:
    """The header, and then each row."""
    yield [*register.columns, "Coverage", "Argued by", "Excluded because"]
    for row in rows_of(lens.snapshot.argument, register):
        cells, argument = cells_of(register, row), lens.argument
        argued = (
            f"{argument.label(id)} [{lens.status(id)}]: {argument.statement(id)}"
            for id in traced_to(lens, row)
        )
        told = coverage_of(lens, row), "\n".join(argued), row.exclusion if is_excluded(row) else ""
        yield [*(cells[column] for column in register.columns), *told]


def as_xlsx(lens: Lens, register: Register, basis: str) -> bytes:
    """`basis` says which case, version and time it is of."""
    from openpyxl import Workbook
    from openpyxl.styles import Alignment, Font
    from openpyxl.utils import get_column_letter

    book = Workbook()
    sheet, top = book.worksheets[0], Alignment(vertical="top", wrap_text=True)
    sheet.title, sheet.freeze_panes = "Coverage", "B3"
    rows = [[f"{register.name}: {basis}"], *matrix_of(lens, register)]
    for number, texts in enumerate(rows, 1):
        for column, text in enumerate(texts, 1):
            cell = sheet.cell(number, column, text[:MAX_CELL] or None)
            if text:
                cell.data_type, cell.number_format = "s", "@" if len(text) < 256 else "General"
                # So that editing the cell does not make a formula of it either.
                cell.quotePrefix = text[0] in "=+-@"
            if number > 1:
                cell.alignment = top
            if number < 3:
                cell.font = Font(bold=True)
    for column in range(len(rows[1])):
        longest = max(len(texts[column]) for texts in rows[1:200])
        sheet.column_dimensions[get_column_letter(column + 1)].width = min(max(longest + 2, 10), 60)
    book.save(content := io.BytesIO())
    return content.getvalue()
