"""An assessor's verdict on one element, and how the verdicts on a case add up."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from typing import Literal, Self, get_args

from pydantic import BaseModel, Field

from casewright_core.timestamps import Timestamp

VerdictKind = Literal["accepted", "conditional", "rejected"]
VerdictState = Literal["current", "lapsed"]
Standing = Literal["rejected", "conditional", "lapsed", "unassessed", "accepted"]


class Verdict(BaseModel):
    id: str
    element: str
    verdict: VerdictKind
    note: str
    assessor: str
    version: int = Field(description="The accepted version that was read.")
    given_at: Timestamp
    anchor: str = Field(description="Of the element and all that it rested on and inherited.")

    def judged(self, anchors: Mapping[str, str]) -> "JudgedVerdict":
        """`anchors` are those of the version that it is held against."""
        state: VerdictState = "current" if anchors.get(self.element) == self.anchor else "lapsed"
        return JudgedVerdict(**dict(self), state=state, removed=self.element not in anchors)


class JudgedVerdict(Verdict):
    state: VerdictState
    removed: bool = Field(description="Whether the element has gone.")


def standing_of(verdicts: Iterable[JudgedVerdict]) -> Standing:
    """Of one element. An acceptance never hides another assessor's objection, even a lapsed one."""
    said = {(each.verdict, each.state) for each in verdicts}
    if ("rejected", "current") in said:
        return "rejected"
    if ("conditional", "current") in said:
        return "conditional"
    if said - {("accepted", "lapsed")} == {("accepted", "current")}:
        return "accepted"
    return "lapsed" if said else "unassessed"


def by_element(verdicts: Iterable[JudgedVerdict]) -> defaultdict[str, list[JudgedVerdict]]:
    found = defaultdict[str, list[JudgedVerdict]](list)
    for verdict in verdicts:
        found[verdict.element].append(verdict)
    return found


class Tally(BaseModel):
    """The claims of a case by their standing. Citations and counter-claims are not counted."""

    claims: int
    accepted: int
    conditional: int
    rejected: int
    lapsed: int
    unassessed: int

    @classmethod
    def of(cls, claims: list[str], verdicts: Iterable[JudgedVerdict]) -> Self:
        on = by_element(verdicts)
        counted = Counter(standing_of(on[id]) for id in claims)
        return cls(claims=len(claims), **{each: counted[each] for each in get_args(Standing)})

    def in_words(self) -> str:
        words = {"conditional": "accepted with conditions", "unassessed": "not assessed"}
        counts = ((getattr(self, each), words.get(each, each)) for each in get_args(Standing))
        return ", ".join(f"{count:,} {word}" for count, word in counts if count) or "no claims"
