"""A file that is open for one round of edits."""

from collections.abc import Iterable

from casewright_core.argument.graph import Argument
from casewright_core.sacm.identity import IdMap
from casewright_core.sacm.parsing import Node
from casewright_core.sacm.reader import Survey
from casewright_core.sacm.references import References
from casewright_core.sacm.rewording import Rewording
from casewright_core.sacm.source import Source
from casewright_core.sacm.style import Style


class Document:
    def __init__(self, content: bytes, survey: Survey, wanted: Argument) -> None:
        self.survey = survey
        self.warnings: list[str] = []
        self.source = Source(content, survey.root)
        self.style = Style(survey, self.source, (*wanted.elements, *wanted.modules, *wanted.terms))
        self.references = References(survey, self.source, self.style, self.warnings)
        self.rewording = Rewording(survey, self.source, self.style, self.references, self.warnings)
        # The node of each element, module and term, kept up to date as they come and go.
        self.nodes = {id: node for node, id in survey.ids.items()}

    def point(self, node: Node, feature: str, ids: Iterable[str]) -> None:
        self.references.point(node, feature, [self.nodes[id] for id in ids])

    def finish(self) -> tuple[bytes, IdMap]:
        """The edited file, and the positions of the records whose ids it may not give."""
        addresses = self.references.settle()
        mapped = set(self.survey.id_map.values())
        id_map = {
            addresses.path(node): id
            for id, node in self.nodes.items()
            if node not in self.source.removed
            and (id in mapped or id != (addresses.id_of(node) or node.get("gid")))
        }
        return self.source.content(), id_map
