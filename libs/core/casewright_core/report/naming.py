"""One name for each element, the same on every page of a report."""

from collections.abc import Iterable, Mapping, Sequence

from msgspec.structs import replace

from casewright_core.argument.graph import Argument
from casewright_core.argument.records import Element, Link
from casewright_core.queries.lens import Lens
from casewright_core.report.content import Cell, Line, Span, badge, cell, one_line
from casewright_core.status.causes import is_reopened
from casewright_core.status.statuses import Statuses

# A longer id was made by a tool, and says nothing to a reader.
_SHORT_ID = 12
_MOST_STEPS = 7


def relabelled(lens: Lens) -> Argument:
    """The argument in the lens's language, with each element named as the report heads it."""
    argument = lens.argument
    links = (argument.links[id] for ids in argument.below.values() for id in ids)
    elements = (_relabelled(lens, argument.elements[id]) for id in lens.elements())
    modules, terms = argument.modules.values(), argument.terms.values()
    return Argument.of(argument.name, argument.dialect, elements, links, modules, terms)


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
    """Names the records of a relabelled argument, with their statuses and figures."""

    def __init__(self, argument: Argument, statuses: Statuses, figures: Mapping[str, int]) -> None:
        self.argument, self.statuses = argument, statuses
        self._figures = figures

    def of(self, id: str) -> str:
        elements, link = self.argument.elements, self.argument.links.get(id)
        if term := self.argument.terms.get(id):
            return f"the term “{one_line(term.name, 80)}”"
        if link is None:
            return short_name(elements[id]) if id in elements else id
        parent = self.of(link.parent) if link.parent in elements else "a link"
        return f"the link from {parent} to {self.of(link.child)}"

    def heading(self, id: str) -> Cell:
        element = self.argument.elements.get(id)
        name = element.name if element else self.of(id)
        has_id = element or id in self.argument.terms
        hidden_id = cell(id, "muted") if has_id and not name.startswith(id) else []
        return cell(self._opening(id, name), "strong") + hidden_id + self._figure(id)

    def mention(self, id: str) -> Cell:
        """Shorter than a heading."""
        name = Span(self._opening(id, one_line(self.of(id))), "strong")
        return [[name, *(span for line in self._figure(id) for span in (Span(", "), *line))]]

    def _opening(self, id: str, name: str) -> str:
        """Our own words begin with a capital, and an element's name keeps its letter case."""
        is_ours = id in self.argument.links or id in self.argument.terms
        return name[0].upper() + name[1:] if is_ours else name

    def _figure(self, id: str) -> Cell:
        return [to_figures([self._figures[id]])] if id in self._figures else []

    def status(self, id: str) -> Cell:
        return badge(self.statuses[id])

    def is_reopened(self, link: Link) -> bool:
        statuses = self.statuses
        return link.state == "resolved" and is_reopened(statuses.argument, statuses.levels, link)

    def way(self, ids: Sequence[str]) -> str:
        """A long path keeps its start and its end."""
        steps = [self.of(id) for id in ids]
        if len(steps) > _MOST_STEPS:
            steps[_MOST_STEPS - 3 : -2] = ["…"]
        return " › ".join(steps)

    def listed(self, ids: list[str], most: int = 20) -> Cell:
        rest = f" and {len(ids) - most:,} more" if ids[most:] else ""
        return cell("; ".join(map(self.of, ids[:most])) + rest)
