"""What an evidence record says of its result, and for how long that stays fresh."""

import re
from datetime import timedelta
from typing import Literal

from msgspec.structs import astuple

from casewright_core.argument.records import Evidence
from casewright_core.evidence.criteria import criterion_in

Result = Literal["passed", "failed", "unknown"]
NOT_JUDGED = "No file has been judged by this criterion yet."
FRESHNESS = r"[1-9][0-9]{0,3}[hd]"
# How many fields a record had in release 0.1.0, whose digests of records are still compared.
FIRST_FIELDS = 5


def result_of(record: Evidence | None) -> Result | None:
    """None if nothing is asked of the item and nothing is said against it.

    An imported file may hold any words, and those that are not understood are no pass.
    """
    if record is None or not (record.result or record.criterion):
        return None
    if record.result.lower() == "failed":
        return "failed"
    is_understood = not record.criterion or criterion_in(record.criterion)
    return "passed" if record.result == "passed" and is_understood else "unknown"


def reason_for(record: Evidence) -> str:
    """Why its result is what `result_of` says, as a sentence."""
    if record.criterion and not criterion_in(record.criterion):
        return f"Casewright cannot read the criterion “{record.criterion[:100]}”."
    if record.result.lower() not in ("", "failed", "unknown") and record.result != "passed":
        return f"Casewright cannot read the result “{record.result[:100]}”."
    said = record.summary[:400] if record.result else NOT_JUDGED
    return said if not said or said.endswith(".") else f"{said}."


def freshness(fresh_for: str) -> timedelta:
    """What cannot be read as a span of time is not taken on trust."""
    if not re.fullmatch(FRESHNESS, fresh_for):
        return timedelta()
    return timedelta(hours=int(fresh_for[:-1]) * (24 if fresh_for[-1] == "d" else 1))


def grounds_of(record: Evidence) -> tuple[str, ...]:
    """What a person's judgement of the record rests on. A rerun with the same result keeps it."""
    if not (record.criterion or record.result):
        return astuple(record)[:FIRST_FIELDS]
    result = result_of(record)
    return (
        record.location,
        record.criterion or record.digest,
        result or "",
        "" if result == "passed" else record.summary,
        record.tests_lost,
        record.owner,
        record.fresh_for or record.valid_until,
    )
