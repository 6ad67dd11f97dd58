"""GSN labels such as G12 and Sn4, which are also the ids of new records."""

import re
from collections.abc import Iterable, Mapping
from typing import Literal

from casewright_core.argument.records import Role

PREFIXES: dict[Role | Literal["term"], str] = {
    "goal": "G",
    "strategy": "S",
    "solution": "Sn",
    "context": "C",
    "assumption": "A",
    "justification": "J",
    "module": "M",
    "other": "E",
    "term": "T",
}
_LABEL = re.compile(f"({'|'.join(PREFIXES.values())})([0-9]{{1,15}})")
_LABELS = {p: re.compile(f"\0{p}([0-9]{{1,15}})(?=\0)") for p in PREFIXES.values()}

# The highest number ever used with each prefix, as an id or as a name.
Counters = dict[str, int]


def count_labels(words: Iterable[str], counters: Mapping[str, int] | None = None) -> Counters:
    """The counters, raised past every word that is a label."""
    highest = dict(counters or {})
    # One scan for each prefix, since a large file has hundreds of thousands of words.
    lines = "\0".join(("", *words, ""))
    for prefix, pattern in _LABELS.items():
        if numbers := pattern.findall(lines):
            highest[prefix] = max(highest.get(prefix, 0), *map(int, numbers))
    return highest


def highest_of(*counters: Mapping[str, int]) -> Counters:
    return {p: max(c.get(p, 0) for c in counters) for each in counters for p in each}


def issue(counters: Counters, prefix: str, name: str | None = None) -> str:
    """Takes an id that was never used. A name that is such a label becomes the id too."""
    match = _LABEL.fullmatch(name or "")
    wished = int(match[2]) if match and match[1] == prefix else 0
    counters[prefix] = max(counters.get(prefix, 0) + 1, wished)
    return f"{prefix}{counters[prefix]}"


def natural(text: str) -> list[str]:
    """A key by which G2 sorts before G10."""
    return [part.zfill(20) if part.isdigit() else part for part in re.split(r"([0-9]+)", text)]
