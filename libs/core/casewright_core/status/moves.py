"""Which statuses a new version moves."""

from casewright_core.argument import tables
from casewright_core.status.summary import Summary
from casewright_core.status.values import StatusChange


def changed_elements(old: Summary, new: Summary) -> list[str]:
    """Those whose status moves, and top claims that come or go. Top claims are first."""
    before, after = old.statuses, new.statuses
    moved = {
        id
        for id in tables.differing(before.levels, after.levels)
        if id in before.argument.elements and id in after.argument.elements
    }
    tops = {*old.claims, *new.claims}
    moved |= set(old.claims) ^ set(new.claims)
    return sorted(moved, key=lambda id: (id not in tops, -after.level(id), len(id), id))


def status_change(old: Summary, new: Summary, id: str) -> StatusChange:
    before, after = (
        s.statuses[id] if id in s.statuses.argument.elements else None for s in (old, new)
    )
    argument = (new if after else old).statuses.argument
    element = argument.elements[id]
    return StatusChange(
        element=id,
        name=element.name,
        role=element.role,
        text=argument.statement(id),
        before=before,
        after=after,
        was_top=id in old.claims,
        top=id in new.claims,
    )
