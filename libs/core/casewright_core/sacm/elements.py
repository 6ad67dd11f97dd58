"""What a node's class, attributes and tagged values say about the element it is."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import TypeVar, get_args

from casewright_core.argument.labels import PREFIXES
from casewright_core.argument.records import Dialect, Element, Evidence, Role
from casewright_core.sacm.identity import Entry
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
UNDEVELOPED_TAG = "casewright.undeveloped"
DEFEATED_TAG = "casewright.defeated"
EVIDENCE_TAGS = {field: f"casewright.evidence.{field}" for field in Evidence.__struct_fields__}
TRUE = ("true", "1", "True")
# The attributes that say more of an element than its class and words do.
FLAGS = frozenset(
    {"assertionDeclaration", "assumed", "undeveloped", "toBeSupported"}
    | {"isCitation", "isAbstract", "uninstantiated"}
)
# The declarations that give a role. Older Assurance Forge made up the last.
DECLARED_ROLES: dict[str | None, Role] = {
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


class Box(Entry):
    """An element's node, read but not yet related to the others."""

    cls: str
    module: Entry
    # Empty unless there is one of `FLAGS` among them.
    attributes: dict[str, str]
    words: Words
    tags: Tags
    cited: Sequence[str] = ()
    claim_points: Sequence[str] = ()
    role: Role = "other"


def role_tags(tags: Tags) -> dict[str, Role]:
    """The tags that state a role, ours first. ODE's have the role as a key with no value."""
    stated = {key: tag_value(tags, key).lower() for key in _ROLE_TAGS}
    gsn_class = class_named(tag_value(tags, _CLASS_TAG))
    stated[_CLASS_TAG] = ELEMENTS.get(gsn_class, UNKNOWN_ELEMENT)[1] or ""
    stated |= {key: key.lower() for key in tags if not tag_value(tags, key)}
    return {key: _ROLES[word] for key, word in stated.items() if word in _ROLES}


def assign_roles(
    boxes: Mapping[Node, Box],
    cited: Mapping[Node, Node],
    only_context: set[Node | None],
    dialect: Dialect,
) -> None:
    """`cited` leads from citations to elements and modules."""
    inheriting = {}
    for node, box in boxes.items():
        base, role = ELEMENTS.get(box.cls, UNKNOWN_ELEMENT)
        if box.tags and (tagged := role_tags(box.tags)):
            role = tagged.get(ROLE_TAG) or role or next(iter(tagged.values()))
        if role is None:
            declaration = box.attributes.get("assertionDeclaration")
            if node in cited:
                inheriting[node] = cited[node]
            if base == REASONING:
                role = "strategy"
            elif box.attributes.get("assumed") in TRUE:
                role = "assumption"
            elif declaration == "axiomatic" and dialect == "aceditor":
                role = "context"
            elif declaration in DECLARED_ROLES:
                role = DECLARED_ROLES[declaration]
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
    box: Box,
    cites: str | None = None,
    claim_points: Iterable[str] = (),
    *,
    cites_artifact: bool = False,
) -> Element:
    language, name, text, description, translations = box.words
    if not (box.attributes or box.tags or cites or claim_points or box.cls[:4] == "Away"):
        module = box.module.id
        return Element(box.id, box.role, module, name, text, description, language, translations)
    get, tags = box.attributes.get, box.tags
    declaration = get("assertionDeclaration")
    undeveloped = declaration == "needsSupport" or get("undeveloped") in TRUE
    # The drafts of SACM 2.0 still had SACM 1's `toBeSupported` and `assumed`.
    undeveloped = undeveloped or get("toBeSupported") in TRUE
    defeated = declaration == "defeated"
    evidence = None
    if tags:
        undeveloped = undeveloped or tag_value(tags, UNDEVELOPED_TAG) in TRUE
        defeated = defeated or tag_value(tags, DEFEATED_TAG) in TRUE
        if any(key in tags for key in EVIDENCE_TAGS.values()):
            evidence = Evidence(*(tag_value(tags, key) for key in EVIDENCE_TAGS.values()))
    flagged = declaration == "asCited" or get("isCitation") in TRUE
    return Element(
        box.id,
        box.role,
        box.module.id,
        name,
        text,
        description,
        language,
        translations,
        undeveloped,
        get("isAbstract") in TRUE or get("uninstantiated") in TRUE,
        defeated,
        bool(cites) or box.cls.startswith("Away") or (flagged and not cites_artifact),
        cites,
        tuple(dict.fromkeys(claim_points)) if claim_points else (),
        evidence,
    )
