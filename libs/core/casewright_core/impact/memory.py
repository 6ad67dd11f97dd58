"""What a server remembers about suspect claims, and how that came to be."""

from collections.abc import Iterable, Mapping
from typing import Self

from pydantic import BaseModel

from casewright_core.impact.assessment import Consequences
from casewright_core.impact.suspects import Raised


class ImpactEntry(BaseModel):
    """What one entry of the audit log did to it: a new version, or a clearance."""

    consequences: Consequences = Consequences()
    # By cleared claim: the keys of the standing causes that it was cleared of.
    cleared: dict[str, list[str]] = {}


class Memory(BaseModel):
    # By claim: the changes that nobody has cleared, and the standing causes that somebody has.
    raised: dict[str, Raised] = {}
    cleared: dict[str, set[str]] = {}

    @classmethod
    def after(cls, entries: Iterable[ImpactEntry]) -> Self:
        raised, cleared = dict[str, Raised](), dict[str, set[str]]()
        for entry in entries:
            made = entry.consequences
            raised |= with_raised(raised, made.raised)
            for claim in made.reworded:
                cleared.pop(claim, None)
            for keys in cleared.values() if made.ended else ():
                keys.difference_update(made.ended)
            for claim, more in entry.cleared.items():
                raised.pop(claim, None)
                cleared.setdefault(claim, set()).update(more)
        return cls(raised=raised, cleared=cleared)


def with_raised(earlier: Mapping[str, Raised], new: Mapping[str, Raised]) -> dict[str, Raised]:
    """For each claim that has new reasons, all that it has."""
    return {id: earlier[id].then(each) if id in earlier else each for id, each in new.items()}


def latest_reasons(raised: Mapping[str, Raised]) -> dict[str, str]:
    """All that a status needs to know of them."""
    return {id: each.reasons[0].detail for id, each in raised.items()}
