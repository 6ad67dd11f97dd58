"""English text, split once, and the lists of words and phrases to look for in it."""

import re


def word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())


class Prose:
    __slots__ = ("_spaced", "present", "text", "words")

    def __init__(self, text: str, words: list[str]) -> None:
        self.text = text
        self.words = words
        self.present = set(words)
        self._spaced = ""

    @property
    def spaced(self) -> str:
        self._spaced = self._spaced or f" {' '.join(self.words)} "
        return self._spaced

    def has(self, words: frozenset[str]) -> bool:
        return not self.present.isdisjoint(words)


class Phrases:
    """Phrases between commas. A text that has none of them costs one set operation."""

    def __init__(self, phrases: str) -> None:
        self._by_word: dict[str, list[str]] = {}
        for words in map(str.split, phrases.split(",")):
            self._by_word.setdefault(max(words, key=len), []).append(f" {' '.join(words)} ")
        self.cues = frozenset(self._by_word)

    def first_in(self, prose: Prose) -> str:
        """The phrase that comes first in the text, or nothing."""
        if prose.present.isdisjoint(self.cues):
            return ""
        spaced = prose.spaced
        found = [
            (at, phrase)
            for word in prose.present & self.cues
            for phrase in self._by_word[word]
            if (at := spaced.find(phrase)) >= 0
        ]
        return min(found)[1].strip() if found else ""


AUXILIARIES = word_set(
    "is are was were has have had does do did can cannot could shall should will would must may"
    " isn aren doesn won"
)
DETERMINERS = word_set("a an the all any each every no its their this these those both")
PREPOSITIONS = word_set(
    "of in on at to for from by with within without under over during against across between"
    " before after into through throughout about per via above below than as"
)

# Files often state no language, or "en" for whatever was typed.
_FOREIGN_WORDS = word_set(
    "der das und ist sind wird werden nicht eine für le les est sont une et el los las está que"
    " het een zijn wordt och är att inte og ikke il sono della não são jest"
)
_OTHER_SCRIPT = re.compile(r"[\u0400-\u1dff\u3040-\ud7ff]|[\u0370-\u03ff]{3}")


def is_english(language: str, prose: Prose) -> bool:
    if language not in ("", "en") and language.lower().partition("-")[0] not in (
        "en",
        "eng",
        "english",
    ):
        return False
    if not prose.text.isascii() and _OTHER_SCRIPT.search(prose.text):
        return False
    return _FOREIGN_WORDS.isdisjoint(prose.present) or prose.has(AUXILIARIES)
