"""One number in a JSON file, against a threshold."""

import re
from decimal import Decimal
from typing import Any

from casewright_core.evidence.criteria import COMPARISONS, Threshold
from casewright_core.evidence.json_files import read_json
from casewright_core.evidence.outcome import Outcome, Unreadable

_LONGEST_NUMBER = 100


def judge_metric(criterion: str, threshold: Threshold, content: bytes) -> Outcome:
    pointer, comparison, wanted = threshold
    value, name = _at(pointer, read_json(content)), pointer or "The value"
    # NaN and the infinities are read as floats, and true is an int to Python.
    if type(value) not in (int, Decimal) or len(str(value)) > _LONGEST_NUMBER:
        raise Unreadable(f"{name} is not a number.")
    holds = COMPARISONS[comparison](Decimal(value), wanted)
    return Outcome(
        criterion=criterion,
        result="passed" if holds else "failed",
        summary=f"{name} is {value}, and must be {comparison} {wanted}",
        metric=str(value),
    )


def _at(pointer: str, value: Any) -> Any:
    """As in RFC 6901."""
    for token in pointer.split("/")[1:]:
        key = token.replace("~1", "/").replace("~0", "~")
        if isinstance(value, dict) and key in value:
            value = value[key]
        elif (
            isinstance(value, list) and re.fullmatch("0|[1-9][0-9]*", key) and int(key) < len(value)
        ):
            value = value[int(key)]
        else:
            raise Unreadable(f"It has no {pointer}.")
    return value
