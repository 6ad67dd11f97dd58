"""One name for each element, the same on every page of a report."""

from collections.abc import Iterable, Mapping

from msgspec.structs import replace

from casewright_core.argument.graph import Argument
from casewright_core.argument.records import Element
from casewright_core.queries.lens import Lens
from casewright_core.report.content import Cell, Line, Span, cell, one_line

# A longer id was made by a tool, and says nothing to a reader.
_SHORT_ID = 12


def relabelled(lens: Lens) -> Argument:
    """The argument in the lens's language, with each element named as the report heads it."""
    argument = lens.argument
    links = (argument.links[id] for ids in argument.below.values() for id in ids)
    elements = (_relabelled(lens, argument.elements[id]) for id in lens.elements())
    return Argument.of(argument.name, argument.dialect, elements, links, argument.modules.values())


def _relabelled(lens: Lens, element: Element) -> Element:
    shown, id = lens.brief(element.id), element.id
    is_statement = shown.name == shown.text and " " in shown.name
    name = "" if is_statement else shown.name
    if len(id) <= _SHORT_ID and not (name == id or name.startswith((f"{id} ", f"{id}:"))):
        name = f"{id}: {name}" if name else id
    text = shown.text if is_statement or shown.text != shown.name else ""
    description = element.shown("description", lens.language)
    return replace(
        element,
        name=name or (id if len(id) <= 2 * _SHORT_ID else f"{id[:8]}…{id[-6:]}"),
        text=text,
        description="" if description == shown.text else description,
        translations=(),
    )


def short_name(element: Element) -> str:
    """What a mention calls a relabelled element."""
    return element.id if element.name.startswith(f"{element.id}: ") else one_line(element.name, 80)


def to_figures(numbers: Iterable[int]) -> Line:
    spans = [span for n in numbers for span in (Span(", "), Span(f"Figure\xa0{n}", figure=n))]
    return spans[1:]


class Names:
    """Names the records of a relabelled argument, and points to where they are drawn."""

    def __init__(self, argument: Argument, figures: Mapping[str, int]) -> None:
        self.argument = argument
        self._figures = figures

    def of(self, id: str) -> str:
        elements, link = self.argument.elements, self.argument.links.get(id)
        if link is None:
            return short_name(elements[id]) if id in elements else id
        parent = self.of(link.parent) if link.parent in elements else "a link"
        return f"the link from {parent} to {self.of(link.child)}"

    def heading(self, id: str) -> Cell:
        element = self.argument.elements.get(id)
        name = element.name if element else self.of(id)
        hidden_id = cell(id, "muted") if element and not name.startswith(id) else []
        figure = [to_figures([self._figures[id]])] if id in self._figures else []
        return cell(name, "strong") + hidden_id + figure

    def listed(self, ids: list[str], most: int = 20) -> Cell:
        rest = f" and {len(ids) - most:,} more" if ids[most:] else ""
        return cell("; ".join(map(self.of, ids[:most])) + rest)
