"""Formats that hold assurance cases and are not read. Each is named, with the way in."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import PureWindowsPath

from casewright_core.conversion.uploads import Files, ascii_view, naming, unreadable
from casewright_core.refusal import Refusal

_RETYPE = (
    "put the argument in a spreadsheet with the columns id, parent, role and text, and import "
    "that. Or start an empty case, and paste it as an outline or have an agent draft it."
)
_DOCUMENT = f"To bring it in, {_RETYPE} The document itself can be attached as evidence."
_MODEL = f"Export it as SACM, if the tool can. Otherwise {_RETYPE}"
_ZIP, _OLE = rb"\APK\x03\x04.*", rb"\A\xd0\xcf\x11\xe0.*"
# What each is called, its way in, and the sign of it. A zip ends with the names of its parts.
_FORMATS = [
    (name, way, re.compile(sign, re.DOTALL))
    for name, way, sign in (
        ("a Word document", _DOCUMENT, _ZIP + rb"word/document\d?\.xml"),
        ("a Word document", _DOCUMENT, _OLE + b"WordDocument"),
        ("a Word document", _DOCUMENT, rb"\A\{\\rtf"),
        ("an OpenDocument text", _DOCUMENT, rb"\APK.{0,60}vnd\.oasis\.opendocument\.text"),
        ("a PowerPoint presentation", _DOCUMENT, _ZIP + rb"ppt/presentation\.xml"),
        ("a PDF", _DOCUMENT, rb"\A%PDF-"),
        ("a picture", _DOCUMENT, rb"\A(\x89PNG|\xff\xd8\xff)"),
        ("a Visio drawing", _MODEL, _ZIP + rb"visio/document\.xml"),
        ("a Visio drawing", _MODEL, _OLE + b"VisioDocument"),
        ("a Visio drawing", _MODEL, rb"\A.{0,500}<VisioDocument\s"),
        ("a draw.io diagram", _MODEL, rb"\A.{0,500}<mxfile\s"),
        ("a WebGME project", _MODEL, _ZIP + rb"project\.json"),
        ("a WebGME project", _MODEL, rb'\A\s*\{.{0,2000}"(rootHash|containment|_metaNodes)"\s*:'),
        ("an old Excel workbook", "Save it as XLSX, and import that.", _OLE + b"Workbook"),
    )
]
_BY_SUFFIX = {".axml": "an ASCE network", ".webgmex": "a WebGME project"}


@contextmanager
def naming_formats(files: Files) -> Iterator[None]:
    """When reading fails, a known format is a better cause than what some parser made of it."""
    try:
        yield
    except Refusal as refusal:
        for file, content in files if refusal.code == "unreadable-file" else ():
            with naming(file):
                _refuse_if_known(file, content)
        raise


def _refuse_if_known(file: str, content: bytes) -> None:
    scanned = ascii_view(content)
    known = [(name, way) for name, way, sign in _FORMATS if sign.match(scanned)]
    if name := _BY_SUFFIX.get(PureWindowsPath(file).suffix.lower()):
        known.append((name, _MODEL))
    for name, way in known[:1]:
        raise unreadable(f"The file is {name}, which Casewright does not read.", next_action=way)
