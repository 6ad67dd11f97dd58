"""Members through groups. They are stored as members are, so that each change is audited."""

from sqlalchemy import Connection

from casewright_core.approval.audit import AuditEntry
from casewright_owner.access import RANKS
from casewright_owner.owner import Owner
from casewright_owner.store import cases, group_roles, logs


def follow_groups(
    owner: Owner, db: Connection, case_id: str, actor: str, only: str | None = None
) -> None:
    """Gives everyone, or `only` one user, the highest role that their groups have in the case.

    A role given by name is left alone, so an admin can also hold someone below their group.
    """
    offers = group_roles.offers(db, case_id, only)
    offers.sort(key=lambda offer: (RANKS.index(offer.role), offer.via_group))
    due = {offer.username: (offer.role, offer.via_group) for offer in offers}
    held = {
        member.username: (member.role, member.via_group)
        for member in cases.list_members(db, case_id)
        if only in (None, member.username)
    }
    for username in sorted(due | held):
        old, new = held.get(username), due.get(username)
        if old == new or (old and old[1] is None):
            continue
        role, group = new or (None, None)
        cases.advance(db, cases.by_id(db, case_id))
        cases.set_member(db, case_id, username, role, group)
        summary = f"Removed {username}, whose groups have no role"
        entry = AuditEntry(
            case_id=case_id,
            kind="membership",
            at=owner.clock(),
            actor=actor,
            summary=f"Made {username} {role} through the group {group}" if role else summary,
            details={"username": username, "role": role, "via_group": group},
        )
        logs.add_audit_entry(db, entry)
