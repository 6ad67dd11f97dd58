"""The commands, each a plain annotated function that `main` registers.

Importing the server libraries takes seconds, so a command imports them only when it runs.
"""

import re

# Controls other than tab and newline, direction overrides, and bytes that were never text.
_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def printable(text: str) -> str:
    """The text, with whatever a terminal would obey spelled out instead."""
    return _UNPRINTABLE.sub(lambda found: ascii(found[0])[1:-1], text)
