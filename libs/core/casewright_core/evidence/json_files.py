"""Reads a JSON file so that nothing in it is rounded, or hidden by a later key."""

import json
from decimal import Decimal
from typing import Any

from casewright_core.evidence.outcome import Unreadable


def read_json(content: bytes) -> Any:
    try:
        return json.loads(content, parse_float=Decimal, object_pairs_hook=_without_repeats)
    except (ValueError, ArithmeticError, RecursionError) as fault:
        raise Unreadable(f"It is not JSON: {fault}.") from None


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for key, value in pairs:
        if (first := found.setdefault(key, value)) is not value and first != value:
            raise Unreadable(f"It gives two values for the key “{key[:80]}”.")
    return found
