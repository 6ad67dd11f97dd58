"""Where large content is kept: a folder, or a bucket of S3-compatible storage.

A file is named by the SHA-256 of its content. It goes in and comes out as one Zstandard frame, in
pieces, and is checked against its name both ways. Calls block; `files.py` has what a handler uses.
"""

import os
import re
import shutil
from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, datetime, timedelta
from itertools import chain, islice
from pathlib import Path
from tempfile import NamedTemporaryFile

import zstandard
from obstore.exceptions import BaseError
from obstore.store import LocalStore, S3Store

from casewright_core.refusal import Refusal
from casewright_owner.kernel import deltas
from casewright_owner.settings import Settings
from casewright_wire.files import sync_directory
from casewright_wire.messages.files import PIECE_BYTES, Compressed, Unpacker

# A base is whole, unless it was lost and then written again as a delta.
_DEEPEST = 8
_MARKER, _INCOMING = "casewright-store", "incoming"


class Damaged(Exception):
    """The argument says what the file is, such as "missing"."""


class WrongStore(Refusal):
    """The store answers, and has nothing of this database's."""


class FileStore:
    """One database's files. They have a folder of their own, so that a restored copy of the
    database can use the same bucket and never prune what the original names."""

    def __init__(self, settings: Settings, folder: str) -> None:
        self.folder, self._settings = folder, settings
        self._root = None if settings.store_is_bucket else Path(settings.store_place).absolute()
        self._bucket = None if self._root else _bucket(settings)

    def create(self) -> None:
        with self._failures_named():
            if self._root:
                _make_directory(self._root / self.folder / _INCOMING)
            self._put(f"{self.folder}/{_MARKER}", [b"The files of one Casewright database.\n"])

    def require_own(self) -> None:
        with self._failures_named(), suppress(FileNotFoundError):
            self._objects().head(f"{self.folder}/{_MARKER}")
            return
        raise WrongStore(
            "unavailable",
            f"The file store {self._settings.store_place} is empty, or is not this database's: "
            f"it lacks {self.folder}/{_MARKER}.",
            "Set CASEWRIGHT_STORE to where that folder is. If it is lost, run "
            "`casewright restore --files-only` on a backup.",
        )

    def write(self, digest: str, packed: Iterable[bytes]) -> None:
        """On disk when it returns. If it raises, or is cut short, the store is as it was."""
        with self._failures_named():
            self._put(self._path(digest), _checked(digest, packed))

    def write_like(self, digest: str, file: Compressed, similar: str) -> None:
        """As `write`, but as a delta if that saves much. `similar` must never be deleted."""
        if deltas.is_worth_trying(file):
            with suppress(Damaged):
                base = deltas.base_of(next(self._pieces(similar), b"")) or similar
                whole = self._whole(base)
                if delta := deltas.made(file, whole, base):
                    deque(_checked(digest, [deltas.applied(delta, whole).packed]), 0)
                    with self._failures_named():
                        return self._put(self._path(digest), [delta])
        return self.write(digest, [file.packed])

    def read(self, digest: str) -> Iterator[bytes]:
        """May raise Damaged after the last piece, so trust none until the end."""
        return _checked(digest, self._resolved(digest, 0))

    def piece(self, digest: str, index: int) -> bytes:
        """One piece of what `read` gives. Only a file that is stored in one piece is checked."""
        path, start = self._path(digest), index * PIECE_BYTES
        with self._failures_named(), suppress(FileNotFoundError):
            objects = self._objects()
            if (size := objects.head(path)["size"]) > PIECE_BYTES:
                end = min(size, start + PIECE_BYTES)
                return (
                    objects.get_range(path, start=start, end=end).to_bytes() if start < end else b""
                )
        return self._whole(digest).packed[start : start + PIECE_BYTES]

    def put_incoming(self, name: str, piece: bytes) -> None:
        """A part of an upload. Whatever is left there is deleted as half written."""
        with self._failures_named():
            self._objects().put(self._incoming(name), piece, use_multipart=False)

    def read_incoming(self, name: str) -> bytes:
        with self._failures_named():
            return self._objects().get(self._incoming(name)).bytes().to_bytes()

    def delete_incoming(self, names: Iterable[str]) -> None:
        self._delete(map(self._incoming, names))

    def holds(self, digest: str) -> bool:
        """Whole, and on disk."""
        try:
            deque(self.read(digest), 0)
        except Damaged:
            return False
        if self._root:
            # Its writer may have been killed before it could do this.
            with self._failures_named():
                sync_directory((self._root / self._path(digest)).parent)
        return True

    def delete(self, digests: Iterable[str]) -> None:
        self._delete(map(self._path, digests))

    def delete_half_written(self, age: timedelta) -> None:
        self._delete_under(f"{self.folder}/{_INCOMING}", datetime.now(UTC) - age)

    def destroy(self) -> None:
        """For a folder that no database has come to name."""
        if self._root:
            shutil.rmtree(self._root / self.folder, ignore_errors=True)
        else:
            self._delete_under(self.folder, datetime.max.replace(tzinfo=UTC))

    def _path(self, digest: str) -> str:
        hexadecimal = digest.removeprefix("sha256:")
        return f"{self.folder}/{hexadecimal[:2]}/{hexadecimal}.zst"

    def _incoming(self, name: str) -> str:
        return f"{self.folder}/{_INCOMING}/{name}"

    def _objects(self) -> LocalStore | S3Store:
        if self._bucket:
            return self._bucket
        if not (self._root and self._root.is_dir()):
            raise FileNotFoundError(self._root)
        return LocalStore(self._root)

    def _whole(self, digest: str, depth: int = 0) -> Compressed:
        return Compressed(packed=b"".join(_checked(digest, self._resolved(digest, depth))))

    def _resolved(self, digest: str, depth: int) -> Iterator[bytes]:
        pieces = self._pieces(digest)
        first = next(pieces, b"")
        if (base := deltas.base_of(first)) is None:
            yield from chain([first] if first else [], pieces)
            return
        if depth == _DEEPEST or not re.fullmatch("sha256:[0-9a-f]{64}", base):
            raise Damaged("damaged")
        try:
            packed = deltas.applied(first, self._whole(base, depth + 1)).packed
        except zstandard.ZstdError:
            raise Damaged("damaged") from None
        except Damaged as fault:
            raise Damaged(f"built on {base}, which is {fault}") from None
        for start in range(0, len(packed), PIECE_BYTES):
            yield packed[start : start + PIECE_BYTES]

    def _pieces(self, digest: str) -> Iterator[bytes]:
        path = self._path(digest)
        with self._failures_named(), suppress(FileNotFoundError):
            objects = self._objects()
            size = objects.head(path)["size"]
            # A request for each piece, since one for them all would time out on a slow reader.
            for start in range(0, size, PIECE_BYTES):
                end = min(size, start + PIECE_BYTES)
                yield objects.get_range(path, start=start, end=end).to_bytes()
            return
        self.require_own()
        raise Damaged("missing")

    def _put(self, path: str, pieces: Iterable[bytes]) -> None:
        if not self._root:
            _upload(self._objects(), path, iter(pieces))
            return
        # Our own, because obstore does not fsync: a power cut could tear a file that it replaced.
        target, incoming = self._root / path, self._root / self.folder / _INCOMING
        # A copy of the store may have left out empty folders.
        incoming.mkdir(mode=0o700, exist_ok=True)
        with NamedTemporaryFile(dir=incoming, delete=False) as written:
            try:
                written.writelines(pieces)
                written.flush()
                os.fsync(written.fileno())
                _make_directory(target.parent)
                Path(written.name).replace(target)
            finally:
                Path(written.name).unlink(missing_ok=True)
        sync_directory(target.parent)

    def _delete_under(self, prefix: str, before: datetime) -> None:
        with self._failures_named():
            for found in self._objects().list(prefix):
                self._delete(each["path"] for each in found if each["last_modified"] < before)

    def _delete(self, paths: Iterable[str]) -> None:
        for path in paths:
            with self._failures_named(), suppress(FileNotFoundError):
                self._objects().delete(path)

    @contextmanager
    def _failures_named(self) -> Iterator[None]:
        try:
            yield
        except (BaseError, OSError) as error:
            cause = " ".join(str(error).partition("\n\nDebug source")[0].split())
            detail = f"The file store {self._settings.store_place} failed: {cause}"
            action = "Mend it or its address, then try again."
            raise Refusal("unavailable", detail, action, service="file store") from None


