"""Printing and asking. Every character shown passes through `printable`, and none is markup."""

import getpass
import re
import sys
from collections.abc import Sequence
from datetime import datetime

from rich.console import Console
from rich.text import Text

from casewright.commands import printable

# Text, or text and the name of its style.
Span = str | tuple[str, str]
_WIDEST = 110
_BREAKS = re.compile(r"[\n\u2028\u2029]")

_console = Console(markup=False, highlight=False, emoji=False, soft_wrap=True)


def say(*spans: Span, indent: int = 0, wrap: bool = True) -> None:
    """One line. Breaks within it become spaces, so no text can pose as a line of ours."""
    styled = [(span, "") if isinstance(span, str) else span for span in spans]
    if not _console.is_terminal:
        # Several times faster, which a diff of a large file needs.
        print(" " * indent + _flat("".join([content for content, _ in styled])))
        return
    text = Text.assemble(*((_flat(content), style) for content, style in styled))
    width = max(min(_console.width, _WIDEST) - indent, 20)
    for line in text.wrap(_console, width) if wrap else [text]:
        _console.print(Text(" " * indent) + line)


def heading(text: str) -> None:
    say()
    say((text, "bold"))


def warn(text: str) -> None:
    """Beside the output, so that what is piped stays clean."""
    sys.stdout.flush()
    print(_flat(text), file=sys.stderr)


def table(titles: Sequence[str], rows: Sequence[Sequence[str]]) -> None:
    cells = [[Text(_flat(cell)) for cell in row] for row in (titles, *rows)]
    for column in list(zip(*cells, strict=True))[:-1]:
        width = max(cell.cell_len for cell in column)
        for cell in column:
            cell.pad_right(width - cell.cell_len)
    for number, row in enumerate(cells):
        say(("  ".join(cell.plain for cell in row).rstrip(), "" if number else "dim"), wrap=False)


def ask(prompt: str, *, secret: bool = False) -> str:
    """Reads a line of standard input when that is no terminal. Its end is an empty answer."""
    sys.stdout.flush()
    interactive = sys.stdin.isatty()
    if secret and interactive:
        return getpass.getpass(_flat(prompt))
    print(_flat(prompt), end="" if interactive else "\n", file=sys.stderr, flush=True)
    return sys.stdin.readline().rstrip("\r\n")


def counted(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def local(time: datetime) -> str:
    return time.astimezone().strftime("%Y-%m-%d %H:%M:%S %Z")


def _flat(text: str) -> str:
    encoding = _console.encoding
    return printable(_BREAKS.sub(" ", text)).encode(encoding, "backslashreplace").decode(encoding)
