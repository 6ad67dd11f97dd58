"""The coverage of each register: its rows, and the claims that argue them."""

from collections import Counter
from collections.abc import Collection

from casewright_core.argument.records import Register, Row
from casewright_core.queries.lens import Lens
from casewright_core.queries.registers import COVERAGES, coverage_of, traced_to
from casewright_core.registers.rows import Coverage, registers_of, rows_of
from casewright_core.report.content import (
    Block,
    Cell,
    Prose,
    Section,
    Subheading,
    badge,
    cell,
    counted,
    first_rows,
    one_line,
)
from casewright_core.report.naming import Names

_MOST_ROWS, _MOST_ELEMENTS = 3_000, 12
_COLUMNS = {"Row": 14.0, "It says": 48, "Argued by": 24, "Coverage": 14}


def coverage_sections(names: Names, lens: Lens, part: Collection[str] | None) -> list[Section]:
    """None if there is no register. A `part` has the rows that it argues, or is to argue."""
    registers, blocks = registers_of(lens.argument), list[Block]()
    for register in registers:
        rows, claims = rows_of(lens.argument, register), lens.argument.tied.get(register.id, ())
        if part is not None and not any(id in part for id in claims):
            rows = [row for row in rows if any(id in part for id in traced_to(lens, row))]
        if rows or part is None:
            blocks += _matrix(names, lens, register, rows, max(_MOST_ROWS // len(registers), 50))
    return [Section("Coverage of registers", blocks)] if blocks else []


def _matrix(
    names: Names, lens: Lens, register: Register, rows: list[Row], most: int
) -> list[Block]:
    covered = {row.id: coverage_of(lens, row) for row in rows}
    counts = Counter(covered.values())
    tally = ", ".join(f"{counts[c]:,} {c.replace('_', ' ')}" for c in COVERAGES if counts[c])
    claims = ", ".join(sorted(map(names.of, lens.argument.tied.get(register.id, ()))))
    over = (
        f"{claims} must cover every row."
        if claims
        else "No claim argues over all of it, so an uncovered row lowers no status."
    )
    if rows[most:]:
        # What is cut off must not be the gaps.
        rows = sorted(rows, key=lambda row: COVERAGES.index(covered[row.id]))
    lines = [_line(names, lens, register, row, covered[row.id]) for row in rows[:most]]
    lines += [[]] * len(rows[most:])
    return [
        Subheading(one_line(register.name)),
        Prose(cell(f"{counted(len(rows), 'row')}: {tally or 'none'}. {over}")),
        *(first_rows(_COLUMNS, lines, most, "are in the register's XLSX matrix") if rows else ()),
    ]


def _line(names: Names, lens: Lens, register: Register, row: Row, coverage: Coverage) -> list[Cell]:
    said = "; ".join(f"{c}: {row.cells[c]}" for c in register.columns if c in row.cells)
    ids = traced_to(lens, row)
    argued = [line for id in ids[:_MOST_ELEMENTS] for line in names.mention(id)]
    argued += cell(f"and {len(ids) - _MOST_ELEMENTS:,} more") if ids[_MOST_ELEMENTS:] else []
    if coverage == "excluded":
        argued, verdict = cell(one_line(row.exclusion, 400), "muted"), cell(coverage, "strong")
    else:
        verdict = cell(coverage, "alert") if coverage == "uncovered" else badge(coverage)
    return [cell(one_line(row.key), "strong"), cell(one_line(said, 400)), argued, verdict]
