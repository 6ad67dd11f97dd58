"""What an evidence file must show, as people write it."""

import operator
import re
from collections.abc import Callable
from decimal import Decimal
from functools import lru_cache
from typing import NamedTuple

# What a JUnit report is judged by when its record has no criterion.
ALL_TESTS = "junit:*"
SARIF_LEVELS = ("none", "note", "warning", "error")
COMPARISONS: dict[str, Callable[[Decimal, Decimal], bool]] = {
    ">=": operator.ge,
    "<=": operator.le,
    "==": operator.eq,
    "!=": operator.ne,
    ">": operator.gt,
    "<": operator.lt,
}
_LONGEST = 500
_NUMBER = r"-?(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]{1,3})?"
_METRIC = re.compile(f"(|/.*?) *({'|'.join(COMPARISONS)}) *({_NUMBER})")


class TestsPass(NamedTuple):
    glob: str


class NoFindings(NamedTuple):
    level: str


class Threshold(NamedTuple):
    pointer: str
    comparison: str
    number: Decimal


Criterion = TestsPass | NoFindings | Threshold


@lru_cache(maxsize=1_000)
def parse_criterion(text: str) -> Criterion:
    """Raises ValueError, with what to write instead."""
    kind, _, rest = (part.strip() for part in text.partition(":"))
    if len(text) > _LONGEST or not text.isprintable():
        raise ValueError(f"a criterion is one line of at most {_LONGEST} characters")
    if kind == "junit":
        if not rest:
            raise ValueError(f"say which tests count, such as {ALL_TESTS} or junit:brakes.*")
        return TestsPass(rest)
    if kind == "sarif":
        if rest not in SARIF_LEVELS[1:]:
            raise ValueError("give sarif:error, sarif:warning or sarif:note")
        return NoFindings(rest)
    if kind == "json":
        found = _METRIC.fullmatch(rest)
        if not found or re.search("~(?![01])", found[1]) or found[1].endswith(tuple("<>=!")):
            raise ValueError(
                f"give a JSON pointer, one of {' '.join(COMPARISONS)} and a number, such as "
                "json:/recall >= 0.97"
            )
        return Threshold(found[1], found[2], Decimal(found[3]))
    raise ValueError("a criterion begins with junit:, sarif: or json:")


def criterion_in(text: str) -> Criterion | None:
    """An imported file may hold anything."""
    try:
        return parse_criterion(text)
    except ValueError:
        return None
