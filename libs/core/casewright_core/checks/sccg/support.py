"""Goals and assumptions that lack what should stand under or beside them."""

from collections.abc import Iterable

from casewright_core.argument.graph import Argument
from casewright_core.argument.records import Element
from casewright_core.checks.check import ElementCheck, RuleContext
from casewright_core.checks.fault import Fault
from casewright_core.checks.sccg.guideline import GuidelineCheck, Statement, WordingCheck
from casewright_core.checks.sccg.prose import Phrases, Prose
from casewright_core.checks.wellformed import is_supported
from casewright_core.checks.words import is_filler, words_of

_RATIONALE = Phrases(
    "because, since, based on, justified, justification, rationale, reasonable, supported by,"
    "confirmed, validated, verified, monitored, according to, as shown, as specified, as required,"
    "guaranteed by, enforced by, agreed"
)


class Unsupported(GuidelineCheck, ElementCheck):
    id = "sccg-ev-1"
    summary = "A goal has no support and is not marked undeveloped."
    message = "{who} has no support: add evidence or sub-goals, or mark it undeveloped."

    def rule(self, context: RuleContext, element: Element, statement: str) -> Fault | None:
        id, argument = element.id, context.argument
        # A defeated goal is known not to hold, and a challenge may be a bare doubt.
        if element.undeveloped or element.defeated or is_supported(argument, id):
            return None
        return None if any(argument.links_above(id, "challenged_by")) else self.fault(id)


class NoStrategy(GuidelineCheck, ElementCheck):
    id = "sccg-ar-2"
    summary = "A goal has several sub-goals and no strategy."
    message = (
        "{who} has several sub-goals and no strategy: add one that says why they suffice together."
    )

    def rule(self, context: RuleContext, element: Element, statement: str) -> Fault | None:
        argument, goals = context.argument, 0
        below = argument.below.get(element.id, ())
        for id in below if len(below) > 1 else ():
            link = argument.links[id]
            if link.kind == "supported_by" and (child := argument.elements.get(link.child)):
                if child.role == "strategy":
                    return None
                goals += child.role == "goal"
        return self.fault(element.id) if goals > 1 else None


class UnjustifiedAssumption(WordingCheck):
    id = "sccg-su-2"
    summary = "An assumption has no justification."
    message = (
        "Assumption {who} has no justification: say why it is reasonable, in its description or in "
        "a justification beside it."
    )
    roles = ("assumption",)

    def rule(self, prose: Statement) -> bool:
        """It is justified by its own words, by what hangs on it, or by what stands beside it."""
        context, assumption = prose.context, prose.element
        argument, id = context.argument, assumption.id
        text, why = argument.statement(id), assumption.description
        return not (
            assumption.claim_points
            or (not is_filler(why) and words_of(why) not in ([], words_of(text)))
            or _RATIONALE.first_in(Prose(text, words_of(text)))
            or any(link.kind != "challenged_by" for link in argument.links_below(id))
            or any(self._has_justification(context, x.parent) for x in argument.links_above(id))
        )

    def _has_justification(self, context: RuleContext, parent: str) -> bool:
        # Remembered because every assumption of one parent asks.
        if (key := (self.id, parent)) not in context.remembered:
            links = context.argument.links_below(parent)
            context.remembered[key] = any(
                _is(context.argument, x.child, "justification") for x in links
            )
        return context.remembered[key]

    def also_affected(self, before: Argument, after: Argument, links: set[str]) -> Iterable[str]:
        """The assumptions beside a justification that came or went."""
        parents = {
            link.parent
            for link in (after.links.get(id) or before.links[id] for id in links)
            if any(_is(argument, link.child, "justification") for argument in (before, after))
        }
        siblings = (link.child for parent in parents for link in after.links_below(parent))
        return (id for id in siblings if _is(after, id, "assumption"))


def _is(argument: Argument, id: str, role: str) -> bool:
    element = argument.elements.get(id)
    return element is not None and element.role == role
