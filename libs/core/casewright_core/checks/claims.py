"""When two goals say the same: three keys, each looser than the last."""

import re
from functools import lru_cache

from msgspec import Struct

from casewright_core.argument.records import Element
from casewright_core.checks.words import has_placeholder, key_of

_ARTICLES = frozenset({"a", "an", "the"})
# No article stands before these, so the "a" of "channel A is" is a name.
_AFTER_A_NAME = frozenset(
    {"", "is", "are", "was", "has", "can", "does", "shall", "will", "and", "or", "of", "to", "in"}
)
_SPACE_BESIDE_A_WORD = re.compile(r" (?:(?!\d)|(?<!\d ))")
# A claim that gains or loses these says no more than it did.
_PADDING = re.compile(
    "is|are|was|were|be|been|has|have|it|its|that|of|to|for|in|indeed|overall|fully|enough"
    "|acceptable|acceptably|adequately|sufficiently|shown|demonstrated|ensured|assured|achieved"
)
_ENDING = re.compile(r"(?<=[a-z]{3})(?:abl[ey]|ety|ely|ly|ions?|ing|ed|es|e|s)$")


class Claim(Struct, frozen=True, gc=False, array_like=True):
    # Ignores case, spacing, punctuation and articles.
    wording: str
    # Ignores word order.
    words: str
    # Ignores padding and English word endings too.
    gist: str


def claim_of(element: Element, statement: str, words: list[str]) -> Claim | None:
    """Nothing for an element that is never a duplicate."""
    if element.role != "goal" or element.citation or element.cites or element.abstract:
        return None
    if not words or has_placeholder(statement):
        return None
    if "a" in words:
        following = zip(words, [*words[1:], ""], strict=True)
        words = ["A" if word == "a" and then in _AFTER_A_NAME else word for word, then in following]
    kept = [word for word in words if word not in _ARTICLES]
    return Claim(
        # Spacing means nothing ("fail safe", "failsafe") except between numbers.
        wording=key_of(_SPACE_BESIDE_A_WORD.sub("", " ".join(kept))),
        words=key_of(" ".join(sorted(kept))),
        gist=key_of(" ".join(sorted(filter(None, map(stem, kept))))),
    )


@lru_cache(maxsize=8192)
def stem(word: str) -> str:
    """The word without its English ending, or nothing if it is padding."""
    return "" if _PADDING.fullmatch(word) else _ENDING.sub("", word)
