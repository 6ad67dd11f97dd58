"""A delta as the list of changes that a person reviews."""

from collections.abc import Mapping
from typing import Any

from casewright_core.argument.edit import Delta
from casewright_core.argument.labels import natural
from casewright_core.argument.records import LINK_VERBS, Annex, Element, Link, Record, Row
from casewright_core.queries.record_views import show
from casewright_core.queries.views import Change, Mark, OrderView

_KINDS = ["module", "element", "link", "order", "term", "annex"]


def changes_in(delta: Delta, groups: Mapping[str, tuple[str, ...]] | None = None) -> list[Change]:
    """`groups` says, by id, which groups made each."""
    groups = groups or {}
    changes = [_change(delta, old, new, groups) for old, new in delta.changes()]
    for parent, kind in delta.reordered():
        before, after = (
            OrderView(kind=kind, children=[link.child for link in side.links_below(parent, kind)])
            for side in (delta.before, delta.after)
        )
        summary = f"Reorder what {delta.after.label(parent)} is {LINK_VERBS[kind]}"
        changes.append(
            Change(
                id=parent,
                kind="order",
                change="changed",
                summary=summary,
                before=before,
                after=after,
            )
        )
    return sorted(changes, key=lambda change: (_KINDS.index(change.kind), natural(change.summary)))


def _change(
    delta: Delta, old: Record | None, new: Record | None, groups: Mapping[str, tuple[str, ...]]
) -> Change:
    record = new or old
    assert record is not None
    mark: Mark = "changed" if old and new else "added" if new else "removed"
    kind: Any = type(record).__name__.lower()
    argument = delta.after if new else delta.before
    if isinstance(record, Link):
        ends = argument.label(record.parent), argument.label(record.child)
        what = f"link: {ends[0]} {LINK_VERBS[record.kind]} {ends[1]}"
    elif isinstance(record, Annex):
        kind, what = "annex", argument.label(record.id)
    else:
        what = f"{record.role if isinstance(record, Element) else kind} {argument.label(record.id)}"
    if old and new:
        fields = [f for f in new.__struct_fields__ if getattr(old, f, None) != getattr(new, f)]
        if isinstance(old, Row) and isinstance(new, Row):
            fields = [c for c in old.cells | new.cells if old.cells.get(c) != new.cells.get(c)]
            fields += ["exclusion"] * (old.exclusion != new.exclusion or not fields)
        elif fields != ["origin"]:
            fields = [{"part": "pattern"}.get(f, f) for f in fields if f != "origin"]
        summary = f"Change {', '.join(fields).replace('_', ' ')} of {what}"
    else:
        summary = f"{'Add' if new else 'Remove'} {what}"
    by = groups.get(record.id, ())
    return Change(
        id=record.id,
        kind=kind,
        change=mark,
        summary=summary,
        before=show(delta.before, old, groups=() if new else by) if old else None,
        after=show(delta.after, new, groups=by) if new else None,
    )
