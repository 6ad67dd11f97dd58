"""Words that weaken a statement."""

import re

from casewright_core.checks.sccg.guideline import ARGUING, EVERY_BOX, Statement, WordingCheck
from casewright_core.checks.sccg.prose import Phrases, Prose, word_set

_VAGUE = Phrases(
    "adequate, adequately, appropriate, appropriately, suitable, suitably, satisfactory,"
    "satisfactorily, properly, reasonably well, good enough, well enough, as necessary, as needed,"
    "as required, where necessary, if necessary, when necessary, where possible, if possible,"
    "as far as possible, as applicable, where applicable, as expected, etc, and so on, and or,"
    "generally, typically, usually, mostly, largely, basically, user friendly, best practice,"
    "best practices, various, gracefully, works well, performs well, behaves well"
)
# An activity or a piece of paper harms nobody, so calling it safe must mean something else.
_SAFE_PAPERWORK = re.compile(
    r" ((?:development|requirements|specification|documentation|analysis|verification|validation)"
    r" (?:process )?(?:is|are) (?:\w+ly )?safe) "
)

_PROMOTIONAL = Phrases(
    "world class, best in class, state of the art, cutting edge, leading edge, industry leading,"
    "market leading, world leading, unparalleled, unmatched, unrivalled, unrivaled, unprecedented,"
    "revolutionary, groundbreaking, ground breaking, innovative, excellent, exceptionally, superb,"
    "superior, flawless, flawlessly, perfectly, impeccable, foolproof, bulletproof, rock solid,"
    "seamless, seamlessly, award winning, gold standard, highest standards, safest, extremely safe,"
    "absolutely, undoubtedly, unquestionably, obviously, beyond doubt, second to none, impressive"
)


class Promotional(WordingCheck):
    id = "sccg-rd-4"
    summary = "The language is promotional."
    message = "{who} says “{detail}”, which praises and shows nothing: state the fact instead."
    roles = EVERY_BOX
    cues = _PROMOTIONAL.cues

    def rule(self, prose: Statement) -> str:
        return _PROMOTIONAL.first_in(prose)


_REASONING = Phrases(
    "because, therefore, hence, thus, consequently, since the, since it, since all, since they,"
    "since no, since we, given that, which means, which shows, which proves, it follows,"
    "as shown by, as shown in, as demonstrated by, as evidenced by, as proven by, as confirmed by,"
    "safe due to, acceptable due to, thanks to, on the grounds, by virtue of, assuming"
)


class HoldsReasoning(WordingCheck):
    id = "sccg-rd-1"
    summary = "A goal holds its own reasoning."
    message = (
        "{who} holds reasoning (“{detail}”): keep the claim, and move the rest into a strategy, "
        "justification or assumption."
    )
    cues = _REASONING.cues

    def rule(self, prose: Statement) -> str:
        return _REASONING.first_in(prose)


_QUALIFIERS = Phrases(
    "safe, safely, secure, timely, effective, effectively, normal, robust, reliable, reliably,"
    "acceptable, acceptably, sufficient, sufficiently, negligible, fast, quickly,"
    "all, every, any, always, never"
)
_BOUNDS = word_set(
    "within defined specified listed identified stated documented recorded declared allocated"
    " according per against under odd log register criteria criterion threshold limit limits"
)
_FIXED_TERMS = re.compile(r" (?:safe (?:state|stop)|fail safe)(?= )")


class Ambiguous(WordingCheck):
    id = "sccg-cl-4"
    summary = "A goal's wording is open to several readings."
    message = "{who} says “{detail}”, which readers take differently: state the criterion."
    cues = _VAGUE.cues | {"safe"}

    def rule(self, prose: Statement) -> str:
        found = "safe" in prose.present and _SAFE_PAPERWORK.search(prose.spaced)
        return found[1] if found else _VAGUE.first_in(prose)


class Unbounded(WordingCheck):
    id = "sccg-cl-5"
    summary = "An evaluative or universal word has no bound in the text or in context."
    message = "{who} says “{detail}” with no bound: state the limit, or link a context that does."
    cues = _QUALIFIERS.cues

    def rule(self, prose: Statement) -> str:
        word = "" if prose.element.id in prose.context.scoped else _QUALIFIERS.first_in(prose)
        if not word or prose.has(_BOUNDS) or any(w[-1].isdigit() for w in prose.words):
            return ""
        if word == "safe":
            rest = _FIXED_TERMS.sub("", prose.spaced)
            return _QUALIFIERS.first_in(Prose(rest, rest.split()))
        return word


_NEGATIONS = word_set("no not never none nobody nothing absence lack without zero unaware")
_DISCOVERED = "found|observed|reported|seen|recorded|discovered|encountered|noticed|revealed"
_ABSENCE = re.compile(
    r" (no (?:known|reported|observed|evidence|indication|reason to|sign of|signs of)"
    rf"|(?:no|none|zero|nothing|nobody) (?:\S+ ){{0,8}}?(?:{_DISCOVERED}|occurred|been identified)"
    rf"|(?:not|never) (?:yet )?(?:been )?(?:{_DISCOVERED})|never failed|not aware|unaware of"
    rf"|(?:{_DISCOVERED}) no|not (?:find|observe|reveal)"
    r"|(?:absence|lack) of (?:\S+ )?(?:evidence|reports|complaints|incidents|accidents)"
    r"|without (?:an |any )?(?:incident|accident)s?) "
)


class FromAbsence(WordingCheck):
    id = "sccg-lf-3"
    summary = "A statement argues from what was not found."
    message = (
        "{who} argues from absence (“{detail}”): show that the search would have found a fault if "
        "there were one."
    )
    roles = ARGUING
    cues = _NEGATIONS

    def rule(self, prose: Statement) -> str:
        found = _ABSENCE.search(prose.spaced)
        return found[1] if found else ""


_ESTIMATES = word_set(
    "risk probability likelihood rate frequency chance reliability availability confidence"
    " mtbf mttf pfd pfh fit per failure failures safe safer"
)
_DECIMAL = re.compile(
    r"(?<![\w.§-])(\d{1,30}\.\d+)(?!\.?\d)( ?(?:[eE]|[x×*·] ?10 ?\^? ?\(?)[-−⁻])?( ?%)?"
)
_NUMBERED_PLACE = word_set("section clause table figure version revision iso iec en part")


class FalsePrecision(WordingCheck):
    id = "sccg-lf-6"
    summary = "An estimate has more digits than it can carry."
    message = (
        "{who} gives {detail}, more digits than such an estimate carries: round it, and state its "
        "uncertainty."
    )
    roles = EVERY_BOX
    cues = _ESTIMATES

    def rule(self, prose: Statement) -> str:
        for match in _DECIMAL.finditer(prose.text) if "." in prose.text[:-1] else ():
            number, exponent, percent = match.groups()
            before = prose.text[max(0, match.start() - 12) : match.start()].lower().split()
            if before and before[-1] in _NUMBERED_PLACE:
                continue
            digits = number.replace(".", "").strip("0")
            # The nines of 99.999 % state an order of magnitude, as the zeros of 0.001 % do.
            if number.startswith(("99." if percent else "0.9",)):
                digits = digits.lstrip("9")
            rare = exponent or number.startswith("0.00")
            if len(digits) > (2 if rare else 3):
                return number
        return ""
