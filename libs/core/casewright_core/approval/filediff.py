"""The unified diff of two versions of a file, in time that grows with their length alone."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator
from difflib import Match, SequenceMatcher

# difflib is quadratic, so it sees only the gaps between anchors, and only gaps this small.
_LARGEST_GAP = 1_000_000


def unified_diff(before: str, after: str, names: tuple[str, str]) -> str:
    old, new = _lines(before), _lines(after)
    out = []
    for hunk in _Anchored(old, new).get_grouped_opcodes():
        first, last = hunk[0], hunk[-1]
        out.append(f"@@ -{_span(first[1], last[2])} +{_span(first[3], last[4])} @@\n")
        for tag, old_start, old_end, new_start, new_end in hunk:
            out += _signed(" " if tag == "equal" else "-", old[old_start:old_end])
            out += _signed("+", [] if tag == "equal" else new[new_start:new_end])
    return f"--- {names[0]}\n+++ {names[1]}\n{''.join(out)}" if out else ""


def _lines(text: str) -> list[str]:
    # Not splitlines, which also breaks at characters that patch does not.
    *whole, rest = text.split("\n")
    return [line + "\n" for line in whole] + ([rest] if rest else [])


def _span(start: int, end: int) -> str:
    return f"{start + 1 if end > start else start},{end - start}"


def _signed(sign: str, lines: list[str]) -> Iterator[str]:
    for line in lines:
        yield sign + line + ("" if line.endswith("\n") else "\n\\ No newline at end of file\n")


class _Anchored(SequenceMatcher[str]):
    """Matches the lines that occur once in each file first, as patience diff does."""

    def __init__(self, old: list[str], new: list[str]) -> None:
        super().__init__(None, [], [])
        self._old, self._new = old, new

    def get_matching_blocks(self) -> list[Match]:
        old, new = self._old, self._new
        blocks = [Match(0, 0, 0)]

        def match(a: int, b: int, size: int) -> None:
            last = blocks[-1]
            if (last.a + last.size, last.b + last.size) == (a, b):
                blocks[-1] = Match(last.a, last.b, last.size + size)
            elif size:
                blocks.append(Match(a, b, size))

        a = b = 0
        for a_end, b_end in (*_anchors(old, new), (len(old), len(new))):
            if old[a:a_end] == new[b:b_end]:
                match(a, b, a_end - a)
            else:
                for block in _within(old[a:a_end], new[b:b_end]):
                    match(a + block.a, b + block.b, block.size)
            match(a_end, b_end, int(a_end < len(old)))
            a, b = a_end + 1, b_end + 1
        return [*blocks, Match(len(old), len(new), 0)]


def _within(old: list[str], new: list[str]) -> list[Match]:
    if len(old) * len(new) <= _LARGEST_GAP:
        return SequenceMatcher(None, old, new, autojunk=False).get_matching_blocks()
    shortest = min(len(old), len(new))
    head = next((i for i in range(shortest) if old[i] != new[i]), shortest)
    tail = next((i for i in range(shortest - head) if old[~i] != new[~i]), shortest - head)
    return [Match(0, 0, head), Match(len(old) - tail, len(new) - tail, tail)]


def _anchors(old: list[str], new: list[str]) -> list[tuple[int, int]]:
    """The longest run of lines, unique in each file, that stand in the same order in both."""
    in_old, in_new = Counter(old), Counter(new)
    place = {line: b for b, line in enumerate(new) if in_new[line] == 1 and in_old[line] == 1}
    pairs = [(a, place[line]) for a, line in enumerate(old) if line in place]
    lowest_ends: list[int] = []
    lengths = []
    for _, b in pairs:
        length = bisect_left(lowest_ends, b)
        lowest_ends[length : length + 1] = [b]
        lengths.append(length)
    run, wanted = [], len(lowest_ends) - 1
    for pair, length in zip(reversed(pairs), reversed(lengths), strict=True):
        if length == wanted:
            run.append(pair)
            wanted -= 1
    return run[::-1]
