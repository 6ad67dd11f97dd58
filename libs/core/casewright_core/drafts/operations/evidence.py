"""An evidence record. A digest always belongs to the location that it is given with."""

import re
from datetime import date, datetime
from typing import Annotated, Literal

from msgspec.structs import asdict, replace
from pydantic import AfterValidator, Field

from casewright_core.argument.records import EVIDENCE_ROLES, Element, Evidence
from casewright_core.digests import digest
from casewright_core.drafts.attempt import Attempt, Invalid
from casewright_core.drafts.operations.base import (
    BaseOperation,
    Id,
    OptionalText,
    Text,
)
from casewright_core.drafts.operations.results import (
    JUDGING_FIELDS,
    OUTCOME_FIELDS,
    ask_about,
    with_freshness,
    with_result,
)
from casewright_core.evidence.criteria import parse_criterion
from casewright_core.evidence.results import FRESHNESS, NOT_JUDGED

_Digest = Annotated[str, Field(pattern=r"^(sha256:[0-9a-f]{64})?$")]
_Number = Annotated[str, Field(pattern=r"^(-?[0-9.]+([eE][-+]?[0-9]+)?)?$", max_length=100)]


def _date_or_time(value: str) -> str:
    if len(value) == 10:
        date.fromisoformat(value)
    elif value and datetime.fromisoformat(value).tzinfo is None:
        raise ValueError("give a date, or a time with its offset from UTC")
    return value


def _criterion(value: str) -> str:
    if value:
        parse_criterion(value)
    return value


def _span(value: str) -> str:
    if value and not re.fullmatch(FRESHNESS, value):
        raise ValueError("give hours or days, such as 36h or 7d")
    return value


class EvidenceFields(BaseOperation):
    location: OptionalText | None = None
    digest: _Digest | None = None
    version: OptionalText | None = None
    owner: OptionalText | None = None
    valid_until: Annotated[OptionalText, AfterValidator(_date_or_time)] | None = None
    criterion: Annotated[OptionalText, AfterValidator(_criterion)] | None = None
    fresh_for: Annotated[OptionalText, AfterValidator(_span)] | None = None
    result: Literal["", "passed", "failed", "unknown"] | None = None
    summary: Annotated[OptionalText, Field(max_length=1_000)] | None = None
    metric: _Number | None = None
    tests: _Digest | None = None

    def given(self) -> dict[str, str]:
        given = self.model_dump(include=set(EvidenceFields.model_fields), exclude_none=True)
        stray = [] if "result" in given else [n for n in OUTCOME_FIELDS if given.pop(n, "")]
        if stray:
            raise Invalid(f"`{stray[0]}` tells of a `result`, so give that too")
        return given

    def first_record(self, attempt: Attempt) -> Evidence | None:
        return _settled(attempt, Evidence(), self.given())


class SetEvidence(EvidenceFields):
    """Records what a solution or a context stands for. An empty string clears a field.

    A new `location` without a `digest` drops the old digest. A `digest` or a `result` with
    `of_location` takes effect only where the record has that location. If the case has the file,
    the server judges it, whatever `result` is given.
    """

    type: Literal["SetEvidence"]
    element: Id
    of_location: Text | None = None

    def apply(self, attempt: Attempt) -> None:
        element = attempt.get(Element, self.element)
        id, old, given = element.id, element.evidence or Evidence(), self.given()
        attempt.rely(f"role {id}", element.role)
        if element.role not in EVIDENCE_ROLES:
            raise Invalid(
                f"only a solution or a context has an evidence record; {id} is {element.role}"
            )
        if self.of_location and not (given and given.keys() <= {*JUDGING_FIELDS, *OUTCOME_FIELDS}):
            raise Invalid(
                "`of_location` says which file a `digest` or a `result` is of, and goes with "
                "nothing else"
            )
        if not given:
            raise Invalid("give at least one field of the record, such as location or criterion")
        if (self.location, self.version) != (None, None):
            attempt.vouched[id] = bool(self.digest)
        if given.keys() & {"location", "valid_until", *JUDGING_FIELDS}:
            attempt.rely_if_recorded(f"evidence.fresh_for {id}", old.fresh_for)
        if given.keys() & {"location", *JUDGING_FIELDS}:
            attempt.rely_if_recorded(f"evidence.criterion {id}", old.criterion)
        if _decided(attempt, "of another location", self.of_location not in (None, old.location)):
            new = _offered(attempt, id, old, given, self.of_location or "")
        else:
            new = _changed(attempt, id, old, given)
        attempt.edit.put(replace(element, evidence=new))


