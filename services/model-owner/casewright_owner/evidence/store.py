"""The evidence files that each case has. Two cases with the same content share one file."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from itertools import islice

from sqlalchemy import BigInteger, Boolean, Column, Connection, Index, Table, Text, select

from casewright_core.evidence.files import EvidenceFile, FolderMember
from casewright_core.refusal import Refusal
from casewright_owner.kernel.access import Admitted
from casewright_owner.kernel.files import file_column
from casewright_owner.kernel.tables import case_column, metadata, required

evidence_files = Table(
    "evidence_files",
    metadata,
    case_column(key=True),
    file_column("digest", key=True),
    *required(Text, "name", "kind", "uploaded_at"),
    *required(BigInteger, "size"),
    # Whether an accepted version names it, or a folder that it is in. That never ends.
    *required(Boolean, "accepted"),
    Index("evidence_files_by_age", "accepted", "uploaded_at"),
)

folder_members = Table(
    "folder_members",
    metadata,
    case_column(key=True),
    Column("folder", Text, primary_key=True),
    Column("path", Text, primary_key=True),
    *required(Text, "digest"),
)

_SHOWN = [evidence_files.c[name] for name in EvidenceFile.model_fields]
_IN_QUERY = 1_000


def in_parts(digests: Iterable[str]) -> Iterator[list[str]]:
    """Few enough for one query."""
    rest = iter(sorted(set(digests) - {""}))
    while some := list(islice(rest, _IN_QUERY)):
        yield some


def held(
    db: Connection, case_id: str, digests: Iterable[str], *, only_accepted: bool = False
) -> dict[str, EvidenceFile]:
    query = select(*_SHOWN).filter_by(case_id=case_id)
    query = query.filter_by(accepted=True) if only_accepted else query
    return {
        row.digest: EvidenceFile(**row._asdict())
        for some in in_parts(digests)
        for row in db.execute(query.where(evidence_files.c.digest.in_(some)))
    }


def visible(db: Connection, by: Admitted, digests: Iterable[str]) -> dict[str, EvidenceFile]:
    return held(db, by.case.id, digests, only_accepted=not by.is_at_least("viewer"))


def find(db: Connection, by: Admitted, digest: str) -> EvidenceFile:
    """A file that an assessor may not see is refused in the same words as one that is not there."""
    if digest.isprintable() and (file := visible(db, by, [digest]).get(digest)):
        return file
    raise Refusal(
        "not-found",
        f"This case has no file with the digest {digest[:80]!r}.",
        "The record may be only a reference. Ask the team to upload the file.",
    )


def members_of(db: Connection, case_id: str, folder: str) -> list[FolderMember]:
    listed = folder_members.c
    is_same = (evidence_files.c.case_id == listed.case_id) & (
        evidence_files.c.digest == listed.digest
    )
    query = select(listed.path, *_SHOWN).join_from(folder_members, evidence_files, is_same)
    rows = db.execute(query.where(listed.case_id == case_id, listed.folder == folder))
    return sorted((FolderMember(**row._asdict()) for row in rows), key=lambda each: each.path)


def add(
    db: Connection, case_id: str, file: EvidenceFile, at: str, members: Mapping[str, str] = {}
) -> EvidenceFile:
    """A file that the case has already keeps its name, and begins its time of grace again."""
    own = evidence_files.update().filter_by(case_id=case_id, digest=file.digest)
    if db.execute(own.values(uploaded_at=at)).rowcount:
        return held(db, case_id, [file.digest])[file.digest]
    row = dict(file) | {"case_id": case_id, "uploaded_at": at, "accepted": False}
    db.execute(evidence_files.insert(), row)
    if rows := [{"path": path, "digest": digest} for path, digest in members.items()]:
        db.execute(folder_members.insert().values(case_id=case_id, folder=file.digest), rows)
    return file


def with_members(db: Connection, case_id: str, digests: Iterable[str]) -> set[str]:
    query, found = select(folder_members.c.digest).filter_by(case_id=case_id), set(digests)
    for some in in_parts(found):
        found.update(db.scalars(query.where(folder_members.c.folder.in_(some))))
    return found


def accept(db: Connection, case_id: str, digests: Iterable[str]) -> None:
    marking = evidence_files.update().filter_by(case_id=case_id, accepted=False)
    for some in in_parts(with_members(db, case_id, digests)):
        db.execute(marking.where(evidence_files.c.digest.in_(some)).values(accepted=True))


def forget(db: Connection, case_id: str, digests: Collection[str]) -> None:
    for some in in_parts(digests):
        for column in (evidence_files.c.digest, folder_members.c.folder):
            db.execute(column.table.delete().filter_by(case_id=case_id).where(column.in_(some)))
