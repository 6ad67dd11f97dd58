"""Files as they pass between services."""

import hashlib
from collections.abc import Iterator
from typing import Any, Self

import zstandard
from pydantic import BaseModel, Field

from casewright_core.digests import spelled

# Large files are sent, stored and read in pieces of this size.
PIECE_BYTES = 4 << 20
# A frame can unpack to 32,768 times its size, so this bounds the memory that unpacking takes.
_UNPACKED_AT_ONCE = 1 << 10


class Compressed(BaseModel):
    """A case shrinks tenfold, and only the service that reads it ever holds it whole."""

    # One Zstandard frame, which is also what the file store keeps.
    packed: bytes = Field(repr=False)

    @classmethod
    def of(cls, content: bytes, **fields: Any) -> Self:
        return cls(
            packed=zstandard.ZstdCompressor(1, write_checksum=True).compress(content), **fields
        )

    @property
    def size(self) -> int:
        return zstandard.frame_content_size(self.packed)

    def content(self) -> bytes:
        return zstandard.decompress(self.packed)

    def pieces(self) -> Iterator[bytes]:
        """Of the content."""
        return zstandard.ZstdDecompressor().read_to_iter(self.packed)

    def digest(self) -> str:
        """Of the content."""
        hashed = hashlib.sha256()
        for piece in self.pieces():
            hashed.update(piece)
        return spelled(hashed.hexdigest())


class Unpacker:
    """Unpacks one frame as it arrives, and checks it against its digest."""

    def __init__(self) -> None:
        self._hashed, self._frame = hashlib.sha256(), zstandard.ZstdDecompressor().decompressobj()

    def feed(self, packed: bytes) -> Iterator[bytes]:
        """Raises ZstdError if that is no part of the frame."""
        for start in range(0, len(packed), _UNPACKED_AT_ONCE):
            if content := self._frame.decompress(packed[start : start + _UNPACKED_AT_ONCE]):
                self._hashed.update(content)
                yield content

    def gave(self, digest: str) -> bool:
        is_whole = self._frame.eof and not self._frame.unused_data
        return is_whole and spelled(self._hashed.hexdigest()) == digest


class Upload(Compressed):
    name: str


class Document(Compressed):
    """An accepted version: the file, and the ids of what has none in it."""

    id_map: dict[str, str] = Field(repr=False)


class Download(BaseModel):
    name: str
    content: bytes = Field(repr=False)
    media_type: str
    # What the format could not carry.
    losses: list[str] = []
