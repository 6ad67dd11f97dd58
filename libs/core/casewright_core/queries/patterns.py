"""The patterns that a case can instantiate, with what each leaves to be settled."""

from functools import cache

from casewright_core.argument.graph import Argument
from casewright_core.argument.records import Element
from casewright_core.patterns import built_in
from casewright_core.patterns.blueprint import Blueprint
from casewright_core.patterns.notation import notation_in_words
from casewright_core.queries import answers, questions
from casewright_core.queries.lens import Lens
from casewright_core.refusal import Refusal

_MOST_LINES = 60


def patterns(lens: Lens, question: questions.ListPatterns) -> answers.Patterns:
    argument = lens.snapshot.argument

    def is_top(element: Element) -> bool:
        # A pattern from another tool has no mark of ours.
        is_loose = element.id not in argument.above and element.id in argument.below
        return element.is_pattern or (element.abstract and is_loose)

    def shown(each: str | answers.PatternView) -> answers.PatternView:
        return _view(argument, argument.elements[each]) if isinstance(each, str) else each

    own = lens.in_order(each.id for each in argument.elements.values() if is_top(each))
    every: list[str | answers.PatternView] = [*own, *built_in_views()]
    return answers.Patterns(**question.page(every, shown))


@cache
def built_in_views() -> list[answers.PatternView]:
    views = []
    for name, pattern in built_in.BUILT_IN.items():
        argument, said = built_in.holding(name), {"id": name, "purpose": pattern.purpose}
        view = _view(argument, argument.elements[built_in.TOP])
        views.append(view.model_copy(update=said | {"built_in": True}))
    return views


def _view(argument: Argument, top: Element) -> answers.PatternView:
    try:
        parameters, obstacle = Blueprint(argument, top, is_at_home=True).parameters(), None
    except Refusal as refusal:
        parameters, obstacle = [], refusal.detail
    return answers.PatternView(
        id=top.id,
        title=(top.name if top.name != top.id else "") or argument.statement(top.id)[:120],
        built_in=False,
        purpose=top.description[:500],
        outline=_outline(argument, top),
        parameters=parameters,
        obstacle=obstacle,
    )


def _outline(argument: Argument, top: Element) -> str:
    lines, seen, pending = list[str](), set[str](), [(top.id, 0, "")]
    while pending and len(lines) < _MOST_LINES:
        id, depth, note = pending.pop()
        element, said = argument.elements[id], " ".join(argument.statement(id).split())[:200]
        notes = "; ".join(
            filter(None, (note, element.choice and f"choice of {element.choice[:40]}"))
        )
        lines.append(f"{'  ' * depth}{element.role}{f' [{notes}]' if notes else ''}: {said}")
        links = [] if id in seen else list(argument.links_below(id))
        pending += ((k.child, depth + 1, notation_in_words(k.notation)) for k in reversed(links))
        seen.add(id)
    return "\n".join([*lines, "…"] if pending else lines)
