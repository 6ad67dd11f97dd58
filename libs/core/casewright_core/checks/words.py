"""Statements as words: what counts as saying nothing, and what as saying the same."""

import re
import unicodedata
from functools import lru_cache
from hashlib import blake2b

from casewright_core.argument.graph import Argument
from casewright_core.argument.records import Element


def _character_classes() -> tuple[str, str]:
    """Punctuation and symbols. `\\w` will not do: it leaves out the vowel signs of many scripts."""
    found: dict[str, list[str]] = {"P": [], "S": []}
    for character in map(chr, range(0x3100)):
        found.get(unicodedata.category(character)[0], []).append(character)
    punctuation = {*found["P"], *"`´\u00ad\u200b\u2060\ufeff"} - set("%‰")
    symbols = {*found["S"], *"%‰"} - punctuation
    return re.escape("".join(sorted(punctuation))), re.escape("".join(sorted(symbols)))


_PUNCTUATION, _SYMBOLS = _character_classes()
# A hyphen or point straight after a letter is part of a name ("H-1"), and no sign.
_NUMBER = r"(?:(?<![a-z\d])-?\.?)?\d+(?:[.,:/-]\d+)*(?:e[-+]?\d+)?"
_WORD = re.compile(rf"[^\s\d{_PUNCTUATION}{_SYMBOLS}]+|{_NUMBER}|!=|[{_SYMBOLS}]")
# Normalising alone would turn 10² into 102.
_EXPONENT = re.compile("[⁺⁻]?[⁰¹²³⁴-⁹]+")
_SPELLINGS = str.maketrans({"−": "-", "–": "-", "‐": "-", "≤": "<=", "≥": ">=", "≠": "!="})
_FILLER = re.compile(
    r"[\W_]*(?:"
    r"(?:g|s|sn|c|a|j|m|e|cg|csn)[ _.-]?\d+(?:[._-]\d+)*[a-z]?"
    r"|(?:new )?(?:goal|claim|strategy|solution|context|assumption|justification|module|evidence)"
    r"[ _]?\d*"
    r"|name|description|content|text|null|none|undefined|unnamed|untitled|placeholder"
    r"|tbd|tbc|todo|to do|n/a|xxx"
    r")?[\W_]*",
    re.IGNORECASE,
)
_LONGEST_FILLER = 24
_PLACEHOLDER = re.compile(r"\{[^{}\d,]+\}")


def words_of(text: str) -> list[str]:
    """Words, numbers and symbols in lower case, without punctuation, in any script."""
    if not text.isascii():
        text = unicodedata.normalize("NFKC", _EXPONENT.sub(r"^\g<0>", text)).translate(_SPELLINGS)
    words: list[str] = []
    for run in text.casefold().split():
        if run.isalpha():
            words.append(run)
        else:
            words += _words_in(run)
    return words


@lru_cache(maxsize=4096)
def _words_in(run: str) -> list[str]:
    return _WORD.findall(run)


def is_filler(text: str) -> bool:
    """A bare GSN label, or what editors write into a box that nobody filled in."""
    return len(text) <= _LONGEST_FILLER and _FILLER.fullmatch(text) is not None


def has_placeholder(text: str) -> bool:
    """Pattern text, such as "{System} is safe"."""
    return "{" in text and _PLACEHOLDER.search(text) is not None


def said(argument: Argument, element: Element) -> str:
    """The element's statement, or nothing if its box shows only a label or filler."""
    text = element.text or argument.statement(element.id)
    return "" if text == element.id or is_filler(text) else text


def key_of(text: str) -> str:
    return blake2b(text.encode(errors="surrogatepass"), digest_size=8).hexdigest()
