"""Writes what an element is: its class, its declaration and its flags."""

from casewright_core.argument.graph import Argument
from casewright_core.argument.records import Element
from casewright_core.sacm.document import Document
from casewright_core.sacm.elements import (
    DECLARED_ROLES,
    DEFEATED_TAG,
    EVIDENCE_TAGS,
    ROLE_TAG,
    TRUE,
    UNDEVELOPED_TAG,
    role_tags,
)
from casewright_core.sacm.parsing import Node
from casewright_core.sacm.vocabulary import (
    CLAIM,
    ELEMENTS,
    REASONING,
    REFERENCE,
    UNKNOWN_ELEMENT,
    local,
)

# The classes that have each feature. EMF refuses a whole file for one on any other class.
_OWNERS = {
    "assertionDeclaration": (CLAIM,),
    "referencedArtifact": (REFERENCE,),
    "referencedArtifactElement": (REFERENCE,),
    "structure": (REASONING,),
    "undeveloped": ("Goal", "Strategy"),
    "toBeSupportedByContract": ("Goal",),
    "isPublic": ("Goal", "Solution", "Context"),
    "refersToExternalMaterial": ("Context",),
    "choice": ("ChoiceNode", "Choice"),
    "module": ("ModuleReference", "ContractModuleReference"),
}
_DECLARATIONS = {"assumption": "assumed", "justification": "axiomatic", "context": "axiomatic"}


def class_for(document: Document, element: Element, argument: Argument) -> str:
    cls = document.style.element_class(element.role, citation=element.citation)
    holders = map(argument.record, argument.mentioned_by.get(element.id, ()))
    is_claim_point = any(element.id in getattr(h, "claim_points", ()) for h in holders)
    # Only a claim can be or have a `metaClaim`; a tag then gives the role.
    is_claim = is_claim_point or _needs_meta_claim(document, element)
    return CLAIM if is_claim and not _is_claim(cls) else cls


def _needs_meta_claim(document: Document, element: Element) -> bool:
    return bool(element.claim_points) and not document.can_name(element.claim_points)


def recast(document: Document, node: Node, old: Element, new: Element, argument: Argument) -> None:
    """Brings a node to say what `new` says, its words aside."""
    cls = old_class = document.style.class_of(node)
    is_marked_anew = old.claim_points != new.claim_points
    if (old.role, old.citation) != (new.role, new.citation) or (
        is_marked_anew and not _is_claim(cls) and _needs_meta_claim(document, new)
    ):
        cls = class_for(document, new, argument)
        _set_class(document, node, cls, new.id)
        if len(node):
            document.rewording.tag(node, dict.fromkeys(role_tags(document.rewording.tags(node))))
    if _flags(old) != _flags(new):
        _set_flags(document, node, cls, new, is_recast=old.role != new.role)
    if old.abstract != new.abstract:
        attribute = "uninstantiated" if ELEMENTS.get(cls, UNKNOWN_ELEMENT)[1] else "isAbstract"
        for each in ("uninstantiated", "isAbstract"):
            document.source.set(node, each, "true" if new.abstract and each == attribute else None)
    if old.evidence != new.evidence:
        values = {tag: getattr(new.evidence, field, "") for field, tag in EVIDENCE_TAGS.items()}
        document.rewording.tag(node, {tag: value or None for tag, value in values.items()})
    if old.cites != new.cites or (new.cites and old.role != new.role):
        document.point(node, "citedElement", [new.cites] if new.cites else [])
    if is_marked_anew or (new.claim_points and cls != old_class):
        document.mark(node, new.claim_points, in_tag=not _is_claim(cls))


def pin_role(document: Document, node: Node, element: Element) -> None:
    """For a role that class and links do not imply, such as that of a context with no parent."""
    document.rewording.tag(node, {ROLE_TAG: element.role})


def _is_claim(cls: str) -> bool:
    return ELEMENTS.get(cls, UNKNOWN_ELEMENT)[0] == CLAIM


def _flags(element: Element) -> tuple[object, ...]:
    return element.role, element.undeveloped, element.defeated, element.citation


def _set_class(document: Document, node: Node, cls: str, id: str) -> None:
    if document.style.class_of(node) == cls:
        return
    document.style.set_class(node, cls)
    for feature, owners in _OWNERS.items():
        if cls in owners or ELEMENTS[cls][0] in owners:
            continue
        children = [child for child in node if local(child.tag) == feature]
        is_flag = feature in ("assertionDeclaration", "undeveloped", "module")
        if (children or node.get(feature)) and not is_flag:
            document.warnings.append(f"{id} no longer has its {feature}: a {cls} has none.")
        document.references.forget(node, feature)
        document.source.set(node, feature, None)
        for child in children:
            document.source.remove(child)


def _set_flags(
    document: Document, node: Node, cls: str, element: Element, *, is_recast: bool
) -> None:
    source = document.source
    base, fixed_role = ELEMENTS.get(cls, UNKNOWN_ELEMENT)
    has_attribute = cls in _OWNERS["undeveloped"]
    present, declaration = node.get("assertionDeclaration"), None
    if base == CLAIM:
        # One attribute serves for all of these, so those that lose out go in tags.
        if not is_recast and present in DECLARED_ROLES:
            declaration = present
        elif is_recast and not fixed_role and element.role in _DECLARATIONS:
            declaration = _DECLARATIONS[element.role]
        elif element.defeated:
            declaration = "defeated"
        elif element.undeveloped and not has_attribute:
            declaration = "needsSupport"
        elif element.citation and not fixed_role:
            declaration = "asCited"
        elif present == "asserted" or document.style.spells_asserted:
            declaration = "asserted"
    source.set(node, "assertionDeclaration", declaration)
    if is_recast and element.role != "assumption":
        _set_boolean(document, node, "assumed", False)
    if not element.undeveloped:
        _set_boolean(document, node, "toBeSupported", False)
    _set_boolean(document, node, "undeveloped", element.undeveloped and has_attribute)
    if not cls.startswith("Away") and (element.citation or not node.get("citedElement")):
        _set_boolean(document, node, "isCitation", element.citation)
    is_untold = element.undeveloped and not has_attribute and declaration != "needsSupport"
    tags = {
        UNDEVELOPED_TAG: "true" if is_untold else None,
        DEFEATED_TAG: "true" if element.defeated and declaration != "defeated" else None,
    }
    if len(node) or any(tags.values()):
        document.rewording.tag(node, tags)


def _set_boolean(document: Document, node: Node, attribute: str, value: bool) -> None:
    if (node.get(attribute) in TRUE) != value:
        document.source.set(node, attribute, "true" if value else None)
