"""Registers, and how far the argument covers each row."""

from collections import Counter
from collections.abc import Iterator
from typing import get_args

from casewright_core.argument.graph import Argument
from casewright_core.argument.labels import natural
from casewright_core.argument.reach import reach
from casewright_core.argument.records import Instance, Register, Row
from casewright_core.argument.search import folded, parts_of
from casewright_core.queries import answers, questions
from casewright_core.queries.lens import Lens
from casewright_core.registers.rows import (
    Coverage,
    cells_of,
    is_excluded,
    registers_of,
    require_register,
    rows_of,
)
from casewright_core.status.values import worst_of

COVERAGES: tuple[Coverage, ...] = get_args(Coverage)
_MOST_ELEMENTS = 50


def _holder(lens: Lens, id: str) -> Argument:
    """A tombstone covers nothing, so the draft answers for all but what it removed."""
    return lens.snapshot.argument if id in lens.snapshot.argument.annexes else lens.accepted


def traced_to(lens: Lens, row: Row) -> list[str]:
    ids = _holder(lens, row.id).tied.get(row.id, ())
    return sorted(ids, key=lambda id: (-lens.statuses_with(id).level(id), natural(id)))


def coverage_of(lens: Lens, row: Row) -> Coverage:
    """An exclusion hides nothing that is traced to the row all the same."""
    if ids := _holder(lens, row.id).tied.get(row.id):
        return worst_of(map(lens.status, ids))
    return "excluded" if is_excluded(row) else "uncovered"


def row_view(lens: Lens, register: Register, row: Row) -> answers.RowView:
    ids = traced_to(lens, row)
    return answers.RowView(
        id=row.id,
        key=row.key,
        cells=cells_of(register, row),
        elements=[lens.brief(id) for id in ids[:_MOST_ELEMENTS]],
        element_count=len(ids),
        coverage=coverage_of(lens, row),
        exclusion=row.exclusion if is_excluded(row) else None,
        change=lens.mark(row.id),
    )


def register_view(lens: Lens, register: Register, rows: list[Row]) -> answers.RegisterView:
    argument = _holder(lens, register.id)
    counts = Counter(coverage_of(lens, row) for row in rows if row.id in argument.annexes)
    claims = sorted(argument.tied.get(register.id, ()), key=natural)
    return answers.RegisterView(
        name=register.name,
        key=register.key,
        columns=list(register.columns),
        row_count=counts.total(),
        counts={coverage: counts[coverage] for coverage in COVERAGES},
        claims=[lens.brief(id) for id in claims[:_MOST_ELEMENTS]],
        instances=list(_instances(argument, register)),
        change=lens.mark(register.id),
    )


def _instances(argument: Argument, register: Register) -> Iterator[answers.InstanceView]:
    """Those that have an element for one of its rows."""
    for instance in (each for each in argument.annexes.values() if isinstance(each, Instance)):
        made = [argument.elements[id] for id in sorted(argument.tied.get(instance.id, ()))]
        if not any(t.register == register.name for e in made if e.origin for t in e.origin.rows):
            continue
        tops = (e.id for e in made if e.origin and e.origin.part == instance.pattern)
        links = (k for id in reach(tops, argument.citations_of) for k in argument.links_above(id))
        own = {element.id for element in made}
        for parent, _ in Counter(k.parent for k in links if k.parent not in own).most_common(1):
            yield answers.InstanceView(
                title=instance.title,
                pattern=instance.pattern,
                pattern_case=instance.pattern_case or None,
                parent=parent,
                over=instance.register or None,
                values=instance.values,
                uncovered_only=instance.uncovered_only,
                element_count=len(made),
            )


def registers(lens: Lens, question: questions.ListRegisters) -> answers.Registers:
    def shown(register: Register) -> answers.RegisterView:
        return register_view(lens, register, rows_of(lens.argument, register))

    return answers.Registers(**question.page(registers_of(lens.argument), shown))


def rows(lens: Lens, question: questions.ListRows) -> answers.Rows:
    register = require_register(lens.argument, question.name)
    every = found = rows_of(lens.argument, register)
    if question.key is not None:
        found = [row for row in found if row.key == question.key]
    if question.coverage:
        found = [row for row in found if coverage_of(lens, row) == question.coverage]
    if question.changed:
        old, new = lens.accepted, lens.snapshot.argument
        found = [r for r in found if _state(old, r.id) != _state(new, r.id)]
    if parts := parts_of(question.query or ""):
        texts = ((row, folded("\n".join((row.key, *row.cells.values())))) for row in found)
        found = [row for row, text in texts if all(part in text for part in parts)]
    page = question.page(found, lambda row: row_view(lens, register, row))
    return answers.Rows(**dict(register_view(lens, register, every)), **page)


def _state(argument: Argument, row: str) -> object:
    return argument.annexes.get(row), set(argument.tied.get(row, ()))
