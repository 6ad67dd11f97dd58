"""A citation that has a statement of its own must say what the element that it cites says."""

from collections.abc import Iterator

from casewright_core.argument.graph import Argument
from casewright_core.argument.records import Element
from casewright_core.checks.claims import wording_key
from casewright_core.checks.fault import Fault
from casewright_core.checks.words import is_filler, said, words_of


def citation_faults(argument: Argument, citation: Element) -> Iterator[Fault]:
    cited = argument.elements.get(citation.cites or "")
    if cited is None or not (own := said(argument, citation)):
        return
    # Where neither has a text the box shows the citation's name, which is often just a label.
    if not citation.text and (own != citation.name or " " not in own):
        return
    if any(_differ(*pair) for pair in _pairs(argument, citation, own, cited)):
        yield Fault("citation-differs", citation.id, "problem", (citation.id, cited.id))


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
