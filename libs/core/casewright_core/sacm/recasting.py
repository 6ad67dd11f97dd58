"""Writes what an element is: its class, its declaration and its flags."""

from casewright_core.argument.graph import Argument
from casewright_core.argument.records import Element
from casewright_core.sacm import extras
from casewright_core.sacm.artifacts import evidence_tags
from casewright_core.sacm.declaring import erase, marks_on, set_flag, set_mark, set_tags
from casewright_core.sacm.editable_file import EditableFile
from casewright_core.sacm.elements import DECLARED_ROLES, ROLE_TAG, role_tags
from casewright_core.sacm.marks import (
    DECLARATION,
    DEFEATED_TAG,
    TEA_STATUS_TAG,
    UNDEVELOPED_TAG,
    spellings,
    word_for,
)
from casewright_core.sacm.outcomes import DefeatSpelling
from casewright_core.sacm.parsing import Node
from casewright_core.sacm.vocabulary import (
    CLAIM,
    ELEMENTS,
    REASONING,
    REFERENCE,
    UNKNOWN_ELEMENT,
    is_claim,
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


def class_for(file: EditableFile, element: Element, argument: Argument) -> str:
    cls = file.style.element_class(element.role, citation=element.citation)
    holders = map(argument.record, argument.mentioned_by.get(element.id, ()))
    is_claim_point = any(element.id in getattr(h, "claim_points", ()) for h in holders)
    # Only a claim can be or have a `metaClaim`; a tag then gives the role.
    must_be_claim = is_claim_point or _needs_meta_claim(file, element)
    return CLAIM if must_be_claim and not is_claim(cls) else cls


def _needs_meta_claim(file: EditableFile, element: Element) -> bool:
    return bool(element.claim_points) and not file.can_name(element.claim_points)


def recast(file: EditableFile, node: Node, old: Element, new: Element, argument: Argument) -> None:
    """Brings a node to say what `new` says, its words aside."""
    cls = old_class = file.style.class_of(node)
    is_marked_anew = old.claim_points != new.claim_points
    if (old.role, old.citation) != (new.role, new.citation) or (
        is_marked_anew and not is_claim(cls) and _needs_meta_claim(file, new)
    ):
        cls = class_for(file, new, argument)
        _set_class(file, node, cls, new.id)
        if len(node):
            file.rewording.tag(node, dict.fromkeys(role_tags(file.rewording.tags(node))))
    if _flags(old) != _flags(new):
        _set_flags(file, node, cls, new, is_recast=old.role != new.role)
    if old.abstract != new.abstract:
        attribute = "uninstantiated" if ELEMENTS.get(cls, UNKNOWN_ELEMENT)[1] else "isAbstract"
        for each in ("uninstantiated", "isAbstract"):
            set_flag(file, node, each, new.abstract and each == attribute)
    _write_extras(file, node, cls, old, new)
    artifact = file.parsed.artifacts.get(new.id)
    if old.evidence != new.evidence or (artifact and old.role != new.role):
        is_cited = new.role == "solution"
        file.rewording.tag(node, evidence_tags(new.evidence, artifact if is_cited else None))
    if old.cites != new.cites or (new.cites and old.role != new.role):
        file.point(node, "citedElement", [new.cites] if new.cites else [])
    if is_marked_anew or (new.claim_points and cls != old_class):
        file.mark(node, new.claim_points, in_tag=not is_claim(cls))


def _write_extras(file: EditableFile, node: Node, cls: str, old: Element, new: Element) -> None:
    for field, (key, _) in extras.ELEMENT_TAGS.items():
        if (value := getattr(new, field)) == getattr(old, field):
            continue
        is_tagged = bool(value)
        if flag := extras.ELEMENT_FLAGS.get(field):
            is_tagged = value and cls not in _OWNERS[flag]
            set_flag(file, node, flag, value and not is_tagged)
        elif field == "choice":
            if cls in extras.CHOICE_CLASSES and value:
                file.source.set(node, "choice", value)
            is_tagged = value != extras.native_choice(node, cls, file.rewording.tags(node))
        file.rewording.tag(node, {key: extras.written(value) if is_tagged else None})


def redeclare(file: EditableFile, element: Element) -> None:
    """For an element that may be as it was, while the challenges to it are not."""
    node = file.nodes[element.id]
    found, wanted = DefeatSpelling.found_in(marks_on(file, node)), file.spelling(element.id)
    if found != wanted or (wanted.is_declared and TEA_STATUS_TAG in file.rewording.tags(node)):
        _set_flags(file, node, file.style.class_of(node), element, is_recast=False)


def pin_role(file: EditableFile, node: Node, element: Element) -> None:
    """For a role that class and links do not imply, such as that of a context with no parent."""
    file.rewording.tag(node, {ROLE_TAG: element.role})


def _flags(element: Element) -> tuple[object, ...]:
    return element.role, element.undeveloped, element.defeated, element.citation


def _set_class(file: EditableFile, node: Node, cls: str, id: str) -> None:
    if file.style.class_of(node) == cls:
        return
    file.style.set_class(node, cls)
    for feature, owners in _OWNERS.items():
        if cls in owners or ELEMENTS[cls][0] in owners:
            continue
        erase(file, node, feature)
        children = [child for child in node if local(child.tag) == feature]
        if (children or node.get(feature)) and feature != "module":
            file.warnings.append(f"{id} no longer has its {feature}: a {cls} has none.")
        file.references.forget(node, feature)
        file.source.set(node, feature, None)
        for child in children:
            file.source.remove(child)


def _set_flags(
    file: EditableFile, node: Node, cls: str, element: Element, *, is_recast: bool
) -> None:
    has_attribute, spelling = cls in _OWNERS["undeveloped"], file.spelling(element.id)
    words = marks_on(file, node).words
    declaration = None
    if spelling.is_declared:
        # One attribute serves for all of these, so those that lose out go in tags. A defeat comes
        # first: it is what other tools must not miss.
        declaration = "defeated"
    elif is_claim(cls):
        declaration = _declaration(file, node, cls, element, is_recast=is_recast)
    set_mark(file, node, DECLARATION, declaration)
    if "defeated" in words and not spelling.is_declared:
        set_flag(file, node, "defeated", False)
        if declaration in DECLARED_ROLES:
            file.rewording.tag(node, {ROLE_TAG: None})
    if is_recast and element.role != "assumption":
        set_flag(file, node, "assumed", False)
    if not element.undeveloped:
        set_flag(file, node, "toBeSupported", False)
    set_flag(file, node, "undeveloped", element.undeveloped and has_attribute)
    if not cls.startswith("Away") and (element.citation or not node.get("citedElement")):
        set_flag(file, node, "isCitation", element.citation)
    is_untold = element.undeveloped and not has_attribute and declaration != "needsSupport"
    tags = {
        UNDEVELOPED_TAG: "true" if is_untold else None,
        DEFEATED_TAG: "true" if spelling.is_tagged else None,
    }
    if words & {"defeated", "needsSupport"}:
        tags[TEA_STATUS_TAG] = None
    set_tags(file, node, tags)


def _declaration(
    file: EditableFile, node: Node, cls: str, element: Element, *, is_recast: bool
) -> str | None:
    """That of a claim that is not defeated."""
    fixed_role = ELEMENTS[cls][1]
    present = {word_for(name, value) for name, value, _ in spellings(node) if name == DECLARATION}
    if not is_recast and (kept := next((word for word in DECLARED_ROLES if word in present), None)):
        return kept
    # A defeat displaces the declaration of a role, and gives it back. Links tell most contexts.
    is_told_by_links = element.role == "context" and not file.style.dialect.axiom_is_context
    is_restored = "defeated" in present and not is_told_by_links
    if (is_recast or is_restored) and not fixed_role and element.role in _DECLARATIONS:
        return _DECLARATIONS[element.role]
    if None in present:
        return None
    if element.undeveloped and cls not in _OWNERS["undeveloped"]:
        return "needsSupport"
    if element.citation and not fixed_role:
        return "asCited"
    return "asserted" if "asserted" in present or file.style.spells_asserted else None
