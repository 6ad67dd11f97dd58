"""The roles that the issuer's groups have in cases."""

from collections.abc import Mapping

from sqlalchemy import (
    Column,
    Connection,
    Table,
    Text,
    select,
)

from casewright_owner.kernel.tables import (
    case_column,
    members,
    metadata,
    required,
    user_groups,
)
from casewright_wire.messages.calls import MemberRole
from casewright_wire.messages.cases import Member

group_roles = Table(
    "group_roles",
    metadata,
    case_column(key=True),
    Column("name", Text, primary_key=True, index=True),
    *required(Text, "role"),
)

# Keycloak gives a group as its path, so the group `safety` comes as `/safety`.
_OFFERS = select(user_groups.c.username, group_roles).join_from(
    user_groups, group_roles, user_groups.c.name.in_([group_roles.c.name, "/" + group_roles.c.name])
)
_THROUGH_GROUPS = select(members).where(members.c.via_group.is_not(None))


def are_used(db: Connection) -> bool:
    return db.execute(select(group_roles).limit(1)).first() is not None


def of_case(db: Connection, case_id: str) -> dict[str, MemberRole]:
    rows = db.execute(select(group_roles).filter_by(case_id=case_id))
    return dict(sorted((row.name, row.role) for row in rows))


def replace(db: Connection, case_id: str, roles: Mapping[str, MemberRole]) -> None:
    db.execute(group_roles.delete().filter_by(case_id=case_id))
    for name, role in roles.items():
        db.execute(group_roles.insert(), {"case_id": case_id, "name": name, "role": role})


def offers(db: Connection, case_id: str, username: str | None) -> list[Member]:
    """Each role that a group offers in the case: to one user, or to anyone."""
    query = _OFFERS.where(group_roles.c.case_id == case_id)
    if username:
        query = query.where(user_groups.c.username == username)
    return [Member(username=r.username, role=r.role, via_group=r.name) for r in db.execute(query)]


def cases_touching(db: Connection, username: str) -> list[str]:
    """Where the user has, or is offered, a role through a group."""
    held = db.execute(_THROUGH_GROUPS.where(members.c.username == username)).all()
    offered = db.execute(_OFFERS.where(user_groups.c.username == username)).all()
    return sorted({row.case_id for row in (*held, *offered)})
