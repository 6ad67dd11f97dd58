"""One element or link with what surrounds it."""

from typing import Any

from casewright_core.argument.records import Element, Link
from casewright_core.argument.terms import uses_term
from casewright_core.queries import answers, questions
from casewright_core.queries.lens import Lens
from casewright_core.queries.record_views import show_element, show_link
from casewright_core.status.explaining import nearest_causes

_NEAR = 100


def element(lens: Lens, question: questions.GetElement) -> answers.ElementDetail:
    argument, id = lens.argument, question.id
    lens.require(id, Element)
    shown = lens.element(id)
    above = [argument.links[link] for link in argument.above.get(id, ())[:_NEAR]]
    return answers.ElementDetail(
        **dict(shown),
        **_surroundings(lens, id, [id]),
        parents=[_neighbour(lens, link, link.parent) for link in above],
        parents_total=len(argument.above.get(id, ())),
        module_name=argument.modules[shown.module].name,
        cited=lens.brief(shown.cites) if shown.cites and shown.cites in argument.elements else None,
        cited_by=lens.in_order(argument.citations_of(id)),
        terms=[lens.term(term) for term in terms_in(lens, shown.text)],
        accepted=_as_accepted(lens, id),
    )


def link(lens: Lens, question: questions.GetLink) -> answers.LinkDetail:
    lens.require(question.id, Link)
    found = lens.argument.links[question.id]
    ends = [found.parent, found.child]
    return answers.LinkDetail(
        **dict(lens.link(found.id)),
        **_surroundings(lens, found.id, ends),
        ends=[lens.brief(end) for end in ends],
        accepted=_as_accepted(lens, found.id),
    )


def terms_in(lens: Lens, text: str) -> list[str]:
    """The terms that a text uses, as whole words or their plurals."""
    text, terms = text.casefold(), lens.argument.terms.items()
    return lens.in_order(id for id, term in terms if uses_term(text, term.name.casefold()))


def _as_accepted(lens: Lens, id: str) -> Any:
    if not _differs(lens, id):
        return None
    status = lens.accepted_statuses[id]
    if id in lens.accepted.links:
        return show_link(lens.accepted, id, status=status)
    return show_element(lens.accepted, id, lens.language, status=status)


def _differs(lens: Lens, id: str) -> bool:
    return lens.accepted.record(id) not in (None, lens.snapshot.argument.record(id))


def _neighbour(lens: Lens, link: Link, end: str) -> answers.Neighbour:
    return answers.Neighbour(
        **dict(lens.brief(end)),
        link=link.id,
        kind=link.kind,
        link_status=lens.status(link.id),
        link_change=lens.mark(link.id),
        state=link.state if link.kind == "challenged_by" else None,
    )


def _surroundings(lens: Lens, id: str, about: list[str]) -> dict[str, Any]:
    below = lens.argument.below.get(id, ())
    links = (lens.argument.links[link] for link in below[:_NEAR])
    snapshot = lens.snapshot
    findings = snapshot.checked.findings(snapshot.accepted.checked, element=about[-1])[:_NEAR]
    return {
        "children": [_neighbour(lens, link, link.child) for link in links],
        "children_total": len(below),
        "status_causes": nearest_causes(lens.statuses_with(id), id),
        "findings": [lens.with_waiver(each) for each in findings if about[0] in each.elements],
    }
