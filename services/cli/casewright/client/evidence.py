"""Finding, hashing and judging the local files that evidence records cite."""

import hashlib
import os
import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from itertools import islice, takewhile
from pathlib import Path
from urllib.parse import unquote

from casewright_core.digests import digest, spelled
from casewright_core.evidence.folders import write_listing
from casewright_core.evidence.judging import Candidate, judge, to_read
from casewright_core.evidence.kinds import HEAD_BYTES, kind_of
from casewright_core.evidence.outcome import Outcome
from casewright_core.limits import MAX_FOLDER_FILES
from casewright_core.refusal import Refusal

# How the summary of a record begins while its file cannot be read.
UNREAD = "The file cannot be read: "
# What file managers and Git leave in a folder on one machine and not on another.
_LITTER = frozenset((".ds_store", "thumbs.db", "desktop.ini", ".git"))
_WILDCARDS = {"**/": "(?:.*/)?", "**": ".*", "*": "[^/]*", "?": "[^/]"}


def is_local(location: str) -> bool:
    return bool(location) and not re.match(r"[A-Za-z][A-Za-z0-9+.-]+:", location)


@dataclass(frozen=True)
class LocalItem:
    """A file, or the files of a folder or a glob."""

    digest: str
    name: str
    files: dict[Candidate, Path]
    listing: bytes | None = None


class LocalEvidence:
    """Anyone who can edit the case chooses a location, so none may lead out of the root."""

    def __init__(self, root: Path) -> None:
        self._root = root.resolve()
        self.item = cache(self._item)
        self.outcome = cache(self._outcome)

    def _item(self, location: str) -> LocalItem:
        """The detail of a refusal goes into the case, so it names no path of this machine."""
        try:
            return self._found(location.replace("\\", "/"))
        except (OSError, RuntimeError, ValueError) as error:
            cause = getattr(error, "strerror", None) or "its path leads nowhere"
            raise Refusal("unreadable-file", cause.lower()) from error

    def _outcome(self, location: str, criterion: str) -> Outcome | None:
        """None if there is nothing to judge."""
        files = self.item(location).files
        chosen = to_read(criterion, list(files))
        if chosen is None or isinstance(chosen, Outcome):
            return chosen
        return judge(chosen[0], [(each.path, _content(each, files[each])) for each in chosen[1]])

    def _found(self, written: str) -> LocalItem:
        # What follows # is a place within the file, and %20 a space, unless the name has them.
        plain = written.partition("#")[0]
        spellings = [
            form
            for name in dict.fromkeys(filter(None, (written, plain, unquote(plain))))
            for form in (name, *(unicodedata.normalize(f, name) for f in ("NFC", "NFD")))
        ]
        for name in spellings:
            if (path := self._inside(self._root / name)).is_file():
                file = _hashed("", path)
                return LocalItem(file.digest, Path(name).name, {file: path})
            if path.is_dir():
                return self._folder(path, "**")
        for name in spellings:
            fixed = "/".join(takewhile(lambda part: not re.search("[*?]", part), name.split("/")))
            if fixed != name and (path := self._inside(self._root / fixed)).is_dir():
                return self._folder(path, name.removeprefix(fixed).lstrip("/"))
        raise Refusal("not-found", "there is no such file")

    def _folder(self, folder: Path, glob: str) -> LocalItem:
        paths = dict(islice(self._matching(folder, glob), MAX_FOLDER_FILES + 1))
        if not paths:
            raise Refusal("not-found", "it covers no file")
        if len(paths) > MAX_FOLDER_FILES:
            raise Refusal("too-large", f"it covers more than {MAX_FOLDER_FILES:,} files")
        files = {_hashed(name, paths[name]): paths[name] for name in sorted(paths)}
        listing = write_listing({file.path: file.digest for file in files})
        return LocalItem(digest(listing), folder.name or "folder", files, listing)

    def _matching(self, folder: Path, glob: str) -> Iterator[tuple[str, Path]]:
        parts = re.split(r"(\*\*/|\*\*|\*|\?)", unicodedata.normalize("NFC", glob))
        pattern = re.compile("".join(_WILDCARDS.get(p) or re.escape(p) for p in parts), re.DOTALL)
        pending = [(folder, "")]
        while pending:
            path, prefix = pending.pop()
            for entry in list(os.scandir(path)):
                name = prefix + entry.name
                if entry.name.lower() in _LITTER or entry.name.startswith("._"):
                    continue
                if not entry.is_dir():
                    if pattern.fullmatch(unicodedata.normalize("NFC", name)):
                        yield name, self._inside(Path(entry))
                elif "**" in glob or name.count("/") < glob.count("/"):
                    if entry.is_symlink():
                        raise Refusal("unreadable-file", f"{name} is a link to another folder")
                    pending.append((Path(entry), f"{name}/"))

    def _inside(self, path: Path) -> Path:
        if not (resolved := path.resolve()).is_relative_to(self._root):
            raise Refusal("invalid-request", "it lies outside the root")
        return resolved


def _hashed(name: str, path: Path) -> Candidate:
    if not path.is_file():
        raise Refusal("unreadable-file", f"{name} is no ordinary file")
    with path.open("rb") as file:
        kind = kind_of(file.read(HEAD_BYTES))
        file.seek(0)
        hashed = spelled(hashlib.file_digest(file, "sha256").hexdigest())
        return Candidate(name, hashed, file.tell(), kind)


def _content(file: Candidate, path: Path) -> bytes:
    try:
        if digest(content := path.read_bytes()) == file.digest:
            return content
    except OSError as error:
        raise Refusal("unreadable-file", str(error.strerror).lower()) from error
    raise Refusal("unreadable-file", "it changed while it was being read")
