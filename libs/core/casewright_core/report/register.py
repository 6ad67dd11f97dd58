"""The evidence register: each solution with its record and the claims that rest on it."""

from collections.abc import Iterable
from datetime import UTC, date, datetime, time
from typing import Annotated, Any, Literal

from msgspec.structs import asdict
from pydantic import BaseModel, Field

from casewright_core.argument.graph import Argument
from casewright_core.argument.labels import natural
from casewright_core.argument.reach import reach
from casewright_core.argument.records import EVIDENCE_ROLES, Element, Evidence, Role
from casewright_core.evidence.files import EvidenceFile, Holding
from casewright_core.evidence.results import Result, reason_for, result_of
from casewright_core.impact import is_expired
from casewright_core.queries.answers import Brief
from casewright_core.queries.lens import Lens
from casewright_core.queries.views import EvidenceView
from casewright_core.status.values import Status

_LONG_AGO = datetime.min.replace(tzinfo=UTC)


class EvidenceEntry(EvidenceView):
    """A solution, or a context with a record. A field that is empty was not recorded."""

    id: str
    name: str
    text: str
    role: Role
    module: str
    expired: bool
    # The server fills in these two, since only it knows which files a case has.
    file: EvidenceFile | None = None
    holding: Holding = "nothing"
    status: Status = Field(description="Of the solution itself. Each claim above has its own.")
    supports: list[Brief] = Field(description="The nearest claims above it, through citations too.")


class Sifting(BaseModel):
    query: Annotated[str, Field(max_length=2_000)] | None = Field(
        None, description="Words that must all occur in the id, name, text or record."
    )
    element: str | None = Field(None, description="Only the entry with this id.")
    owner: str | None = None
    module: str | None = None
    claim: str | None = Field(None, description="Only what has this claim in `supports`.")
    expired: bool | None = None
    recorded: bool | None = Field(None, description="Whether any field of the record is filled.")
    result: Result | None = None
    expires_before: date | None = None
    sort: Literal["name", "text", "location", "version", "owner", "valid_until"] | None = Field(
        None, description="By default, as in the file. Empty values come last."
    )
    descending: bool = False


def sifted(lens: Lens, sifting: Sifting) -> list[str]:
    """The ids of the register's solutions. A citation is listed as what it cites."""
    argument = lens.argument
    ids = lens.elements() if sifting.element is None else [sifting.element]
    elements = filter(None, map(argument.elements.get, ids))
    kept = [
        element
        for element in elements
        if _is_listed(argument, element) and _passes(lens, element, sifting)
    ]
    if sifting.sort is None:
        return [element.id for element in (reversed(kept) if sifting.descending else kept)]
    keys = {element.id: _key(lens, element, sifting.sort) for element in kept}
    filled = sorted(filter(keys.get, keys), key=keys.__getitem__, reverse=sifting.descending)
    return filled + [id for id in keys if not keys[id]]


def _is_listed(argument: Argument, element: Element) -> bool:
    if element.evidence:
        return element.role in EVIDENCE_ROLES
    return element.role == "solution" and element.cites not in argument.elements


def entry_of(lens: Lens, id: str) -> EvidenceEntry:
    element = lens.argument.elements[id]
    record = element.evidence or Evidence()
    return EvidenceEntry(
        **asdict(record) | _as_judged(record),
        **lens.brief(id).model_dump(include={"id", "name", "text", "status"}),
        role=element.role,
        module=element.module,
        expired=is_expired(record.valid_until, lens.circumstances.now),
        supports=[lens.brief(claim) for claim in lens.in_order(_claims(lens.argument, id))],
    )


def _as_judged(record: Evidence) -> dict[str, Any]:
    """As the status reads it, where a file's own words would say otherwise."""
    result = result_of(record)
    return (
        {"result": result, "summary": reason_for(record)}
        if result and result != record.result
        else {}
    )


def whole_register(lens: Lens) -> list[EvidenceEntry]:
    return [entry_of(lens, id) for id in sifted(lens, Sifting())]


def _claims(argument: Argument, solution: str) -> list[str]:
    kind = "in_context_of" if argument.elements[solution].role == "context" else "supported_by"

    def is_claim(id: str) -> bool:
        return id in argument.elements and argument.elements[id].role == "goal"

    def up(id: str) -> Iterable[str]:
        if is_claim(id):
            return ()
        citations = argument.citations_of(id)
        links = argument.links_above(id)
        return [
            link.parent for link in links if link.kind == kind or link.kind == "supported_by"
        ] + citations

    return list(filter(is_claim, reach([solution], up)))


def _end(record: Evidence) -> datetime | None:
    """For sorting. What is no time at all counts as long expired."""
    text = record.valid_until
    try:
        end = datetime.fromisoformat(f"{text}T23:59:59.999Z" if len(text) == 10 else text)
    except ValueError:
        return _LONG_AGO if text else None
    return end if end.tzinfo else _LONG_AGO


def _passes(lens: Lens, element: Element, sifting: Sifting) -> bool:
    record, before = element.evidence or Evidence(), sifting.expires_before
    if sifting.query:
        brief = lens.brief(element.id)
        words = " ".join((brief.id, brief.name, brief.text, *asdict(record).values())).casefold()
        if not all(word in words for word in sifting.query.casefold().split()):
            return False
    return (
        (not sifting.owner or sifting.owner.casefold() == record.owner.casefold())
        and (not sifting.module or sifting.module == element.module)
        and (not sifting.claim or sifting.claim in _claims(lens.argument, element.id))
        and sifting.expired in (None, is_expired(record.valid_until, lens.circumstances.now))
        and sifting.result in (None, result_of(record))
        and sifting.recorded in (None, record != Evidence())
        and (not before or is_expired(record.valid_until, datetime.combine(before, time.min, UTC)))
    )


def _key(lens: Lens, element: Element, field: str) -> Any:
    record = element.evidence or Evidence()
    if field == "valid_until":
        return _end(record)
    value = getattr(lens.brief(element.id) if field in ("name", "text") else record, field)
    return value and natural(value.casefold())
