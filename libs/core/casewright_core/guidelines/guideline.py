"""One guideline as reviewers and callers see it."""

from typing import Literal

from pydantic import BaseModel, ConfigDict, Field

from casewright_core.argument.records import Role

LINK = "https://lasrod.github.io/safety-case-core-guidelines/"
CREDIT = (
    f"Based on the Safety Case Core Guidelines by Jesper Brännström ({LINK}), licensed under "
    "CC BY 4.0. The summaries and review questions are Casewright's own wording."
)

ReviewPass = Literal["wording", "structure", "sufficiency", "reasoning"]


class Example(BaseModel):
    model_config = ConfigDict(frozen=True, str_strip_whitespace=True)

    bad: str = ""
    problem: str = ""
    good: str = ""


class OfficialText(BaseModel):
    """A guideline as its author wrote it. The fields have the official file's names."""

    model_config = ConfigDict(frozen=True, str_strip_whitespace=True)

    title: str = Field(min_length=1)
    guideline: str = Field(min_length=1)
    why: str = ""
    review_prompts: tuple[str, ...] = ()
    example: Example | None = None


class Guideline(BaseModel):
    model_config = ConfigDict(frozen=True)

    id: str
    summary: str
    roles: tuple[Role, ...] = Field(description="The roles of the elements it applies to.")
    question: str = Field(description="What a reviewer asks. The answer should be yes.")
    review_pass: ReviewPass
    link: str = LINK
    official: OfficialText | None = Field(
        default=None, description="Present when the operator supplied the official file."
    )
    retired: bool = Field(default=False, description="The supplied edition no longer has it.")
