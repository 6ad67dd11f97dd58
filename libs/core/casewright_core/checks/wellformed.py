"""What GSN allows of an element and of a link."""

from collections.abc import Sequence

from casewright_core.argument.graph import Argument
from casewright_core.argument.records import Element, Link, Role
from casewright_core.argument.resting import holder_of
from casewright_core.checks.check import ElementCheck, LinkCheck, RuleContext, SetCheck
from casewright_core.checks.claims import Claim
from casewright_core.checks.fault import Fault
from casewright_core.checks.finding import Severity
from casewright_core.sacm.dialects import DIALECTS

_SUPPORT: dict[Role, set[Role]] = {
    "goal": {"goal", "strategy", "solution", "module"},
    "strategy": {"goal", "module"},
    "module": {"module"},
}
_CONTEXT: dict[Role, set[Role]] = {
    "goal": {"context", "assumption", "justification", "module"},
    "strategy": {"context", "assumption", "justification", "module"},
    "module": {"module"},
}


def is_supported(argument: Argument, id: str) -> bool:
    # A loop is much quicker than `any` here, and this is asked of every goal and strategy.
    for link in argument.below.get(id, ()):  # noqa: SIM110
        if argument.links[link].kind == "supported_by":
            return True
    return False


class IllegalLink(LinkCheck):
    id = "illegal-link"
    severity = "problem"
    summary = "A link joins roles that GSN does not let it join."

    def rule(self, argument: Argument, link: Link) -> Fault | None:
        parent, child = argument.elements.get(link.parent), argument.elements.get(link.child)
        if child and link.kind == "challenged_by":
            if child.role in ("goal", "solution"):
                return None
            ends = tuple(dict.fromkeys((holder_of(argument, link.parent), child.id)))
            return Fault(self.id, link.id, "problem", ends)
        if parent is None or child is None:
            return None
        support = link.kind == "supported_by"
        if child.role in (_SUPPORT if support else _CONTEXT).get(parent.role, ()):
            return None
        if "other" in (parent.role, child.role):
            return None
        severity: Severity = "problem"
        if parent.role in ("goal", "strategy"):
            if not support and child.role == "goal" and child.citation:
                return None
            premise = child.role in ("assumption", "justification")
            premise &= DIALECTS[argument.dialect].allows_premises
            if support and (premise or child.role == "solution"):
                severity = "advisory"
        return Fault(self.id, link.id, severity, tuple(dict.fromkeys((parent.id, child.id))))

    def explain(self, argument: Argument, fault: Fault) -> str:
        link = argument.links[fault.subject]
        if link.kind == "challenged_by":
            return (
                f"Only a goal or a solution may challenge, and {argument.label(link.child)}, which "
                f"challenges {argument.label(link.parent)}, has the role "
                f"{argument.elements[link.child].role}: change its role."
            )
        parent, child = (
            f"{argument.elements[id].role} {argument.label(id)}" for id in (link.parent, link.child)
        )
        if fault.severity == "problem":
            relation = "be supported by" if link.kind == "supported_by" else "be in the context of"
            return (
                f"GSN does not let {parent} {relation} {child}: "
                "remove the link, or change the role of one end."
            )
        if argument.elements[link.child].role == "solution":
            return (
                f"GSN expects a goal between {parent} and {child}: add one that says what it shows."
            )
        return f"GSN draws {child} as context of {parent}, not as support: link it as context."


class UndevelopedWithSupport(ElementCheck):
    id = "undeveloped-with-support"
    severity = "problem"
    summary = "A supported element is marked undeveloped."
    message = "{who} is marked undeveloped but has support: clear the mark, or remove the support."

    def rule(self, context: RuleContext, element: Element, statement: str) -> Fault | None:
        # In a pattern, the mark says that instantiating it will add more support.
        if (
            element.undeveloped
            and not element.abstract
            and is_supported(context.argument, element.id)
        ):
            return self.fault(element.id)
        return None


class EmptyStatement(ElementCheck):
    id = "empty-statement"
    severity = "advisory"
    summary = "An element says nothing."
    message = "{who} says nothing beyond a label or filler: write its statement, or remove it."

    def rule(self, context: RuleContext, element: Element, statement: str) -> Fault | None:
        # A module is known by its name, and a citation of something outside the file has no text.
        if statement or element.role in ("module", "other") or element.citation:
            return None
        return self.fault(element.id)


class DetachedElement(SetCheck):
    id = "detached-element"
    severity = "advisory"
    summary = "An element is linked to nothing."
    message = "Nothing is linked to {who}: link each into the argument, or remove it."
    prefix = "!"
    fewest_members = 1

    def keys(self, argument: Argument, element: Element, claim: Claim | None) -> Sequence[str]:
        id = element.id
        is_used = id in argument.above or id in argument.mentioned_by
        if is_used or id in argument.below or element.claim_points or element.part:
            return ()
        return (self.prefix + element.module,)


class SeveralRoots(SetCheck):
    id = "several-roots"
    severity = "advisory"
    summary = "A module has more than one top goal."
    message = (
        "{who} are all top goals of one module: put them under one goal, or give each its own "
        "module."
    )
    prefix = "^"

    def keys(self, argument: Argument, element: Element, claim: Claim | None) -> Sequence[str]:
        id = element.id
        if element.role != "goal" or id in argument.above or id in argument.mentioned_by:
            return ()
        return () if element.part else (self.prefix + element.module,)
