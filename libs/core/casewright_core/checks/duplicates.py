"""Goals that say the same, elements that share a label, and words that are defined twice."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cache

from casewright_core.argument.graph import Argument, Index
from casewright_core.argument.records import Element, Term
from casewright_core.checks.check import RuleContext, SetCheck, names
from casewright_core.checks.claims import Claim, claim_of, unordered
from casewright_core.checks.fault import Fault
from casewright_core.checks.inputs import CheckInputs
from casewright_core.checks.words import key_of, said, words_of

# Many files put a title where others put the label, and titles may repeat.
_GSN_LABEL = re.compile(r"[^\W\d]{1,12}[_.-]?\d[\w.-]*")
# A goal joins two sets, by its wording and by its gist. This follows the prefix in their keys.
_WORDING, _GIST = "w", "g"


class DuplicateClaim(SetCheck):
    id = "duplicate-claim"
    severity = "problem"
    summary = "Several goals say the same."
    message = (
        "{who} make the same claim: keep one and link to it wherever it is needed, or reword them "
        "to show how they differ."
    )
    between_groups = True
    known_by_members = True
    prefix = "="

    def keys(self, argument: Argument, element: Element, claim: Claim | None) -> Sequence[str]:
        if claim is None:
            return ()
        return f"{self.prefix}{_WORDING}{claim.wording}", f"{self.prefix}{_GIST}{claim.gist}"

    def rule(self, context: RuleContext, key: str, members: tuple[str, ...]) -> Iterator[Fault]:
        if key[0] == _WORDING:
            return self._same_wording(context.inputs, key[1:], members)
        return self._reordered(context.argument, context.claims, members)

    def _same_wording(
        self, inputs: CheckInputs, key: str, goals: tuple[str, ...]
    ) -> Iterator[Fault]:
        by_module: defaultdict[str, list[str]] = defaultdict(list)
        for id in goals:
            by_module[inputs.argument.elements[id].module].append(id)
        for module, ids in by_module.items():
            if len(ids) > 1:
                old = not inputs.has_draft or _accepted_as_duplicates(inputs.accepted, ids)
                yield Fault(
                    self.id, f"{key}.{module}", "advisory" if old else "problem", tuple(ids)
                )
        if len(by_module) > 1:
            yield Fault(self.id, key, "advisory", goals, "modules")

    def _reordered(
        self, argument: Argument, claims: Mapping[str, Claim], goals: tuple[str, ...]
    ) -> Iterator[Fault]:
        key_for = cache(lambda statement: unordered(words_of(statement)))
        by_words: defaultdict[str, list[str]] = defaultdict(list)
        for id in goals if len({claims[id].wording for id in goals}) > 1 else ():
            by_words[key_for(said(argument, argument.elements[id]))].append(id)
        for key, ids in by_words.items():
            if len({claims[id].wording for id in ids}) > 1:
                yield Fault(self.id, f"order-{key}", "advisory", tuple(ids), "order")

    def explain(self, argument: Argument, fault: Fault) -> str:
        who = names(argument, fault.members)
        if fault.detail == "modules":
            return (
                f"{who} make the same claim in different modules: argue it once, and cite it from "
                "the other modules."
            )
        if fault.detail == "order":
            return f"{who} use the same words in a different order: keep one if they mean the same."
        return super().explain(argument, fault)


def shares_gist(sets: Index, claim: Claim) -> bool:
    """Whether any other goal has the same gist."""
    return len(sets[f"{DuplicateClaim.prefix}{_GIST}{claim.gist}"]) > 1


def _accepted_as_duplicates(accepted: Argument, ids: list[str]) -> bool:
    """Being accepted is not enough: a draft can reword one accepted goal into another."""
    # One of each kind will do, and thousands of copies are then read once.
    kinds = {}
    for id in ids:
        if (goal := accepted.elements.get(id)) is None:
            return False
        kinds[goal.module, goal.role, said(accepted, goal)] = goal
    keys = set()
    for (module, _, text), goal in kinds.items():
        claim = claim_of(goal, text, words_of(text))
        keys.add((module, claim.wording) if claim else None)
    return len(keys) == 1 and None not in keys


class DuplicateIdentifier(SetCheck):
    id = "duplicate-identifier"
    severity = "problem"
    summary = "Elements share an id, or a label in one module."
    message = "{who} share a label within one module: rename all but one."
    known_by_members = True
    prefix = "#"

    def keys(self, argument: Argument, element: Element, claim: Claim | None) -> Sequence[str]:
        is_label = _GSN_LABEL.fullmatch(element.name)
        return (f"{self.prefix}{element.module} {element.name}",) if is_label else ()

    def rule(self, context: RuleContext, key: str, members: tuple[str, ...]) -> Iterator[Fault]:
        return super().rule(context, key_of(key), members)

    def explain(self, argument: Argument, fault: Fault) -> str:
        # A shared id is found by the file's reader, which words the message.
        return fault.detail or super().explain(argument, fault)


class DuplicateTerm(SetCheck):
    id = "duplicate-term"
    severity = "problem"
    summary = "A word is defined more than once."
    message = "{who} define the same word: keep one definition, or give each meaning its own word."
    known_by_members = True
    prefix = ":"

    def term_keys(self, term: Term) -> Sequence[str]:
        word = "".join(unicodedata.normalize("NFKC", term.name).casefold().split())
        return [self.prefix + key_of(word)] if word else []
