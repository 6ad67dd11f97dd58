"""Measuring and wrapping text without a font at hand.

ASCII has the widths of Arial, which Helvetica and Liberation Sans share. Every other character is
given the width of the wide ones of its kind, so a line may come out short but not too long.
"""

import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache

FONT = 'Arial, "Liberation Sans", Helvetica, sans-serif'
SIZE = 13
NOTE_SIZE = 11
STATUS_SIZE = 12
LINE = 17
# No bold letter is wider than its regular form by more, the narrowest few aside.
BOLD = 1.13

_ASCII = {
    letter: ems
    for letters, ems in (
        ("'ijl|", 0.26),
        (" !,./:;I[\\]ft", 0.28),
        ('"()-`r{}*', 0.39),
        ("Jcksvxyz^", 0.5),
        ("#$0123456789?L_abdeghnopqu", 0.56),
        ("+<=>~FTZ", 0.62),
        ("&ABEKPSVXY", 0.67),
        ("CDHNRUw", 0.73),
        ("GOQ", 0.78),
        ("Mm%", 0.89),
        ("W@", 1.02),
    )
    for letter in letters
}
# Ligatures of whole words, and dashes of several ems.
_OUTSIZED = {"﷽": 11.0, "⸻": 3.0, "⸺": 2.0, "꧅": 3.0, "‱": 1.8, "ﷺ": 1.5, "ﷻ": 1.5}
_UNSPACED = "\u2e80-\u9fff\uf900-\ufaff\uff00-\uffef\U00020000-\U0003ffff"
_OPENING = "「『（［｛〈《【"
_CLOSING = "、。，．・：；？！」』）］｝〉》】ーぁぃぅぇぉっゃゅょァィゥェォッャュョ々,.:;!?)"
# What stays together on a line: an ideograph with its punctuation, or a word up to a hyphen.
# A hyphen before a digit is part of a reference such as TR-40.
_WORD = rf"[^ {_UNSPACED}](?:[^ {_UNSPACED}/_-]|-(?=\d))*[/_-]*"
_PIECE = re.compile(f" ?[{_OPENING}]*(?:[{_UNSPACED}]|{_WORD})[{_CLOSING}]*")
_HUMP = re.compile("(?<=[a-z0-9])(?=[A-Z])")
_ITEM = re.compile(r"(?:[-*•・]|\d{1,2}[.)])\s")
# XML cannot hold these.
_UNPRINTABLE = re.compile("[\x00-\x08\x0e-\x1f\x7f\ud800-\udfff\ufffe\uffff]")


@lru_cache(maxsize=8192)
def _ems(letter: str) -> float:
    if known := _ASCII.get(letter) or _OUTSIZED.get(letter):
        return known
    category, code = unicodedata.category(letter), ord(letter)
    if category in ("Mn", "Me", "Cf"):
        return 0
    if base := _ASCII.get(unicodedata.normalize("NFD", letter)[0]):
        return base + 0.06
    if 0x12000 <= code < 0x12550:  # Cuneiform
        return 4.7
    if category == "So" or category == "Sk":
        return 1.4
    if unicodedata.east_asian_width(letter) in "WF":
        return 1.02
    if letter in "‘’“”–·•«»°\xa0":
        return 0.6
    if code < 0x530:  # Latin, Greek and Cyrillic
        return 1.06 if letter.isupper() or letter in "æœжмфшщыюљњφψω¼½¾" else 0.65
    if 0x590 <= code < 0x700 or 0xE00 <= code < 0xF00:  # Hebrew, Arabic, Thai and Lao
        return 1.25 if letter in "سشصض" else 0.8
    return 1.6 if 0xB80 <= code < 0xE00 or 0x1000 <= code < 0x10A0 else 1.1


def width_of(text: str, size: float = SIZE) -> float:
    return sum(map(_ems, text)) * size


def longest_word(text: str, size: float = SIZE) -> float:
    return max((width_of(piece.strip(), size) for piece in _PIECE.findall(text)), default=0)


def paragraphs(text: str) -> list[str]:
    """Line breaks are kept, but for a file's own wrapping: a break before an indented line, or
    in the middle of a sentence after a long one."""
    found: list[list[str]] = []
    ended, is_long = True, False
    for line in _UNPRINTABLE.sub("\ufffd", text).splitlines():
        words = line.split()
        is_wrapped = line[:1].isspace() or (is_long and not line[:1].isupper())
        if words and (ended or not is_wrapped or _ITEM.match(line.lstrip())):
            found.append(words)
        elif words:
            found[-1] += words
        ended, is_long = not words, len(line) >= 60 and line[-1] not in ".:;!?"
    return [" ".join(words) for words in found]


def is_list(text: list[str]) -> bool:
    return len(text) > 1 and any(map(_ITEM.match, text))


def wrap(
    text: list[str], width: float, size: float = SIZE, most: int | None = None
) -> tuple[list[str], bool]:
    """The lines of these paragraphs, and whether there were more than `most`."""
    lines: list[str] = []
    for paragraph in text:
        for line in _lines(paragraph, width, size):
            if len(lines) == most:
                last = lines[-1]
                while last and width_of(last + "…", size) > width:
                    last = last[:-1]
                return [*lines[:-1], last.rstrip() + "…"], True
            lines.append(line)
    return lines, False


def _lines(paragraph: str, width: float, size: float) -> Iterator[str]:
    line, used = "", 0.0
    for piece in _pieces(paragraph, width / size):
        needed = width_of(piece, size)
        if line and used + needed > width:
            yield line.rstrip()
            line, used = "", 0
        if not line:
            piece = piece.lstrip()
            needed = width_of(piece, size)
        line, used = line + piece, used + needed
    if line:
        yield line


def _pieces(paragraph: str, ems: float) -> Iterator[str]:
    """A word too long for a line parts at its capitals, or failing that anywhere."""

    def fits(piece: str) -> bool:
        return width_of(piece.lstrip(), 1) <= ems

    for match in _PIECE.finditer(paragraph):
        for part in [match[0]] if fits(match[0]) else _HUMP.split(match[0]):
            yield from [part] if fits(part) else _clusters(part)


def _clusters(word: str) -> Iterator[str]:
    """Letters with the marks that belong to them."""
    start = 0
    for at in range(1, len(word)):
        if _ems(word[at]) and unicodedata.category(word[at]) != "Mc":
            yield word[start:at]
            start = at
    yield word[start:]