def _changed(attempt: Attempt, id: str, old: Evidence, given: dict[str, str]) -> Evidence | None:
    for field in given:
        if field not in OUTCOME_FIELDS:
            attempt.overwrite(f"evidence.{field} {id}", getattr(old, field))
    location = given.get("location", old.location)
    if "digest" in given:
        attempt.rely_if_recorded(f"evidence.location {id}", old.location)
        attempt.overwritten.append(_file_key(id, location))
    elif given.keys() & {"fresh_for", *JUDGING_FIELDS}:
        attempt.rely(f"evidence.location {id}", old.location)
        attempt.rely(f"evidence.digest {id}", old.digest)
        attempt.overwritten += f"evidence.digest {id}", _file_key(id, location)
    if "fresh_for" in given:
        attempt.overwrite(f"evidence.valid_until {id}", old.valid_until)
    if given.keys() & JUDGING_FIELDS:
        # Not relied on, so that a draft does not keep a newer result out of accepted.
        attempt.consulted.append(f"evidence.result {id}")
        attempt.overwritten.append(f"evidence.result {id}")
    if location != old.location and _drops_digest(attempt, id, old, given):
        old = _without_file(attempt, id, old)
    new = _settled(attempt, old, given)
    for field in ("criterion", "valid_until"):
        if getattr(new, field, "") != getattr(old, field) and field not in given:
            attempt.consulted.append(f"evidence.{field} {id}")
            attempt.overwritten.append(f"evidence.{field} {id}")
    if given.keys() & {"criterion", "fresh_for"} or getattr(new, "criterion", "") != old.criterion:
        # The steps that wrote these relied on the old setting, so this cannot go ahead of them.
        read_it = ("location", "valid_until", "result", "offered")
        attempt.consulted += (f"evidence.{aspect} {id}" for aspect in read_it)
    return new


def _settled(attempt: Attempt, old: Evidence, given: dict[str, str]) -> Evidence | None:
    new = replace(old, **{name: given[name] for name in given if name not in OUTCOME_FIELDS})
    new = with_result(old, new, given, ask_about(attempt, old, new, given))
    new = with_freshness(old, new, given, attempt.pins.get("now", ""))
    return new if any(asdict(new).values()) else None


def _decided(attempt: Attempt, question: str, answer: bool) -> bool:
    """The answer as it was at staging. Release 0.1.0 asked nothing, so its steps answer no."""
    if answer and not attempt.replaying:
        attempt.pin(question, lambda: "yes")
    return question in attempt.pins


def _drops_digest(attempt: Attempt, id: str, old: Evidence, given: dict[str, str]) -> bool:
    """For an operation that changes the location."""
    # Earlier digests were of the old location, so this cannot be promoted ahead of them.
    attempt.consulted += [f"evidence.digest {id}", offer_key(id)]
    if _decided(attempt, "drops digest", bool(old.location) and "digest" not in given):
        return True
    attempt.overwritten.append(f"evidence.carried {id}")
    return False


def _without_file(attempt: Attempt, id: str, old: Evidence) -> Evidence:
    """Whichever file that is, so the old one can still be renewed in accepted meanwhile."""
    until = old.valid_until
    if old.fresh_for:
        attempt.consulted.append(f"evidence.valid_until {id}")
        until = attempt.pin("valid until", lambda: old.valid_until)
    kept = Evidence(old.location, "", old.version, old.owner, until, fresh_for=old.fresh_for)
    if not old.criterion:
        return kept
    return replace(kept, criterion=old.criterion, result="unknown", summary=NOT_JUDGED)


def _offered(
    attempt: Attempt, id: str, old: Evidence, given: dict[str, str], location: str
) -> Evidence | None:
    """A digest or a result for a location that another group has moved away from.

    After that move the step changes nothing. Ahead of it, it changes the record, which the move
    then undoes. Either order gives the same working argument, so it does not depend on the move,
    unless that carries a digest along.
    """
    attempt.consulted += [_file_key(id, location), f"evidence.carried {id}", offer_key(id)]
    attempt.overwritten.append(offer_key(id))
    new = _settled(attempt, old, given) or Evidence()
    # The move would not undo a criterion that a test report had brought with it.
    new = replace(new, criterion=old.criterion) if location == old.location else old
    return new if any(asdict(new).values()) else None


def offer_key(id: str) -> str:
    """Under this key the ledger has the last group that gave such a digest."""
    return f"evidence.offered {id}"


def _file_key(id: str, location: str) -> str:
    """Under this key the ledger has the last group that set the digest for that location."""
    return f"evidence.file@{digest(location.encode())} {id}"
