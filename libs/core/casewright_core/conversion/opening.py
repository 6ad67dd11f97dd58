"""Turns uploaded files into the document that a case stores."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import PureWindowsPath

from casewright_core import sacm
from casewright_core.refusal import Refusal


@dataclass(frozen=True, slots=True)
class Opened:
    content: bytes
    reading: sacm.Reading
    warnings: tuple[str, ...]
    converted: bool
    name: str


def open_files(files: Sequence[tuple[str, bytes]], name: str = "") -> Opened:
    """Opens (file name, bytes) pairs as one case. No files is a new, empty case."""
    if len(files) > 1:
        raise Refusal("unreadable-file", "A SACM case is one file.", line=1)
    file, content = files[0] if files else ("", sacm.empty(name))
    reading = sacm.read(content)
    name = name or reading.argument.name or PureWindowsPath(file).stem
    return Opened(content, reading, reading.warnings, False, name)
