"""Walking a graph that may be deep or cyclic."""

from collections.abc import Callable, Iterable


def reach(start: Iterable[str], step: Callable[[str], Iterable[str]]) -> list[str]:
    """Everything that `step` leads to, `start` included, nearest first."""
    found = list(dict.fromkeys(start))
    seen = set(found)
    for id in found:
        for next_id in step(id):
            if next_id not in seen:
                seen.add(next_id)
                found.append(next_id)
    return found
