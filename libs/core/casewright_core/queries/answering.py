"""Answers every question."""

from collections import Counter
from collections.abc import Callable, Iterable
from typing import Any

from msgspec.structs import asdict

from casewright_core.argument.reach import reach
from casewright_core.argument.records import Element, Role
from casewright_core.argument.search import folded, parts_of
from casewright_core.checks import CHECKS
from casewright_core.checks.waivers import HeldWaiver
from casewright_core.queries import answers, details, patterns, questions, registers
from casewright_core.queries.changes import changes_in
from casewright_core.queries.diagram import diagram
from casewright_core.queries.lens import Lens
from casewright_core.queries.outline import outline
from casewright_core.queries.placement import placements
from casewright_core.queries.questions import A, Question
from casewright_core.queries.tree import tree
from casewright_core.queries.views import View
from casewright_core.refusal import Refusal
from casewright_core.snapshot import Snapshot
from casewright_core.status.circumstances import Circumstances
from casewright_core.status.summary import Summary

_TOP_CLAIMS = 100


def answer(
    snapshot: Snapshot,
    question: Question[A],
    view: View,
    language: str | None,
    waivers: Iterable[HeldWaiver] = (),
    circumstances: Circumstances | None = None,
) -> A:
    if isinstance(question, questions.OfGroup) and question.group_id:
        snapshot = snapshot.promoting(question.group_id)
    lens = Lens(snapshot, view, language, waivers, circumstances)
    found: A = _ANSWERS[type(question)](lens, question)
    found.view = view
    return found


def _counts(lens: Lens) -> answers.FindingCounts:
    return answers.FindingCounts(**lens.snapshot.checked.counts(lens.snapshot.accepted.checked))


def _overview(lens: Lens, _: questions.GetOverview) -> answers.Overview:
    argument = lens.argument
    roles: Counter[Role] = Counter()
    for (_module, role), count in lens.census().items():
        roles[role] += count
    roots = [
        id
        for id in lens.parentless()
        if argument.elements[id].role == "goal"
        and id not in argument.mentioned_by
        and not argument.elements[id].part
    ]
    return answers.Overview(
        name=argument.name,
        dialect=argument.dialect,
        element_count=len(argument.elements),
        link_count=len(argument.links),
        module_count=len(argument.modules),
        term_count=len(argument.terms),
        roles=dict(sorted(roles.items())),
        roots=[lens.brief(id) for id in roots[:20]],
        root_count=len(roots),
        languages=lens.languages(),
        finding_counts=_counts(lens),
    )


def _status(lens: Lens, question: questions.GetStatus) -> answers.CaseStatus:
    if question.element is None:
        summary = lens.summary()
    else:
        lens.require(question.element, Element)
        summary = Summary.of(lens.statuses_with(question.element), [question.element])
    return answers.CaseStatus(
        **question.page(summary.causes, lambda found: found.shown(summary.statuses)),
        status=summary.status,
        top_claims=[lens.brief(id) for id in summary.claims[:_TOP_CLAIMS]],
        top_claim_count=len(summary.claims),
        counts=summary.counts,
        assumption_count=len(summary.assumptions),
        unrecorded_solution_count=len(summary.unrecorded_solutions),
        as_of=lens.circumstances.now,
    )


def _elements(lens: Lens, question: questions.FindElements) -> answers.Elements:
    ids = lens.search(question.query) if question.query else lens.elements()
    elements = lens.argument.elements
    if question.role:
        ids = [id for id in ids if elements[id].role == question.role]
    if question.module:
        if question.module not in lens.argument.modules:
            raise Refusal("not-found", f"There is no module with the id {question.module[:80]!r}.")
        ids = [id for id in ids if elements[id].module == question.module]
    return answers.Elements(**question.page(ids, lens.element))


def _links(lens: Lens, question: questions.ListLinks) -> answers.Links:
    argument = lens.argument
    ids: Iterable[str]
    if question.parent:
        ids = argument.below.get(question.parent, ())
    elif question.child:
        ids = argument.above.get(question.child, ())
    else:
        elements = lens.elements()
        ids = reach(elements, lambda id: argument.below.get(id, ()))[len(elements) :]
    if question.kind:
        ids = (id for id in ids if argument.links[id].kind == question.kind)
    if question.child:
        ids = (id for id in ids if argument.links[id].child == question.child)
    return answers.Links(**question.page(list(ids), lens.link))


def _modules(lens: Lens, question: questions.ListModules) -> answers.Modules:
    sizes: Counter[str] = Counter()
    for (module, _role), count in lens.census().items():
        sizes[module] += count

    def counted(id: str) -> answers.CountedModule:
        return answers.CountedModule(**dict(lens.module(id)), element_count=sizes[id])

    return answers.Modules(**question.page(lens.in_order(lens.argument.modules), counted))


def _terms(lens: Lens, question: questions.ListTerms) -> answers.Terms:
    parts, terms = parts_of(question.query or ""), lens.argument.terms.values()
    texts = ((term.id, f"{folded(term.name)}\n{folded(term.text)}") for term in terms)
    found = lens.in_order(id for id, text in texts if all(part in text for part in parts))
    return answers.Terms(**question.page(found, lens.term))


def _front_matter(lens: Lens, _: questions.GetFrontMatter) -> answers.FrontMatterRead:
    return answers.FrontMatterRead(**asdict(lens.snapshot.argument.front_matter))


def _findings(lens: Lens, question: questions.ListFindings) -> answers.Findings:
    if question.check and question.check not in CHECKS:
        detail = f"There is no check {question.check[:80]!r}. The checks: {', '.join(CHECKS)}."
        raise Refusal("invalid-request", detail)
    filters = question.model_dump(include={"check", "new", "severity", "element"})
    found = lens.snapshot.checked.findings(lens.snapshot.accepted.checked, **filters)
    if question.waived is not None:
        found = found.where(lambda id: (id in lens.waivers) == question.waived)
    page = question.page(found, lens.with_waiver)
    return answers.Findings(**page, counts=_counts(lens), checks_run=list(CHECKS))


def _changes(lens: Lens, question: questions.ListChanges) -> answers.Changes:
    delta, touched = lens.snapshot.delta, lens.snapshot.ledger.touched
    if question.group_id:
        delta = delta.of(id for id in delta.ids if question.group_id in touched[id])
    return answers.Changes(**question.page(changes_in(delta, touched)))


_ANSWERS: dict[type, Callable[[Lens, Any], Any]] = {
    questions.GetOverview: _overview,
    questions.GetStatus: _status,
    questions.FindElements: _elements,
    questions.GetElement: details.element,
    questions.GetLink: details.link,
    questions.ListLinks: _links,
    questions.ListModules: _modules,
    questions.ListTerms: _terms,
    questions.GetFrontMatter: _front_matter,
    questions.ListRegisters: registers.registers,
    questions.ListRows: registers.rows,
    questions.ListPatterns: patterns.patterns,
    questions.ListFindings: _findings,
    questions.GetTree: tree,
    questions.GetOutline: outline,
    questions.GetDiagram: diagram,
    questions.SuggestPlacement: placements,
    questions.ListChanges: _changes,
}
