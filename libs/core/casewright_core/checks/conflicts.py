"""Faults that arise when changes which are each sound meet in one draft."""

from collections.abc import Iterator

from casewright_core.argument.graph import Argument
from casewright_core.argument.records import Element, Link
from casewright_core.checks.check import ElementCheck, RuleContext, names
from casewright_core.checks.fault import Fault
from casewright_core.checks.inputs import CheckInputs
from casewright_core.checks.wellformed import is_supported
from casewright_core.checks.words import is_filler, said
from casewright_core.digests import abridged


class StrategyWithoutSupport(ElementCheck):
    id = "strategy-without-support"
    severity = "problem"
    summary = "A strategy has nothing beneath it."
    message = (
        "Strategy {who} has nothing beneath it: add the goals it argues over, mark it undeveloped, "
        "or remove it."
    )
    between_groups = True
    roles = ("strategy",)

    def rule(self, context: RuleContext, element: Element, statement: str) -> Fault | None:
        id, argument = element.id, context.argument
        if (
            element.undeveloped
            or element.abstract
            or element.citation
            or is_supported(argument, id)
        ):
            return None
        return self.fault(id) if any(argument.links_above(id, "supported_by")) else None


class EvidenceClaimReworded(ElementCheck):
    id = "evidence-claim-reworded"
    severity = "problem"
    summary = "Evidence was linked to another wording."
    between_groups = True
    advisory_outside_draft = True
    roles = ("goal",)
    draft_only = True

    def rule(self, context: RuleContext, element: Element, statement: str) -> Fault | None:
        argument = context.argument
        if element.abstract:
            return None
        solutions = [
            link.child
            for link in argument.links_below(element.id, "supported_by")
            if (child := argument.elements.get(link.child))
            and child.role == "solution"
            and _linked_to_other_words(context.inputs, link, statement)
        ]
        if not solutions:
            return None
        # An away goal is reworded where it is defined, so that is where the other group shows.
        cited = [element.cites] if element.cites in argument.elements and element.cites else []
        return Fault(self.id, element.id, self.severity, (element.id, *sorted(solutions), *cited))

    def explain(self, argument: Argument, fault: Fault) -> str:
        solutions = [id for id in fault.members if argument.elements[id].role == "solution"]
        return (
            f"{argument.label(fault.subject)} was reworded, and {names(argument, solutions)} may "
            "have been linked to it with the earlier wording in mind: check that the evidence "
            "supports what the goal says now, or restore the wording."
        )


def _linked_to_other_words(inputs: CheckInputs, link: Link, statement: str) -> bool:
    accepted, id = inputs.accepted, link.parent
    if linking := inputs.ledger.linkings.get(link.id):
        then = "" if linking.statement == id or is_filler(linking.statement) else linking.statement
        translators = (w.group for w in inputs.ledger.wordings.get(id, ()) if w.language)
        by_another = _retranslated(inputs, id) and set(translators) != {linking.group}
        return linking.after_rewording or by_another or abridged(statement) != then
    if link.id not in accepted.links:
        return False
    return statement != said(accepted, accepted.elements[id]) or _retranslated(inputs, id)


def _translations(inputs: CheckInputs, id: str) -> Iterator[tuple[str, bool]]:
    """Each language that the statement had and still has, and whether it reads as it did."""
    old, new = inputs.accepted.elements.get(id), inputs.argument.elements[id]
    for each in old.translations if old else ():
        if each.field == "text" and (text := new.wording("text", each.language)):
            yield each.language, text == each.text


def _retranslated(inputs: CheckInputs, id: str) -> bool:
    return not all(same for _, same in _translations(inputs, id))


class StaleTranslation(ElementCheck):
    id = "stale-translation"
    severity = "advisory"
    summary = "A statement was reworded, but not its translation."
    message = "{who} was reworded, but its translation ({detail}) was not: update or remove it."
    between_groups = True
    draft_only = True

    def rule(self, context: RuleContext, element: Element, statement: str) -> Fault | None:
        if not element.translations:
            return None
        stale = [language for language, same in _translations(context.inputs, element.id) if same]
        if stale and context.inputs.accepted.elements[element.id].text != element.text:
            return self.fault(element.id, " and ".join(stale))
        return None


class OverwrittenWording(ElementCheck):
    id = "overwritten-wording"
    severity = "advisory"
    summary = "One author rewrote what another had written."
    message = (
        "One group rewrote the {detail} of {who} after another had written it: compare the two "
        "wordings and keep what both meant."
    )
    between_groups = True
    draft_only = True

    def rule(self, context: RuleContext, element: Element, statement: str) -> Fault | None:
        last_writer: dict[tuple[str, str], str] = {}
        overwritten: dict[str, None] = {}
        for wording in context.inputs.ledger.wordings.get(element.id, ()):
            # The name that an element is created with is nearly always a label that nobody wrote.
            if wording.field == "name" and not (wording.rewrite or wording.language):
                continue
            text = (wording.field, wording.language)
            if wording.rewrite and last_writer.get(text, wording.author) != wording.author:
                language = f" in {wording.language}" if wording.language else ""
                overwritten[wording.field + language] = None
            last_writer[text] = wording.author
        return self.fault(element.id, " and ".join(overwritten)) if overwritten else None
