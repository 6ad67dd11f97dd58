"""When two goals say the same: keys for it, each looser than the last."""

import re
from functools import lru_cache
from itertools import filterfalse

from msgspec import Struct

from casewright_core.argument.records import Element
from casewright_core.checks.words import has_placeholder, key_of

_ARTICLES = frozenset({"a", "an", "the"})
# No article stands before these, so the "a" of "channel A is" is a name.
_AFTER_A_NAME = frozenset(
    {"", "is", "are", "was", "has", "can", "does", "shall", "will", "and", "or", "of", "to", "in"}
)
_BETWEEN_NUMBERS = re.compile(r" (?<=\d )(?=\d)")
# A claim that gains or loses these says no more than it did.
_PADDING = re.compile(
    "is|are|was|were|be|been|has|have|it|its|that|of|to|for|in|indeed|overall|fully|enough"
    "|acceptable|acceptably|adequately|sufficiently|shown|demonstrated|ensured|assured|achieved"
)
_ENDING = re.compile(r"(?<=[a-z]{3})(?:abl[ey]|ety|ely|ly|ions?|ing|ed|es|e|s)$")


class Claim(Struct, frozen=True, gc=False, array_like=True):
    # Ignores case, spacing, punctuation and articles.
    wording: str
    # Ignores word order, padding and English word endings too.
    gist: str


def claim_of(element: Element, statement: str, words: list[str]) -> Claim | None:
    """Nothing for an element that is never a duplicate."""
    if element.role != "goal" or element.citation or element.cites or element.abstract:
        return None
    if not words or has_placeholder(statement):
        return None
    kept = _without_articles(words)
    return Claim(_joined(kept), key_of(" ".join(sorted(map(stem, kept))).strip()))


def wording_key(words: list[str]) -> str:
    """The `wording` of a claim, for any statement."""
    return _joined(_without_articles(words))


def _joined(words: list[str]) -> str:
    # Spacing means nothing ("fail safe", "failsafe") except between numbers.
    return key_of(_BETWEEN_NUMBERS.sub("\t", " ".join(words)).replace(" ", ""))


def unordered(words: list[str]) -> str:
    """A key between the two of a claim: it ignores word order, but no word."""
    return key_of(" ".join(sorted(_without_articles(words))))


def _without_articles(words: list[str]) -> list[str]:
    if "a" in words:
        words, at = [*words, ""], -1
        for _ in range(words.count("a")):
            at = words.index("a", at + 1)
            words[at] = "A" if words[at + 1] in _AFTER_A_NAME else "a"
        words.pop()
    return list(filterfalse(_ARTICLES.__contains__, words))


@lru_cache(maxsize=8192)
def stem(word: str) -> str:
    """The word without its English ending, or nothing if it is padding."""
    return "" if _PADDING.fullmatch(word) else _ENDING.sub("", word)
