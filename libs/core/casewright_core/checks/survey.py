"""Running the checks: over a whole argument, or over what one batch may have affected."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from rpds import HashTrieMap

from casewright_core.argument.graph import Argument, Index
from casewright_core.argument.records import Element
from casewright_core.checks import conflicts, wellformed
from casewright_core.checks.cycles import Cycle, all_cycles, changed_cycles
from casewright_core.checks.fault import Fault
from casewright_core.checks.pools import Claim, filled, moved, pool_faults, pool_keys, worth_judging
from casewright_core.checks.reach import affected
from casewright_core.checks.scene import Scene
from casewright_core.checks.shelves import Shelves
from casewright_core.checks.words import claim_keys, has_placeholder, said, words_of


@dataclass(frozen=True, slots=True, eq=False)
class Survey:
    """A scene's faults, with the indexes from which the next scene's follow."""

    scene: Scene
    shelves: Shelves
    claims: HashTrieMap[str, Claim]
    pools: Index
    flaws: wellformed.FlawIndex


class Step(NamedTuple):
    survey: Survey
    # The faults that the survey before it did not have in this form.
    added: set[Fault]
    # The elements that were looked at again.
    elements: set[str]


def survey_all(scene: Scene) -> Survey:
    argument = scene.argument
    claims: dict[str, Claim] = {}
    faults: list[Fault] = []
    keys = {}
    for id, element in argument.elements.items():
        statement = said(argument, element)
        if claim := _claim(element, statement):
            claims[id] = claim
        keys[id] = pool_keys(argument, element, claim)
        faults += _element_faults(scene, element, statement)
    pools = filled(keys)
    for key in worth_judging(pools):
        faults += pool_faults(scene, claims, key, pools[key])
    faults += filter(None, (wellformed.link_fault(argument, x) for x in argument.links.values()))
    flaws = wellformed.index_flaws(argument.flaws)
    faults += wellformed.flaw_faults(argument, flaws, flaws)
    faults += map(_cycle_fault, all_cycles(argument))
    return Survey(scene, Shelves.of(faults), HashTrieMap(claims), HashTrieMap(pools), flaws)


def survey_changes(old: Survey, scene: Scene, ids: tuple[str, ...]) -> Step:
    """Judges what the batch may have affected as it was and as it is, and swaps the difference."""
    before, after = old.scene.argument, scene.argument
    elements, links = affected(before, after, ids)
    rewritten = [id for id in ids if before.elements.get(id) != after.elements.get(id)]
    claims = old.claims
    for id in rewritten:
        element = after.elements.get(id)
        claim = _claim(element, said(after, element)) if element else None
        claims = claims.insert(id, claim) if claim else claims.discard(id)
    was, now = _keys(before, old.claims, elements), _keys(after, claims, elements)
    pools = {key for id in rewritten for key in (*was[id], *now[id])}
    pools.update(key for id in elements for key in set(was[id]).symmetric_difference(now[id]))
    new = Survey(scene, old.shelves, claims, moved(old.pools, was, now), old.flaws)

    gone, come = (set(_faults(survey, elements, links, pools)) for survey in (old, new))
    old_cycles, new_cycles = changed_cycles(before, after, ids, old.shelves.cycle_of)
    gone.update(map(_cycle_fault, old_cycles))
    come.update(map(_cycle_fault, new_cycles))
    added = come - gone
    shelves = old.shelves.swapped(gone - come, added)
    if not scene.has_draft:
        shelves = shelves.settled()
    return Step(Survey(scene, shelves, claims, new.pools, new.flaws), added, elements)


def _faults(
    survey: Survey, elements: set[str], links: set[str], pools: set[str]
) -> Iterator[Fault]:
    scene, argument = survey.scene, survey.scene.argument
    for element in filter(None, map(argument.elements.get, elements)):
        yield from _element_faults(scene, element, said(argument, element))
    for link in filter(None, map(argument.links.get, links)):
        if fault := wellformed.link_fault(argument, link):
            yield fault
    for key in pools:
        yield from pool_faults(scene, survey.claims, key, survey.pools.get(key, ()))
    yield from wellformed.flaw_faults(argument, survey.flaws, elements | links)


def _element_faults(scene: Scene, element: Element, statement: str) -> Iterator[Fault]:
    yield from wellformed.element_faults(scene.argument, element, statement)
    if scene.has_draft:
        yield from conflicts.overwritten_wording(scene, element)
        if element.role == "goal":
            yield from conflicts.reworded_evidence(scene, element)


def _claim(element: Element, statement: str) -> Claim | None:
    if element.role != "goal" or element.citation or element.abstract or element.cites:
        return None
    if not statement or has_placeholder(statement):
        return None
    return Claim(*claim_keys(words_of(statement)))


def _keys(
    argument: Argument, claims: Mapping[str, Claim], ids: Iterable[str]
) -> dict[str, list[str]]:
    elements = ((id, argument.elements.get(id)) for id in ids)
    return {id: pool_keys(argument, e, claims.get(id)) if e else [] for id, e in elements}


def _cycle_fault(cycle: Cycle) -> Fault:
    return Fault("support-cycle", f"from-{cycle[0]}", "problem", cycle)
