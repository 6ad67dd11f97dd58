"""A name for an accepted version."""

from typing import Annotated

from pydantic import BaseModel, StringConstraints

from casewright_core.timestamps import Timestamp

BaselineName = Annotated[
    str,
    StringConstraints(
        strip_whitespace=True, min_length=1, max_length=200, pattern=r"^[^\x00-\x1f\x7f]*$"
    ),
]


class Baseline(BaseModel):
    id: str
    name: str
    version: int
    digest: str
    note: str
    author: str
    created_at: Timestamp
