"""Running the checks: over a whole argument, or over what one batch may have affected."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import partial
from typing import NamedTuple

from casewright_core.argument import tables
from casewright_core.argument.graph import Argument, Index, index_of
from casewright_core.argument.records import Element
from casewright_core.checks import conflicts, wellformed
from casewright_core.checks.affected import affected
from casewright_core.checks.claims import Claim, claim_of
from casewright_core.checks.cycles import Cycle, all_cycles, changed_cycles
from casewright_core.checks.defeats import all_defeat_faults, changed_defeat_faults
from casewright_core.checks.fault import Fault
from casewright_core.checks.pools import (
    filled,
    has_kin,
    moved,
    pool_faults,
    pool_keys,
    term_keys,
    worth_judging,
)
from casewright_core.checks.sccg.lineage import descendants, restatement
from casewright_core.checks.sccg.rules import Guidance
from casewright_core.checks.sccg.scope import Scoped, all_scoped, rescoped
from casewright_core.checks.scene import Scene
from casewright_core.checks.shelves import Shelves
from casewright_core.checks.words import said, words_of


@dataclass(frozen=True, slots=True, eq=False)
class Survey:
    """A scene's faults, with the indexes from which the next scene's follow."""

    scene: Scene
    shelves: Shelves
    claims: Mapping[str, Claim]
    pools: Index
    scoped: Scoped
    flaws: wellformed.FlawIndex

    def settled(self) -> "Survey":
        """As that of an accepted version, which no edit lies over."""
        claims, pools, scoped = (
            tables.flat(self.claims),
            tables.flat(self.pools),
            tables.flat(self.scoped),
        )
        return Survey(self.scene, self.shelves.settled(), claims, pools, scoped, self.flaws)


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
    links = argument.links.values()
    support = index_of((link.parent, link.child) for link in links if link.kind == "supported_by")
    scoped = all_scoped(argument, support)
    guidance, has_draft = Guidance(argument, scoped), scene.has_draft

    def keys() -> Iterator[tuple[str, list[str]]]:
        # All that is asked of an element is asked at once, while it is in the processor's cache.
        for id, element in argument.elements.items():
            statement = said(argument, element)
            words = words_of(statement)
            if claim := claim_of(element, statement, words):
                claims[id] = claim
            faults.extend(wellformed.element_faults(argument, element, statement))
            faults.extend(guidance.faults(element, statement, words))
            if has_draft:
                faults.extend(conflicts.element_faults(scene, element))
            yield id, pool_keys(argument, element, claim)
        for id, term in argument.terms.items():
            yield id, term_keys(term)

    pools = filled(keys())
    for key in worth_judging(pools):
        faults += pool_faults(scene, claims, key, pools[key])
    faults += _restatements(argument, claims, pools, claims)
    faults += filter(None, map(partial(wellformed.link_fault, argument), links))
    flaws = wellformed.index_flaws(argument.flaws)
    faults += wellformed.flaw_faults(argument, flaws, flaws)
    faults += map(_cycle_fault, all_cycles(argument, support, pools))
    faults += all_defeat_faults(argument)
    return Survey(scene, Shelves.of(faults), claims, pools, scoped, flaws)


def survey_changes(old: Survey, scene: Scene, ids: tuple[str, ...]) -> Step:
    """Judges what the batch may have affected as it was and as it is, and swaps the difference."""
    before, after = old.scene.argument, scene.argument
    elements, links = affected(before, after, ids)
    rewritten = [id for id in ids if before.elements.get(id) != after.elements.get(id)]
    claims = old.claims
    for id in rewritten:
        element = after.elements.get(id)
        claim = claim_of(element, *_read(after, element)) if element else None
        claims = tables.put(claims, id, claim) if claim else tables.drop(claims, id)
    was, now = _keys(before, old.claims, elements), _keys(after, claims, elements)
    pools = {key for id in rewritten for key in (*was[id], *now[id])}
    pools.update(key for id in elements for key in set(was[id]).symmetric_difference(now[id]))
    scoped, rescoped_ids = rescoped(old.scoped, before, after, links)
    is_reread = after.flaws is not before.flaws
    flaws = wellformed.index_flaws(after.flaws) if is_reread else old.flaws
    new = Survey(scene, old.shelves, claims, moved(old.pools, was, now), scoped, flaws)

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
    if is_reread:
        gone.update(wellformed.flaw_faults(before, old.flaws, old.flaws))
        come.update(wellformed.flaw_faults(after, flaws, flaws))
    records = elements | links
    old_cycles, new_cycles = changed_cycles(
        (before, old.pools), (after, new.pools), records, old.shelves.cycle_of
    )
    old_defeats, new_defeats = changed_defeat_faults(before, after, new.pools, records)
    gone.update(map(_cycle_fault, old_cycles), old_defeats)
    come.update(map(_cycle_fault, new_cycles), new_defeats)
    added = come - gone
    new = replace(new, shelves=old.shelves.swapped(gone - come, added))
    return Step(new if scene.has_draft else new.settled(), added, elements)


def _faults(
    survey: Survey, elements: set[str], links: set[str], pools: set[str]
) -> Iterator[Fault]:
    scene, argument = survey.scene, survey.scene.argument
    guidance = Guidance(argument, survey.scoped)
    for element in filter(None, map(argument.elements.get, elements)):
        statement, words = _read(argument, element)
        yield from wellformed.element_faults(argument, element, statement)
        yield from guidance.faults(element, statement, words)
        if scene.has_draft:
            yield from conflicts.element_faults(scene, element)
    for link in filter(None, map(argument.links.get, links)):
        if fault := wellformed.link_fault(argument, link):
            yield fault
    for key in pools:
        yield from pool_faults(scene, survey.claims, key, survey.pools.get(key, ()))
    yield from wellformed.flaw_faults(argument, survey.flaws, elements | links)


def _read(argument: Argument, element: Element) -> tuple[str, list[str]]:
    statement = said(argument, element)
    return statement, words_of(statement)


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
    def keys_of(id: str) -> list[str]:
        if element := argument.elements.get(id):
            return pool_keys(argument, element, claims.get(id))
        return term_keys(argument.terms[id]) if id in argument.terms else []

    return {id: keys_of(id) for id in ids}


def _cycle_fault(cycle: Cycle) -> Fault:
    return Fault("support-cycle", f"from-{cycle[0]}", "problem", cycle)
