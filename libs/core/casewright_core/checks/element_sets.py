"""Sets of elements by key, such as the goals with one wording. A `SetCheck` judges each whole."""

from collections.abc import Iterable, Mapping

from casewright_core.argument import tables
from casewright_core.argument.graph import Index, index_of

# Begins the key of a module's top goals. No check judges that set.
TOPS_PREFIX = "*"


def tops_of(sets: Index, module: str) -> tuple[str, ...]:
    """The goals that a reference to the module stands for."""
    return sets.get(TOPS_PREFIX + module, ())


def filled(keys: Iterable[tuple[str, list[str]]]) -> dict[str, tuple[str, ...]]:
    """The sets that result when each element joins those of its keys."""
    sets = index_of((key, id) for id, own in keys for key in own)
    sets.update({key: tuple(sorted(ids)) for key, ids in sets.items() if len(ids) > 1})
    return sets


def moved(index: Index, old: Mapping[str, list[str]], new: Mapping[str, list[str]]) -> Index:
    """The index, once each member has left its `old` keys and joined its `new` ones."""
    leaving, joining = filled(old.items()), filled(new.items())
    for key in leaving.keys() | joining.keys():
        gone, come = leaving.get(key, ()), joining.get(key, ())
        if gone != come:
            leavers = set(gone)
            members = sorted([*(id for id in index.get(key, ()) if id not in leavers), *come])
            index = tables.put(index, key, tuple(members)) if members else tables.drop(index, key)
    return index
