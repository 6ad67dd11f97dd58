"""The files that a command is given, and those it saves."""

import os
import re
import shutil
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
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
    return _as_text(path.name), read(path)


def _as_text(name: str) -> str:
    """Whatever bytes the file system holds for it."""
    return os.fsencode(name).decode(errors="replace")


def of_case(paths: Sequence[Path]) -> dict[Path, tuple[str, bytes]]:
    """The files given and the gsn2x modules that they use, each named from their common folder."""
    from casewright_core.conversion import files_used_by
    from casewright_core.sacm.parsing import check_size

    pending = list(dict.fromkeys(Path(os.path.normpath(path)) for path in paths))
    # A case from someone else must not get to send or quote any file of this machine.
    allowed = [Path.cwd(), *(path.parent.resolve() for path in pending)]
    found, seen = dict[Path, bytes](), {path.resolve() for path in pending}
    for path in pending:
        found[path] = read(path)
        check_size(sum(map(len, found.values())))
        for used in files_used_by(found[path]):
            near = Path(os.path.normpath(path.parent / used.replace("\\", "/")))
            # A name that the system refuses is a module that is missing, as opening will say.
            with suppress(OSError, RuntimeError):
                real = near.resolve()
                is_module = real.suffix in (".yaml", ".yml") and real.is_file()
                if is_module and real not in seen and any(map(real.is_relative_to, allowed)):
                    seen.add(real)
                    pending.append(near)
    top = os.path.commonpath([os.path.normpath(path.absolute().parent) for path in found])
    return {
        path: (_as_text(os.path.relpath(path, top).replace(os.sep, "/")), content)
        for path, content in found.items()
    }


def parts(paths: Sequence[Path]) -> list[tuple[str, tuple[str, bytes]]]:
    """The files of a case, for a multipart body."""
    return [("file", file) for file in of_case(paths).values()]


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
