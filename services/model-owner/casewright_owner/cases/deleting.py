"""Deleting a case that never came to anything, such as a mistaken import."""

import logging

from sqlalchemy import ColumnElement, Connection, Table, select

from casewright_core.refusal import Refusal
from casewright_owner.kernel import tables
from casewright_owner.kernel.access import Admitted
from casewright_owner.kernel.json_fields import text_in
from casewright_owner.kernel.transactions import CaseChange
from casewright_owner.kernel.unit_of_work import Work, handles
from casewright_wire.bus import Done
from casewright_wire.messages import cases as messages

log = logging.getLogger(__name__)
_OF_ASSESSORS = ("verdict", "nonconformity", "sign_off")


@handles(messages.DeleteCase)
async def delete_case(work: Work, call: messages.DeleteCase) -> Done:
    def decide(change: CaseChange, by: Admitted) -> Admitted:
        if by.case.accepted_version > 1:
            detail = "People have approved versions of this case, so its record is kept."
            raise Refusal("invalid-request", detail, "Leave it archived.")
        kind = text_in(tables.audit.c.entry, "kind")
        assessed = select(kind).where(tables.audit.c.case_id == by.case.id, kind.in_(_OF_ASSESSORS))
        if change.db.execute(assessed).first():
            detail = "An assessor has judged this case, so its record is kept."
            raise Refusal("invalid-request", detail, "Leave it archived.")
        if not by.case.archived:
            raise Refusal("invalid-request", "This case is in use.", "Archive it first.")
        _delete(change.db, by.case.id)
        return by

    by = await work.commit(decide, guarded=False)
    told = by.caller.username, by.case.id, by.case.accepted_digest
    log.warning("%s deleted the case %s, whose only version was %s", *told)
    return Done()


def _delete(db: Connection, case_id: str) -> None:
    """Every row that leads to the case by foreign keys. Its files are then pruned as unnamed."""
    rows: dict[Table, ColumnElement[bool]] = {tables.cases: tables.cases.c.id == case_id}
    for table in tables.metadata.sorted_tables:
        keys = (k for k in table.foreign_keys if k.column.table in rows and not k.parent.nullable)
        if key := next(keys, None):
            rows[table] = key.parent.in_(select(key.column).where(rows[key.column.table]))
    for table, belongs in reversed(rows.items()):
        db.execute(table.delete().where(belongs))
