"""A backup: gzip of JSON lines, being a heading, each row, and a digest of all before it."""

import gzip
import hashlib
import zlib
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import closing
from dataclasses import dataclass
from typing import Any, BinaryIO, TypeVar

import msgspec
from sqlalchemy import Connection

from casewright_core.refusal import Refusal
from casewright_core.timestamps import written
from casewright_owner.kernel import copying, schema
from casewright_owner.kernel.database import Database
from casewright_owner.settings import Settings
from casewright_wire.clock import now

T = TypeVar("T")
_FORMAT = 1
_LONGEST_HEADING = 1 << 16


class _Format(msgspec.Struct):
    casewright_backup: int


class Heading(_Format):
    schema: str
    made_at: str
    # In PEM. It is the gate's, and only passes through here.
    signing_key: str | None


@dataclass(frozen=True)
class Contents:
    heading: Heading
    # By table.
    rows: Counter[str]


def write(settings: Settings, signing_key: str | None, target: BinaryIO) -> Contents:
    """From one transaction, which holds up no writer and sees none."""

    def work(db: Connection) -> Contents:
        revision = schema.revision_of(db)
        if revision is None:
            detail = "Casewright has never used this database."
            raise Refusal("not-found", detail, "Name the server's own with --database.")
        schema.require_known(revision, "The database")
        contents = Contents(Heading(_FORMAT, revision, written(now()), signing_key), Counter())
        digest, packed = hashlib.sha256(), gzip.GzipFile("", "wb", 6, target)

        def put(value: object) -> None:
            line = msgspec.json.encode(value) + b"\n"
            digest.update(line)
            packed.write(line)

        with packed:
            put(contents.heading)
            for row in copying.read_rows(db):
                put(row)
                contents.rows[row[0]] += 1
            put(digest.hexdigest())
        return contents

    with closing(Database(settings, patient=True)) as database:
        return database.read_now(work)


def restore(settings: Settings, source: BinaryIO, keep_key: Callable[[str], None]) -> Contents:
    """In one transaction. `keep_key` is called last in it, and may refuse it all."""
    packed = gzip.GzipFile(fileobj=source)
    first = _line(packed, _LONGEST_HEADING)
    if _decoded(first, _Format).casewright_backup != _FORMAT:
        detail = "The backup was written by a newer Casewright."
        raise Refusal("invalid-request", detail, "Upgrade Casewright.")
    contents = Contents(_decoded(first, Heading), Counter())
    schema.require_known(contents.heading.schema, "The backup")

    def rows() -> Iterator[copying.Row]:
        digest = hashlib.sha256(first)
        while (line := _line(packed)).startswith(b"["):
            digest.update(line)
            row = _decoded(line, tuple[str, dict[str, Any]])
            contents.rows[row[0]] += 1
            yield row
        # Reading on to the end also has gzip check its own sum.
        if _decoded(line, str) != digest.hexdigest() or _line(packed):
            raise _damaged("its digest does not match")

    def work(db: Connection) -> None:
        if schema.revision_of(db) or copying.holds_rows(db):
            raise Refusal(
                "already-exists",
                "The database is already in use, and restore overwrites nothing.",
                "Restore into a new data directory or an empty database.",
            )
        schema.migrate(db, contents.heading.schema)
        reading = rows()
        try:
            copying.write_rows(db, reading)
        except Exception:
            # Damage is known only at the end, and until then can look like any other fault.
            for _ in reading:
                pass
            raise
        schema.migrate(db)
        if contents.heading.signing_key:
            keep_key(contents.heading.signing_key)

    with closing(Database(settings, patient=True)) as database:
        database.write_now(work)
    return contents


def _line(packed: gzip.GzipFile, limit: int = -1) -> bytes:
    try:
        return packed.readline(limit)
    except (gzip.BadGzipFile, EOFError, zlib.error) as error:
        raise _damaged(str(error)) from None


def _decoded(line: bytes, kind: type[T]) -> T:
    try:
        return msgspec.json.decode(line, type=kind)
    except (msgspec.DecodeError, UnicodeDecodeError):
        raise _damaged("a line is missing or unreadable") from None


def _damaged(cause: str) -> Refusal:
    detail = f"The file is damaged, or is no Casewright backup ({cause}). Nothing was restored."
    return Refusal("unreadable-file", detail, "Use another copy.")
