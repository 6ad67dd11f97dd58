"""Runs the checks, over a whole argument or over what one batch may have affected.

A case is checked in full once, when its file is read (`check_all`). That gives a `CheckState`: the
faults, and a few indexes, such as the goals with each wording and the elements that have context in
scope.

After a batch, `check_changes` works out which elements, links and sets it may have affected, and
brings the indexes up to date for those. It then runs the rules on them twice, once in the argument
as it was and once as it is. Faults that only the first run found are taken out, and those that only
the second found are put in. So nothing has to remember what each fault rested on, and a batch costs
what it changes.

This is right only while a rule looks no further than the reach that its class declares
(`check.py`). A seeded property test holds the result equal to checking from scratch.
"""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache, partial
from typing import NamedTuple

from casewright_core.argument import tables
from casewright_core.argument.graph import Argument, Index, index_of
from casewright_core.argument.records import Element, Link, Role, Term
from casewright_core.argument.resting import is_module_top
from casewright_core.checks.affected import affected
from casewright_core.checks.check import (
    BatchChange,
    ElementCheck,
    GraphCheck,
    LinkCheck,
    RuleContext,
    SetCheck,
)
from casewright_core.checks.claims import Claim, claim_of
from casewright_core.checks.element_sets import TOPS_PREFIX, filled, moved
from casewright_core.checks.fault import Fault
from casewright_core.checks.fault_index import FaultIndex
from casewright_core.checks.flaws import FlawIndex, flaw_faults, index_flaws
from casewright_core.checks.inputs import CheckInputs
from casewright_core.checks.registry import CHECKS
from casewright_core.checks.sccg.guideline import Statement, WordingCheck
from casewright_core.checks.sccg.prose import is_english
from casewright_core.checks.sccg.scope import Scoped, all_scoped, rescoped
from casewright_core.checks.words import said, words_of

_MOST_DETAIL = 80

_ELEMENT_CHECKS = [check for check in CHECKS.values() if isinstance(check, ElementCheck)]
_WORDING_CHECKS = [check for check in CHECKS.values() if isinstance(check, WordingCheck)]
_LINK_CHECKS = [check for check in CHECKS.values() if isinstance(check, LinkCheck)]
_GRAPH_CHECKS = [check for check in CHECKS.values() if isinstance(check, GraphCheck)]
_SET_CHECKS = {check.prefix: check for check in CHECKS.values() if isinstance(check, SetCheck)}
_KEY_MAKERS = [
    check.keys for check in _SET_CHECKS.values() if type(check).keys is not SetCheck.keys
]


@dataclass(frozen=True, slots=True, eq=False)
class CheckState:
    """An argument's faults, with the indexes from which those after the next batch follow."""

    inputs: CheckInputs
    faults: FaultIndex
    claims: Mapping[str, Claim]
    sets: Index
    scoped: Scoped
    flaws: FlawIndex

    def context(self) -> RuleContext:
        return RuleContext(self.inputs, self.inputs.argument, self.scoped, self.claims, self.sets)

    def settled(self) -> "CheckState":
        """As that of an accepted version, which no edit lies over."""
        claims, sets = tables.flat(self.claims), tables.flat(self.sets)
        faults, scoped = self.faults.settled(), tables.flat(self.scoped)
        return CheckState(self.inputs, faults, claims, sets, scoped, self.flaws)


class Rechecked(NamedTuple):
    state: CheckState
    # The faults that the state before it did not have in this form.
    added: set[Fault]
    # The elements that were looked at again.
    elements: set[str]


def check_all(inputs: CheckInputs) -> CheckState:
    argument, has_draft = inputs.argument, inputs.has_draft
    claims: dict[str, Claim] = {}
    faults: list[Fault] = []
    links = argument.links.values()
    support = index_of((link.parent, link.child) for link in links if link.kind == "supported_by")
    scoped = all_scoped(argument, support)
    context = RuleContext(inputs, argument, scoped, claims, sets={})

    def keys() -> Iterator[tuple[str, list[str]]]:
        # All that is asked of an element is asked at once, while it is in the processor's cache.
        for id, element in argument.elements.items():
            statement = said(argument, element)
            words = words_of(statement)
            if claim := claim_of(element, statement, words):
                claims[id] = claim
            faults.extend(_element_faults(context, has_draft, element, statement, words))
            yield id, _element_keys(argument, element, claim)
        for id, term in argument.terms.items():
            yield id, _term_keys(term)

    context.sets = sets = filled(keys())
    faults += _set_faults(context, sets.items())
    faults += _link_faults(argument, links)
    flaws = index_flaws(argument.flaws)
    faults += flaw_faults(argument, flaws, flaws, CHECKS)
    for check in _GRAPH_CHECKS:
        faults += check.everywhere(context, support)
    return CheckState(inputs, FaultIndex.of(faults), claims, sets, scoped, flaws)


