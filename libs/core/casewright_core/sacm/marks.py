"""The flags and declarations that bear on status, however a file spells them.

XMI lets any of them be an attribute or a child element, and tools add prefixes, blanks and
capitals of their own. A node that gives one twice is taken to say both things.
"""

from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import Any, get_args

from msgspec import Struct

from casewright_core.argument.records import ChallengeState
from casewright_core.sacm.doubts import Doubt
from casewright_core.sacm.parsing import Node
from casewright_core.sacm.vocabulary import local
from casewright_core.sacm.wording import Tags, tag_value

DECLARATION = "assertionDeclaration"
UNDEVELOPED_TAG = "casewright.undeveloped"
DEFEATED_TAG = "casewright.defeated"
STATE_TAG = "casewright.state"
# Where a case that release 0.1.0 converted from TEA has its declarations.
TEA_STATUS_TAG = "tea.assertionStatus"
ABSTRACT_FLAGS = ("isAbstract", "uninstantiated")
_NOTATION = ("isMany", "isOptional", "isChoice", "isPublic", "toBeSupportedByContract")

_FLAGS = ("isCounter", "undeveloped", "toBeSupported", "assumed", "defeated", "isCitation")

_DECLARATIONS = ("asserted", "needsSupport", "assumed", "axiomatic", "defeated", "asCited")
_TRUTHS = dict.fromkeys(("true", "1", "yes", "on"), True)
_TRUTHS |= dict.fromkeys(("false", "0", "no", "off"), False)
_STATES: dict[str, ChallengeState] = {state: state for state in get_args(ChallengeState)}


def folded(word: str) -> str:
    """One spelling for `needsSupport`, `NEEDS_SUPPORT` and `needs support`."""
    return "".join(word.replace("_", "").replace("-", "").lower().split())


_NAMES = {folded(name): name for name in (DECLARATION, *_FLAGS, *ABSTRACT_FLAGS, *_NOTATION)}
# Older Assurance Forge made up `justification`.
_DECLARED = {folded(word): word for word in (*_DECLARATIONS, "justification")}


class Marks(Struct, frozen=True, gc=False):
    # The declarations made, the flags that are true, and `DEFEATED_TAG` if that is.
    words: frozenset[str] = frozenset()
    unknown: tuple[Doubt, ...] = ()
    # From `STATE_TAG`.
    state: ChallengeState | None = None

    def doubts(self, *fields: str) -> bool:
        return any(doubt.field in fields for doubt in self.unknown)

    def may_counter(self) -> bool:
        """An `isCounter` that is not understood is never taken for support."""
        return "isCounter" in self.words or self.doubts("isCounter")


NO_MARKS = Marks()


def truth(value: str) -> bool | None:
    return _TRUTHS.get(value.strip().lower())


def declaration(value: str) -> str | None:
    return _DECLARED.get(folded(value))


def _mark_named(name: object) -> str | None:
    """The flag or declaration that an attribute or a tag stands for, if any."""
    return _NAMES.get(folded(local(name)))


mark_named: Callable[[Any], str | None] = lru_cache(maxsize=4096)(_mark_named)


def spellings(node: Node) -> Iterator[tuple[str, str, str | Node]]:
    """Each mark that a node gives: its name, its value, and the attribute or child that has it."""
    for key, value in node.items():
        if name := mark_named(key):
            yield name, value.strip(), key
    for child in node[:]:
        if name := mark_named(child.tag):
            value = child.get("value") or child.get("content") or child.xpath("string()")
            # A bare <isCounter/> may well mean true.
            yield name, value.strip() or ("" if name == DECLARATION else "(empty)"), child


def word_for(name: str, value: str) -> str | None:
    """What one spelling adds to a node's words. Empty is nothing, and None is not understood."""
    # CertWare writes None where there is none.
    if value.lower() in ("", "none"):
        return ""
    if name == DECLARATION:
        return declaration(value)
    is_true = truth(value)
    return None if is_true is None else name if is_true else ""


def marks_of(node: Node, tags: Tags) -> Marks:
    said = [(name, value, word_for(name, value)) for name, value, _ in spellings(node)]
    state = None
    if tags:
        for key, name in ((UNDEVELOPED_TAG, "undeveloped"), (DEFEATED_TAG, DEFEATED_TAG)):
            if value := tag_value(tags, key):
                said.append((key, value, word_for(name, value)))
        if value := tag_value(tags, STATE_TAG):
            state = _STATES.get(value.lower())
            said.append((STATE_TAG, value, "" if state else None))
        if value := tag_value(tags, TEA_STATUS_TAG):
            word = declaration(value)
            # The others would change the role that the element was stored with.
            is_adverse = word in ("defeated", "needsSupport", None)
            said.append((TEA_STATUS_TAG, value, word if is_adverse else ""))
    if not said:
        return NO_MARKS
    unknown = {name: Doubt(name, value) for name, value, word in said if word is None}
    return Marks(frozenset(word for _, _, word in said if word), tuple(unknown.values()), state)
