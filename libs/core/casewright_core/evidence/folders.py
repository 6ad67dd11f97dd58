"""Several files as one piece of evidence.

A folder is its listing: a heading, then a line for each file with its digest and its path. The
folder's digest is that of the listing, which is stored and sent like any other file.
"""

import re
import unicodedata
from collections.abc import Mapping

from casewright_core.digests import spelled
from casewright_core.limits import MAX_FOLDER_FILES
from casewright_core.refusal import Refusal

_HEADING = "casewright folder 1\n"
_LINE = re.compile(r"([0-9a-f]{64})  ([^\x00-\x1f\\]{1,1000})")


def is_listing(head: bytes) -> bool:
    return head.startswith(_HEADING.encode())


def write_listing(digests: Mapping[str, str]) -> bytes:
    """By path, with forward slashes. macOS and Linux may spell one accent differently."""
    paths = {unicodedata.normalize("NFC", path): each for path, each in digests.items()}
    if len(paths) < len(digests):
        raise _unfit("Two of its files have the same name, but for the spelling of an accent.")
    lines = (f"{paths[path].removeprefix('sha256:')}  {path}\n" for path in sorted(paths))
    listing = "".join([_HEADING, *lines]).encode(errors="backslashreplace")
    read_listing(listing)
    return listing


def read_listing(content: bytes) -> dict[str, str]:
    """Each path, with the digest of its file."""
    lines = content.decode(errors="replace").removeprefix(_HEADING).removesuffix("\n").split("\n")
    if len(lines) > MAX_FOLDER_FILES:
        raise Refusal("too-large", f"A folder may have {MAX_FOLDER_FILES:,} files, and has more.")
    digests: dict[str, str] = {}
    for line in lines:
        found = _LINE.fullmatch(line)
        if not found or found[2] in digests or {"", ".", ".."} & set(found[2].split("/")):
            raise _unfit(f"A folder cannot list {line[66:166] or line[:100]!r}.")
        digests[found[2]] = spelled(found[1])
    return digests


def _unfit(detail: str) -> Refusal:
    return Refusal("unreadable-file", detail, "Rename the file, or leave it out.")