def check_changes(old: CheckState, inputs: CheckInputs, ids: tuple[str, ...]) -> Rechecked:
    """`ids` are those of the records that differ between the old argument and the new."""
    before, after = old.inputs.argument, inputs.argument
    elements, links = affected(before, after, ids)
    for each in CHECKS.values():
        elements.update(each.also_affected(before, after, links))
    rewritten = [id for id in ids if before.elements.get(id) != after.elements.get(id)]
    if inputs.has_draft and inputs.accepted is not old.inputs.accepted:
        # Some rules compare the draft with accepted, which has changed under it.
        under, _ = affected(old.inputs.accepted, inputs.accepted, ids)
        elements |= under
        rewritten += (id for id in {*ids} - {*rewritten} if id in under and id in after.elements)
    claims = old.claims
    for id in rewritten:
        element = after.elements.get(id)
        claim = claim_of(element, *_read(after, element)) if element else None
        claims = tables.put(claims, id, claim) if claim else tables.drop(claims, id)
    was, now = _keys(before, old.claims, elements), _keys(after, claims, elements)
    keys = {key for id in rewritten for key in (*was[id], *now[id])}
    keys.update(key for id in elements for key in set(was[id]).symmetric_difference(now[id]))
    scoped, rescoped_ids = rescoped(old.scoped, before, after, links)
    is_reread = after.flaws is not before.flaws
    flaws = index_flaws(after.flaws) if is_reread else old.flaws
    new = CheckState(inputs, old.faults, claims, moved(old.sets, was, now), scoped, flaws)

    gone, come = (set(_faults(state, elements | rescoped_ids, links, keys)) for state in (old, new))
    if is_reread:
        gone.update(flaw_faults(before, old.flaws, old.flaws, CHECKS))
        come.update(flaw_faults(after, flaws, flaws, CHECKS))
    change = BatchChange(
        old.context(), new.context(), elements, links, rewritten, old.faults.shared_by
    )
    for check in _GRAPH_CHECKS:
        old_faults, new_faults = check.changed(change)
        gone.update(old_faults)
        come.update(new_faults)
    added = come - gone
    new = replace(new, faults=old.faults.swapped(gone - come, added))
    return Rechecked(new if inputs.has_draft else new.settled(), added, elements)


def _faults(
    state: CheckState, elements: set[str], links: set[str], keys: set[str]
) -> Iterator[Fault]:
    context, argument, has_draft = state.context(), state.inputs.argument, state.inputs.has_draft
    for element in filter(None, map(argument.elements.get, elements)):
        yield from _element_faults(context, has_draft, element, *_read(argument, element))
    yield from _link_faults(argument, list(filter(None, map(argument.links.get, links))))
    yield from _set_faults(context, ((key, state.sets.get(key, ())) for key in keys))
    yield from flaw_faults(argument, state.flaws, elements | links, CHECKS)


class _Applicable(NamedTuple):
    """The checks for one kind of element."""

    rules: Sequence[Callable[[RuleContext, Element, str], Fault | None]]
    wording: list[tuple[WordingCheck, frozenset[str]]]
    # Most statements have no cue at all. One test tells that, and leaves the checks without any.
    cues: frozenset[str]
    uncued: list[tuple[WordingCheck, frozenset[str]]]


@cache
def _applicable(role: Role, is_original: bool, has_draft: bool) -> _Applicable:
    def applies(check: ElementCheck | WordingCheck) -> bool:
        return role in check.roles and (is_original or not check.originals_only)

    rules = [c.rule for c in _ELEMENT_CHECKS if applies(c) and (has_draft or not c.draft_only)]
    wording = [(check, check.cues) for check in _WORDING_CHECKS if applies(check)]
    cues = frozenset().union(*(own for _, own in wording))
    return _Applicable(rules, wording, cues, [(check, own) for check, own in wording if not own])


def _element_faults(
    context: RuleContext, has_draft: bool, element: Element, statement: str, words: list[str]
) -> list[Fault]:
    is_original = not (element.citation or element.cites or element.abstract)
    rules, wording, all_cues, uncued = _applicable(element.role, is_original, has_draft)
    faults = []
    for rule in rules:
        if fault := rule(context, element, statement):
            faults.append(fault)
    if words and wording:
        prose = Statement(context, element, statement, words)
        if is_english(element.language, prose):
            cues = prose.present & all_cues
            for check, own in wording if cues else uncued:
                if not (own and own.isdisjoint(cues)) and (found := check.rule(prose)):
                    detail = found[:_MOST_DETAIL] if isinstance(found, str) else ""
                    faults.append(check.fault(element.id, detail))
    return faults


def _link_faults(argument: Argument, links: Collection[Link]) -> Iterator[Fault]:
    for check in _LINK_CHECKS:
        yield from filter(None, map(partial(check.rule, argument), links))


def _set_faults(
    context: RuleContext, sets: Iterable[tuple[str, tuple[str, ...]]]
) -> Iterator[Fault]:
    for key, members in sets:
        if (check := _SET_CHECKS.get(key[0])) and len(members) >= check.fewest_members:
            yield from check.rule(context, key[1:], members)


def _element_keys(argument: Argument, element: Element, claim: Claim | None) -> list[str]:
    keys = [TOPS_PREFIX + element.module] if is_module_top(argument, element) else []
    # A citation repeats its original by design, and an interface holds nothing but loose ones.
    if not element.citation:
        for keys_of in _KEY_MAKERS:
            keys += keys_of(argument, element, claim)
    return keys


def _term_keys(term: Term) -> list[str]:
    return [key for check in _SET_CHECKS.values() for key in check.term_keys(term)]


def _keys(
    argument: Argument, claims: Mapping[str, Claim], ids: Iterable[str]
) -> dict[str, list[str]]:
    def keys_of(id: str) -> list[str]:
        if element := argument.elements.get(id):
            return _element_keys(argument, element, claims.get(id))
        return _term_keys(argument.terms[id]) if id in argument.terms else []

    return {id: keys_of(id) for id in ids}


def _read(argument: Argument, element: Element) -> tuple[str, list[str]]:
    statement = said(argument, element)
    return statement, words_of(statement)
