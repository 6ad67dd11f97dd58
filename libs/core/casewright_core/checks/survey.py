"""Running the checks: over a whole argument, or over what one batch may have affected."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from rpds import HashTrieMap, HashTrieSet

from casewright_core.argument.graph import Argument, Index
from casewright_core.argument.records import Element
from casewright_core.checks import conflicts, wellformed
from casewright_core.checks.affected import affected
from casewright_core.checks.claims import Claim, claim_of
from casewright_core.checks.cycles import Cycle, all_cycles, changed_cycles
from casewright_core.checks.fault import Fault
from casewright_core.checks.pools import (
    filled,
    has_kin,
    moved,
    pool_faults,
    pool_keys,
    worth_judging,
)
from casewright_core.checks.sccg.lineage import descendants, restatement
from casewright_core.checks.sccg.rules import Guidance
from casewright_core.checks.sccg.scope import all_scoped, rescoped
from casewright_core.checks.scene import Scene
from casewright_core.checks.shelves import Shelves
from casewright_core.checks.words import said, words_of


@dataclass(frozen=True, slots=True, eq=False)
class Survey:
    """A scene's faults, with the indexes from which the next scene's follow."""

    scene: Scene
    shelves: Shelves
    claims: HashTrieMap[str, Claim]
    pools: Index
    scoped: HashTrieSet[str]
    flaws: wellformed.FlawIndex


class Step(NamedTuple):
    survey: Survey
    # The faults that the survey before it did not have in this form.
    added: set[Fault]
    # The elements that were looked at again.
    elements: set[str]


def survey_all(scene: Scene) -> Survey:
    argument = _flattened(scene.argument)
    claims: dict[str, Claim] = {}
    faults: list[Fault] = []
    keys = {}
    scoped = all_scoped(argument)
    guidance = Guidance(argument, scoped)
    for id, element in argument.elements.items():
        statement, words = _read(argument, element)
        if claim := claim_of(element, statement, words):
            claims[id] = claim
        keys[id] = pool_keys(argument, element, claim)
        faults += _element_faults(scene, guidance, element, statement, words)
    pools = filled(keys)
    for key in worth_judging(pools):
        faults += pool_faults(scene, claims, key, pools[key])
    faults += _restatements(argument, claims, pools, claims)
    faults += filter(None, (wellformed.link_fault(argument, x) for x in argument.links.values()))
    flaws = wellformed.index_flaws(argument.flaws)
    faults += wellformed.flaw_faults(argument, flaws, flaws)
    faults += map(_cycle_fault, all_cycles(argument))
    return Survey(scene, Shelves.of(faults), HashTrieMap(claims), HashTrieMap(pools), scoped, flaws)


def _flattened(argument: Argument) -> Argument:
    """The same argument in plain dicts, which are read several times faster than tries."""
    names = ("elements", "links", "below", "above", "mentioned_by")
    maps: dict[str, Any] = {name: dict(getattr(argument, name).items()) for name in names}
    # File order is also the order in memory, which matters once a case outgrows the CPU's cache.
    filed = dict.fromkeys(id for id in argument.filed if id in maps["elements"])
    maps["elements"] = filed | maps["elements"]
    return replace(argument, **maps)


def survey_changes(old: Survey, scene: Scene, ids: tuple[str, ...]) -> Step:
    """Judges what the batch may have affected as it was and as it is, and swaps the difference."""
    before, after = old.scene.argument, scene.argument
    elements, links = affected(before, after, ids)
    rewritten = [id for id in ids if before.elements.get(id) != after.elements.get(id)]
    claims = old.claims
    for id in rewritten:
        element = after.elements.get(id)
        claim = claim_of(element, *_read(after, element)) if element else None
        claims = claims.insert(id, claim) if claim else claims.discard(id)
    was, now = _keys(before, old.claims, elements), _keys(after, claims, elements)
    pools = {key for id in rewritten for key in (*was[id], *now[id])}
    pools.update(key for id in elements for key in set(was[id]).symmetric_difference(now[id]))
    scoped, rescoped_ids = rescoped(old.scoped, before, after, links)
    new = Survey(scene, old.shelves, claims, moved(old.pools, was, now), scoped, old.flaws)

    # The goals that may have other ancestors than they had, or ancestors that say something else.
    heirs = {(after.links.get(id) or before.links[id]).child for id in links}
    heirs.update(id for id in rewritten if old.claims.get(id) != claims.get(id))
    heirs.update(list(descendants(after, heirs)), rewritten)

    gone, come = (
        {
            *_faults(survey, elements | rescoped_ids, links, pools),
            *_restatements(survey.scene.argument, survey.claims, survey.pools, heirs),
        }
        for survey in (old, new)
    )
    old_cycles, new_cycles = changed_cycles(before, after, ids, old.shelves.cycle_of)
    gone.update(map(_cycle_fault, old_cycles))
    come.update(map(_cycle_fault, new_cycles))
    added = come - gone
    shelves = old.shelves.swapped(gone - come, added)
    return Step(
        replace(new, shelves=shelves if scene.has_draft else shelves.settled()), added, elements
    )


def _faults(
    survey: Survey, elements: set[str], links: set[str], pools: set[str]
) -> Iterator[Fault]:
    scene, argument = survey.scene, survey.scene.argument
    guidance = Guidance(argument, survey.scoped)
    for element in filter(None, map(argument.elements.get, elements)):
        yield from _element_faults(scene, guidance, element, *_read(argument, element))
    for link in filter(None, map(argument.links.get, links)):
        if fault := wellformed.link_fault(argument, link):
            yield fault
    for key in pools:
        yield from pool_faults(scene, survey.claims, key, survey.pools.get(key, ()))
    yield from wellformed.flaw_faults(argument, survey.flaws, elements | links)


def _read(argument: Argument, element: Element) -> tuple[str, list[str]]:
    statement = said(argument, element)
    return statement, words_of(statement)


def _element_faults(
    scene: Scene, guidance: Guidance, element: Element, statement: str, words: list[str]
) -> Iterator[Fault]:
    yield from wellformed.element_faults(guidance.argument, element, statement)
    yield from guidance.faults(element, statement, words)
    if scene.has_draft:
        yield from conflicts.overwritten_wording(scene, element)
        yield from conflicts.stale_translations(scene, element)
        if element.role == "goal":
            yield from conflicts.reworded_evidence(scene, element)


def _restatements(
    argument: Argument,
    claims: Mapping[str, Claim],
    pools: Mapping[str, tuple[str, ...]],
    ids: Iterable[str],
) -> Iterator[Fault]:
    for id in ids:
        if (claim := claims.get(id)) and has_kin(pools, claim):
            yield from restatement(argument, claims, id)


def _keys(
    argument: Argument, claims: Mapping[str, Claim], ids: Iterable[str]
) -> dict[str, list[str]]:
    elements = ((id, argument.elements.get(id)) for id in ids)
    return {id: pool_keys(argument, e, claims.get(id)) if e else [] for id, e in elements}


def _cycle_fault(cycle: Cycle) -> Fault:
    return Fault("support-cycle", f"from-{cycle[0]}", "problem", cycle)
