"""How evidence is cited, and goals that put the document in place of the fact."""

import re

from casewright_core.argument.records import Evidence
from casewright_core.checks.sccg.guideline import Statement, WordingCheck
from casewright_core.checks.sccg.prose import PREPOSITIONS, Phrases, word_set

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


class DocumentClaimed(WordingCheck):
    id = "sccg-ev-3"
    summary = "A goal is about a document."
    message = (
        "{who} is about the {detail} itself: claim the fact that it shows, and cite it as a "
        "solution."
    )
    cues = _PROOFS | _DOCUMENTS

    def rule(self, prose: Statement) -> str:
        if prose.has(_PROOFS) and _NUMBERED_PROOF.match(prose.spaced):
            return "document"
        if not prose.has(_DOCUMENTS):
            return ""
        if found := _THERE_IS.match(prose.spaced):
            return found[1]
        found = _ABOUT_THE_DOCUMENT.search(prose.spaced)
        # After a preposition the document is not the subject: "the limits in the manual are ...".
        if found and PREPOSITIONS.isdisjoint(prose.spaced[: found.start()].split()):
            return found[1]
        return ""


class NoPlace(WordingCheck):
    id = "sccg-ev-4"
    summary = "A solution cites no precise place."
    message = "{who} cites no precise place: name the section, table or test case."
    roles = ("solution",)

    def rule(self, prose: Statement) -> bool:
        reference = prose.reference
        return not (
            "§" in reference.text or "#" in reference.text or _PLACE.search(reference.spaced)
        )


class NoVersion(WordingCheck):
    id = "sccg-ev-7"
    summary = "A solution has no version, date or owner."
    message = "{who} has no version, date or owner: record them as its evidence details."
    roles = ("solution",)

    def rule(self, prose: Statement) -> bool:
        record = prose.element.evidence or _UNRECORDED
        if record.owner or record.valid_until or _is_versioned(prose):
            return False
        return not _OWNED.first_in(prose.reference)


class ChangingContent(WordingCheck):
    id = "sccg-ev-8"
    summary = "A solution points at content that changes."
    message = (
        "{who} points at content that changes (“{detail}”): cite a fixed version or record a "
        "digest."
    )
    roles = ("solution",)

    def rule(self, prose: Statement) -> str:
        phrase = _CHANGING.first_in(prose.reference)
        return (
            phrase if phrase and not (_is_versioned(prose) or prose.reference.has(_FIXED)) else ""
        )


def _is_versioned(prose: Statement) -> bool:
    record = prose.element.evidence or _UNRECORDED
    return bool(record.version or record.digest or _VERSIONED.search(prose.reference.spaced))
