"""A record cut down to a bounded size, for a list that shows many."""

from itertools import islice
from typing import Annotated, Any, TypeVar

from pydantic import BaseModel, Field

M = TypeVar("M", bound=BaseModel)

MOST_ITEMS = 3
MOST_CHARACTERS = 300
MOST_SUMMARIES = 100

SummaryLimit = Annotated[int, Field(ge=1, le=MOST_SUMMARIES)]


def abridge(record: M) -> M:
    """At every depth, a list or map keeps its first items. A text that is cut ends in "…"."""
    return record.model_copy(update={name: _cut(value) for name, value in record})


def _cut(value: Any) -> Any:
    match value:
        case BaseModel():
            return abridge(value)
        case list():
            return [_cut(item) for item in value[:MOST_ITEMS]]
        case dict():
            return {key: _cut(item) for key, item in islice(value.items(), MOST_ITEMS)}
        case str() if len(value) > MOST_CHARACTERS:
            return value[: MOST_CHARACTERS - 1] + "…"
    return value
