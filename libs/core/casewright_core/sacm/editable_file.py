"""A file that is open for one round of edits."""

from collections.abc import Iterable, Sequence

from casewright_core.argument.graph import Argument
from casewright_core.sacm.claim_points import CLAIM_POINTS_TAG, forge_claims
from casewright_core.sacm.identity import IdMap
from casewright_core.sacm.outcomes import DefeatSpelling, spelling_of
from casewright_core.sacm.parsing import Node
from casewright_core.sacm.reader import ParsedFile
from casewright_core.sacm.references import References
from casewright_core.sacm.rewording import Rewording
from casewright_core.sacm.source import SourceText
from casewright_core.sacm.style import FileStyle
from casewright_core.sacm.vocabulary import is_claim


class EditableFile:
    def __init__(self, content: bytes, parsed: ParsedFile, wanted: Argument) -> None:
        self.parsed, self._wanted = parsed, wanted
        self.warnings: list[str] = []
        self.source = SourceText(content, parsed.addresses)
        self.style = FileStyle(parsed, self.source, wanted)
        self.references = References(parsed, self.source, self.style, self.warnings)
        self.rewording = Rewording(parsed, self.source, self.style, self.references, self.warnings)
        self._mapped = set(parsed.id_map.values())
        # The node of each element, module and term, kept up to date as they come and go.
        self.nodes = dict(zip(parsed.ids.values(), parsed.ids, strict=True))

    def point(self, node: Node, feature: str, ids: Iterable[str]) -> None:
        self.references.point(node, feature, [self.nodes[id] for id in ids])

    def spelling(self, id: str) -> DefeatSpelling:
        """What the node of an element or link is to say about defeat."""
        return spelling_of(
            self._wanted, id, lambda id: is_claim(self.style.class_of(self.nodes[id]))
        )

    def can_name(self, ids: Iterable[str]) -> bool:
        """Whether a tagged value can refer to these. It holds ids, never positions."""
        return not self.style.is_positional and self._mapped.isdisjoint(ids)

    def mark(self, node: Node, points: Sequence[str], *, in_tag: bool = False) -> None:
        """Sets a node's assurance claim points."""
        kept = []
        for key, address in forge_claims(self.rewording.tags(node)).items():
            claim = self.parsed.addresses.resolve(address)
            if claim is None or claim not in self.parsed.boxes:
                continue
            if (id := self.parsed.ids[claim]) in points:
                kept.append(id)
            else:
                self.rewording.tag(node, {key: None})
                self.warnings.append(
                    f"The assurance claim point at line {node.sourceline} no longer names {id}."
                )
        if kept == list(points) and not self.parsed.addresses.references(node, "metaClaim"):
            points = ()
        self.point(node, "metaClaim", () if in_tag else points)
        self.rewording.tag(
            node, {CLAIM_POINTS_TAG: " ".join(points) if in_tag and points else None}
        )

    def finish(self) -> tuple[bytes, IdMap]:
        """The edited file, and the positions of the records whose ids it may not give."""
        addresses = self.references.settle()
        doubtful = self.source.reidentified.keys() | self.source.added
        id_map = {
            addresses.path(node): id
            for id, node in self.nodes.items()
            if (id in self._mapped or node in doubtful)
            and node not in self.source.removed
            and (id in self._mapped or id != (addresses.id_of(node) or node.get("gid")))
        }
        return self.source.content(), id_map
