"""Any stored case as standard SACM 2.3."""

from dataclasses import dataclass

from lxml import etree

from casewright_core import sacm
from casewright_core.argument.edit import Delta
from casewright_core.conversion.losses import losses_of, tagged_only
from casewright_core.conversion.rendering import storing
from casewright_core.sacm.dialects import OMG23
from casewright_core.sacm.doubts import REFERENCE_FIELD, Doubt, Doubts
from casewright_core.sacm.marks import TEA_STATUS_TAG
from casewright_core.sacm.outcomes import DefeatSpelling, spelling_of
from casewright_core.sacm.reader import ParsedFile
from casewright_core.sacm.vocabulary import SACM_23, is_claim


@dataclass(frozen=True, slots=True)
class Standardised:
    content: bytes
    losses: tuple[str, ...]


def standardise(content: bytes, id_map: sacm.IdMap | None) -> Standardised:
    parsed = ParsedFile(content, id_map or {}, {})
    namespaces = {etree.QName(package).namespace for package in parsed.packages}
    losses: tuple[str, ...] = ()
    with storing():
        if parsed.dialect is not OMG23 or SACM_23 not in namespaces:
            content, losses = sacm.compose(parsed.argument, _doubts(parsed)), losses_of(parsed)
            parsed = ParsedFile(content, {}, {})
        elif restated := _undeclared(parsed):
            written = sacm.write(
                content, id_map or {}, lambda a: Delta(a, a, ()), restated=restated
            )
            content = written.content
            parsed = ParsedFile(content, written.reading.id_map, {})
    return Standardised(content, (*losses, *tagged_only(parsed)))


def _doubts(parsed: ParsedFile) -> Doubts:
    """The file's faults that bear on status. Writing the argument afresh must not heal them."""
    doubts = {id: list(found) for id, found in parsed.doubts.items()}
    for flaw in parsed.argument.flaws:
        is_lost = flaw.check == "unresolved-reference" or not flaw.subjects
        for id in parsed.argument.bearers_of(flaw) if is_lost else ():
            doubts.setdefault(id, []).append(Doubt(REFERENCE_FIELD, "unresolved"))
    return doubts


def _undeclared(parsed: ParsedFile) -> list[str]:
    """The records whose defeat or outcome is not written as SACM would have it."""

    def is_a_claim(id: str) -> bool:
        return is_claim(parsed.boxes[parsed.nodes[id]].cls)

    argument = parsed.argument
    boxes = [box for box in parsed.boxes.values() if box.marks.words]
    found = [(box.id, box.marks) for box in boxes]
    found += [(id, s.relationship.marks) for id, said in parsed.marked.items() for s in said]
    ids = [
        id for id, m in found if DefeatSpelling.found_in(m) != spelling_of(argument, id, is_a_claim)
    ]
    return ids + [box.id for box in boxes if TEA_STATUS_TAG in box.tags]
