"""Entries in a case's audit log for what is no new version."""

from typing import Any

from sqlalchemy import Connection

from casewright_core.approval.audit import AuditEntry, EntryKind
from casewright_owner.access import Admitted
from casewright_owner.owner import Owner
from casewright_owner.store import logs


def audit(
    owner: Owner, db: Connection, by: Admitted, kind: EntryKind, summary: str, **details: Any
) -> int:
    return audit_as(owner, db, by.case.id, by.caller.username, kind, summary, details)


def audit_as(
    owner: Owner,
    db: Connection,
    case_id: str,
    actor: str,
    kind: EntryKind,
    summary: str,
    details: dict[str, Any],
) -> int:
    entry = AuditEntry(
        case_id=case_id, kind=kind, at=owner.clock(), actor=actor, summary=summary, details=details
    )
    return logs.add_audit_entry(db, entry)
