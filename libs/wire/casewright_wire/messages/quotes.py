"""What the owner asks of the materializer about the subjects of comments."""

from pydantic import BaseModel

from casewright_core.discussion import Quote
from casewright_wire.messages.snapshots import InView


class Quoted(BaseModel):
    accepted: Quote | None
    working: Quote | None
    settled: bool


class Quotes(BaseModel):
    subjects: dict[str, Quoted]


class TakeQuotes(InView[Quotes]):
    subjects: list[str]
    language: str | None = None
