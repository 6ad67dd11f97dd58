"""The files that a command is given, and those it saves."""

import os
import re
import shutil
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryFile
from typing import BinaryIO
from urllib.parse import unquote

from casewright_core.limits import MAX_FILE_BYTES
from casewright_core.refusal import Refusal


@contextmanager
def opened(path: Path) -> Iterator[BinaryIO]:
    try:
        with path.open("rb") as file:
            yield file
    except OSError as error:
        detail = f"{path} cannot be read: {error.strerror}."
        raise Refusal("unreadable-file", detail, "Check the path.") from error


def read(path: Path) -> bytes:
    with opened(path) as file:
        content = file.read(MAX_FILE_BYTES + 1)
    if len(content) > MAX_FILE_BYTES:
        detail = f"{path} is larger than {MAX_FILE_BYTES // 2**20} MiB, the limit."
        raise Refusal("too-large", detail)
    return content


def named(path: Path) -> tuple[str, bytes]:
    """Its name as text, whatever bytes the file system holds for it, and its content."""
    return os.fsencode(path.name).decode(errors="replace"), read(path)


def save(pieces: Iterable[bytes], path: Path | None, disposition: str) -> Path | None:
    """With no path, to standard output; but a terminal gets a new file of the name offered."""
    if path == Path("-") or (path is None and not sys.stdout.isatty()):
        sys.stdout.buffer.writelines(pieces)
        return None
    offered = re.search(r"filename\*=UTF-8''([^;]+)", disposition)
    name = Path(unquote(offered[1])).name.lstrip(".") if offered else "case"
    # Only a name that the user chose may replace a file.
    target, mode = (path, "wb") if path and not path.is_dir() else ((path or Path()) / name, "xb")
    try:
        # Held apart until it is whole, so that a download that breaks off replaces nothing.
        with TemporaryFile(
            dir=target.parent if os.access(target.parent, os.W_OK) else None
        ) as whole:
            whole.writelines(pieces)
            whole.seek(0)
            with target.open(mode) as file:
                shutil.copyfileobj(whole, file)
    except OSError as error:
        detail = f"{target} cannot be written: {error.strerror}."
        raise Refusal("invalid-request", detail, "Name a file with -o.") from error
    return target
