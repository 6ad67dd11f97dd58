"""The data directory: private, writable and used by one server."""

import fcntl
import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from casewright_core.refusal import Refusal


def prepare_directory(data: Path) -> None:
    # Also for the files to come, in a directory that someone else made open.
    os.umask(0o077)
    try:
        data.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=data).close()
    except OSError as error:
        cause = "it is not a directory" if isinstance(error, FileExistsError) else error.strerror
        raise _unusable(data, cause) from error


@contextmanager
def sole_use(data: Path) -> Iterator[None]:
    """The system drops the lock with the process, however that ends."""
    prepare_directory(data)
    try:
        lock = (data / "serve.lock").open("a+")
    except OSError as error:
        raise _unusable(data, error.strerror) from error
    with lock:
        try:
            fcntl.lockf(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except (BlockingIOError, PermissionError) as error:
            lock.seek(0)
            raise Refusal(
                "unavailable",
                f"Another server (process {lock.read()}) is using {data}.",
                "Stop it, or give this one its own directory with --data.",
            ) from error
        lock.truncate(0)
        print(os.getpid(), end="", file=lock, flush=True)
        yield


def _unusable(data: Path, cause: str | None) -> Refusal:
    return Refusal(
        "unavailable",
        f"Cannot keep data in {data}: {cause}.",
        "Name a directory that you may write to, with --data or CASEWRIGHT_DATA.",
    )
