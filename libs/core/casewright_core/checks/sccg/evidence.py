"""How evidence is cited, and goals that put the document in place of the fact."""

import re
from collections.abc import Iterator

from casewright_core.argument.records import Element, Evidence
from casewright_core.checks.sccg.prose import PREPOSITIONS, Phrases, Prose, cued_by, word_set
from casewright_core.checks.words import is_filler, words_of

_DOCUMENTS = word_set(
    "report reports document documents documentation plan plans manual specification certificate"
    " analysis assessment study fmea fmeda fta hara hazop"
)
_ABOUT_THE_DOCUMENT = re.compile(
    rf" ({'|'.join(sorted(_DOCUMENTS))}) (?:\S+ ){{0,4}}?(?:exists?|shows?|proves?|demonstrates?"
    r"|confirms?|(?:is|are|was|were|been) (?:available|written|produced|issued|created|prepared"
    r"|delivered|provided|published|approved|signed|filed|completed|attached|in place)) "
)
_THERE_IS = re.compile(rf" there (?:is|are|exists) an? (?:\S+ ){{0,3}}({'|'.join(_DOCUMENTS)}) ")
_NUMBERED_PROOF = re.compile(r" (?:\S+ ){1,3}\d\S* (?:proves|demonstrates|confirms|shows that) ")
_PROOFS = word_set("proves demonstrates confirms shows")

_PLACE = re.compile(
    r" (?:sections?|sec|chapters?|clauses?|paragraphs?|tables?|figures?|fig|pages?|pp?|rows?|lines?"
    r"|sheet|slides?|items?|entry|entries|cases?|runs?|records?|scenarios?|tc|annex|appendix)"
    r" (?:[a-z]{1,4} ){0,2}[\d.]| (?:annex|appendix|table|figure) [b-z] "
)
_VERSIONED = re.compile(
    r" (?:v|ver|version|rev|revision|issue|edition|release|baseline|build|r) (?:[a-z]{1,3} )?\d"
    r"| (?:rev|revision|issue|version) [a-z] | (?:19|20)\d\d[ /.-]|\d[/.](?:19|20)\d\d "
    r"| (?:commit|sha|digest|tag) "
)
_OWNED = Phrases("owner, owned by, author, authored by, approved by, issued by, signed by")
_UNRECORDED = Evidence()
_FIXED = word_set("snapshot archived frozen baselined immutable")
_CHANGING = Phrases(
    "latest, newest, most recent, current version, current revision, wiki, confluence, sharepoint,"
    "google doc, google docs, shared drive, shared folder, dashboard, live page, live document,"
    "living document, working copy, main branch, master branch, blob main, blob master, nightly,"
    "continuously updated, regularly updated"
)


@cued_by(_PROOFS, _DOCUMENTS)
def document_claimed(prose: Prose) -> str:
    if prose.has(_PROOFS) and _NUMBERED_PROOF.match(prose.spaced):
        return "document"
    if not prose.has(_DOCUMENTS):
        return ""
    if found := _THERE_IS.match(prose.spaced):
        return found[1]
    found = _ABOUT_THE_DOCUMENT.search(prose.spaced)
    # After a preposition the document is no longer the subject: "the limits in the manual are ...".
    if found and PREPOSITIONS.isdisjoint(prose.spaced[: found.start()].split()):
        return found[1]
    return ""


def citation_faults(solution: Element, statement: Prose) -> Iterator[tuple[str, str]]:
    """Checks and their details. The reference may be in any field of the solution."""
    record = solution.evidence or _UNRECORDED
    prose = statement
    title = "" if is_filler(solution.name) else solution.name
    if title or solution.description or record.location:
        text = f"{statement.text} {title} {solution.description} {record.location}"
        prose = Prose(text, words_of(text))
    spaced = prose.spaced
    if not ("§" in prose.text or "#" in prose.text or _PLACE.search(spaced)):
        yield "sccg-ev-4", ""
    versioned = record.version or record.digest or _VERSIONED.search(spaced)
    if not (versioned or record.owner or record.valid_until or _OWNED.first_in(prose)):
        yield "sccg-ev-7", ""
    if not (versioned or prose.has(_FIXED)) and (phrase := _CHANGING.first_in(prose)):
        yield "sccg-ev-8", phrase
