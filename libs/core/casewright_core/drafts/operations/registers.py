"""Registers, their rows, and the traces from elements to rows."""

import json
from typing import Annotated, Literal

from msgspec.structs import replace
from pydantic import Field, StringConstraints

from casewright_core.anchor import Anchor
from casewright_core.argument.records import Element, Register, Row, Trace, register_id, row_id
from casewright_core.drafts.attempt import Attempt, Invalid
from casewright_core.drafts.operations.base import BaseOperation, Id, Text
from casewright_core.limits import MAX_CELL, MAX_COLUMNS, MAX_KEY
from casewright_core.registers.rows import rows_of

# It is part of an address.
RegisterName = Annotated[
    str,
    StringConstraints(
        strip_whitespace=True,
        min_length=1,
        max_length=100,
        pattern=r"^[^./\\\x00-\x1f][^/\\\x00-\x1f]*$",
    ),
]
Key = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=MAX_KEY)]
_Cell = Annotated[str, StringConstraints(strip_whitespace=True, max_length=MAX_CELL)]


class _OfRegister(BaseOperation):
    # A model has a method of this name, from its metaclass.
    register_: RegisterName = Field(alias="register")

    def _register(self, attempt: Attempt) -> Register:
        found = attempt.find(register_id(self.register_))
        if not isinstance(found, Register):
            raise Invalid(f"there is no register {self.register_!r}")
        return found


class _OfRow(_OfRegister):
    key: Key

    def _row(self, attempt: Attempt) -> Row:
        register = self._register(attempt)
        found = attempt.find(row_id(register.name, self.key))
        if not isinstance(found, Row):
            raise Invalid(f"{register.name} has no row with the key {self.key!r}")
        return found


def _said(cells: dict[str, str]) -> str:
    return json.dumps(cells, ensure_ascii=False, sort_keys=True)


class SetRegister(_OfRegister):
    """Makes a register, or gives it other columns. `key` is the column that tells rows apart."""

    type: Literal["SetRegister"]
    key: Key
    columns: Annotated[list[Key], Field(min_length=1, max_length=MAX_COLUMNS)]

    def apply(self, attempt: Attempt) -> None:
        if len({name.casefold() for name in self.columns}) < len(self.columns):
            raise Invalid("two columns have the same name")
        if self.key not in self.columns:
            raise Invalid(f"the key {self.key!r} is not among the columns")
        old = attempt.find(id := register_id(self.register_))
        name = old.name if isinstance(old, Register) else self.register_
        attempt.overwrite(f"columns {id}", _columns(old) if isinstance(old, Register) else None)
        attempt.edit.put(Register(id, name, self.key, tuple(self.columns)))


def _columns(register: Register) -> str:
    return json.dumps([register.key, register.columns], ensure_ascii=False)


class RemoveRegister(_OfRegister):
    """Removes a register with its rows. What was traced to them becomes suspect."""

    type: Literal["RemoveRegister"]

    far_reaching = True

    def apply(self, attempt: Attempt) -> None:
        register = self._register(attempt)
        rows = rows_of(attempt.argument, register)
        attempt.rely(f"members {register.id}", ", ".join(row.key for row in rows) or None)
        records: list[Row | Register] = [*rows, register]
        for record in records:
            attempt.rely_on_whole(record)
            attempt.edit.drop(record)


