"""Hashing the local files that solutions cite."""

import hashlib
import re
from pathlib import Path

from casewright_core.refusal import Refusal


def is_local(location: str) -> bool:
    return bool(location) and not re.match(r"[A-Za-z][A-Za-z0-9+.-]+:", location)


def digest_of(root: Path, location: str) -> str:
    """Anyone who can edit the case chooses a location, so none may lead out of the root."""
    written = location.replace("\\", "/")
    try:
        # What follows # is a place within the file, unless it is part of its name.
        paths = [(root / name).resolve() for name in (written, written.partition("#")[0])]
        if not all(path.is_relative_to(root.resolve()) for path in paths):
            raise Refusal("invalid-request", f"it lies outside {root}")
        path = next((path for path in paths if path.is_file()), None)
        if path is None:
            raise Refusal("not-found", f"there is no such file in {root}")
        with path.open("rb") as file:
            return "sha256:" + hashlib.file_digest(file, "sha256").hexdigest()
    except (OSError, RuntimeError) as error:
        raise Refusal("unreadable-file", f"it cannot be read: {error}") from error
