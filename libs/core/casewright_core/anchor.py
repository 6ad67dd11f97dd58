"""Binding something to the wording that its author saw, so that it goes stale when that changes.

Waivers, comments, clearances and AI reviews each pick the wording that matters to them, and make an
anchor of it. To see whether it still holds, they pick the wording again from the case as it is.

Digests are stored, and compared with those that a later release makes. So adding a field to what a
feature picks makes every one of its stored anchors stale.
"""

from dataclasses import dataclass
from typing import Literal, Self

from msgspec import json

from casewright_core.digests import digest

AnchorState = Literal["unchanged", "changed", "removed"]


@dataclass(frozen=True, slots=True)
class Anchor:
    # This is all there is to store or send.
    digest: str

    @classmethod
    def to(cls, wording: object) -> Self:
        """`wording` is made of texts, whole numbers, lists, dicts and records."""
        return cls(digest(json.encode(wording, order="sorted")))

    def holds(self, wording: object) -> bool:
        return self == Anchor.to(wording)

    def state(self, wording: object | None) -> AnchorState:
        """`wording` is None if its subject has gone."""
        return "removed" if wording is None else "unchanged" if self.holds(wording) else "changed"
