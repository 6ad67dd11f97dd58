"""Finds what a file says about the standing of a record that an argument has no field for."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping

from casewright_core.argument.graph import Argument
from casewright_core.argument.records import Element, Evidence, Link
from casewright_core.sacm.addresses import NodeAddresses
from casewright_core.sacm.artifacts import disagreements
from casewright_core.sacm.doubts import CLASS_FIELD, SHARED_FIELD, Doubt, Doubts, tagged_doubts
from casewright_core.sacm.extras import unreadable
from casewright_core.sacm.marks import ABSTRACT_FLAGS, DECLARATION
from casewright_core.sacm.members import Members
from casewright_core.sacm.relationships import StatedRelationship
from casewright_core.sacm.vocabulary import ELEMENTS

# All that release 0.1.0 kept of a link that gsn2x marks as defeated.
_GSN2X_DEFEAT = "The gsn2x source marks this relation as defeated."


def gather_doubts(
    argument: Argument,
    members: Members,
    addresses: NodeAddresses,
    links: Mapping[str, list[StatedRelationship]],
    artifacts: Mapping[str, Evidence],
) -> Doubts:
    """`links` are those with marks or tags. A record has one doubt for each field."""
    found: defaultdict[str, dict[str, Doubt]] = defaultdict(dict)

    def note(id: str, doubts: Iterable[Doubt]) -> None:
        for doubt in doubts:
            found[id].setdefault(doubt.field, doubt)

    for box in members.boxes.values():
        if box.marks.unknown or box.tags:
            note(box.id, (*box.marks.unknown, *tagged_doubts(box.tags), *unreadable(box.tags)))
        if box.role == "other" and box.cls not in ELEMENTS and box.id in argument.above:
            # It may be a claim that nothing supports, or an objection.
            note(box.id, [Doubt("type", box.cls)])
        if box.tags and box.role == "solution" and box.id in artifacts:
            note(box.id, disagreements(box.tags, artifacts[box.id]))
    for id, said in links.items():
        for stated in said:
            marks = stated.relationship.marks
            note(id, (*marks.unknown, *tagged_doubts(stated.tags), *unreadable(stated.tags)))
            note(id, unfinished(argument.elements, argument.links[id], marks.words))
    for link in argument.links.values():
        if link.description == _GSN2X_DEFEAT and not link.defeated:
            note(link.id, [Doubt("description", _GSN2X_DEFEAT)])
    for id, doubt in _aimed(argument, members, addresses, links):
        note(id, [doubt])
    return {id: tuple(doubts.values()) for id, doubts in found.items()}


def _aimed(
    argument: Argument,
    members: Members,
    addresses: NodeAddresses,
    links: Mapping[str, list[StatedRelationship]],
) -> Iterator[tuple[str, Doubt]]:
    """What relationships may say against their targets, beyond the links that they give."""
    challenged = {
        node: argument.links[id].child
        for id, said in links.items()
        if argument.links[id].kind == "challenged_by" and argument.links[id].state != "resolved"
        for stated in said
        if id == stated.relationship.first_link()
        for node in stated.relationship.parent_nodes
        if node not in members.boxes
    }
    by_node = (
        {s.relationship.node: s.relationship for s in members.stated}
        if challenged or members.unknown_relationships
        else {}
    )
    for aim, challenger in challenged.items():
        if aim in by_node:
            yield from ((id, Doubt(SHARED_FIELD, challenger)) for id in by_node[aim].heads()[1:])
    for node, cls in members.unknown_relationships.items():
        for target in map(addresses.resolve, addresses.references(node, "target")):
            if target in members.boxes:
                yield members.boxes[target].id, Doubt(CLASS_FIELD, cls)
            elif target in by_node:
                yield from ((id, Doubt(CLASS_FIELD, cls)) for id in by_node[target].heads()[:1])


def unfinished(
    elements: Mapping[str, Element], link: Link, words: frozenset[str]
) -> Iterator[Doubt]:
    """A link cannot be undeveloped or abstract in an argument, though it can in a file."""
    if link.kind == "challenged_by":
        return
    if "needsSupport" in words:
        yield Doubt(DECLARATION, "needsSupport")
    yield from (Doubt(flag, "true") for flag in ("undeveloped", "toBeSupported") if flag in words)
    # In a pattern, the elements already say that the argument is not complete.
    ends = filter(None, map(elements.get, (link.parent, link.child)))
    if not (link.notation or any(end.abstract for end in ends)):
        yield from (Doubt(flag, "true") for flag in ABSTRACT_FLAGS if flag in words)
