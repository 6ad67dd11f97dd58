"""The ways in which a row stops counting against a case without being argued."""

from collections.abc import Iterator

from casewright_core.argument.edit import Delta
from casewright_core.argument.records import Element, Row, register_id
from casewright_core.impact.causes import quoted
from casewright_core.registers.rows import is_excluded, is_uncovered
from casewright_core.status.causes import Cause, shortfall
from casewright_core.status.structure import Structure


def rows_let_off(structure: Structure, delta: Delta) -> Iterator[tuple[Cause, str]]:
    """`structure` is that of the argument before the change."""
    before = delta.before
    removed: dict[str, list[str]] = {}
    for old, new in delta.changes():
        if isinstance(new, Row) and is_excluded(new):
            if not (
                isinstance(old, Row)
                and (old.cells, old.exclusion) == (new.cells, new.exclusion)
                and is_excluded(old)
            ):
                said = f"Row {new.key} of {new.register} is excluded: {quoted(new.exclusion)}"
                yield Cause("rows-uncovered", new.id), said
        elif isinstance(old, Row) and new is None and is_uncovered(before, old):
            removed.setdefault(old.register, []).append(old.key)
        elif isinstance(old, Element):
            still = new.argues_over if isinstance(new, Element) and not new.part else ()
            for name in () if old.part else old.argues_over:
                if name not in still and (note := shortfall(structure, name)):
                    cause = Cause("rows-uncovered", old.id, note=note)
                    yield cause, f"{cause.sentence(before)} It no longer says so."
    for name, keys in removed.items():
        if register_id(name) in before.tied:
            named = ", ".join(keys[:20]) + (f" and {len(keys) - 20:,} more" if keys[20:] else "")
            said = f"Rows that had no argument are removed from {name}: {named}."
            yield Cause("rows-uncovered", register_id(name)), said
