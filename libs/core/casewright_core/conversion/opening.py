"""Turns uploaded files into the document that a case stores."""

from collections.abc import Sequence
from dataclasses import dataclass

from casewright_core import sacm
from casewright_core.conversion.recognition import outline_of
from casewright_core.conversion.rendering import render
from casewright_core.conversion.uploads import naming, stem


@dataclass(frozen=True, slots=True)
class OpenedCase:
    content: bytes
    reading: sacm.Reading
    warnings: tuple[str, ...]
    converted: bool
    name: str


def open_files(files: Sequence[tuple[str, bytes]], name: str = "") -> OpenedCase:
    """Opens (file name, bytes) pairs as one case. No files is a new, empty case."""
    files = files or [("", sacm.empty(name))]
    outline = outline_of(files)
    file, content = files[0]
    notes: tuple[str, ...]
    with naming(file):
        if outline is None:
            reading, notes = sacm.read_upload(content), ()
        else:
            outline.name = outline.name or name or stem(file)
            content, reading = render(outline, outline.issue_ids())
            notes = outline.notes.lines()
    name = name or reading.argument.name or stem(file)
    return OpenedCase(content, reading, (*notes, *reading.warnings), outline is not None, name)
