"""A citation that has a statement of its own must say what the element that it cites says."""

from casewright_core.argument.graph import Argument
from casewright_core.argument.records import Element
from casewright_core.checks.check import ElementCheck, RuleContext
from casewright_core.checks.claims import wording_key
from casewright_core.checks.fault import Fault
from casewright_core.checks.words import is_filler, said, words_of


class CitationDiffers(ElementCheck):
    id = "citation-differs"
    severity = "problem"
    summary = "A citation says something else than what it cites."

    def rule(self, context: RuleContext, element: Element, statement: str) -> Fault | None:
        cited = context.argument.elements.get(element.cites) if element.cites else None
        if cited is None or not statement:
            return None
        # Where neither has a text the box shows the citation's name, which is often just a label.
        if not element.text and (statement != element.name or " " not in statement):
            return None
        if any(_differ(*pair) for pair in _pairs(context.argument, element, statement, cited)):
            return Fault(self.id, element.id, self.severity, (element.id, cited.id))
        return None

    def explain(self, argument: Argument, fault: Fault) -> str:
        citation, cited = map(argument.label, fault.members)
        return (
            f"{citation} cites {cited}, but says something else: empty its text so that it "
            "shows the cited statement, or cite what it means."
        )


def _pairs(
    argument: Argument, citation: Element, own: str, cited: Element
) -> list[tuple[str, str]]:
    """The two statements in each language that both have; if there is none, each in its own."""
    sources = (argument.elements.get(id) for id in argument.with_cited([cited.id]))
    source = next((each for each in sources if each and each.text), cited)
    texts = {t.language: t.text for t in citation.translations if t.field == "text"}
    texts[citation.language or "en"] = own
    pairs = [(text, source.wording("text", language)) for language, text in texts.items()]
    return [pair for pair in pairs if pair[1]] or [(own, said(argument, cited))]


def _differ(one: str, other: str) -> bool:
    if is_filler(one) or is_filler(other):
        return False
    return wording_key(words_of(one)) != wording_key(words_of(other))
