"""What can be told of an uploaded file before it is parsed, and how a refusal names it."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import PureWindowsPath

from casewright_core.refusal import Refusal
from casewright_core.sacm.parsing import MAX_TAGS

# Each is a name and the content.
Files = Sequence[tuple[str, bytes]]


def unreadable(cause: str, line: int = 1, next_action: str = "") -> Refusal:
    return Refusal("unreadable-file", cause, next_action, line=line)


@contextmanager
def naming(file: str) -> Iterator[None]:
    """Puts the file's name in front of any refusal."""
    try:
        yield
    except Refusal as refusal:
        name = relative_name(file)
        detail = ": ".join(filter(None, (name, refusal.detail)))
        facts = ({"file": name} if name else {}) | refusal.facts
        raise Refusal(refusal.code, detail, refusal.next_action, **facts) from None


def base_name(file: str) -> str:
    # A Windows path takes both kinds of slash.
    return "".join(filter(str.isprintable, PureWindowsPath(file).name[:255]))


def relative_name(file: str) -> str:
    """With its folders, unless they lie outside the upload."""
    path = PureWindowsPath("".join(filter(str.isprintable, file)))
    is_outside = path.anchor or any(not part.strip(". ") for part in path.parts)
    return base_name(file) if is_outside or len(file) > 1_000 else "/".join(path.parts)


def stem(file: str) -> str:
    return PureWindowsPath(base_name(file)).stem.removesuffix(".gsn").removesuffix(".sacm").strip()


def ascii_view(content: bytes) -> bytes:
    """The bytes with their ASCII side by side in any Unicode encoding. For scanning only."""
    # The parsers find the encoding themselves. This serves the limits, which must hold before that.
    return content.replace(b"\0", b"")


def check_values(scanned: bytes, separators: bytes) -> int:
    """Bounds what a parser would build by counting the characters that can start a value."""
    if (values := sum(map(scanned.count, separators))) > MAX_TAGS:
        raise Refusal("too-large", f"The file holds more than {MAX_TAGS:,} values.")
    return values
