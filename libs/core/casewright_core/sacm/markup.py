"""Text as XML holds it."""

import re

_FORBIDDEN = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_TEXT = {"&": "&amp;", "<": "&lt;", ">": "&gt;", "\r": "&#xD;"}
# A parser turns literal tabs and line ends in an attribute into spaces.
_ATTRIBUTE = _TEXT | {"\n": "&#xA;", "\t": "&#x9;", '"': "&quot;", "'": "&apos;"}
_SPECIAL = {quote: re.compile(f"[&<>\r\n\t{quote}]") for quote in "\"'"}
_SPECIAL_IN_TEXT = re.compile("[&<>\r]")


def unwritable(text: str) -> str | None:
    """Why XML cannot hold this text, if it cannot."""
    if found := _FORBIDDEN.search(text):
        where = f"U+{ord(found[0]):04X} at position {found.start() + 1}"
        return f"has the character {where}, which XML cannot hold"
    return None


def escape_text(text: str) -> str:
    return _SPECIAL_IN_TEXT.sub(lambda found: _TEXT[found[0]], text)


def escape_attribute(text: str, quote: str = '"') -> str:
    return _SPECIAL[quote].sub(lambda found: _ATTRIBUTE[found[0]], text)
