"""Two wordings as one, with what was taken out and put in."""

import re
from difflib import SequenceMatcher
from typing import Literal

Piece = tuple[Literal["kept", "removed", "added"], str]

# Chinese and Japanese have no spaces, so each of their characters is a word.
_UNSPACED = "\u3040-\u30ff\u3400-\u9fff"
_TOKEN = re.compile(rf"[^\W{_UNSPACED}]+(?:[.,][0-9]+)*|\s+|.")
# Matching is quadratic at worst. Past this, the middle is shown as replaced whole.
_MOST_PAIRS = 4_000_000


def compare(before: str, after: str) -> list[Piece]:
    """The kept and removed pieces spell `before`; the kept and added ones spell `after`."""
    old, new = _TOKEN.findall(before), _TOKEN.findall(after)
    kept = _kept_runs(old, new)
    pieces: list[Piece] = []
    i = j = 0
    for index, (start_old, start_new, size) in enumerate(kept):
        same = "".join(old[start_old : start_old + size])
        # A lone space between two changes is no common ground, and would shred the phrase.
        if 0 < index < len(kept) - 1 and not same.strip():
            continue
        pieces.append(("removed", "".join(old[i:start_old])))
        pieces.append(("added", "".join(new[j:start_new])))
        pieces.append(("kept", same))
        i, j = start_old + size, start_new + size
    return [piece for piece in pieces if piece[1]]


def _kept_runs(old: list[str], new: list[str]) -> list[tuple[int, int, int]]:
    """Start in each, and length. The common head comes first and the tail last, even if empty."""
    head = _common(old, new)
    tail = _common(old[head:][::-1], new[head:][::-1])
    a, b = old[head : len(old) - tail], new[head : len(new) - tail]
    middle = []
    if len(a) * len(b) <= _MOST_PAIRS:
        middle = SequenceMatcher(None, a, b, autojunk=len(b) > 400).get_matching_blocks()
    return [
        (0, 0, head),
        *((head + i, head + j, size) for i, j, size in middle),
        (len(old) - tail, len(new) - tail, tail),
    ]


def _common(a: list[str], b: list[str]) -> int:
    differing = (index for index, (x, y) in enumerate(zip(a, b, strict=False)) if x != y)
    return next(differing, min(len(a), len(b)))
