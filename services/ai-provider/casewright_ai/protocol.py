"""What each provider's SDK is reduced to."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal, Protocol

from casewright_core.review.records import Prompt


@dataclass(frozen=True)
class Reply:
    text: str = field(repr=False)
    ending: Literal["finished", "truncated", "refused", "abandoned"]


@dataclass(frozen=True)
class Rejection:
    status: int
    headers: Mapping[str, str] = field(repr=False)
    # The provider's own words, which may quote the key.
    body: object = field(repr=False)


class Client(Protocol):
    async def ask(self, prompt: Prompt) -> Reply | Rejection:
        """One attempt, with no time limit. Raises ConnectionError when nothing answers."""

    async def aclose(self) -> None: ...
