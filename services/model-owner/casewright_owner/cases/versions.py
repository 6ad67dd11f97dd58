"""A case's accepted versions, and the uploads that a converted case was made from."""

from collections.abc import Iterable, Sequence
from typing import Any

from sqlalchemy import JSON, Column, Connection, Integer, Table, Text, select

from casewright_core.refusal import Refusal
from casewright_owner.cases.documents import StoredDocument
from casewright_owner.kernel.cases import CaseRow
from casewright_owner.kernel.files import file_column
from casewright_owner.kernel.tables import case_column, metadata, optional, required

versions = Table(
    "versions",
    metadata,
    case_column(key=True),
    Column("version", Integer, primary_key=True),
    # The version whose content it continues: the one before it, or the one it reverted to.
    *optional(Integer, "based_on"),
    *required(JSON, "authors"),
    file_column("digest"),
    file_column("id_map_digest"),
    # The audit entry that made it. The first version has none.
    *optional(Integer, "sequence"),
)

# The uploads that a converted case was made from.
originals = Table(
    "originals",
    metadata,
    case_column(key=True),
    Column("position", Integer, primary_key=True),
    *required(Text, "name"),
    file_column("digest"),
)


def add(
    db: Connection,
    case_id: str,
    version: int,
    document: StoredDocument,
    based_on: int | None = None,
    authors: Sequence[str] = (),
    sequence: int | None = None,
) -> None:
    place: dict[str, Any] = {
        "case_id": case_id,
        "version": version,
        "based_on": based_on,
        "sequence": sequence,
    }
    db.execute(versions.insert(), place | document.columns() | {"authors": sorted(set(authors))})


def document(db: Connection, case: CaseRow, version: int | None = None) -> StoredDocument:
    version = version or case.accepted_version
    query = select(versions.c.digest, versions.c.id_map_digest)
    query = query.filter_by(case_id=case.id, version=version)
    if row := db.execute(query).mappings().first():
        return StoredDocument(**row, name=f"version {version} of case {case.id}")
    raise no_such_version(case, version)


def no_such_version(case: CaseRow, version: int | None) -> Refusal:
    detail = f"There is no version {version}; the latest is {case.accepted_version}."
    return Refusal("not-found", detail)


def sequence_of(db: Connection, case_id: str, version: int) -> int | None:
    """Of the audit entry that made a version after the first, if there is such a version."""
    query = select(versions.c.sequence).filter_by(case_id=case_id, version=version)
    sequence: int | None = db.scalar(query)
    return sequence


def lineage(db: Connection, case_id: str, version: int | None) -> dict[int, list[str]]:
    """The versions whose changes a version holds, each with their authors."""
    query = select(versions.c.version, versions.c.based_on, versions.c.authors)
    rows = {row.version: row for row in db.execute(query.where(versions.c.case_id == case_id))}
    held = {}
    while version:
        held[version] = rows[version].authors
        version = rows[version].based_on
    return held


def add_uploads(db: Connection, case_id: str, files: Iterable[tuple[str, str]]) -> None:
    """Each is a name and a digest."""
    for position, (name, digest) in enumerate(files):
        row = {"case_id": case_id, "position": position, "name": name, "digest": digest}
        db.execute(originals.insert(), row)


def uploads(db: Connection, case_id: str) -> list[tuple[str, str]]:
    query = select(originals.c.name, originals.c.digest).where(originals.c.case_id == case_id)
    return [(name, digest) for name, digest in db.execute(query.order_by(originals.c.position))]
