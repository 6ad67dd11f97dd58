"""Removing links and elements. A removal relies on exactly what it takes."""

from collections.abc import Iterable
from typing import Literal

from msgspec.structs import replace

from casewright_core.argument.graph import Argument
from casewright_core.argument.reach import reach
from casewright_core.argument.records import Element, Link
from casewright_core.drafts.attempt import Attempt, Invalid
from casewright_core.drafts.operations.base import (
    BaseOperation,
    Id,
)
from casewright_core.drafts.operations.linking import existing, kind_of


class RemoveLink(BaseOperation):
    """Removes a link, and any challenge to it. Both ends stay."""

    type: Literal["RemoveSupportedBy", "RemoveInContextOf", "RemoveChallenge"]
    parent: Id
    child: Id

    def apply(self, attempt: Attempt) -> None:
        take(attempt, [existing(attempt, kind_of(self.type), self.parent, self.child).id])


class RemoveElement(BaseOperation):
    """Removes an element and its links; with `descendants`, also what nothing else uses."""

    type: Literal["RemoveElement"]
    element: Id
    descendants: bool = False

    verb = "removes"
    far_reaching = True

    def apply(self, attempt: Attempt) -> None:
        id = attempt.get(Element, self.element).id
        take(attempt, [id, *(own_descendants(attempt, id) if self.descendants else ())])


def own_descendants(attempt: Attempt, id: str) -> list[str]:
    """Pinned, so that a later group which frees something more cannot widen the operation."""
    own, reached = used_only_by(attempt.argument, id)
    aspects = "parents", "children", "mentions"
    attempt.consulted += [f"{aspect} {each}" for each in reached for aspect in aspects]
    found = " ".join(sorted(own[1:]))
    attempt.notice(f"descendants {id}", found or None)
    return [attempt.get(Element, each).id for each in attempt.pin("with", lambda: found).split()]


def take(attempt: Attempt, ids: list[str]) -> list[Element | Link]:
    """Removes records with every link that touches them. Returns all it took, parents first."""
    argument = attempt.argument
    taken = reach(ids, lambda id: (*argument.below.get(id, ()), *argument.above.get(id, ())))
    attempt.rely(f"removal {ids[0]}", "; ".join(sorted(_describe(argument, id) for id in taken)))
    records = [argument.elements.get(id) or argument.links[id] for id in taken]
    for record in records:
        attempt.rely_on_whole(record)
        attempt.consulted += [f"parents {record.id}", f"children {record.id}"]
    for record in records:
        attempt.edit.drop(record)
    for record in records:
        _release(attempt, record.id)
    return records


def _describe(argument: Argument, id: str) -> str:
    link = argument.links.get(id)
    return f"{link.parent} {link.kind} {link.child}" if link else id


def _release(attempt: Attempt, id: str) -> None:
    """Deals with what still mentions a record that has gone."""
    holders = sorted(set(attempt.argument.mentioned_by.get(id, ())))
    attempt.rely(f"mentions {id}", ", ".join(holders) or None)
    for holder_id in holders:
        holder = attempt.argument.elements.get(holder_id) or attempt.argument.links[holder_id]
        if isinstance(holder, Element) and holder.cites == id:
            raise Invalid(f"{id} is cited by {holder_id}; remove the citation first")
        attempt.consulted += [f"claim_points {holder_id}", f"placement {holder_id}"]
        attempt.overwritten.append(f"claim_points {holder_id}")
        points = tuple(point for point in holder.claim_points if point != id)
        attempt.edit.put(replace(holder, claim_points=points))


def used_only_by(argument: Argument, root: str) -> tuple[list[str], list[str]]:
    """Those elements, the root first. Then all the records under it, shared ones too."""

    def down(id: str) -> Iterable[str]:
        link = argument.links.get(id)
        return (*argument.below.get(id, ()), *([link.child] if link else []))

    def up(id: str) -> Iterable[str]:
        link = argument.links.get(id)
        return [link.parent] if link else argument.above.get(id, ())

    def uses(id: str) -> Iterable[str]:
        record = argument.elements.get(id) or argument.links[id]
        cited = [record.cites] if isinstance(record, Element) and record.cites else []
        return (n for n in (*down(id), *cited, *record.claim_points) if n in below and n != root)

    reached = reach([root], down)
    below = set(reached)
    # In a cycle the root's ancestors lie below it too, and they are not its to take.
    ancestors = reach([root], lambda id: (n for n in up(id) if n in below))[1:]
    shared = [
        id
        for id in reached[1:]
        if any(user not in below for user in (*up(id), *argument.mentioned_by.get(id, ())))
    ]
    kept = set(reach([*(id for id in ancestors if id in argument.elements), *shared], uses))
    return [id for id in reached if id not in kept and id in argument.elements], reached
