"""The one way that a case is changed: its row, its audit entries and its events, all or none."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any, TypeVar

from sqlalchemy import Connection

from casewright_core.approval.audit import AuditEntry
from casewright_core.approval.audit_details import Details
from casewright_core.timestamps import written
from casewright_owner.kernel import audit_log, cases, event_log
from casewright_owner.kernel.cases import CaseRow
from casewright_owner.kernel.database import Raced
from casewright_owner.kernel.owner import Owner
from casewright_wire.bus import CaseEvent
from casewright_wire.messages.drafts import DraftEvent

T = TypeVar("T")
Subscriber = Callable[["CaseChange", T], None]

_SUBSCRIBERS: defaultdict[type, list[Subscriber[Any]]] = defaultdict(list)


def subscribes(kind: type[T]) -> Callable[[Subscriber[T]], Subscriber[T]]:
    """The function runs inside each transaction that tells of such a fact."""

    def register(subscriber: Subscriber[T]) -> Subscriber[T]:
        _SUBSCRIBERS[kind].append(subscriber)
        return subscriber

    return register


@dataclass
class CaseChange:
    """What one transaction does to one case, whose lock it holds."""

    db: Connection
    now: datetime
    # As it was when the transaction began.
    case: CaseRow
    actor: str
    _columns: dict[str, Any] = field(default_factory=dict)
    _events: list[dict[str, Any]] = field(default_factory=list)

    def rely_on(self, as_read: CaseRow) -> None:
        """Compare and set: nobody changed the case since it was read, and now this does."""
        if as_read.stamp != self.case.stamp:
            raise Raced
        self.update_case(stamp=self.case.stamp + 1)

    def update_case(self, **columns: Any) -> None:
        self._columns |= columns

    def audit(self, summary: str, details: Details, *, for_assessors: bool = True) -> int:
        """Adds an audit entry, and an event with its kind as the topic. Returns its sequence."""
        [kind] = details.kinds
        self.publish(kind, for_assessors=for_assessors)
        return self.add_entry(
            AuditEntry(
                case_id=self.case.id,
                at=self.now,
                actor=self.actor,
                kind=kind,
                summary=summary,
                details=details,
            )
        )

    def add_entry(self, entry: AuditEntry) -> int:
        """For the entry of a version, whose event is its revision's."""
        return audit_log.add(self.db, entry)

    def publish(
        self,
        topic: str,
        subject_id: str | None = None,
        *,
        for_assessors: bool = False,
        event: DraftEvent | None = None,
        changed: dict[str, list[str] | None] | None = None,
    ) -> None:
        """Adds an event. It is for those who see the draft, unless it is `for_assessors` too."""
        about = {"topic": topic, "subject_id": subject_id, "for_assessors": for_assessors}
        made = {"event": event and event.model_dump(mode="json"), "changed": changed}
        self._events.append(about | made)

    def tell(self, fact: object) -> None:
        """Lets the features that subscribe to such a fact do their part."""
        for subscriber in _SUBSCRIBERS[type(fact)]:
            subscriber(self, fact)

    def finish(self) -> CaseEvent | None:
        """Writes the events and the case's row. Returns what to announce after the commit."""
        case, announcement = self.case, None
        if self._events:
            revision = self._columns.get("revision", case.revision)
            shared = {"case_id": case.id, "revision": revision, "actor": self.actor}
            shared["at"] = written(self.now)
            numbered = enumerate(self._events, case.last_event + 1)
            event_log.add(self.db, [each | shared | {"number": n} for n, each in numbered])
            announcement = CaseEvent(case_id=case.id, number=case.last_event + len(self._events))
            self.update_case(last_event=announcement.number)
        if self._columns:
            cases.update(self.db, case.id, self._columns)
        return announcement


@dataclass
class Transaction:
    db: Connection
    now: datetime
    changes: list[CaseChange] = field(default_factory=list)

    def change(self, case: CaseRow, actor: str) -> CaseChange:
        """Once for each case, with its row as this transaction read it."""
        self.changes.append(CaseChange(self.db, self.now, case, actor))
        return self.changes[-1]

    def publish_to_cases_of(self, username: str, topic: str, actor: str) -> None:
        """For a change to a user or a token, which the open pages of their cases show."""
        for case, _ in cases.memberships(self.db, username):
            self.change(case, actor).publish(topic, for_assessors=True)


async def transact(owner: Owner, work: Callable[[Transaction], T], case_id: str | None = None) -> T:
    """Locks the one case that it may change, or else the whole site. Announces after the commit."""

    def run(db: Connection) -> tuple[T, list[CaseEvent | None]]:
        transaction = Transaction(db, owner.clock())
        return work(transaction), [change.finish() for change in transaction.changes]

    result, announcements = await owner.database.write(run, case_id)
    for announcement in filter(None, announcements):
        await owner.bus.announce(announcement)
    return result
