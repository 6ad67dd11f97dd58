"""A solution's evidence record: from the artifacts that it cites, and from its tagged values.

An artifact may be shared, and belongs to the tool that wrote it, so an edit never changes it. The
edit goes in the solution's tags, beside a note of what the artifact said at the time. If the
artifact says something else later, it was revised since, and it wins.
"""

import re
from collections.abc import Iterable, Iterator

from lxml import etree

from casewright_core.argument.records import Evidence
from casewright_core.sacm.addresses import NodeAddresses
from casewright_core.sacm.doubts import Doubt
from casewright_core.sacm.marks import folded
from casewright_core.sacm.parsing import Node
from casewright_core.sacm.vocabulary import local
from casewright_core.sacm.wording import Tags, WordingReader, own_text, tag_value

EVIDENCE_TAGS = {field: f"casewright.evidence.{field}" for field in Evidence.__struct_fields__}
_SEEN_TAGS = {field: f"casewright.artifact.{field}" for field in ("location", "version")}

_FIELDS = dict.fromkeys(("location", "url", "uri", "externalreference", "path"), "location")
_FIELDS["version"] = "version"
_PROPERTIES = ("property", "artifactProperty", "artefactProperty")
# ACME has no field for a location, and keeps it as the whole of the description.
_ADDRESS = re.compile(r"[A-Za-z][\w+.-]*://\S+|(?:[A-Za-z]:[\\/]|\\\\|\.{0,2}/\w).*")


class Artifacts:
    def __init__(self, addresses: NodeAddresses, wording: WordingReader) -> None:
        self._addresses, self._wording = addresses, wording
        self._said: dict[Node, dict[str, str]] = {}

    def evidence(self, nodes: Iterable[Node]) -> Evidence:
        """The location and version of these artifacts. Several of either are listed."""
        said = [self._read(node) for node in nodes]
        values = {f: dict.fromkeys(each[f] for each in said if f in each) for f in _SEEN_TAGS}
        return Evidence(**{field: ", ".join(found) for field, found in values.items()})

    def _read(self, node: Node) -> dict[str, str]:
        """An artifact that is a citation says what the one that it cites does."""
        chain: list[Node] = []
        next_node: Node | None = node
        while next_node is not None and next_node not in self._said:
            chain.append(next_node)
            self._said[next_node] = {}
            cited = self._addresses.references(next_node, "citedElement")
            next_node = self._addresses.resolve(cited[0]) if cited else None
        said = {} if next_node is None else self._said[next_node]
        for each in reversed(chain):
            own = [(_FIELDS.get(folded(name)), value) for name, value in self._named(each)]
            said = self._said[each] = said | {f: value for f, value in own[::-1] if f and value}
        return self._said[node]

    def _named(self, node: Node) -> Iterator[tuple[str, str]]:
        """Every named value of an artifact, the surest first."""
        yield from ((local(key), value.strip()) for key, value in node.items() if key[0] != "{")
        described = []
        for child in node.iterchildren(etree.Element):
            tag = local(child.tag)
            if tag in _PROPERTIES:
                _, name, text, _, _ = self._wording.words(
                    *self._wording.gather(child, dict(child.items()))
                )
                described.append(text or child.get("value", "").strip())
                yield name, described[-1]
            elif folded(tag) in _FIELDS:
                yield tag, own_text(self._wording.strings(child), "")
        places, tags = self._wording.gather(node, dict(node.items()))
        yield from ((key, tag_value(tags, key)) for key in tags)
        described.append(self._wording.words(places, tags)[2])
        yield from (("location", text) for text in described if _ADDRESS.fullmatch(text))


def evidence_of(tags: Tags, artifact: Evidence | None) -> Evidence | None:
    """`artifact` is what a solution's artifacts say, if it cites any."""
    values = {field: tag_value(tags, key) for field, key in EVIDENCE_TAGS.items() if key in tags}
    for field, seen in _SEEN_TAGS.items() if artifact else ():
        now = getattr(artifact, field)
        is_revised = seen in tags and tag_value(tags, seen) != now
        if field not in values or (is_revised and now):
            values[field] = now
        if is_revised:
            # It was taken from what the artifact was before, and must not vouch for the revision.
            values.pop("digest", None)
            if values.get("result") == "passed":
                values |= dict.fromkeys(("result", "summary", "metric"), "")
    return Evidence(**values) if any(values.values()) else None


def disagreements(tags: Tags, artifact: Evidence) -> Iterator[Doubt]:
    """Tags that differ from the artifact, with no note to tell which of the two came later."""
    for field, seen in _SEEN_TAGS.items():
        key, now = EVIDENCE_TAGS[field], getattr(artifact, field)
        if now and key in tags and seen not in tags and tag_value(tags, key) != now:
            yield Doubt(key, now)


def evidence_tags(evidence: Evidence | None, artifact: Evidence | None) -> dict[str, str | None]:
    """The tags that make `evidence_of` give this record. None is no tag."""
    tags: dict[str, str | None] = {}
    for field, key in EVIDENCE_TAGS.items():
        value = getattr(evidence, field, "")
        tags[key] = None if value == getattr(artifact, field, "") else value
    is_noted = artifact and any(value is not None for value in tags.values())
    return tags | {key: getattr(artifact, f) if is_noted else None for f, key in _SEEN_TAGS.items()}
