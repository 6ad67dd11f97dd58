"""Waivers, and the elements that the active ones watch."""

from collections.abc import Collection, Iterable

from sqlalchemy import (
    JSON,
    Boolean,
    Column,
    Connection,
    ForeignKey,
    Index,
    Table,
    Text,
    bindparam,
    select,
)

from casewright_core.checks.waivers import HeldWaiver
from casewright_owner.drafts import provenance
from casewright_owner.kernel.tables import SERIAL, case_column, metadata, optional, required
from casewright_wire.messages.waivers import WaiverDetail, WaiverState

waivers = Table(
    "waivers",
    metadata,
    Column("position", SERIAL, primary_key=True),
    Column("id", Text, nullable=False, unique=True),
    case_column(),
    *required(Text, "finding_id", "state"),
    *optional(Text, "ended_at"),
    *required(JSON, "record"),
    Index("waivers_by_state", "case_id", "state"),
)

# The records whose change makes an active waiver lapse.
watches = Table(
    "watches",
    metadata,
    case_column(key=True),
    Column("subject", Text, primary_key=True),
    Column("waiver_id", Text, ForeignKey("waivers.id"), primary_key=True, index=True),
    # A waiver of an accepted finding is not for a draft to end.
    *required(Boolean, "of_accepted"),
)

# Past this many ids, reading a case's every watch is cheaper than naming them in the query.
_MOST_NAMED = 500
_WATCHES = select(watches.c.subject, watches.c.waiver_id).where(
    watches.c.case_id == bindparam("case_id"), watches.c.of_accepted == bindparam("of_accepted")
)
_NAMED_WATCHES = _WATCHES.where(watches.c.subject.in_(bindparam("subjects", expanding=True)))


def add(db: Connection, case_id: str, held: HeldWaiver, *, of_accepted: bool) -> None:
    id, record = held.waiver.id, held.model_dump(mode="json")
    row = {"id": id, "case_id": case_id, "finding_id": held.waived.finding_id}
    db.execute(waivers.insert(), row | {"state": "active", "record": record})
    if rows := [{"case_id": case_id, "subject": s, "waiver_id": id} for s in held.waived.watched]:
        db.execute(watches.insert().values(of_accepted=of_accepted), rows)


def active(
    db: Connection, case_id: str, *, element: str | None = None, finding_id: str | None = None
) -> list[HeldWaiver]:
    query = select(waivers.c.record).filter_by(case_id=case_id, state="active")
    if finding_id is not None:
        query = query.filter_by(finding_id=finding_id)
    if element is not None:
        watching = select(watches.c.waiver_id).filter_by(case_id=case_id, subject=element)
        query = query.where(waivers.c.id.in_(watching))
    return [HeldWaiver(**record) for record in db.scalars(query)]


def active_at(db: Connection, case_id: str, time: str) -> list[HeldWaiver]:
    """One that a new version ended was still active when the old one was superseded."""
    unended = waivers.c.ended_at.is_(None) | (waivers.c.ended_at >= time)
    query = select(waivers.c.record).filter_by(case_id=case_id).where(unended)
    records = db.scalars(query.order_by(waivers.c.position))
    return [HeldWaiver(**each) for each in records if each["waiver"]["created_at"] <= time]


def listed(db: Connection, case_id: str, **equal: str) -> list[WaiverDetail]:
    query = select(waivers).filter_by(case_id=case_id, **equal).order_by(waivers.c.position)
    return [
        WaiverDetail.model_validate(
            row.record["waived"] | row.record["waiver"] | dict(row._mapping)
        )
        for row in db.execute(query)
    ]


def end(db: Connection, ids: Iterable[str], state: WaiverState, at: str) -> None:
    for id in ids:
        db.execute(waivers.update().filter_by(id=id), {"state": state, "ended_at": at})
        db.execute(watches.delete().filter_by(waiver_id=id))


def lapse(
    db: Connection, case_id: str, changed: Collection[str], at: str, *, of_accepted: bool = False
) -> None:
    """Ends the waivers of these records, for good: changing one back is another change."""
    if not changed:
        return
    given = {"case_id": case_id, "of_accepted": of_accepted, "subjects": list(changed)}
    rows = db.execute(_NAMED_WATCHES if len(changed) <= _MOST_NAMED else _WATCHES, given)
    end(db, {id for subject, id in rows if subject in changed}, "lapsed", at)


def of_accepted(db: Connection, case_id: str) -> set[str]:
    return set(db.scalars(select(watches.c.waiver_id).filter_by(case_id=case_id, of_accepted=True)))


def accept(db: Connection, case_id: str, promoted: Collection[str]) -> None:
    """A waiver of the draft is of accepted once all that it watches has been promoted."""
    rows = db.execute(_WATCHES, {"case_id": case_id, "of_accepted": False}).all()
    for id in {id for subject, id in rows if subject in promoted}:
        subjects = [subject for subject, its in rows if its == id]
        if not provenance.is_drafted(db, case_id, subjects):
            db.execute(watches.update().filter_by(waiver_id=id).values(of_accepted=True))
