"""A solution's evidence record. A digest always belongs to the location that it is given with."""

from datetime import date, datetime
from typing import Annotated, Literal

from msgspec.structs import asdict, replace
from pydantic import AfterValidator, Field

from casewright_core.argument.records import Element, Evidence
from casewright_core.digests import digest
from casewright_core.drafts.attempt import Attempt, Invalid
from casewright_core.drafts.operations.base import (
    BaseOperation,
    Id,
    OptionalText,
    Text,
)


def _date_or_time(value: str) -> str:
    if len(value) == 10:
        date.fromisoformat(value)
    elif value and datetime.fromisoformat(value).tzinfo is None:
        raise ValueError("give a date, or a time with its offset from UTC")
    return value


class EvidenceFields(BaseOperation):
    location: OptionalText | None = None
    digest: Annotated[str, Field(pattern=r"^(sha256:[0-9a-f]{64})?$")] | None = None
    version: OptionalText | None = None
    owner: OptionalText | None = None
    valid_until: Annotated[OptionalText, AfterValidator(_date_or_time)] | None = None


class SetEvidence(EvidenceFields):
    """Records what a solution stands for. An empty string clears a field.

    A new `location` without a `digest` drops the old digest. A `digest` with `of_location` takes
    effect only where the record has that location.
    """

    type: Literal["SetEvidence"]
    element: Id
    of_location: Text | None = None

    def apply(self, attempt: Attempt) -> None:
        element = attempt.get(Element, self.element)
        id, old = element.id, asdict(element.evidence or Evidence())
        attempt.rely(f"role {id}", element.role)
        if element.role != "solution":
            raise Invalid(f"only a solution has an evidence record; {id} is {element.role}")
        given = self.model_dump(exclude={"type", "element", "of_location"}, exclude_none=True)
        if self.of_location and list(given) != ["digest"]:
            raise Invalid(
                "`of_location` says which file a `digest` is of, and goes with nothing else"
            )
        if not given:
            raise Invalid("give at least one of location, digest, version, owner and valid_until")
        if _decided(
            attempt, "of another location", self.of_location not in (None, old["location"])
        ):
            _offer_digest(attempt, id, self.of_location or "")
            given = given if self.of_location == old["location"] else {}
        else:
            for field in given:
                attempt.overwrite(f"evidence.{field} {id}", old[field])
            if "digest" in given:
                attempt.rely_if_recorded(f"evidence.location {id}", old["location"])
                attempt.overwritten.append(_file_key(id, given.get("location", old["location"])))
            if given.get("location", old["location"]) != old["location"]:
                given = _move(attempt, id, old["location"], given)
        if (self.location, self.version) != (None, None):
            attempt.vouched[id] = bool(self.digest)
        new = Evidence(**(old | given))
        attempt.edit.put(replace(element, evidence=None if new == Evidence() else new))


def _decided(attempt: Attempt, question: str, answer: bool) -> bool:
    """The answer as it was at staging. Release 0.1.0 asked nothing, so its steps answer no."""
    if answer and not attempt.replaying:
        attempt.pin(question, lambda: "yes")
    return question in attempt.pins


def _move(attempt: Attempt, id: str, old_location: str, given: dict[str, str]) -> dict[str, str]:
    """The fields to set when the location changes."""
    # Earlier digests were of the old location, so this cannot be promoted ahead of them.
    attempt.consulted += [f"evidence.digest {id}", offer_key(id)]
    if _decided(attempt, "drops digest", bool(old_location) and "digest" not in given):
        # Whichever digest that is. So the old file's can still be renewed in accepted meanwhile.
        return given | {"digest": ""}
    attempt.overwritten.append(f"evidence.carried {id}")
    return given


def _offer_digest(attempt: Attempt, id: str, location: str) -> None:
    """Notes the dependencies of a digest for a location that another group has moved away from.

    After that move the step changes nothing. Ahead of it, it sets the digest, which the move then
    drops. Either order gives the same working argument, so it does not depend on the move, unless
    that carries a digest along.
    """
    attempt.consulted += [_file_key(id, location), f"evidence.carried {id}", offer_key(id)]
    attempt.overwritten.append(offer_key(id))


def offer_key(id: str) -> str:
    """Under this key the ledger has the last group that gave such a digest."""
    return f"evidence.offered {id}"


def _file_key(id: str, location: str) -> str:
    """Under this key the ledger has the last group that set the digest for that location."""
    return f"evidence.file@{digest(location.encode())} {id}"
