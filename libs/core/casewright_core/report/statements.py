"""The tables of what the case says: its claims, its evidence and the challenges to them."""

from collections.abc import Collection, Iterable, Sequence

from casewright_core.argument.records import Element, Link, Role, Term
from casewright_core.report.content import (
    Block,
    Cell,
    Prose,
    Span,
    Subheading,
    Table,
    cell,
    table_or,
)
from casewright_core.report.naming import Names
from casewright_core.report.register import EvidenceEntry

_CONTEXT: tuple[Role, ...] = ("context", "assumption", "justification")
_OTHER_TABLES: dict[str, tuple[Role, ...]] = {
    "Strategies": ("strategy",),
    "Context, assumptions and justifications": _CONTEXT,
    "Modules and other elements": ("module", "other"),
}


def claims(
    names: Names, elements: Sequence[Element], terms: Iterable[Term], suspect: Collection[str]
) -> list[Block]:
    def rows(*roles: Role) -> list[list[Cell]]:
        return [_element(names, each, suspect) for each in elements if each.role in roles]

    def columns(first: str, third: str) -> dict[str, float]:
        return {first: 16, "Statement": 48, third: 22, "Notes": 14}

    blocks = [table_or("This version makes no claim.", columns("Claim", "Rests on"), rows("goal"))]
    for title, roles in _OTHER_TABLES.items():
        if found := rows(*roles):
            third = "Applies to" if roles is _CONTEXT else "Rests on"
            blocks += [Subheading(title), Table(columns("Element", third), found)]
    return blocks + _glossary(sorted(terms, key=lambda term: (term.name.casefold(), term.id)))


def _glossary(terms: Sequence[Term]) -> list[Block]:
    blocks: list[Block] = [Subheading("Terms")] if terms else []
    if defined := [[cell(term.name, "strong"), cell(term.text)] for term in terms if term.text]:
        blocks.append(Table({"Term": 18, "Meaning": 82}, defined))
    if bare := "; ".join(term.name for term in terms if not term.text):
        blocks.append(Prose(_led("Listed without a meaning:", cell(bare))))
    return blocks


def _element(names: Names, element: Element, suspect: Collection[str]) -> list[Cell]:
    links = list(names.argument.links_below(element.id))
    warnings = {
        "Undeveloped": element.undeveloped,
        "Uninstantiated": element.abstract,
        "Defeated": element.defeated,
        "Challenged": any(map(is_standing, links)),
        "Suspect": element.id in suspect,
    }
    notes = [] if element.role in ("goal", "strategy") else cell(element.role.capitalize())
    if element.cites in names.argument.elements:
        notes += cell(f"Cites {names.of(element.cites or '')}")
    notes += (line for word, holds in warnings.items() if holds for line in cell(word, "alert"))
    modules = names.argument.modules
    if len(modules) > 1 and element.module in modules:
        notes += cell(f"In {modules[element.module].name or element.module}", "muted")
    above = list(names.argument.links_above(element.id))
    notes += _challenged(names, element.id)
    if element.role in _CONTEXT:
        related = names.listed([link.parent for link in above if link.kind != "challenged_by"])
    else:
        context = [link.child for link in links if link.kind == "in_context_of"]
        related = names.listed([link.child for link in links if link.kind == "supported_by"])
        if not related and element.role in ("goal", "strategy") and not element.citation:
            related = cell("Nothing", "alert")
        related += _led("Context:", names.listed(context))
    return [names.heading(element.id), _statement(element), related, notes]


def _challenged(names: Names, by: str) -> Cell:
    links = names.argument.links_above(by, "challenged_by")
    return _led("Challenges", names.listed([link.parent for link in links]))


def _led(words: str, lines: Cell) -> Cell:
    return [[Span(f"{words} ", "muted"), *line] for line in lines]


def _statement(element: Element) -> Cell:
    return cell(element.text) + cell(element.description, "muted")


def evidence(names: Names, entries: Iterable[EvidenceEntry]) -> list[Block]:
    columns = {"Solution": 12, "Statement": 26, "Location and digest": 23, "Version": 7}
    columns |= {"Owner": 11, "Valid until": 9, "Supports": 12}
    rows = [
        [
            names.heading(entry.id),
            _statement(names.argument.elements[entry.id]),
            _whereabouts(entry),
            cell(entry.version),
            cell(entry.owner),
            cell(entry.valid_until) + cell("Expired" if entry.expired else "", "alert"),
            names.listed([claim.id for claim in entry.supports]) + _challenged(names, entry.id)
            or cell("No claim", "alert"),
        ]
        for entry in entries
    ]
    return [table_or("This version cites no evidence.", dict(columns), rows)]


def _whereabouts(entry: EvidenceEntry) -> Cell:
    if not (entry.location or entry.digest):
        return cell("Not recorded", "muted")
    return cell(entry.location) + (cell(entry.digest, "code") or cell("No digest", "muted"))


def is_standing(link: Link) -> bool:
    return link.kind == "challenged_by" and link.state != "resolved"


def challenges(names: Names, links: Sequence[Link]) -> list[Block]:
    def row(link: Link) -> list[Cell]:
        state = cell(link.state.capitalize(), "alert" if is_standing(link) else "plain")
        said = _statement(names.argument.elements[link.child])
        return [
            names.heading(link.child),
            said,
            names.heading(link.parent),
            state,
            cell(link.reason),
        ]

    columns = {"Challenge": 16.0, "Statement": 34, "Against": 20, "State": 8, "Reason": 22}
    standing = [row(link) for link in links if is_standing(link)]
    blocks = [table_or("No challenge is open or upheld.", columns, standing)]
    if resolved := [row(link) for link in links if link.state == "resolved"]:
        blocks += [Subheading("Resolved challenges"), Table(columns, resolved)]
    return blocks
