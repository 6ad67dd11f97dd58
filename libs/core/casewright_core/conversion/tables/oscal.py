"""OSCAL catalogues in JSON: each control and each enhancement is a row, keyed by its id."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

import msgspec
from msgspec import Struct

from casewright_core.conversion.json_syntax import parse_json
from casewright_core.conversion.tables.table import Table, tidy
from casewright_core.conversion.uploads import unreadable
from casewright_core.limits import MAX_CELL

_COLUMNS = ("ID", "Label", "Title", "Statement", "Group", "Enhances", "Status", "Replaced by")
_INSERT = re.compile(r"\{\{\s*insert:\s*param\s*,\s*([^\s{}]+)\s*\}\}")
_DEEPEST = 6


class _Property(Struct):
    name: str
    value: str = ""
    kind: str = msgspec.field(name="class", default="")


class _Link(Struct):
    href: str
    rel: str = ""


class _Selection(Struct, rename="kebab"):
    how_many: str = "one"
    choice: list[str] = []


class _Parameter(Struct):
    id: str
    label: str = ""
    values: list[str] = []
    select: _Selection | None = None


class _Node(Struct):
    """The catalogue, a group, a control or a part of one."""

    id: str = ""
    name: str = ""
    title: str = ""
    prose: str = ""
    props: list[_Property] = []
    links: list[_Link] = []
    params: list[_Parameter] = []
    parts: list["_Node"] = []
    groups: list["_Node"] = []
    controls: list["_Node"] = []

    def property(self, name: str) -> str:
        found = sorted(
            (each for each in self.props if each.name == name), key=lambda p: bool(p.kind)
        )
        return found[0].value if found else ""


def read_oscal(content: bytes) -> Table:
    document: Mapping[str, Any] = parse_json(content)
    if "catalog" not in document:
        action = "Resolve a profile into a catalogue first."
        cause = f"The file is JSON, but no OSCAL catalogue: it has {', '.join(document)[:200]}."
        raise unreadable(cause, next_action=action if "profile" in document else "")
    try:
        catalogue = msgspec.convert(document["catalog"], _Node)
    except (msgspec.ValidationError, UnicodeError, RecursionError) as error:
        raise unreadable(f"The OSCAL catalogue is malformed: {str(error)[:300]}.") from None
    nodes = list(_walk(catalogue))
    parameters = {each.id: each for node, _, _ in nodes for each in node.params}
    table = Table("ID", list(_COLUMNS), unit="Control")
    controls = ((node, group, above) for node, group, above in nodes if above is not None)
    for number, (control, group, above) in enumerate(controls, 1):
        moved = (k.href for k in control.links if k.rel in ("incorporated-into", "moved-to"))
        statements = [part for part in control.parts if part.name == "statement"]
        cells = (
            control.property("label"),
            control.title,
            _spelled("\n".join(_lines(statements)), parameters),
            group,
            above,
            control.property("status").lower(),
            ", ".join(href.removeprefix("#") for href in moved),
        )
        table.add(number, tidy(control.id), dict(zip(_COLUMNS[1:], map(tidy, cells), strict=True)))
    return table


def _walk(catalogue: _Node) -> Iterator[tuple[_Node, str, str | None]]:
    """Each node with its group's title and, for a control, the id of the one that it enhances."""
    pending: list[tuple[_Node, str, str | None]] = [(catalogue, "", None)]
    while pending:
        yield (visit := pending.pop())
        node, group, above = visit
        pending += ((each, each.title, None) for each in reversed(node.groups))
        pending += (
            (each, group, "" if above is None else node.id) for each in reversed(node.controls)
        )


def _lines(parts: list[_Node]) -> Iterator[str]:
    pending = parts[::-1]
    while pending:
        part = pending.pop()
        if line := f"{part.property('label')} {part.prose}".strip():
            yield line
        pending += reversed(part.parts)


def _spelled(text: str, parameters: Mapping[str, _Parameter]) -> str:
    """A choice may insert a parameter in turn, so this takes rounds."""

    def words(found: re.Match[str]) -> str:
        parameter = parameters.get(found[1]) or _Parameter(found[1])
        if parameter.values:
            return ", ".join(parameter.values)
        if select := parameter.select:
            many = " (one or more)" if select.how_many == "one-or-more" else ""
            return f"[Selection{many}: {'; '.join(map(str.strip, select.choice))}]"
        return f"[Assignment: {parameter.label or parameter.id}]"

    for _ in range(_DEEPEST):
        # One over the limit is refused as a cell, so there is no need to build it all.
        if sum(len(words(found)) for found in _INSERT.finditer(text)) > MAX_CELL:
            return text.ljust(MAX_CELL + 1, ".")
        text = _INSERT.sub(words, text)
    return text
