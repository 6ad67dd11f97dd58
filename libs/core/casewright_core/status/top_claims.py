"""The claims that a case exists to make."""

from collections.abc import Iterable

from casewright_core.argument import resting
from casewright_core.argument.reach import reach
from casewright_core.status.structure import Structure


def top_claims(structure: Structure, parentless: Iterable[str]) -> set[str]:
    """The claims that no other claim rests on, and that are no part of a counter-argument or of a
    marked pattern.

    `parentless` are the elements with no link above them.
    """
    argument = structure.argument

    def is_claim(id: str) -> bool:
        element = argument.elements.get(id)
        return bool(element and not element.part and resting.is_claim(argument, element))

    def is_challenge(id: str) -> bool:
        return id in argument.links and argument.links[id].kind == "challenged_by"

    def is_unused(ids: Iterable[str]) -> bool:
        """No claim uses any of them, but for one of themselves."""
        inside = set(ids)
        above = reach(
            inside, lambda id: structure.users_of(id) if id in inside or not is_claim(id) else ()
        )
        claims = [id for id in above if is_claim(id) and id not in inside]
        return not claims and (len(inside) > 1 or not any(map(is_challenge, above)))

    # A goal is no less a top claim for being cited by a citation that nothing uses.
    first = reach(parentless, lambda id: () if is_claim(id) else structure.rests_on(id))
    tops = {id for id in first if is_claim(id) and is_unused([id])}
    # In a ring every claim is under another, and the ring must not drop out of sight for that.
    for ring in {ring[0]: ring for ring in structure.rings.values()}.values():
        if (claims := list(filter(is_claim, ring))) and is_unused(ring):
            sincere = [id for id in claims if not any(argument.links_above(id, "challenged_by"))]
            tops.update(_covering(structure, sincere or claims))
    return tops


def _covering(structure: Structure, claims: list[str]) -> list[str]:
    """As few as it takes, in order, for each of the others to lie under one."""
    chosen, covered = [], set[str]()
    for claim in sorted(claims, key=lambda id: (len(id), id)):
        if claim not in covered:
            chosen.append(claim)
            covered.update(
                reach([claim], lambda id: () if id in covered else structure.rests_on(id))
            )
    return chosen
