"""The rows of registers, and which of them have no argument."""

from collections.abc import Collection, Iterator, Mapping
from typing import Literal

from rpds import HashTrieSet

from casewright_core.anchor import Anchor
from casewright_core.argument import tables
from casewright_core.argument.graph import Argument
from casewright_core.argument.labels import natural
from casewright_core.argument.records import Element, Register, Row, register_id
from casewright_core.refusal import Refusal
from casewright_core.status.values import Status

Coverage = Literal["uncovered", Status, "excluded"]
# By the id of a register: the keys of the rows that are uncovered.
Gaps = Mapping[str, "HashTrieSet[str]"]


def registers_of(argument: Argument) -> list[Register]:
    found = (each for each in argument.annexes.values() if isinstance(each, Register))
    return sorted(found, key=lambda register: register.name.casefold())


def require_register(argument: Argument, name: str) -> Register:
    if register := argument.register(name):
        return register
    names = ", ".join(each.name for each in registers_of(argument)[:20]) or "none"
    raise Refusal("not-found", f"There is no register {name[:100]!r}. The case has: {names}.")


def rows_of(argument: Argument, register: Register) -> list[Row]:
    name = register.name.casefold()
    rows = (each for each in argument.annexes.values() if isinstance(each, Row))
    own = (row for row in rows if row.register.casefold() == name)
    return sorted(own, key=lambda row: (row.place, natural(row.key)))


def cells_of(register: Register, row: Row) -> dict[str, str]:
    """Every column, the key among them."""
    return dict.fromkeys(register.columns, "") | row.cells | {register.key: row.key}


def is_excluded(row: Row) -> bool:
    return bool(row.exclusion) and Anchor(row.excluded_as).holds(row.cells)


def is_uncovered(argument: Argument, row: Row) -> bool:
    return row.id not in argument.tied and not is_excluded(row)


def gaps_in(argument: Argument) -> Gaps:
    keys: dict[str, list[str]] = {}
    for row in argument.annexes.values():
        if isinstance(row, Row) and is_uncovered(argument, row):
            keys.setdefault(row.register.casefold(), []).append(row.key)
    return {register_id(name): HashTrieSet(found) for name, found in keys.items()}


def gaps_after(
    gaps: Gaps, before: Argument, after: Argument, ids: Collection[str]
) -> tuple[Gaps, set[str]]:
    """Given the records that differ. Also returns the registers that they bear on."""
    registers = set[str]()
    for id in set(_annexes_concerned(before, after, ids)):
        now = after.annexes.get(id)
        annex = now or before.annexes.get(id)
        if isinstance(annex, Register):
            registers.add(id)
        elif isinstance(annex, Row):
            registers.add(register := register_id(annex.register))
            keys = gaps.get(register) or HashTrieSet()
            is_gap = now and is_uncovered(after, annex)
            keys = keys.insert(annex.key) if is_gap else keys.discard(annex.key)
            gaps = tables.put(gaps, register, keys) if keys else tables.drop(gaps, register)
    return gaps, registers


def _annexes_concerned(before: Argument, after: Argument, ids: Collection[str]) -> Iterator[str]:
    for id in ids:
        for record in (before.record(id), after.record(id)):
            if isinstance(record, Element):
                yield from (t.row for t in record.traces)
                yield from (register_id(t.register) for t in record.traces)
            elif isinstance(record, Row | Register):
                yield id
