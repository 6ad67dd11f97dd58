"""The files that a command is given, and those it saves."""

import os
import re
import sys
from pathlib import Path
from urllib.parse import unquote

from casewright_core.limits import MAX_FILE_BYTES
from casewright_core.refusal import Refusal


def read(path: Path, limit: int | None = MAX_FILE_BYTES) -> bytes:
    try:
        with path.open("rb") as file:
            content = file.read(-1 if limit is None else limit + 1)
    except OSError as error:
        detail = f"{path} cannot be read: {error.strerror}."
        raise Refusal("unreadable-file", detail, "Check the path.") from error
    if limit is not None and len(content) > limit:
        raise Refusal("too-large", f"{path} is larger than {limit // 2**20} MiB, the limit.")
    return content


def named(path: Path) -> tuple[str, bytes]:
    """Its name as text, whatever bytes the file system holds for it, and its content."""
    return os.fsencode(path.name).decode(errors="replace"), read(path)


def save(content: bytes, path: Path | None, disposition: str) -> Path | None:
    """With no path, to standard output; but a terminal gets a new file of the name offered."""
    if path == Path("-") or (path is None and not sys.stdout.isatty()):
        sys.stdout.buffer.write(content)
        return None
    offered = re.search(r"filename\*=UTF-8''([^;]+)", disposition)
    name = Path(unquote(offered[1])).name.lstrip(".") if offered else "case"
    # Only a name that the user chose may replace a file.
    target, mode = (path, "wb") if path and not path.is_dir() else ((path or Path()) / name, "xb")
    try:
        with target.open(mode) as file:
            file.write(content)
    except OSError as error:
        detail = f"{target} cannot be written: {error.strerror}."
        raise Refusal("invalid-request", detail, "Name a file with -o.") from error
    return target
