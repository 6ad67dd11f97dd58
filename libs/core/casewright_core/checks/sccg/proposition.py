"""Whether a goal is one proposition."""

import re
from itertools import pairwise

from casewright_core.checks.sccg.guideline import Statement, WordingCheck
from casewright_core.checks.sccg.prose import AUXILIARIES, DETERMINERS, PREPOSITIONS, word_set

_MOST_WORDS = 40

_ORDERS = word_set(
    "show demonstrate ensure verify prove argue confirm provide identify assess analyse analyze"
    " evaluate validate perform consider determine establish make describe explain define justify"
    " mitigate implement develop investigate avoid prevent please"
)
# These also begin noun phrases ("Test coverage is ..."), so what follows must settle it.
_ORDERS_OR_NOUNS = word_set("test check review document address control design run use update")
_VERB_STEMS = word_set(
    "meet satisfy comply conform hold work operate stop detect prevent provide remain stay fail"
    " cover contain ensure achieve exceed occur exist perform behave respond reduce mitigate keep"
    " apply match follow lead cause allow enable maintain protect avoid fulfil fulfill handle"
    " reflect implement execute enter reach receive show demonstrate include require pose agree"
)
_VERBS = AUXILIARIES | _VERB_STEMS | {f"{stem}s" for stem in _VERB_STEMS}
_VERBS |= word_set("satisfies complies applies matches reaches met held kept shown done < > =")
_JOINERS = PREPOSITIONS | word_set("and or")

_PROPERTIES = word_set(
    "safe secure reliable available robust correct complete consistent accurate valid compliant"
    " effective efficient maintainable usable resilient fair timely traceable stable adequate"
    " sufficient explainable transparent dependable verifiable unambiguous independent"
    " safely securely reliably correctly completely consistently accurately"
    " safety security cybersecurity reliability availability maintainability usability"
)
_DEGREES = word_set("acceptably adequately sufficiently fully highly also is are")
_SUBORDINATORS = word_set(
    "that which when whenever if where while unless until because since whose who whether once"
)
_STEPS = {
    word: step
    for step, words in {
        "identify": "identified elicited",
        "analyse": "analysed analyzed assessed evaluated classified",
        "specify": "specified defined derived allocated",
        "design": "designed",
        "implement": "implemented built integrated",
        "mitigate": "mitigated controlled eliminated addressed resolved",
        "verify": "verified tested",
        "validate": "validated",
        "operate": "deployed monitored maintained",
    }.items()
    for word in words.split()
}
_STEP_WORDS = frozenset(_STEPS)
_BEFORE_A_PREDICATE = AUXILIARIES | word_set("be been and then") | _STEP_WORDS
_LIST_OPENERS = word_set("including covering considering addressing regarding namely")
_BULLET = re.compile(r"^[ \t]*(?:[-*•]|\d+[.)]) ", re.MULTILINE)
_COMMA = re.compile(r"[,;]\s")


class NoProposition(WordingCheck):
    id = "sccg-cl-1"
    summary = "A goal is a question, an instruction or a bare topic."
    message = "{who} reads as {detail}: write it as a sentence that is either true or false."

    def rule(self, prose: Statement) -> str:
        words = prose.words
        if prose.text.endswith("?"):
            return "a question"
        first, second = words[0], words[1] if len(words) > 1 else ""
        if (second if first == "to" else first) in _ORDERS or (
            first in _ORDERS_OR_NOUNS and (second in DETERMINERS or second in ("that", "whether"))
        ):
            return "an instruction"
        if prose.has(_VERBS) or any(word.endswith("ed") for word in words[1:]):
            return ""
        # No list holds every verb, so a word that stands where one would is taken for one.
        for word, following in pairwise(words if len(words) > 3 else words[1:]):
            takes_object = following in DETERMINERS and word not in _JOINERS
            inflected = word[-1] == "s" and word[-2:] not in ("ss", "is", "us") and len(word) > 3
            if takes_object or (inflected and following not in ("of", "and", "or", "for")):
                return ""
        return "a topic"


class JoinedProperties(WordingCheck):
    id = "sccg-cl-2"
    summary = "A goal joins two properties."
    message = "{who} joins {detail}: give each its own goal."
    cues = word_set("and")

    def rule(self, prose: Statement) -> str:
        words = prose.words
        for at in range(1, len(words) - 1):
            if words[at] == "and" and words[at - 1] in _PROPERTIES:
                following = next((w for w in words[at + 1 : at + 4] if w not in _DEGREES), "")
                if following in _PROPERTIES:
                    return f"“{words[at - 1]}” and “{following}”"
        if prose.has(_SUBORDINATORS):
            return ""
        verbs = [at for at, word in enumerate(words) if word in AUXILIARIES]
        return "two statements" if verbs and "and" in words[verbs[0] : verbs[-1]] else ""


class Overloaded(WordingCheck):
    id = "sccg-cl-3"
    summary = "A goal runs over 40 words, or lists topics."
    message = (
        "{who} {detail}: keep the claim short, and move the rest into context, a strategy or "
        "sub-goals."
    )

    def rule(self, prose: Statement) -> str:
        text = prose.text
        if len(text) > 2 * _MOST_WORDS and (count := len(text.split())) > _MOST_WORDS:
            return f"runs to {count:,} words"
        commas = len(_COMMA.findall(text)) if text.count(",") + text.count(";") > 1 else 0
        announced = commas > 1 and (prose.has(_LIST_OPENERS) or ": " in text)
        if announced or commas > 3 or ("\n" in text and len(_BULLET.findall(text)) > 1):
            return "lists several topics"
        return ""


class MixedSteps(WordingCheck):
    id = "sccg-cl-6"
    summary = "A goal asserts two life-cycle steps."
    message = (
        "{who} claims both {detail}, which need different evidence: give each step its own goal."
    )
    cues = word_set("and")

    def rule(self, prose: Statement) -> str:
        if len(prose.present & _STEP_WORDS) < 2:
            return ""
        # In "identified hazards are mitigated", the first only says which hazards.
        asserted = {
            _STEPS[word]: word
            for before, word in pairwise(prose.words)
            if word in _STEPS and (before in _BEFORE_A_PREDICATE or before.endswith("ly"))
        }
        return "“{}” and “{}”".format(*asserted.values()) if len(asserted) > 1 else ""
