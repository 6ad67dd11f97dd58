"""What only the clock brings about: evidence that will soon expire, and evidence that has.

Each case has a watch, which says up to when its evidence was looked at and when to look again. So
a case is opened only when one of its dates comes near, arrives or changes.
"""

from dataclasses import dataclass
from datetime import datetime, timedelta

from sqlalchemy import Column, Connection, Table, Text, select

from casewright_core.argument.expiry import NEVER, expires_at
from casewright_core.limits import MAX_PAGE
from casewright_core.report.register import EvidenceEntry
from casewright_core.status.renewals import EvidenceItem
from casewright_core.status.values import is_worse
from casewright_core.timestamps import written
from casewright_owner.inbox.notices import Notice, Noticed
from casewright_owner.inbox.recipients import first_few, tell_members
from casewright_owner.kernel import cases, tables
from casewright_owner.kernel.cases import CaseRow
from casewright_owner.kernel.owner import Owner
from casewright_owner.kernel.tables import case_column, metadata, optional, required
from casewright_owner.kernel.timers import promptly, prune, regularly
from casewright_owner.kernel.transactions import CaseChange, Transaction, subscribes, transact
from casewright_owner.plans.accepted import VersionAccepted
from casewright_owner.snapshots.sources import SnapshotSource
from casewright_wire.messages.inbox import NoticeKind
from casewright_wire.messages.reports import RegisterQuery, TakeRegister

AHEAD = timedelta(days=30)
# After a look that failed, or whose replica died.
_AGAIN = timedelta(minutes=5)

watches = Table(
    "expiry_watches",
    metadata,
    case_column(key=True),
    *required(Text, "seen_until"),
    *optional(Text, "due_at"),
)

announced = Table(
    "announced_expiries",
    metadata,
    case_column(key=True),
    Column("element_id", Text, primary_key=True),
    Column("expires_at", Text, primary_key=True),
)
prune("announced expiries", announced.c.expires_at, after=AHEAD)


def _begin_watch(db: Connection, case_id: str, created_at: str, now: datetime) -> None:
    seen_until = max(created_at, written(now - AHEAD))
    row = {"case_id": case_id, "seen_until": seen_until, "due_at": written(now)}
    db.execute(watches.insert(), row)


@regularly("expiry watches")
async def _watch_new_cases(owner: Owner, _: datetime) -> None:
    listed = tables.cases.c
    new = select(listed.id, listed.created_at).where(listed.id.not_in(select(watches.c.case_id)))

    def begin(db: Connection) -> None:
        for id, created_at in db.execute(new).all():
            _begin_watch(db, id, created_at, owner.clock())

    if await owner.database.read(lambda db: db.execute(new).first()):
        await owner.database.write(begin)


@subscribes(VersionAccepted)
def look_at_new_dates(change: CaseChange, accepted: VersionAccepted) -> None:
    changed = (EvidenceItem.of(each.after) for each in accepted.plan.changes)
    if not any(item and item.valid_until for item in changed):
        return
    db, case, now = change.db, change.case, written(change.now)
    watch = db.execute(select(watches).filter_by(case_id=case.id)).first()
    if watch is None:
        _begin_watch(db, case.id, case.created_at, change.now)
        return
    # Evidence that arrives already expired is this version's doing, and is told of as that. But
    # an expiry that was announced, and has come without being looked at, is still to be told.
    came = select(announced).filter_by(case_id=case.id).where(announced.c.expires_at <= now)
    is_behind = db.execute(came.where(announced.c.expires_at > watch.seen_until)).first()
    is_behind = is_behind or (watch.due_at and watch.due_at <= now)
    moved = {"due_at": now} | ({} if is_behind else {"seen_until": now})
    db.execute(watches.update().filter_by(case_id=case.id), moved)


def _due(owner: Owner, db: Connection) -> list[str]:
    # A watch that is far ahead was set by a clock that has since come back.
    is_due = (watches.c.due_at <= owner.now()) | (watches.c.seen_until > owner.after(_AGAIN))
    in_use = select(watches.c.case_id).join(tables.cases).where(~tables.cases.c.archived)
    return list(db.scalars(in_use.where(is_due)))


