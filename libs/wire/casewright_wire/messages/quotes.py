"""What the owner asks of the materializer about the subjects of comments."""

from typing import Literal

from pydantic import BaseModel

from casewright_core.discussion import Quote
from casewright_wire.messages.snapshots import OnSnapshot


class Quoted(BaseModel):
    accepted: Quote | None
    working: Quote | None
    settled: bool


class Quotes(BaseModel):
    subjects: dict[str, Quoted]


class TakeQuotes(OnSnapshot[Quotes]):
    subjects: list[str]
    view: Literal["working", "accepted"]
