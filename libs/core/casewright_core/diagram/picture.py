"""A finished drawing. Lengths are CSS pixels, and paths are SVG path data."""

from typing import Literal

from pydantic import BaseModel, Field

from casewright_core.argument.records import ChallengeState, LinkKind, Role
from casewright_core.status.values import Status

Point = tuple[float, float]


class Figure(BaseModel):
    """`outline` takes its role's fill, `hollow` the background, `solid` the ink; others none.

    A status is a `glyph`, which is a line, and a word. Both may stand on a filled `badge`.
    """

    style: Literal["outline", "line", "hollow", "solid", "cross", "badge", "glyph"]
    path: str


class Caption(BaseModel):
    """One line of text, with its baseline at `y`. A `status` is measured as bold 12 px."""

    style: Literal["name", "text", "note", "status"]
    text: str
    x: float
    y: float
    anchor: Literal["start", "middle"] = "middle"


class Box(BaseModel):
    """An element. Its figures and captions are relative to its top left corner."""

    id: str
    role: Role
    name: str
    text: str
    label: str = Field(description="Its kind, name and decorators in words.")
    status: Status
    cites: str | None
    x: float
    y: float
    width: float
    height: float
    foot: float = Field(description="How far its decorator hangs below it.")
    figures: list[Figure]
    captions: list[Caption]
    cut: bool = Field(description="Whether the captions leave out some of its words.")
    home: str | None = Field(description="The link that it is placed by.")
    beside: bool = Field(description="Whether it stands at its parent's side, not below it.")


class Arrow(BaseModel):
    """A link."""

    id: str
    kind: LinkKind
    parent: str
    child: str
    state: ChallengeState | None
    reopened: bool = Field(description="Whether it is a resolved challenge that counts as open.")
    status: Status = Field(description="Of the link alone, not of its child.")
    label: str = Field(description="Its kind, ends and decorators in words.")
    path: str
    figures: list[Figure]
    captions: list[Caption]
    # A point on the stretch of the line that it shares with no other link.
    x: float
    y: float


class Picture(BaseModel):
    width: float
    height: float
    boxes: list[Box]
    arrows: list[Arrow]


def number(value: float) -> str:
    return f"{value:.1f}".removesuffix(".0")


def path(*steps: str | float) -> str:
    return " ".join(step if isinstance(step, str) else number(step) for step in steps)


def polygon(*corners: Point) -> str:
    return path("M", *(value for corner in corners for value in corner), "Z")