@dataclass
class _Found:
    expired: list[EvidenceEntry]
    expiring: list[EvidenceEntry]
    # When there will next be something to tell.
    due_at: datetime = NEVER


@promptly(_due, at_once=1)
async def _look(owner: Owner, case_id: str) -> None:
    now, own = owner.clock(), watches.c.case_id == case_id
    seen_until = select(watches.c.seen_until).where(own)

    def take(db: Connection) -> tuple[CaseRow, str] | None:
        if case_id not in _due(owner, db):
            return None
        since = min(db.execute(seen_until).scalar_one(), written(now))
        lease = {"seen_until": since, "due_at": written(now + _AGAIN)}
        db.execute(watches.update().where(own), lease)
        return cases.by_id(db, case_id), since

    if (taken := await owner.database.write(take, case_id)) is None:
        return
    case, since = taken
    found = await _find(owner, case, datetime.fromisoformat(since), now)

    def record(transaction: Transaction) -> None:
        db, current = transaction.db, cases.by_id(transaction.db, case_id)
        if current.accepted_key != case.accepted_key or db.scalar(seen_until) != since:
            db.execute(watches.update().where(own), {"due_at": written(now)})
            return
        change = transaction.change(current, "")
        _tell(change, "status-worse", found.expired)
        # What a pipeline renews by itself is always about to expire.
        expiring = [each for each in _unannounced(change, found.expiring) if not each.fresh_for]
        _tell(change, "evidence-expiring", expiring)
        due_at = None if found.due_at == NEVER else written(found.due_at)
        db.execute(watches.update().where(own), {"seen_until": written(now), "due_at": due_at})

    await transact(owner, record, case_id)


async def _find(owner: Owner, case: CaseRow, since: datetime, now: datetime) -> _Found:
    """Reads the register as it was `since`, the earliest date first, as far as it matters."""
    source, found = SnapshotSource.of_accepted(owner, case), _Found([], [])
    asked = RegisterQuery(expired=False, recorded=True, sort="valid_until", limit=MAX_PAGE)
    while True:
        page = await source.send(TakeRegister(asked=asked, now=since, view="accepted"))
        for entry in page.items:
            end = expires_at(entry.valid_until)
            if end > now + AHEAD:
                found.due_at = min(found.due_at, end if end == NEVER else end - AHEAD)
                return found
            if end > now:
                found.expiring.append(entry)
                found.due_at = min(found.due_at, end)
            elif is_worse("in_doubt", entry.status):
                found.expired.append(entry)
        if page.next_cursor is None:
            return found
        asked.cursor = page.next_cursor


def _unannounced(change: CaseChange, entries: list[EvidenceEntry]) -> list[EvidenceEntry]:
    """Notes them as announced."""
    told = select(announced.c.element_id, announced.c.expires_at).filter_by(case_id=change.case.id)
    known = {tuple(row) for row in change.db.execute(told)}
    dated = {(entry.id, written(expires_at(entry.valid_until))): entry for entry in entries}
    new = {key: entry for key, entry in dated.items() if key not in known}
    if rows := [{"element_id": id, "expires_at": end} for id, end in new]:
        change.db.execute(announced.insert().values(case_id=change.case.id), rows)
    return list(new.values())


def _tell(change: CaseChange, kind: NoticeKind, entries: list[EvidenceEntry]) -> None:
    if entries:
        verb = "was" if kind == "status-worse" else "is"
        dates = [f"{e.name or e.id} {verb} valid until {_day(e)}." for e in entries]
        notice = Notice(kind, entries[0].id, note=first_few(dates), count=len(entries))
        occasion = f"expiry of {entries[0].id} on {entries[0].valid_until}"
        tell_members(change, Noticed(notice, occasion), "assessor")


def _day(entry: EvidenceEntry) -> str:
    day = datetime.fromisoformat(entry.valid_until)
    return f"{day.day} {day:%B %Y}"