class SetRow(_OfRow):
    """Adds a row, or replaces all its cells. A change ends its exclusion."""

    type: Literal["SetRow"]
    cells: dict[Key, _Cell]
    place: Annotated[int, Field(ge=0, lt=2**31)] | None = Field(
        None, description="Of a new row: rows are listed by this, and then by key."
    )

    def apply(self, attempt: Attempt) -> None:
        register = self._register(attempt)
        attempt.rely(f"columns {register.id}", _columns(register))
        if stray := [name for name in self.cells if name not in register.columns]:
            raise Invalid(f"{register.name} has no column {stray[0]!r}")
        if self.cells.get(register.key, self.key) != self.key:
            raise Invalid(f"the cell {register.key!r} is not the row's key")
        cells = {name: text for name, text in self.cells.items() if text and name != register.key}
        old = attempt.find(id := row_id(register.name, self.key))
        if not isinstance(old, Row):
            attempt.overwrite(f"cells {id}", None)
            place = 2**31 - 1 if self.place is None else self.place
            attempt.edit.put(Row(id, register.name, self.key, cells, place))
            return
        attempt.overwrite(f"cells {id}", _said(old.cells))
        if cells != old.cells:
            attempt.overwrite(f"exclusion {id}", old.exclusion)
            attempt.edit.put(Row(id, old.register, old.key, cells, old.place))


class RemoveRow(_OfRow):
    """Removes a row from its register."""

    type: Literal["RemoveRow"]

    def apply(self, attempt: Attempt) -> None:
        attempt.rely_on_whole(row := self._row(attempt))
        attempt.edit.drop(row)


class ExcludeRow(_OfRow):
    """Says why a row needs no argument. That holds until the row changes."""

    type: Literal["ExcludeRow"]
    reason: Text

    def apply(self, attempt: Attempt) -> None:
        row = self._row(attempt)
        attempt.rely(f"cells {row.id}", _said(row.cells))
        attempt.overwrite(f"exclusion {row.id}", row.exclusion)
        anchor = Anchor.to(row.cells)
        attempt.edit.put(replace(row, exclusion=self.reason, excluded_as=anchor.digest))


class IncludeRow(_OfRow):
    """Ends a row's exclusion."""

    type: Literal["IncludeRow"]

    def apply(self, attempt: Attempt) -> None:
        row = self._row(attempt)
        attempt.overwrite(f"exclusion {row.id}", row.exclusion)
        if not row.exclusion:
            raise Invalid(f"row {row.key} of {row.register} is not excluded")
        attempt.edit.put(replace(row, exclusion="", excluded_as=""))


class SetTrace(_OfRow):
    """Ties an element to the row of a register that it argues."""

    type: Literal["AddTrace", "RemoveTrace"]
    element: Id

    verb = "traces"

    def apply(self, attempt: Attempt) -> None:
        element, id = attempt.get(Element, self.element), row_id(self.register_, self.key)
        others = [trace for trace in element.traces if trace.row != id]
        is_traced = len(others) < len(element.traces)
        attempt.overwrite(f"trace@{id} {element.id}", str(is_traced).lower())
        if is_traced == (self.type == "AddTrace"):
            how = "already" if is_traced else "not"
            raise Invalid(f"{element.id} is {how} traced to row {self.key} of {self.register_}")
        if not is_traced:
            row = self._row(attempt)
            if element.abstract and not attempt.replaying:
                raise Invalid(f"{element.id} is part of a pattern, and so covers no row")
            attempt.notice(f"cells {row.id}", _said(row.cells))
            attempt.notice_statement(element.id)
            others.append(Trace(row.register, row.key))
        attempt.edit.put(replace(element, traces=tuple(sorted(others))))


class SetArguesOver(_OfRegister):
    """Says that a goal or strategy argues over every row. It is incomplete while one has none."""

    type: Literal["SetArguesOver", "ClearArguesOver"]
    element: Id

    def apply(self, attempt: Attempt) -> None:
        element, id = attempt.get(Element, self.element), register_id(self.register_)
        others = [name for name in element.argues_over if register_id(name) != id]
        was = len(others) < len(element.argues_over)
        attempt.overwrite(f"coverage@{id} {element.id}", str(was).lower())
        if self.type == "SetArguesOver":
            attempt.rely(f"role {element.id}", element.role)
            if element.role not in ("goal", "strategy"):
                raise Invalid(f"only a goal or strategy argues; {element.id} is {element.role}")
            others.append(self._register(attempt).name)
        elif not was:
            raise Invalid(f"{element.id} does not argue over {self.register_}")
        attempt.edit.put(replace(element, argues_over=tuple(sorted(others))))
