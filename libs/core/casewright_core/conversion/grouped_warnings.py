"""Warnings gathered by kind, so that a thousand of one kind read as one line."""

from collections import Counter, defaultdict

_SHOWN = 20


class GroupedWarnings:
    def __init__(self) -> None:
        self._kinds: defaultdict[str, Counter[str]] = defaultdict(Counter)

    def add(self, kind: str, instance: str = "") -> None:
        self._kinds[kind][instance] += 1

    def lines(self) -> tuple[str, ...]:
        return tuple(_line(kind, instances) for kind, instances in self._kinds.items())


def _line(kind: str, instances: Counter[str]) -> str:
    named = [(name, count) for name, count in instances.items() if name]
    shown = [name[:120] + (f" ×{count:,}" if count > 1 else "") for name, count in named[:_SHOWN]]
    more = f" and {len(named) - _SHOWN:,} more" if named[_SHOWN:] else ""
    listed = f": {', '.join(shown)}{more}" if shown else ""
    return f"{kind} ({instances.total():,}){listed}."
