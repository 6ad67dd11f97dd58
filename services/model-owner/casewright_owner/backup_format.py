"""A backup is one gzip stream of JSON lines: a heading, each row, the files, and their digest.

A file comes in pieces, each being a line and then as many raw bytes as that line says. Its last
piece is empty. In version 1 there are no files, since the rows held them.
"""

import gzip
import hashlib
import zlib
from collections.abc import Iterable, Iterator
from typing import Any, BinaryIO, TypeVar

import msgspec

from casewright_core.refusal import Refusal
from casewright_owner.kernel.copying import Row
from casewright_wire.messages.files import PIECE_BYTES

T = TypeVar("T")
VERSION = 2
_LONGEST_HEADING = 1 << 16


class _Format(msgspec.Struct):
    casewright_backup: int


class Heading(_Format):
    schema: str
    made_at: str
    # In PEM. It is the gate's, and only passes through here.
    signing_key: str | None


class _Piece(msgspec.Struct):
    file: str
    bytes: int


class Writer:
    def __init__(self, packed: gzip.GzipFile) -> None:
        self._packed, self._digest = packed, hashlib.sha256()

    def line(self, value: Heading | Row | _Piece | str) -> None:
        self._put(msgspec.json.encode(value) + b"\n")

    def file(self, digest: str, pieces: Iterable[bytes]) -> None:
        try:
            for piece in pieces:
                self.line(_Piece(digest, len(piece)))
                self._put(piece)
        finally:
            self.line(_Piece(digest, 0))

    def seal(self) -> None:
        self.line(self._digest.hexdigest())

    def _put(self, data: bytes) -> None:
        self._digest.update(data)
        self._packed.write(data)


class Reader:
    """Take `rows`, then `files`, then `finish`. Each passes over what was left of those before."""

    def __init__(self, source: BinaryIO) -> None:
        self._packed, self._digest = gzip.GzipFile(fileobj=source), hashlib.sha256()
        self._line = self._read(_LONGEST_HEADING)
        if _decoded(self._line, _Format).casewright_backup not in (1, VERSION):
            detail = "The backup was written by a newer Casewright."
            raise Refusal("invalid-request", detail, "Upgrade Casewright.")
        self.heading = _decoded(self._line, Heading)
        self._advance()

    def rows(self) -> Iterator[Row]:
        while self._line.startswith(b"["):
            row = _decoded(self._line, tuple[str, dict[str, Any]])
            self._advance()
            yield row

    def files(self) -> Iterator[tuple[str, Iterator[bytes]]]:
        for _ in self.rows():
            pass
        while self._line.startswith(b"{"):
            pieces = self._pieces()
            yield _decoded(self._line, _Piece).file, pieces
            for _piece in pieces:
                pass

    def finish(self) -> None:
        for _ in self.files():
            pass
        # Reading on to the end also has gzip check its own sum.
        if _decoded(self._line, str) != self._digest.hexdigest() or self._read():
            raise _damaged("its digest does not match")

    def _pieces(self) -> Iterator[bytes]:
        while size := _decoded(self._line, _Piece).bytes:
            if not 0 < size <= PIECE_BYTES:
                raise _damaged("a piece has an impossible size")
            piece = self._read(size, raw=True)
            self._advance(piece)
            yield piece
        self._advance()

    def _advance(self, piece: bytes = b"") -> None:
        self._digest.update(self._line)
        self._digest.update(piece)
        self._line = self._read()

    def _read(self, limit: int = -1, *, raw: bool = False) -> bytes:
        try:
            return self._packed.read(limit) if raw else self._packed.readline(limit)
        except (gzip.BadGzipFile, EOFError, zlib.error) as error:
            raise _damaged(str(error)) from None


def _decoded(line: bytes, kind: type[T]) -> T:
    try:
        return msgspec.json.decode(line, type=kind)
    except (msgspec.DecodeError, UnicodeDecodeError):
        raise _damaged("a line is missing or unreadable") from None


def _damaged(cause: str) -> Refusal:
    detail = f"The file is damaged, or is no Casewright backup ({cause})."
    return Refusal("unreadable-file", detail, "Use another copy.")
