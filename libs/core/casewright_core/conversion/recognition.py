"""Tells the formats apart by content alone."""

import re
from contextlib import suppress

from casewright_core.argument.records import Direction
from casewright_core.conversion.gsn2x import read_gsn2x
from casewright_core.conversion.gsn2x_files import read_modules, screen_modules
from casewright_core.conversion.ltac import is_ltac, read_ltac, screen_ltac
from casewright_core.conversion.outline import Outline
from casewright_core.conversion.sacm1 import read_sacm1
from casewright_core.conversion.sheets import is_sheet, read_sheet
from casewright_core.conversion.tea import read_tea
from casewright_core.conversion.tea_shapes import may_be_tea, screen_tea
from casewright_core.conversion.uploads import Files, ascii_view, naming, unreadable
from casewright_core.refusal import Refusal
from casewright_core.sacm.parsing import check_size, parse_xml, screened
from casewright_core.sacm.vocabulary import SACM_1, is_sacm1

# Only picks the parser, which then decodes: so it skips any byte-order mark and UTF-16's zeros.
_START = re.compile(
    rb"""[\xef\xbb\xbf\xff\xfe\s\0]*+(?:(?P<xml><)|(?P<json>\{[\s\0]*+")|(?P<empty>\Z))?"""
)
_SACM1_NAMESPACE = re.compile(rb"""xmlns[\w:.-]{0,80}+\s*+=\s*+["'][^"']{0,80}""" + SACM_1.encode())


def screen(files: Files) -> None:
    """Refuses at once what opening the files would refuse before it builds anything."""
    _check_total(files)
    modules = []
    for file, content in files:
        syntax = _syntax(content)
        with naming(file):
            if syntax == "xml":
                screened(content, is_upload=True)
            elif syntax == "ltac":
                screen_ltac(content)
            elif syntax == "json" and may_be_tea(content):
                screen_tea(content)
            elif syntax != "sheet":
                modules.append((file, content))
    screen_modules(modules)


def outline_of(files: Files, direction: Direction | None = None) -> Outline | None:
    """The case in the files, or None for one XML file that needs no converting."""
    _check_total(files)
    for file, content in files:
        syntax = _syntax(content)
        with naming(file):
            if syntax == "empty":
                raise unreadable("The file is empty.")
            # JSON that is not TEA may yet be gsn2x, for YAML includes JSON.
            tea = read_tea(content) if syntax == "json" else None
            if files[1:] and (tea or syntax in ("xml", "ltac", "sheet")):
                raise unreadable(
                    "The file is a whole case. Only gsn2x modules can be uploaded together.",
                    next_action="Upload each case by itself.",
                )
            if syntax == "xml":
                return _from_xml(content, direction)
            if syntax == "ltac":
                return read_ltac(content)
            if syntax == "sheet":
                return read_sheet(content)
            if tea:
                return tea
    return read_gsn2x(files)


def files_used_by(content: bytes) -> list[str]:
    """The paths that a gsn2x module names, relative to it. A fault is left for opening it."""
    with suppress(Refusal):
        if b"uses" in ascii_view(content) and _syntax(content) in (None, "json"):
            return read_modules([("", content)])[0].uses
    return []


def _check_total(files: Files) -> None:
    with naming(files[0][0] if len(files) == 1 else ""):
        check_size(sum(len(content) for _, content in files))


def _syntax(content: bytes) -> str | None:
    start = _START.match(content)
    if start and start.lastgroup:
        return start.lastgroup
    return "ltac" if is_ltac(content) else "sheet" if is_sheet(content) else None


def _from_xml(content: bytes, direction: Direction | None) -> Outline | None:
    # The scan spares other SACM, which may be large, from being parsed here and again to be read.
    if not _SACM1_NAMESPACE.search(ascii_view(content)):
        return None
    root = parse_xml(content, is_upload=True)
    return read_sacm1(root, direction) if is_sacm1(root) else None
