"""Faults that arise when changes which are each sound meet in one draft."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import cache

from casewright_core.argument.graph import Argument
from casewright_core.argument.records import Element, Link
from casewright_core.checks.claims import Claim, claim_of, unordered
from casewright_core.checks.fault import Fault, fault_of
from casewright_core.checks.scene import Scene
from casewright_core.checks.words import is_filler, said, words_of
from casewright_core.digests import abridged


def duplicate_claims(scene: Scene, key: str, goals: tuple[str, ...]) -> Iterator[Fault]:
    """The faults among goals that all say the same."""
    by_module: defaultdict[str, list[str]] = defaultdict(list)
    for id in goals:
        by_module[scene.argument.elements[id].module].append(id)
    for module, ids in by_module.items():
        if len(ids) > 1:
            old = not scene.has_draft or _accepted_as_duplicates(scene.accepted, ids)
            yield Fault(
                "duplicate-claim", f"{key}.{module}", "advisory" if old else "problem", tuple(ids)
            )
    if len(by_module) > 1:
        yield Fault("duplicate-claim", key, "advisory", goals, "modules")


def reordered_claims(
    argument: Argument, claims: Mapping[str, Claim], goals: tuple[str, ...]
) -> Iterator[Fault]:
    key_for = cache(lambda statement: unordered(words_of(statement)))
    by_words: defaultdict[str, list[str]] = defaultdict(list)
    for id in goals if len({claims[id].wording for id in goals}) > 1 else ():
        by_words[key_for(said(argument, argument.elements[id]))].append(id)
    for key, ids in by_words.items():
        if len({claims[id].wording for id in ids}) > 1:
            yield Fault("duplicate-claim", f"order-{key}", "advisory", tuple(ids), "order")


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


def element_faults(scene: Scene, element: Element) -> Iterator[Fault]:
    yield from _overwritten_wording(scene, element)
    yield from _stale_translations(scene, element)
    if element.role == "goal":
        yield from _reworded_evidence(scene, element)


def _reworded_evidence(scene: Scene, goal: Element) -> Iterator[Fault]:
    argument = scene.argument
    statement = said(argument, goal)
    solutions = [
        link.child
        for link in argument.links_below(goal.id, "supported_by")
        if (child := argument.elements.get(link.child))
        and child.role == "solution"
        and _linked_to_other_words(scene, link, statement)
    ]
    if solutions:
        # An away goal is reworded where it is defined, so that is where the other group shows.
        cited = [goal.cites] if goal.cites in argument.elements and goal.cites else []
        members = (goal.id, *sorted(solutions), *cited)
        yield Fault("evidence-claim-reworded", goal.id, "problem", members)


def _linked_to_other_words(scene: Scene, link: Link, statement: str) -> bool:
    accepted, id = scene.accepted, link.parent
    if linking := scene.ledger.linkings.get(link.id):
        then = "" if linking.statement == id or is_filler(linking.statement) else linking.statement
        translators = (w.group for w in scene.ledger.wordings.get(id, ()) if w.language)
        by_another = _retranslated(scene, id) and set(translators) != {linking.group}
        return linking.after_rewording or by_another or abridged(statement) != then
    if link.id not in accepted.links:
        return False
    return statement != said(accepted, accepted.elements[id]) or _retranslated(scene, id)


def _translations(scene: Scene, id: str) -> Iterator[tuple[str, bool]]:
    """Each language that the statement had and still has, and whether it reads as it did."""
    old, new = scene.accepted.elements.get(id), scene.argument.elements[id]
    for each in old.translations if old else ():
        if each.field == "text" and (text := new.wording("text", each.language)):
            yield each.language, text == each.text


def _retranslated(scene: Scene, id: str) -> bool:
    return not all(same for _, same in _translations(scene, id))


def _stale_translations(scene: Scene, element: Element) -> Iterator[Fault]:
    if element.translations:
        stale = [language for language, same in _translations(scene, element.id) if same]
        if stale and scene.accepted.elements[element.id].text != element.text:
            yield fault_of(element.id, "stale-translation", detail=" and ".join(stale))


def _overwritten_wording(scene: Scene, element: Element) -> Iterator[Fault]:
    last_writer: dict[tuple[str, str], str] = {}
    overwritten: dict[str, None] = {}
    for wording in scene.ledger.wordings.get(element.id, ()):
        # The name that an element is created with is nearly always a label that nobody wrote.
        if wording.field == "name" and not (wording.rewrite or wording.language):
            continue
        text = (wording.field, wording.language)
        if wording.rewrite and last_writer.get(text, wording.group) != wording.group:
            language = f" in {wording.language}" if wording.language else ""
            overwritten[wording.field + language] = None
        last_writer[text] = wording.group
    if overwritten:
        yield fault_of(element.id, "overwritten-wording", detail=" and ".join(overwritten))
