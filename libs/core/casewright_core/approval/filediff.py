"""The unified diff of two versions of a file, in time that grows with their length alone."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator
from difflib import Match, SequenceMatcher

# difflib is quadratic, so it sees only the gaps between anchors, and only gaps this small.
_LARGEST_GAP = 1_000_000
_CONTEXT = 3
# Where two files are found in step again, so many lines and characters are the same in both.
_STEP_LINES, _STEP = 2 * _CONTEXT + 2, 1_000


def unified_diff(before: str, after: str, names: tuple[str, str]) -> str:
    out: list[str] = []
    old_line = new_line = old_counted = new_counted = 0
    for old_start, old_end, new_start, new_end in _stretches(before, after):
        lead = before[_lines_back(before, old_start, _CONTEXT) : old_start]
        trail = before[old_end : _lines_on(before, old_end, _CONTEXT)]
        old_line += before.count("\n", old_counted, old_start - len(lead))
        new_line += after.count("\n", new_counted, new_start - len(lead))
        old_counted, new_counted = old_start - len(lead), new_start - len(lead)
        texts = lead, before[old_start:old_end], after[new_start:new_end], trail
        out += _Anchored(*map(_lines, texts)).hunks(old_line, new_line)
    return f"--- {names[0]}\n+++ {names[1]}\n{''.join(out)}" if out else ""


def _stretches(before: str, after: str) -> Iterator[tuple[int, int, int, int]]:
    """The runs of whole lines outside which the texts are the same. Only they are split up."""
    a = b = 0
    while True:
        same = _same_for(before, a, after, b)
        if (a + same, b + same) == (len(before), len(after)):
            return
        same = max(before.rfind("\n", a, a + same) + 1 - a, 0)
        a, b = a + same, b + same
        a_end, b_end = _in_step_again(before, a, after, b)
        yield a, a_end, b, b_end
        a, b = a_end, b_end


def _same_for(before: str, a: int, after: str, b: int) -> int:
    same, size = 0, 1 << 16
    while size:
        piece = before[a + same : a + same + size]
        if len(piece) == size and after.startswith(piece, b + same):
            same += size
        else:
            size //= 2
    return same


def _in_step_again(before: str, a: int, after: str, b: int) -> tuple[int, int]:
    distance = _STEP
    while (start := _lines_on(before, a + distance, 1)) < len(before):
        end = max(_lines_on(before, start, _STEP_LINES), _lines_on(before, start + _STEP, 1))
        if end == len(before):
            break
        at = after.find(before[start - 1 : end], b, b + 4 * (end - a))
        if at >= 0:
            return start, at + 1
        distance = 2 * (end - a)
    return len(before), len(after)


def _lines_on(text: str, at: int, count: int) -> int:
    for _ in range(count):
        at = text.find("\n", at) + 1 or len(text)
    return at


def _lines_back(text: str, at: int, count: int) -> int:
    for _ in range(count):
        at = text.rfind("\n", 0, max(at - 1, 0)) + 1
    return at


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

    def __init__(self, lead: list[str], old: list[str], new: list[str], trail: list[str]) -> None:
        super().__init__(None, [], [])
        self._lead, self._old, self._new, self._trail = lead, old, new, trail

    def hunks(self, old_line: int, new_line: int) -> Iterator[str]:
        """The numbers are of the lines that come before these."""
        old, new = (self._lead + lines + self._trail for lines in (self._old, self._new))
        for hunk in self.get_grouped_opcodes(_CONTEXT):
            first, last = hunk[0], hunk[-1]
            was = _span(old_line + first[1], old_line + last[2])
            yield f"@@ -{was} +{_span(new_line + first[3], new_line + last[4])} @@\n"
            for tag, old_start, old_end, new_start, new_end in hunk:
                yield from _signed(" " if tag == "equal" else "-", old[old_start:old_end])
                yield from _signed("+", [] if tag == "equal" else new[new_start:new_end])

    def get_matching_blocks(self) -> list[Match]:
        old, new, lead = self._old, self._new, len(self._lead)
        blocks = [Match(0, 0, lead)]

        def match(a: int, b: int, size: int) -> None:
            last, a, b = blocks[-1], lead + a, lead + b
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
        match(len(old), len(new), len(self._trail))
        margins = lead + len(self._trail)
        return [*blocks, Match(len(old) + margins, len(new) + margins, 0)]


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
