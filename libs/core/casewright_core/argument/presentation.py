"""The working argument with what the draft removed put back, so that it can be drawn."""

from casewright_core.argument.edit import Delta, Edit
from casewright_core.argument.graph import Argument
from casewright_core.argument.records import Link


def with_tombstones(delta: Delta) -> Argument:
    edit = Edit(delta.after)
    parents: dict[str, None] = {}
    for old, new in delta.changes():
        if old and not new:
            edit.put(old)
            if isinstance(old, Link):
                parents[old.parent] = None
    for parent in parents:
        # A removed link stands where it stood: before the accepted sibling that followed it.
        following = None
        for link in reversed(list(delta.before.links_below(parent))):
            if link.id not in delta.after.links:
                edit.place(link, following)
            following = link.id
    return edit.argument
