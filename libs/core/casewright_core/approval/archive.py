"""The files of a bundle or a package that is being verified."""

import hashlib
import zipfile
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager
from typing import IO, BinaryIO, Self, TypeVar

from pydantic import BaseModel, ValidationError

from casewright_core.digests import spelled
from casewright_core.limits import MAX_FILE_BYTES
from casewright_core.refusal import Refusal
from casewright_core.zips import ZIP_FAULTS

M = TypeVar("M", bound=BaseModel)
_LARGEST_MEMBER = 4 * MAX_FILE_BYTES


class Altered(Exception):
    """It is not what the key's holder exported. Each argument names one difference."""

    def __str__(self) -> str:
        return " ".join(self.args)


def parse(model: type[M], content: bytes, name: str) -> M:
    try:
        return model.model_validate_json(content)
    except ValidationError as error:
        raise Altered(f"{name} is not in the form that Casewright writes.") from error


class Archive:
    def __init__(
        self, names: Iterable[str], open: Callable[[str], AbstractContextManager[IO[bytes]]]
    ) -> None:
        # A zip can hold one name twice, and tools differ on which they show.
        self._names, self._open = list(names), open
        self._known, self._read = set(self._names), set[str]()

    @classmethod
    def of_zip(cls, source: BinaryIO) -> Self:
        try:
            archive = zipfile.ZipFile(source)
        except ZIP_FAULTS as error:
            action = "Give the bundle or the package as it was exported, whole."
            raise Refusal("unreadable-file", "The file is not a zip file.", action) from error
        return cls((name for name in archive.namelist() if not name.endswith("/")), archive.open)

    def unread(self) -> list[str]:
        first = {name: place for place, name in reversed(list(enumerate(self._names)))}
        numbered = enumerate(self._names)
        return [name for place, name in numbered if name not in self._read or first[name] != place]

    def take(self, name: str) -> bytes:
        with self._opened(name) as member:
            if len(content := member.read(_LARGEST_MEMBER + 1)) > _LARGEST_MEMBER:
                raise Altered(f"{name} is larger than anything Casewright writes.")
            return content

    def digest(self, name: str) -> str:
        hashed = hashlib.sha256()
        with self._opened(name) as member:
            while piece := member.read(1 << 20):
                hashed.update(piece)
        return spelled(hashed.hexdigest())

    def lines(self, name: str) -> Iterator[bytes]:
        """One that is longer than any that Casewright writes comes cut, and so does not parse."""
        with self._opened(name) as member:
            while line := member.readline(_LARGEST_MEMBER):
                yield line.removesuffix(b"\n")

    @contextmanager
    def _opened(self, name: str) -> Iterator[IO[bytes]]:
        if name not in self._known:
            raise Altered(f"{name} is missing.")
        self._read.add(name)
        try:
            with self._open(name) as member:
                yield member
        except ZIP_FAULTS as error:
            raise Altered(f"{name} is damaged.") from error
