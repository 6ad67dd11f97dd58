"""What a parameter stands for at one place in an instance."""

import re
from collections import defaultdict
from collections.abc import Mapping
from functools import cache

from casewright_core.argument.graph import Argument
from casewright_core.argument.records import Register, Trace
from casewright_core.patterns.parameters import fill, folded
from casewright_core.registers.rows import cells_of, registers_of, rows_of

# The rows that a place lies under, the outermost first.
Rows = tuple[Trace, ...]
# Begins the `register` of a value that was repeated over and is no row. No register's name can.
PLAIN = "/"
KEY = "key"
_NO = frozenset({"", "no", "n", "false", "0", "off", "-", "–", "—", "none", "n/a", "na"})


class Unsettled(Exception):
    """Says what the caller has yet to give."""


def is_yes(value: str) -> bool:
    return folded(value) not in _NO


def listed(value: str) -> list[str]:
    items = (item.strip() for item in re.split("[,;\n]", value))
    return list(dict.fromkeys(filter(None, items))) if is_yes(value) or value == "0" else []


class Scopes:
    """Names match in any letter case. An inner row comes before an outer one."""

    def __init__(self, argument: Argument, values: Mapping[str, str]) -> None:
        self._argument = argument
        self._values = {folded(name): value for name, value in values.items()}
        self._cells = cache(self._cells_of)
        self.rows_of = cache(lambda register: rows_of(argument, register))
        self._registers = cache(lambda: registers_of(argument))
        self._referring = cache(self._referring_to)
        self._lookups = cache(self._by_reference)

    def with_values(self, text: str) -> str:
        """A value may name columns, and so gives a parameter another column than its own."""
        return fill(text, lambda name: self._values.get(folded(name)))

    def _cells_of(self, trace: Trace) -> dict[str, str]:
        if trace.register.startswith(PLAIN):
            return {folded(trace.register.removeprefix(PLAIN)): trace.key}
        register, row = (
            self._argument.register(trace.register),
            self._argument.row(trace.register, trace.key),
        )
        if not (register and row):
            return {}
        cells = {KEY: row.key} | {folded(c): text for c, text in cells_of(register, row).items()}
        return cells | {folded(f"{register.name}.{name}"): text for name, text in cells.items()}

    def cell(self, name: str, rows: Rows) -> str | None:
        name = folded(name)
        return next((c[name] for c in map(self._cells, reversed(rows)) if name in c), None)

    def filled(self, template: str, rows: Rows) -> str:
        def value(name: str) -> str:
            said = self.cell(name, rows)
            if said is None:
                raise Unsettled(f"{{{name}}} is neither a value nor a column")
            if not said:
                raise Unsettled(f"{{{name}}} is empty{place(rows)}")
            return said

        return fill(template, value).strip()

    def setting(self, name: str, rows: Rows) -> str | None:
        """What settles a repeat, an option or a choice. Here an empty cell means something."""
        if (given := self._values.get(folded(name))) is None:
            return self.cell(name, rows)

        def value(column: str) -> str:
            if (said := self.cell(column, rows)) is None:
                raise Unsettled(f"{{{column}}}, which is to settle {name}, is no column")
            return said

        return fill(given, value)

    def repeats(self, name: str, rows: Rows) -> list[Trace]:
        """The rows, or the plain values, that a link with `many` is repeated over."""
        said = self.setting(name, rows)
        is_name = said is None or folded(name) in self._values
        if is_name and (found := self._named(name if said is None else said, rows)) is not None:
            return found
        if said is None:
            raise Unsettled(f"the repeat {name} is neither a value, a column nor a register")
        keys = listed(said)
        register = self._argument.register(name) or self._holding(keys, name, rows)
        if register is None:
            return [Trace(PLAIN + name, key) for key in keys]
        if absent := [key for key in keys if not self._argument.row(register.name, key)]:
            raise Unsettled(
                f"{name}{place(rows)} names {absent[0]}, which is not in {register.name}"
            )
        return [Trace(register.name, key) for key in keys]

    def whole_register(self, name: str, rows: Rows) -> str | None:
        """The register that a repeat goes over all of, if it does."""
        register = None if rows else self._argument.register(self._values.get(folded(name), name))
        return register.name if register else None

    def _holding(self, keys: list[str], name: str, rows: Rows) -> Register | None:
        having = [r for r in self._registers() if any(self._argument.row(r.name, k) for k in keys)]
        if having[1:]:
            both = " and ".join(each.name for each in having[:2])
            raise Unsettled(f"the keys in {name}{place(rows)} could be of {both}")
        return having[0] if having else None

    def _named(self, name: str, rows: Rows) -> list[Trace] | None:
        """`Register` or `Register.Column`: its rows, or those that name the row we are under."""
        stem, _, column = name.rpartition(".")
        if register := self._argument.register(name):
            column = ""
        elif not (register := self._argument.register(stem)):
            return None
        under = next((t for t in reversed(rows) if not t.register.startswith(PLAIN)), None)
        if under is None:
            return [Trace(register.name, row.key) for row in self.rows_of(register)]
        columns = [c for c in register.columns if folded(c) == folded(column)]
        columns = columns if column else self._referring(register, under.register)
        if len(columns) != 1:
            example = f"{register.name}.{(columns or register.columns)[-1]}"
            raise Unsettled(
                f"it is not clear which column of {register.name} names the rows of "
                f"{under.register}; give it as in {example}"
            )
        return self._lookups(register, columns[0]).get(under.key, [])

    def _referring_to(self, register: Register, other: str) -> list[str]:
        def names_a_row(column: str) -> bool:
            return any(self._argument.row(other, key) for key in self._lookups(register, column))

        return [c for c in register.columns if c != register.key and names_a_row(c)]

    def _by_reference(self, register: Register, column: str) -> dict[str, list[Trace]]:
        found = defaultdict(list)
        for row in self.rows_of(register):
            for key in listed(cells_of(register, row)[column]):
                found[key].append(Trace(register.name, row.key))
        return found

    def are_related(self, one: Trace, other: Trace) -> bool:
        """Whether a cell of either lists the key of the other."""
        pairs = (one, other), (other, one)
        return any(b.key in listed(text) for a, b in pairs for text in self._cells(a).values())

    def needs_only(self, row: Trace, names: list[str], outer: Rows) -> bool:
        """Whether what has these parameters reads the same under any outer rows."""
        own = self._cells(row)
        return all(folded(name) in own or self.cell(name, outer) is None for name in names)


def place(rows: Rows) -> str:
    return f" for {rows[-1].key}" if rows else ""
