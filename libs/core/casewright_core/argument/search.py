"""Indexes over one accepted argument, each built when first needed.

A draft's snapshots share their accepted one's, and correct it by what the draft touched.
"""

import re
from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import cached_property
from itertools import accumulate

from casewright_core.argument.graph import Argument
from casewright_core.argument.records import Element, Role

WORD = re.compile(r"\w+")
_PART = re.compile(r'["“„]([^"“”]*)["“”]?|([^\s"“”]+)')


def searchable(argument: Argument, id: str) -> str:
    element = argument.elements[id]
    texts = (id, element.name, argument.statement(id), element.description)
    return "\n".join(map(folded, (*texts, *(t.text for t in element.translations))))


def folded(text: str) -> str:
    return " ".join(text.casefold().split())


def parts_of(query: str) -> list[str]:
    """Its words, and whatever it has in quotation marks as one part."""
    return list(filter(None, (folded(phrase or word) for phrase, word in _PART.findall(query))))


def named_so(argument: Argument, name: str) -> str:
    """For the refusal of an unknown id: the end of a sentence, if elements have that as a name."""
    ids = sorted(each.id for each in argument.elements.values() if each.name == name)
    return f"; that is the name of the element with the id {' or '.join(ids[:5])}" if ids else ""


def translated_into(elements: Iterable[Element]) -> set[str]:
    return {t.language.lower() for element in elements for t in element.translations}


class Finder:
    def __init__(self, argument: Argument) -> None:
        self._argument = argument

    @cached_property
    def position(self) -> dict[str, int]:
        return {id: place for place, id in enumerate(self._argument.filed)}

    @cached_property
    def elements(self) -> list[str]:
        return [id for id in self._argument.filed if id in self._argument.elements]

    @cached_property
    def parentless(self) -> list[str]:
        return [id for id in self.elements if id not in self._argument.above]

    @cached_property
    def census(self) -> Counter[tuple[str, Role]]:
        return Counter((e.module, e.role) for e in self._argument.elements.values())

    @cached_property
    def languages(self) -> set[str]:
        return translated_into(self._argument.elements.values())

    @cached_property
    def _words(self) -> tuple[str, list[int], list[list[str]]]:
        """Every distinct word in one string, where each ends, and the elements that hold each."""
        holders: defaultdict[str, list[str]] = defaultdict(list)
        for id in self.elements:
            for word in set(WORD.findall(searchable(self._argument, id))):
                holders[word].append(id)
        ends = list(accumulate(len(word) + 1 for word in holders))
        return " ".join(holders), ends, list(holders.values())

    def holding(self, fragment: str) -> list[list[str]]:
        """For each word that contains the fragment, the elements that hold it."""
        words, ends, holders = self._words
        found, at = [], words.find(fragment)
        while at >= 0:
            number = bisect_right(ends, at)
            found.append(holders[number])
            at = words.find(fragment, ends[number])
        return found
