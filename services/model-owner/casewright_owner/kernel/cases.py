"""The row of a case, and its members."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, fields
from typing import Any

from sqlalchemy import Connection, RowMapping, bindparam, select

from casewright_core.argument.records import Dialect
from casewright_core.digests import digest
from casewright_owner.kernel.accounts import BY_SECRET, Caller
from casewright_owner.kernel.database import Raced
from casewright_owner.kernel.tables import cases, credentials, members, users
from casewright_wire.messages.calls import MemberRole
from casewright_wire.messages.cases import Member
from casewright_wire.messages.snapshots import Counters


@dataclass(frozen=True, slots=True)
class CaseRow:
    id: str
    name: str
    file_name: str
    dialect: Dialect
    created_at: str
    accepted_digest: str
    accepted_key: str
    working_key: str
    counters: Counters
    warnings: list[str]
    revision: int = 0
    stamp: int = 0
    accepted_version: int = 1
    mcp_consent: bool = False
    ai_review_consent: bool = False
    independent_approver: bool = False
    archived: bool = False
    last_event: int = 0
    suspicion_key: str = ""
    needs_rereading: bool = False


_OF_USER = (
    select(cases, members.c.role).join(members).where(members.c.username == bindparam("username"))
)
_ONE_OF_USER = _OF_USER.where(cases.c.id == bindparam("case_id"))
_CALLER_IN_CASE = (
    BY_SECRET.add_columns(members.c.role, *(cases.c[field.name] for field in fields(CaseRow)))
    .outerjoin_from(
        credentials,
        members,
        (members.c.username == credentials.c.username)
        & (members.c.case_id == bindparam("case_id")),
    )
    .outerjoin_from(members, cases)
)
_ROLE_AT = len(fields(Caller))
_UPDATE = cases.update().where(cases.c.id == bindparam("case_id"))


def _with_role(row: RowMapping) -> tuple[CaseRow, MemberRole]:
    columns = dict(row)
    role = columns.pop("role")
    return CaseRow(**columns), role


def membership(db: Connection, username: str, case_id: str) -> tuple[CaseRow, MemberRole] | None:
    row = db.execute(_ONE_OF_USER, {"username": username, "case_id": case_id}).mappings().first()
    return _with_role(row) if row else None


def caller_in(
    db: Connection, secret: str, case_id: str
) -> tuple[Caller | None, tuple[CaseRow, MemberRole] | None]:
    """Whose secret it is, and their membership, in the one query that every call begins with."""
    given = {"digest": digest(secret.encode()), "case_id": case_id}
    row: Sequence[Any] | None = db.execute(_CALLER_IN_CASE, given).first()
    if row is None:
        return None, None
    role = row[_ROLE_AT]
    return Caller(*row[:_ROLE_AT]), (CaseRow(*row[_ROLE_AT + 1 :]), role) if role else None


def by_id(db: Connection, id: str) -> CaseRow:
    return CaseRow(**db.execute(select(cases).filter_by(id=id)).mappings().one())


def memberships(db: Connection, username: str) -> list[tuple[CaseRow, MemberRole]]:
    query = _OF_USER.order_by(cases.c.created_at, cases.c.id)
    return [_with_role(row) for row in db.execute(query, {"username": username}).mappings()]


def add(db: Connection, case: CaseRow) -> None:
    db.execute(cases.insert(), asdict(case))


def update(db: Connection, case_id: str, columns: dict[str, Any]) -> None:
    """For the unit of work alone, which holds the case's lock."""
    db.execute(_UPDATE, {"case_id": case_id, **columns})


def ensure_unchanged(db: Connection, case: CaseRow) -> None:
    if db.scalar(select(cases.c.working_key).where(cases.c.id == case.id)) != case.working_key:
        raise Raced


def list_members(db: Connection, case_id: str) -> list[Member]:
    shown = select(members.c.username, members.c.role, members.c.via_group, users.c.disabled)
    query = shown.join_from(members, users).where(members.c.case_id == case_id)
    return [Member(**row) for row in db.execute(query.order_by(members.c.username)).mappings()]


def set_member(
    db: Connection,
    case_id: str,
    username: str,
    role: MemberRole | None,
    via_group: str | None = None,
) -> None:
    db.execute(members.delete().where(members.c.case_id == case_id, members.c.username == username))
    if role:
        row = {"case_id": case_id, "username": username, "role": role, "via_group": via_group}
        db.execute(members.insert(), row)
