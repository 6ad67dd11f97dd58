"""Making a file that must survive a crash whole, or not be there."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import NamedTemporaryFile
from typing import BinaryIO, cast


@contextmanager
def created(path: Path) -> Iterator[BinaryIO]:
    """Readable by its owner alone. Raises FileExistsError rather than replace another."""
    with NamedTemporaryFile(dir=path.parent, prefix=f".{path.name}.") as written:
        yield cast(BinaryIO, written)
        written.flush()
        os.fsync(written.fileno())
        os.link(written.name, path)
    sync_directory(path.parent)


def sync_directory(path: Path) -> None:
    """A file's name is on disk only once this has returned for its directory."""
    directory = os.open(path, os.O_RDONLY)
    try:
        os.fsync(directory)
    finally:
        os.close(directory)
