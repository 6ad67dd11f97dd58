"""What a status depends on besides the argument."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import Self

from casewright_core.impact.spreading import CausePath


@dataclass(frozen=True, slots=True)
class Circumstances:
    now: datetime
    # The claims with an accepted change that nobody has cleared, each with its latest reason.
    uncleared: Mapping[str, str] = field(default_factory=dict)
    # The claims that the draft would make suspect.
    drafted: Mapping[str, list[CausePath]] = field(default_factory=dict)

    @classmethod
    def of_file(cls) -> Self:
        """For a file on its own, today. Only a server remembers which claims are suspect."""
        return cls(datetime.now(UTC))

    def is_suspect(self, id: str) -> bool:
        return id in self.uncleared or id in self.drafted

    def why_suspect(self, id: str) -> str:
        return self.drafted[id][0].cause.detail if id in self.drafted else self.uncleared[id]

    def has_suspects_of(self, other: "Circumstances") -> bool:
        """The very same, with the same reasons. Told without looking at each."""
        return not self._unshared(other)

    def suspects_differing(self, other: "Circumstances") -> set[str]:
        return {id for ours, theirs in self._unshared(other) for id in {*ours} ^ {*theirs}}

    def _unshared(self, other: "Circumstances") -> list[tuple[Collection[str], Collection[str]]]:
        pairs = (self.uncleared, other.uncleared), (self.drafted, other.drafted)
        return [(ours, theirs) for ours, theirs in pairs if ours is not theirs and (ours or theirs)]
