"""The elements whose words mean something else, because a term was redefined or removed."""

from collections.abc import Iterator
from weakref import WeakKeyDictionary

from casewright_core.argument.edit import Delta
from casewright_core.argument.graph import Argument
from casewright_core.argument.reach import reach
from casewright_core.argument.records import Element, Term
from casewright_core.argument.terms import uses_term
from casewright_core.impact.causes import ImpactCause, quoted

# By accepted argument and word. Finding them reads every statement, so a draft does it once.
_USERS: WeakKeyDictionary[Argument, dict[str, list[str]]] = WeakKeyDictionary()


def changed_terms(delta: Delta) -> Iterator[ImpactCause]:
    before, after = delta.before, delta.after

    def defined_with(id: str) -> list[str]:
        word = before.terms[id].name.casefold()
        return [t.id for t in before.terms.values() if uses_term(t.text.casefold(), word)]

    for old in filter(None, map(before.terms.get, delta.ids)):
        new = after.terms.get(old.id)
        if new and _meaning(new) == _meaning(old):
            continue
        how = "redefined" if new and new.name.casefold() == old.name.casefold() else "removed"
        detail = f"The term {quoted(old.name)} was {how}"
        detail += f"; it meant {quoted(old.text)}" if old.text else "."
        words = (before.terms[id].name.casefold() for id in reach([old.id], defined_with))
        for id in dict.fromkeys(id for word in words for id in _users(before, word)):
            if id in after.elements:
                yield ImpactCause("term-changed", old.id, detail, under=id)


def _meaning(term: Term) -> tuple[str, str]:
    return term.name.casefold(), term.text


def _users(argument: Argument, word: str) -> list[str]:
    known = _USERS.setdefault(argument, {})
    if word not in known:
        known[word] = [e.id for e in argument.elements.values() if uses_term(_said(e), word)]
    return known[word]


def _said(element: Element) -> str:
    """A citation with no words of its own is reached through what it cites."""
    own = element.text or ("" if element.cites else element.name)
    if element.translations:
        own = "\n".join((own, *(t.text for t in element.translations if t.field == "text")))
    return own.casefold()
