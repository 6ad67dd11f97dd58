"""What judging a file comes to."""

from collections.abc import Sequence

from pydantic import BaseModel, field_validator

from casewright_core.evidence.results import Result

_LONGEST_SUMMARY = 400
_NAMED, _LONGEST_NAME = 3, 80


class Unreadable(Exception):
    """The file does not say. The argument is a sentence that names the cause."""


class Outcome(BaseModel):
    criterion: str
    result: Result
    summary: str
    metric: str = ""
    # For a test report: the tests that it passed or failed. Those are expected of the next one.
    tests: list[str] | None = None

    @field_validator("summary")
    @classmethod
    def _one_line(cls, summary: str) -> str:
        """It quotes the file, and has to fit in XML and in a sentence."""
        return one_line(summary, _LONGEST_SUMMARY)


def one_line(text: str, longest: int) -> str:
    line = " ".join("".join(c if c.isprintable() else " " for c in text[: 4 * longest]).split())
    return line if len(line) <= longest else line[: longest - 1] + "…"


def first_few(names: Sequence[str]) -> str:
    shown = ", ".join(one_line(name, _LONGEST_NAME) for name in names[:_NAMED])
    return shown + (f" and {len(names) - _NAMED:,} more" if names[_NAMED:] else "")