def _bucket(settings: Settings) -> S3Store:
    assert settings.store_access_key
    assert settings.store_secret_key
    endpoint = settings.store_endpoint or f"https://s3.{settings.store_region}.amazonaws.com"
    return S3Store.from_url(
        settings.store_place,
        endpoint=endpoint.rstrip("/"),
        region=settings.store_region,
        access_key_id=settings.store_access_key,
        secret_access_key=settings.store_secret_key,
        client_options={"allow_http": endpoint.startswith("http:"), "timeout": "30s"},
        retry_config={"max_retries": 3, "retry_timeout": timedelta(seconds=10)},
    )


def _upload(objects: LocalStore | S3Store, path: str, pieces: Iterator[bytes]) -> None:
    first = list(islice(pieces, 2))
    if len(first) < 2:
        objects.put(path, b"".join(first), use_multipart=False)
    else:
        objects.put(path, chain(first, pieces), max_concurrency=2)


def _make_directory(path: Path) -> None:
    if not path.parent.is_dir():
        _make_directory(path.parent)
    path.mkdir(mode=0o700, exist_ok=True)
    sync_directory(path.parent)


def _checked(digest: str, packed: Iterable[bytes]) -> Iterator[bytes]:
    unpacker = Unpacker()
    for piece in packed:
        try:
            deque(unpacker.feed(piece), 0)
        except zstandard.ZstdError:
            raise Damaged("damaged") from None
        yield piece
    if not unpacker.gave(digest):
        raise Damaged("damaged")
