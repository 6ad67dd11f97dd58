"""Turns uploaded files into the document that a case stores."""

from dataclasses import dataclass

from casewright_core import sacm
from casewright_core.argument.records import Direction
from casewright_core.conversion.foreign import naming_formats
from casewright_core.conversion.outline import Outline
from casewright_core.conversion.recognition import outline_of
from casewright_core.conversion.rendering import Renderer, render, render_if_faulty
from casewright_core.conversion.uploads import Files, naming, stem


@dataclass(frozen=True, slots=True)
class OpenedCase:
    content: bytes
    reading: sacm.Reading
    warnings: tuple[str, ...]
    converted: bool
    name: str


def open_files(files: Files, name: str = "", direction: Direction | None = None) -> OpenedCase:
    """Opens (file name, bytes) pairs as one case. No files is a new, empty case."""
    files = files or [("", sacm.empty(name))]
    with naming_formats(files):
        return _opened(files, name, outline_of(files, direction))


def read_files(files: Files, direction: Direction | None = None) -> OpenedCase:
    """As `open_files`, for a case that will not be stored. Its content may be left empty."""
    with naming_formats(files):
        return _opened(files, "", outline_of(files, direction), render_if_faulty)


def _opened(
    files: Files, name: str, outline: Outline | None, render: Renderer = render
) -> OpenedCase:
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
