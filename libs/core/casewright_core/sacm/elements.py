"""What a node's class, attributes and tagged values say about the element it is."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import TypeVar, get_args

from casewright_core.argument.labels import PREFIXES
from casewright_core.argument.records import Element, Evidence, Role
from casewright_core.sacm.artifacts import evidence_of
from casewright_core.sacm.dialects import SacmDialect
from casewright_core.sacm.extras import with_extras
from casewright_core.sacm.identity import ParsedRecord
from casewright_core.sacm.marks import DEFEATED_TAG, NO_MARKS, Marks
from casewright_core.sacm.parsing import Node
from casewright_core.sacm.vocabulary import (
    CLAIM,
    ELEMENTS,
    REASONING,
    REFERENCE,
    UNKNOWN_ELEMENT,
    class_named,
)
from casewright_core.sacm.wording import Tags, Words, tag_value

ROLE_TAG = "casewright.role"
# The declarations that give a role. Older Assurance Forge made up the last.
DECLARED_ROLES: dict[str, Role] = {
    "assumed": "assumption",
    "axiomatic": "justification",
    "justification": "justification",
}

_ROLE_TAGS = (ROLE_TAG, "assuranceForge.gsn.role", "sacm.import.assertionDeclaration")
# Where libSACM notes the GSN class that an element had before it was made plain SACM.
_CLASS_TAG = "sacm.import.extensionType"
_Key = TypeVar("_Key")
_ROLES: dict[str, Role] = {role: role for role in get_args(Role)}
_BY_CLASS: dict[str, Role] = {CLAIM: "goal", REFERENCE: "solution"}


class ParsedBox(ParsedRecord):
    """An element's node, read but not yet related to the others."""

    cls: str
    module: ParsedRecord
    marks: Marks
    words: Words
    tags: Tags
    cited: Sequence[str] = ()
    claim_points: Sequence[str] = ()
    # The addresses of the artifacts that it refers to.
    artifacts: Sequence[str] = ()
    role: Role = "other"


def role_tags(tags: Tags) -> dict[str, Role]:
    """The tags that state a role, ours first. ODE's have the role as a key with no value."""
    stated = {key: tag_value(tags, key).lower() for key in _ROLE_TAGS}
    gsn_class = class_named(tag_value(tags, _CLASS_TAG))
    stated[_CLASS_TAG] = ELEMENTS.get(gsn_class, UNKNOWN_ELEMENT)[1] or ""
    stated |= {key: key.lower() for key in tags if not tag_value(tags, key)}
    return {key: _ROLES[word] for key, word in stated.items() if word in _ROLES}


def assign_roles(
    boxes: Mapping[Node, ParsedBox],
    cited: Mapping[Node, Node],
    only_context: set[Node | None],
    dialect: SacmDialect,
) -> None:
    """`cited` leads from citations to elements and modules."""
    inheriting = {}
    for node, box in boxes.items():
        base, role = ELEMENTS.get(box.cls, UNKNOWN_ELEMENT)
        if box.tags and (tagged := role_tags(box.tags)):
            role = tagged.get(ROLE_TAG) or role or next(iter(tagged.values()))
        if role is None:
            words = box.marks.words
            if node in cited:
                inheriting[node] = cited[node]
            if base == REASONING:
                role = "strategy"
            elif words and (declared := next((w for w in DECLARED_ROLES if w in words), None)):
                is_axiom = declared == "axiomatic" and dialect.axiom_is_context
                role = "context" if is_axiom else DECLARED_ROLES[declared]
            else:
                role = "context" if node in only_context else _BY_CLASS.get(base, "other")
        box.role, box.prefix = role, PREFIXES[role]
    for node, original in originals(inheriting):
        role = boxes[original].role if original in boxes else "module"
        boxes[node].role, boxes[node].prefix = role, PREFIXES[role]


def originals(cites: Mapping[_Key, _Key]) -> Iterator[tuple[_Key, _Key]]:
    """Each citation, with what its chain ends in: no citation, or one that came earlier."""
    pending = dict(cites)
    while pending:
        citation, original = pending.popitem()
        chain = [citation]
        while original in pending:
            chain.append(original)
            original = pending.pop(original)
        for citation in chain:
            yield citation, original


def element_of(
    box: ParsedBox,
    cites: str | None = None,
    claim_points: Iterable[str] = (),
    *,
    artifact: Evidence | None = None,
    cites_artifact: bool = False,
) -> Element:
    """`artifact` is what the artifacts that it refers to say."""
    language, name, text, description, translations = box.words
    if box.marks is NO_MARKS and not (
        box.tags or cites or claim_points or artifact or box.cls.startswith(("Away", "Choice"))
    ):
        module = box.module.id
        return Element(box.id, box.role, module, name, text, description, language, translations)
    words = box.marks.words
    evidence = None
    if box.tags or artifact:
        evidence = evidence_of(box.tags, artifact if box.role == "solution" else None)
    flagged = "asCited" in words or "isCitation" in words
    element = Element(
        box.id,
        box.role,
        box.module.id,
        name,
        text,
        description,
        language,
        translations,
        # The drafts of SACM 2.0 still had SACM 1's `toBeSupported`.
        "needsSupport" in words or "undeveloped" in words or "toBeSupported" in words,
        "isAbstract" in words or "uninstantiated" in words,
        "defeated" in words or DEFEATED_TAG in words,
        bool(cites) or box.cls.startswith("Away") or (flagged and not cites_artifact),
        cites,
        tuple(dict.fromkeys(claim_points)) if claim_points else (),
        evidence,
    )
    return with_extras(element, box.node, box.cls, box.marks, box.tags)
