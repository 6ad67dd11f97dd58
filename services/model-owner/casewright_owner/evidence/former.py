"""The dated or failed evidence that a case has given up, so that it is known if it comes back."""

from sqlalchemy import JSON, Column, Connection, Table, Text, bindparam, select

from casewright_core.queries.views import Change
from casewright_core.status.renewals import EvidenceItem, given_up, taken_up
from casewright_owner.kernel.tables import case_column, metadata, required
from casewright_owner.kernel.transactions import CaseChange, subscribes
from casewright_owner.plans.accepted import VersionAccepted

former_evidence = Table(
    "former_evidence",
    metadata,
    case_column(key=True),
    Column("mark", Text, primary_key=True),
    *required(JSON, "item"),
)
_MARKS_IN_QUERY = 1_000


def recall(db: Connection, case_id: str, changes: list[Change]) -> dict[str, EvidenceItem]:
    """What was given up earlier, under the marks that these changes take up."""
    marks, found = [mark for mark, _, _ in taken_up(changes)], dict[str, EvidenceItem]()
    query = select(former_evidence.c.mark, former_evidence.c.item).filter_by(case_id=case_id)
    for start in range(0, len(marks), _MARKS_IN_QUERY):
        some = former_evidence.c.mark.in_(marks[start : start + _MARKS_IN_QUERY])
        found |= {mark: EvidenceItem(*item) for mark, item in db.execute(query.where(some))}
    return found


@subscribes(VersionAccepted)
def remember(change: CaseChange, accepted: VersionAccepted) -> None:
    db, case_id, changes = change.db, change.case.id, accepted.plan.changes
    gone = given_up(changes)
    earlier = recall(db, case_id, changes) | gone
    # An item that is back with a solution is judged there from now on.
    back = {m for m, _, item in taken_up(changes) if m in earlier and item.is_same(earlier[m])}
    if ended := [{"ended": mark} for mark in {*gone, *back}]:
        db.execute(
            former_evidence.delete().filter_by(case_id=case_id, mark=bindparam("ended")), ended
        )
    if rows := [{"mark": mark, "item": item} for mark, item in gone.items() if mark not in back]:
        db.execute(former_evidence.insert().values(case_id=case_id), rows)
