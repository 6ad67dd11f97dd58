"""An argument that was typed in a spreadsheet: one element a row, with its id and its parent's."""

import re

from casewright_core.argument.records import Evidence, Role
from casewright_core.conversion.outline import Outline
from casewright_core.conversion.tables.archives import SIGNATURE
from casewright_core.conversion.tables.reading import TableFile
from casewright_core.conversion.uploads import ascii_view, unreadable
from casewright_core.drafts.operations.branches import ROLE_WORDS
from casewright_core.drafts.operations.linking import natural_kind
from casewright_core.patterns.parameters import folded
from casewright_core.sacm.doubts import Doubt
from casewright_core.sacm.marks import truth

_COLUMNS = ("id", "parent", "role", "text")
_MARKS = ("undeveloped", "defeated")
_SEPARATORS = re.compile(rb"[,;\t]")


def is_sheet(content: bytes) -> bool:
    """A workbook, or text with a line of names that has at least an id and a parent."""
    lines = ascii_view(content[:20_000]).lower().splitlines()[:50]
    headers = ({n.strip(b' "\xef\xbb\xbf\xff\xfe') for n in _SEPARATORS.split(s)} for s in lines)
    return content.startswith(SIGNATURE) or any({b"id", b"parent"} <= names for names in headers)


def read_sheet(content: bytes) -> Outline:
    table = TableFile(content).read(None, None, usual=_COLUMNS)
    if missing := [name for name in _COLUMNS if name not in map(folded, table.columns)]:
        raise unreadable(
            f"An argument in a sheet has the columns id, parent, role and text. This lacks "
            f"{', '.join(missing)}.",
            next_action="To bring in a hazard log or another table, load it as a register.",
        )
    if not table.rows:
        raise unreadable("The sheet has a header, and no element under it.")
    outline, handles, parents = Outline("sheet"), dict[str, str](), dict[str, str]()
    module = outline.add_module("", "Argument")
    for warning in table.warnings:
        outline.notes.add(warning.removesuffix("."))
    challengers = set[str]()
    for id, said in table.rows.items():
        cells, line = {folded(name): text for name, text in said.items()}, table.lines[id]
        word = folded(cells.pop("role", ""))
        parents[id] = cells.pop("parent", "")
        challengers.update([id] if word == "challenge" else ())
        outline.line = line
        handles[id] = _add(outline, module, id, _role(word, line), cells)
    for id, named in parents.items():
        role, outline.line = outline.elements[handles[id]].role, table.lines[id]
        for parent in [named] if named in handles else map(str.strip, re.split("[,;\n]", named)):
            if parent and parent not in handles:
                line = outline.line
                raise unreadable(
                    f"Row {line} has the parent {parent[:80]!r}, which is no row's id.", line
                )
            if parent:
                kind = "challenged_by" if id in challengers else natural_kind(role)
                outline.join(kind, handles[parent], handles[id])
    return outline


def _role(word: str, line: int) -> Role:
    if word not in ROLE_WORDS:
        cause = f"Row {line} has the role {word[:40]!r}. Give one of {', '.join(ROLE_WORDS)}."
        raise unreadable(cause, line)
    return ROLE_WORDS[word]


def _add(outline: Outline, module: str, id: str, role: Role, cells: dict[str, str]) -> str:
    said = {mark: cells.pop(mark, "no") for mark in _MARKS}
    marks = {mark: value.lower() == "x" or truth(value) for mark, value in said.items()}
    location = cells.pop("location", "") if role in ("solution", "context") else ""
    handle = outline.add(
        id,
        role,
        module,
        name=cells.pop("name", id),
        text=cells.pop("text", ""),
        description=cells.pop("description", ""),
        evidence=Evidence(location) if location else None,
        **{mark: bool(holds) for mark, holds in marks.items()},
    )
    outline.doubt(handle, (Doubt(mark, said[mark]) for mark in _MARKS if marks[mark] is None))
    outline.keep(handle, cells.items())
    return handle
