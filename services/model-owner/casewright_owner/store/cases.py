"""Cases, their members and their accepted versions."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, fields
from typing import Any

import zstandard
from pydantic import TypeAdapter
from sqlalchemy import Connection, RowMapping, bindparam, select

from casewright_core.argument.records import Dialect
from casewright_core.digests import digest
from casewright_core.queries.views import Change
from casewright_core.refusal import Refusal
from casewright_owner.store.accounts import BY_SECRET, Caller
from casewright_owner.store.database import Raced
from casewright_owner.store.tables import cases, credentials, members, originals, users, versions
from casewright_wire.messages.cases import Member, MemberRole
from casewright_wire.messages.files import Document, Upload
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
    suspicion_key: str = ""
    needs_rereading: bool = False


_CHANGES = TypeAdapter(list[Change])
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
_ADVANCE = cases.update().where(
    cases.c.id == bindparam("case_id"), cases.c.stamp == bindparam("as_read")
)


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


def add(db: Connection, case: CaseRow, uploads: Sequence[Upload]) -> None:
    db.execute(cases.insert(), asdict(case))
    for position, upload in enumerate(uploads):
        db.execute(originals.insert(), {"case_id": case.id, "position": position, **dict(upload)})


def advance(db: Connection, case: CaseRow, **changed: Any) -> None:
    """Compare and set. Every write to a case begins here, which also orders them."""
    values = {"case_id": case.id, "as_read": case.stamp, "stamp": case.stamp + 1, **changed}
    if db.execute(_ADVANCE, values).rowcount != 1:
        raise Raced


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


def add_version(
    db: Connection,
    case_id: str,
    version: int,
    document: Document,
    based_on: int | None = None,
    authors: Sequence[str] = (),
    sequence: int | None = None,
    changes: list[Change] | None = None,
) -> None:
    place: dict[str, Any] = {
        "case_id": case_id,
        "version": version,
        "based_on": based_on,
        "sequence": sequence,
    }
    place["changes"] = None if changes is None else zstandard.compress(_CHANGES.dump_json(changes))
    db.execute(versions.insert(), place | dict(document) | {"authors": sorted(set(authors))})


def document(db: Connection, case: CaseRow, version: int | None = None) -> Document:
    query = select(versions.c.packed, versions.c.id_map).where(
        versions.c.case_id == case.id, versions.c.version == (version or case.accepted_version)
    )
    if row := db.execute(query).mappings().first():
        return Document(**row)
    raise no_such_version(case, version)


def no_such_version(case: CaseRow, version: int | None) -> Refusal:
    detail = f"There is no version {version}; the latest is {case.accepted_version}."
    return Refusal("not-found", detail)


def sequence_of(db: Connection, case_id: str, version: int) -> int | None:
    """Of the audit entry that made a version after the first, if there is such a version."""
    query = select(versions.c.sequence).filter_by(case_id=case_id, version=version)
    sequence: int | None = db.scalar(query)
    return sequence


def changes_by_version(db: Connection, case: CaseRow) -> dict[int, list[Change]]:
    query = select(versions.c.version, versions.c.changes).where(
        versions.c.case_id == case.id, versions.c.version.between(2, case.accepted_version)
    )
    rows = db.execute(query.order_by(versions.c.version))
    return {number: _CHANGES.validate_json(zstandard.decompress(each)) for number, each in rows}


def lineage(db: Connection, case_id: str, version: int | None) -> dict[int, list[str]]:
    """The versions whose changes a version holds, each with their authors."""
    query = select(versions.c.version, versions.c.based_on, versions.c.authors)
    rows = {row.version: row for row in db.execute(query.where(versions.c.case_id == case_id))}
    held = {}
    while version:
        held[version] = rows[version].authors
        version = rows[version].based_on
    return held


def uploads(db: Connection, case_id: str) -> list[Upload]:
    query = select(originals.c.name, originals.c.packed).where(originals.c.case_id == case_id)
    return [Upload(**row) for row in db.execute(query.order_by(originals.c.position)).mappings()]
