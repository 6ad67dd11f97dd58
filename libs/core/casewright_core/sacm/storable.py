"""Tells at staging whether changed records will save, at the cost of those records alone."""

from msgspec.structs import replace

from casewright_core.argument.edit import Delta
from casewright_core.argument.graph import Argument, mentions
from casewright_core.argument.reach import reach
from casewright_core.argument.records import Annex, Element, Link, Module, Record, Term
from casewright_core.limits import MAX_ELEMENTS
from casewright_core.sacm.blank import empty
from casewright_core.sacm.writer import Unstorable, write


def check_storable(delta: Delta) -> None:
    """Writes the changed records, with stand-ins for what they name, to a scratch file."""
    after = delta.after
    changed = {new.id: new for _, new in delta.changes() if new}
    if not changed:
        return
    if len(after.elements) > max(MAX_ELEMENTS, len(delta.before.elements)):
        raise Unstorable(next(iter(changed)), f"a case holds at most {MAX_ELEMENTS:,} elements")

    def record(id: str) -> Record:
        found = changed.get(id) or after.record(id)
        assert found, f"a record names {id}, which is absent"
        return found if id in changed else _stand_in(found)

    records = [record(id) for id in reach(list(changed), lambda id: _needs(record(id)))]
    scratch = Argument.of(
        "",
        after.dialect,
        (r for r in records if isinstance(r, Element)),
        (r for r in records if isinstance(r, Link)),
        (replace(r, parent=None) for r in records if isinstance(r, Module)),
        (r for r in records if isinstance(r, Term)),
        annexes=(r for r in records if isinstance(r, Annex)),
    )
    write(empty("", after.dialect), {}, lambda blank: Delta(blank, scratch, tuple(changed)))


def _stand_in(record: Record) -> Record:
    if isinstance(record, Element):
        return Element(record.id, record.role, record.module, record.id)
    if isinstance(record, Link):
        return Link(record.id, record.kind, record.parent, record.child)
    return Module(record.id, record.id)


def _needs(record: Record) -> tuple[str, ...]:
    if isinstance(record, Link):
        return record.parent, record.child, *mentions(record)
    return (record.module, *mentions(record)) if isinstance(record, Element) else ()
