"""Keeping files for rows to name, reading them back, and pruning those that no row names.

A writer calls `keep`, outside any transaction, and then commits a row with the digest in a
`file_column`. Every such column refers to the table `files`, so the database itself refuses to
forget a file that a row names, and to name a file that it has forgotten.
"""

import asyncio
import hashlib
import logging
from collections.abc import Callable, Iterable, Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from datetime import datetime, timedelta
from functools import partial
from typing import TypeVar

import zstandard
from sqlalchemy import (
    Column,
    ColumnElement,
    Connection,
    ForeignKey,
    Table,
    Text,
    exists,
    or_,
    select,
)

from casewright_core.digests import spelled
from casewright_core.refusal import Refusal
from casewright_core.timestamps import written
from casewright_owner.kernel import timers
from casewright_owner.kernel.file_store import Damaged
from casewright_owner.kernel.owner import Owner
from casewright_owner.kernel.tables import discarded_files, file_store, files
from casewright_wire.messages.files import Compressed

log = logging.getLogger(__name__)
T = TypeVar("T")
# Longer than a writer takes from `keep` to its commit, and than a backup takes.
UNNAMED_LIFE = timedelta(days=1)
_DISCARDED_AT_ONCE = 20
# Far longer than the store's timeouts let a run take over that many, so its run has died.
_ABANDONED_AFTER = timedelta(hours=1)
# Its own, so that a store that hangs holds up nothing else.
_THREADS = ThreadPoolExecutor(8, thread_name_prefix="file-store")


def file_column(name: str, *, nullable: bool = False, key: bool = False) -> Column[str]:
    refers = ForeignKey("files.digest")
    return Column(name, Text, refers, nullable=nullable, primary_key=key, index=True)


def folder_of(db: Connection) -> str:
    """Of this database's files, within the store."""
    return str(db.execute(select(file_store.c.folder)).scalar_one())


def is_named(known: Table = files) -> ColumnElement[bool]:
    keys = (key for table in known.metadata.tables.values() for key in table.foreign_keys)
    return or_(*(exists().where(k.parent == known.c.digest) for k in keys if k.references(known)))


async def keep(
    owner: Owner, contents: Mapping[str, Compressed], like: Mapping[str, str] = {}
) -> None:
    """By digest. A file that is there already is left alone, or mended if it is damaged.

    `like` may give, for a digest, that of a similar file which a row names for good.
    """

    def write() -> None:
        owner.store.require_own()
        for digest, file in contents.items():
            if owner.store.holds(digest):
                continue
            if digest in like:
                owner.store.write_like(digest, file, like[digest])
            else:
                owner.store.write(digest, [file.packed])

    await _claim_all(owner, set(contents))
    await in_thread(write)


async def keep_streamed(owner: Owner, digest: str, size: int, content: Iterable[bytes]) -> None:
    """As `keep`, for a file that is never whole in memory. `content` is read in another thread."""

    def packed() -> Iterator[bytes]:
        frame = zstandard.ZstdCompressor(1, write_checksum=True).compressobj(size)
        yield from filter(None, map(frame.compress, content))
        yield frame.flush()

    def write() -> None:
        owner.store.require_own()
        if not owner.store.holds(digest):
            owner.store.write(digest, packed())
            return
        # Or knowing a digest would be enough to claim another case's file.
        hashed = hashlib.sha256()
        for piece in content:
            hashed.update(piece)
        if spelled(hashed.hexdigest()) != digest:
            raise Damaged("damaged")

    await _claim_all(owner, {digest})
    try:
        await in_thread(write)
    except (Damaged, zstandard.ZstdError):
        detail = "The file was damaged on its way to the file store."
        raise Refusal("unavailable", detail, "Upload it again.", service="file store") from None


async def _claim_all(owner: Owner, digests: set[str]) -> None:
    # Claims take turns with each other and with pruning, as if they were one more case.
    if not await owner.database.write(partial(_claim, digests=digests), "files"):
        detail = "An unused copy of this file is being deleted just now."
        raise Refusal("unavailable", detail, service="file store")


def _claim(db: Connection, digests: set[str]) -> bool:
    """Comes before the write, so that pruning neither misses these files nor takes them."""
    if db.scalar(select(exists().where(discarded_files.c.digest.in_(digests)))):
        return False
    known = files.update().where(files.c.digest.in_(digests)).values(unnamed_since=None)
    if new := digests - set(db.scalars(known.returning(files.c.digest))):
        db.execute(files.insert(), [{"digest": digest} for digest in new])
    return True


async def read(owner: Owner, digest: str, what: str) -> Compressed:
    """`what` names the file for a person, such as "The file of version 3"."""
    with _damage_named(digest, what):
        return Compressed(packed=await in_thread(lambda: b"".join(owner.store.read(digest))))


async def read_piece(owner: Owner, digest: str, index: int, what: str) -> bytes:
    """Whoever joins the pieces must check them."""
    with _damage_named(digest, what):
        return await in_thread(partial(owner.store.piece, digest, index))


@contextmanager
def _damage_named(digest: str, what: str) -> Iterator[None]:
    try:
        yield
    except Damaged as fault:
        detail = f"{what} is {fault} in the file store ({digest})."
        log.error("%s", detail)
        action = "Tell the operator, who can mend it with `casewright restore --files-only`."
        raise Refusal("internal-error", detail, action) from None


async def in_thread(work: Callable[[], T]) -> T:
    try:
        return await asyncio.get_running_loop().run_in_executor(_THREADS, work)
    except Refusal as refusal:
        # The cause names paths and hosts, and is for the log.
        log.error("%s", refusal)
        detail = "The file store failed, or is not this database's."
        raise Refusal("unavailable", detail, service="file store") from None


@timers.regularly("files")
async def _prune(owner: Owner, reached: datetime) -> None:
    """A file stays in `discarded_files` until it is gone, and cannot be claimed meanwhile."""
    await in_thread(owner.store.require_own)
    await owner.database.write(partial(_note_unnamed, reached=reached))
    while digests := await owner.database.write(partial(_discard_some, reached=reached)):
        await in_thread(partial(owner.store.delete, digests))
        await owner.database.write(partial(_forget, digests=digests))
    await in_thread(partial(owner.store.delete_half_written, UNNAMED_LIFE))


def _note_unnamed(db: Connection, reached: datetime) -> None:
    since = files.c.unnamed_since
    db.execute(files.update().where(since.is_not(None), is_named()).values(unnamed_since=None))
    newly = files.update().where(since.is_(None), ~is_named())
    db.execute(newly.values(unnamed_since=written(reached)))


def _discard_some(db: Connection, reached: datetime) -> list[str]:
    """First come those that an earlier run did not live to delete."""
    overdue = files.c.unnamed_since < written(reached - UNNAMED_LIFE)
    query = select(files.c.digest).where(overdue, ~is_named()).limit(_DISCARDED_AT_ONCE)
    abandoned = discarded_files.c.since < written(reached - _ABANDONED_AFTER)
    left = select(discarded_files.c.digest).where(abandoned).limit(_DISCARDED_AT_ONCE)
    if digests := list(db.scalars(left).all() or db.scalars(query)):
        _forget(db, digests)
        db.execute(files.delete().where(files.c.digest.in_(digests)))
        rows = [{"digest": digest, "since": written(reached)} for digest in digests]
        db.execute(discarded_files.insert(), rows)
    return digests


def _forget(db: Connection, digests: list[str]) -> None:
    db.execute(discarded_files.delete().where(discarded_files.c.digest.in_(digests)))
