"""From records to the views that clients see."""

from typing import Any

from msgspec.structs import asdict

from casewright_core.argument.graph import Argument
from casewright_core.argument.records import AnyAnnex, Element, Link, Module, Record, Term
from casewright_core.queries.views import (
    AnnexView,
    ElementView,
    LinkView,
    ModuleView,
    RecordView,
    TermView,
)


def show_element(
    argument: Argument, id: str, language: str | None = None, **draft: Any
) -> ElementView:
    element = argument.elements[id]
    shown: dict[str, Any] = {
        "name": element.shown("name", language),
        "text": argument.statement(id, language),
        "description": element.shown("description", language),
        "defeated": argument.is_defeated(id),
        "translations": [asdict(translation) for translation in element.translations],
        "evidence": element.evidence and asdict(element.evidence),
    }
    return ElementView(**(asdict(element) | shown), **draft)


def show_link(argument: Argument, id: str, **draft: Any) -> LinkView:
    link = argument.links[id]
    unset: dict[str, Any] = {} if link.kind == "challenged_by" else {"state": None, "reason": None}
    shown: dict[str, Any] = {"defeated": argument.is_defeated(id), **unset}
    return LinkView(**(asdict(link) | shown), **draft)


def show_module(module: Module, **draft: Any) -> ModuleView:
    return ModuleView(**asdict(module), **draft)


def show_term(term: Term, **draft: Any) -> TermView:
    return TermView(**asdict(term), **draft)


def show_annex(annex: AnyAnnex, **draft: Any) -> AnnexView:
    stated = {name: value for name, value in asdict(annex).items() if value and name != "id"}
    fields = {name.replace("_", " ").capitalize(): value for name, value in stated.items()}
    return AnnexView(id=annex.id, title="Front matter", fields=fields, **draft)


def show(argument: Argument, record: Record, **draft: Any) -> RecordView:
    match record:
        case Element():
            return show_element(argument, record.id, **draft)
        case Link():
            return show_link(argument, record.id, **draft)
        case Module():
            return show_module(record, **draft)
        case Term():
            return show_term(record, **draft)
    return show_annex(record, **draft)
