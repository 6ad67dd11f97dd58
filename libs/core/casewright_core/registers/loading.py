"""The operations that make a register say what a table does."""

from dataclasses import dataclass, field
from typing import Any

from casewright_core.argument.graph import Argument
from casewright_core.conversion.tables.table import Table
from casewright_core.patterns.parameters import folded
from casewright_core.registers.rows import rows_of


@dataclass
class Loading:
    operations: list[dict[str, Any]] = field(default_factory=list)
    # Keys.
    added: list[str] = field(default_factory=list)
    changed: list[str] = field(default_factory=list)
    removed: list[str] = field(default_factory=list)


def load(argument: Argument, name: str, table: Table) -> Loading:
    """Rows are matched by key, and columns by name in any letter case and order."""
    loading, register = Loading(), argument.register(name)
    old = {row.key: row for row in rows_of(argument, register)} if register else {}
    known = {folded(column): column for column in register.columns} if register else {}
    spelled = {column: known.get(folded(column), column) for column in table.columns}
    key, columns = spelled[table.key], list(spelled.values())

    def do(type: str, **fields: Any) -> None:
        loading.operations.append({"type": type, "register": name, **fields})

    if not register or (register.key, set(register.columns)) != (key, set(columns)):
        do("SetRegister", key=key, columns=columns)
    place = 0
    for number, (row_key, said) in enumerate(table.rows.items()):
        cells = {spelled[column]: text for column, text in said.items()}
        if row := old.get(row_key):
            place = row.place
            if row.cells != cells:
                loading.changed.append(row_key)
                do("SetRow", key=row_key, cells=cells)
        else:
            loading.added.append(row_key)
            do("SetRow", key=row_key, cells=cells, place=place if old else number)
    loading.removed = [each for each in old if each not in table.rows]
    for each in loading.removed:
        do("RemoveRow", key=each)
    return loading
