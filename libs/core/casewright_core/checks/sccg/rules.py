"""Which guideline applies to which element, and the rules that look beyond one text."""

from collections.abc import Container
from dataclasses import dataclass, field

from casewright_core.argument.graph import Argument
from casewright_core.argument.records import Element, Role
from casewright_core.checks.fault import Fault, fault_of
from casewright_core.checks.sccg import diction, evidence, form
from casewright_core.checks.sccg.prose import Prose, Rule, is_english
from casewright_core.checks.words import words_of

Rules = tuple[tuple[str, Rule], ...]

_ANY_TEXT: Rules = (("sccg-rd-4", diction.promotional), ("sccg-lf-6", diction.false_precision))
_ARGUING: Rules = (*_ANY_TEXT, ("sccg-lf-3", diction.from_absence))
_WORD_RULES: dict[Role, Rules] = {
    "goal": (
        *_ARGUING,
        ("sccg-cl-1", form.no_proposition),
        ("sccg-cl-2", form.joined_properties),
        ("sccg-cl-3", form.overloaded),
        ("sccg-cl-4", diction.ambiguous),
        ("sccg-cl-6", form.mixed_steps),
        ("sccg-rd-1", diction.reasoning),
        ("sccg-lf-1", diction.circular),
        ("sccg-ev-3", evidence.document_claimed),
    ),
    "strategy": _ARGUING,
    "justification": _ARGUING,
    "assumption": _ARGUING,
    "context": _ANY_TEXT,
    "solution": _ANY_TEXT,
}
# Most texts have no cue at all, which one test tells.
_CUES = {
    role: frozenset().union(*(r.cues for _, r in rules)) for role, rules in _WORD_RULES.items()
}
_UNCUED = {role: tuple(r for r in rules if not r[1].cues) for role, rules in _WORD_RULES.items()}
_MOST_DETAIL = 80


@dataclass(frozen=True, slots=True)
class Guidance:
    """Applies the guidelines to the elements of one argument."""

    argument: Argument
    scoped: Container[str]
    # Remembered because every assumption of one parent asks.
    _justified: dict[str, bool] = field(default_factory=dict)

    def faults(self, element: Element, statement: str, words: list[str]) -> list[Fault]:
        id, role = element.id, element.role
        # A citation is judged where it is defined, and a pattern when it is instantiated.
        if element.citation or element.cites or element.abstract or role not in _WORD_RULES:
            return []
        faults = self._support(element) if role == "goal" else []
        if not words or not is_english(element.language, prose := Prose(statement, words)):
            return faults
        cues = prose.present & _CUES[role]
        for check, (find, own) in _WORD_RULES[role] if cues else _UNCUED[role]:
            if not (own and own.isdisjoint(cues)) and (found := find(prose)):
                faults.append(fault_of(id, check, detail=found[:_MOST_DETAIL]))
        if role == "goal" and id not in self.scoped and (found := diction.unbounded(prose)):
            faults.append(fault_of(id, "sccg-cl-5", detail=found))
        elif role == "solution":
            for check, found in evidence.citation_faults(element, prose):
                faults.append(fault_of(id, check, detail=found))
        elif role == "assumption" and not self._is_justified(element):
            faults.append(fault_of(id, "sccg-su-2"))
        return faults

    def _support(self, goal: Element) -> list[Fault]:
        argument = self.argument
        roles = []
        for id in argument.below.get(goal.id, ()):
            if (link := argument.links[id]).kind == "supported_by":
                child = argument.elements.get(link.child)
                if child and child.role == "strategy":
                    return []
                roles.append(child.role if child else "other")
        if roles.count("goal") > 1:
            return [fault_of(goal.id, "sccg-ar-2")]
        # A challenge may be a bare doubt, and a defeated goal is known not to hold.
        if roles or goal.undeveloped or goal.defeated:
            return []
        is_doubt = any(argument.links_above(goal.id, "challenged_by"))
        return [] if is_doubt else [fault_of(goal.id, "sccg-ev-1")]

    def _is_justified(self, assumption: Element) -> bool:
        """By its own words, by what hangs on it, or by a justification beside it."""
        argument = self.argument
        text = f"{argument.statement(assumption.id)} {assumption.description}"
        return bool(
            assumption.claim_points
            or diction.rationale(Prose(text, words_of(text)))
            or any(link.kind != "challenged_by" for link in argument.links_below(assumption.id))
            or any(self._has_justification(x.parent) for x in argument.links_above(assumption.id))
        )

    def _has_justification(self, parent: str) -> bool:
        if parent not in self._justified:
            children = (
                self.argument.elements.get(x.child) for x in self.argument.links_below(parent)
            )
            self._justified[parent] = any(c and c.role == "justification" for c in children)
        return self._justified[parent]
