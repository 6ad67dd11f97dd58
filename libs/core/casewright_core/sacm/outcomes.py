"""Defeats and the outcomes of challenges, in SACM's own terms.

SACM has one word for all of them: `assertionDeclaration="defeated"`. On a counter-relationship it
says that the challenge is resolved. On the target of a live one, it says that it is upheld. Tagged
values say only what that cannot:

- `casewright.state`: upheld, though the target is not declared defeated; or open, though it is.
- `casewright.defeated`: a record's own mark, where it has no declaration or an upheld challenge
  would account for the declaration.

`read_outcomes` and `spelling_of` are the two directions of this rule.
"""

from collections.abc import Callable, Collection, Mapping, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from casewright_core.argument.graph import Argument
from casewright_core.argument.records import ChallengeState, Link
from casewright_core.sacm.marks import DECLARATION, DEFEATED_TAG, STATE_TAG, Marks

# An unknown value in one of these leaves a challenge's outcome untold.
OUTCOME_FIELDS = ("isCounter", DECLARATION, "defeated", STATE_TAG)
_WORST_FIRST: tuple[ChallengeState, ...] = ("upheld", "open", "resolved")


class DefeatSpelling(NamedTuple):
    """What the node of an element or link says about defeat."""

    is_declared: bool = False
    is_tagged: bool = False
    state: ChallengeState | None = None

    @classmethod
    def found_in(cls, marks: Marks) -> "DefeatSpelling":
        return cls("defeated" in marks.words, DEFEATED_TAG in marks.words, marks.state)


def spelling_of(argument: Argument, id: str, is_claim: Callable[[str], bool]) -> DefeatSpelling:
    """How a record is to be written. Of the elements, only claims have a declaration."""
    link = argument.links.get(id)
    is_declared = _is_declared(argument, id, is_claim)
    if link and link.kind == "challenged_by":
        implied = "upheld" if _is_declared(argument, link.parent, is_claim) else "open"
        return DefeatSpelling(
            is_declared, state=None if is_declared or link.state == implied else link.state
        )
    is_marked = (link or argument.elements[id]).defeated
    is_upheld = is_marked and any(k.state == "upheld" for k in argument.links_below(id))
    return DefeatSpelling(is_declared, is_marked and (is_upheld or not is_declared))


def _is_declared(argument: Argument, id: str, is_claim: Callable[[str], bool]) -> bool:
    link = argument.links.get(id)
    if link and link.kind == "challenged_by":
        # An upheld rebuttal does not declare it: other tools would take it for resolved.
        return link.state == "resolved"
    return argument.is_defeated(id) and bool(link or is_claim(id))


def read_outcomes(
    links: dict[str, Link], marked: Mapping[str, Sequence[Marks]], declared: Collection[str]
) -> set[str]:
    """Sets the states and marks in `links`. Returns the targets that a challenge alone defeats.

    `marked` has each challenge and each link with a mark, once for each relationship that gives
    it. `declared` are the elements that are declared defeated.
    """
    defeated = set(declared)
    for id, said in marked.items():
        is_settled = links[id].kind != "challenged_by" or all(_told(m) == "resolved" for m in said)
        if is_settled and any("defeated" in marks.words for marks in said):
            defeated.add(id)
    explained = set()
    for id, said in marked.items():
        if (link := links[id]).kind == "challenged_by":
            states = set(map(_told, said))
            if None in states and link.parent in defeated:
                explained.add(link.parent)
                states.add("upheld")
            elif None in states:
                states.add("open")
            links[id] = replace(link, state=next(s for s in _WORST_FIRST if s in states))
    for id, said in marked.items():
        is_own = any(DEFEATED_TAG in marks.words for marks in said)
        if links[id].kind != "challenged_by" and (
            is_own or (id in defeated and id not in explained)
        ):
            links[id] = replace(links[id], defeated=True)
    return explained


def _told(marks: Marks) -> ChallengeState | None:
    """The state that a counter gives by itself. Where it gives two, the less favourable."""
    if marks.state in ("upheld", "open"):
        return marks.state
    if marks.doubts(*OUTCOME_FIELDS):
        return "open"
    if "defeated" in marks.words:
        return "open" if "asserted" in marks.words else "resolved"
    # Release 0.1.0 wrote `resolved` in the tag alone.
    return marks.state
