"""The namespaces, tags and classes of SACM's dialects, and what each class stands for."""

import re
from collections.abc import Callable
from functools import lru_cache
from typing import Any, Literal

from lxml import etree

from casewright_core.argument.records import LinkKind, Role
from casewright_core.sacm.parsing import Node

XSI = "http://www.w3.org/2001/XMLSchema-instance"
XSI_TYPE = f"{{{XSI}}}type"
SACM_23 = "http://www.omg.org/spec/SACM/20220301"
# Part of its namespace, which has the version or the date of that.
SACM_1 = r"(?i:/sacm/(?:1\.|20120501))"
XMI_2013 = "http://www.omg.org/spec/XMI/20131001"
XMI_EMF = "http://www.omg.org/XMI"
GSN_SCSC = "http://scsc.acwg.gsn/2.0"
GSN_NAMESPACES = (GSN_SCSC, "http://acwg.org/3.0/gsn", "http://org.eclipse.acme/1.0/gsn")

CLAIM, REASONING, REFERENCE = "Claim", "ArgumentReasoning", "ArtifactReference"
INFERENCE, EVIDENCE, CONTEXT = "AssertedInference", "AssertedEvidence", "AssertedContext"

# Each class of element: the SACM class it extends, and the role it fixes, if any.
ELEMENTS: dict[str, tuple[str, Role | None]] = {
    CLAIM: (CLAIM, None),
    # Abstract in the standard, but editors made from the drafts of SACM 2.0 write it.
    "Assertion": (CLAIM, None),
    REASONING: (REASONING, None),
    REFERENCE: (REFERENCE, None),
    "ArtefactElementCitation": (REFERENCE, None),
    "Goal": (CLAIM, "goal"),
    "Strategy": (REASONING, "strategy"),
    "Solution": (REFERENCE, "solution"),
    "Context": ("", "context"),
    "Assumption": (CLAIM, "assumption"),
    "Justification": (CLAIM, "justification"),
    "AwayGoal": (CLAIM, "goal"),
    "AwaySolution": (REFERENCE, "solution"),
    "AwayContext": ("", "context"),
    "AwayAssumption": (CLAIM, "assumption"),
    "AwayJustification": (CLAIM, "justification"),
    "ModuleReference": (REFERENCE, "module"),
    "ContractModuleReference": (REFERENCE, "module"),
    "ChoiceNode": ("", "other"),
    "Choice": ("", "other"),
    "CounterGoal": (CLAIM, "goal"),
    "CounterSolution": (REFERENCE, "solution"),
    "CAEClaim": (CLAIM, None),
    "Argument": (REASONING, None),
    "Evidence": (REFERENCE, None),
}
UNKNOWN_ELEMENT: tuple[str, Role | None] = ("", None)

# Each class of relationship that gives links: their kind, and whether the source is the parent.
RELATIONSHIPS: dict[str, tuple[LinkKind, bool]] = {
    INFERENCE: ("supported_by", False),
    EVIDENCE: ("supported_by", False),
    CONTEXT: ("in_context_of", False),
    "SupportedBy": ("supported_by", True),
    "InContextOf": ("in_context_of", True),
    "IsSubClaimOf": ("supported_by", False),
    "Supports": ("supported_by", False),
    "IsEvidenceFor": ("supported_by", False),
    "AssertedChallenge": ("challenged_by", False),
    "AssertedCounterEvidence": ("challenged_by", False),
    "Challenges": ("challenged_by", False),
    "Defeats": ("challenged_by", False),
}
# They relate artifacts, and give no link unless they are counters.
ARTIFACT_RELATIONSHIPS = frozenset({"AssertedArtifactSupport", "AssertedArtifactContext"})


def is_claim(cls: str) -> bool:
    return ELEMENTS.get(cls, UNKNOWN_ELEMENT)[0] == CLAIM


def _packages(*kinds: str) -> frozenset[str]:
    return frozenset(kind + suffix for kind in kinds for suffix in ("", "Interface", "Binding"))


MODULES = _packages("ArgumentPackage", "CAEModule") | {"Module", "ContractModule"}
CASES = _packages("AssuranceCasePackage") | {"AssuranceCasePackages"}
GLOSSARIES = _packages("TerminologyPackage")
PACKAGES = MODULES | CASES | GLOSSARIES | _packages("ArtifactPackage")
# The tags under which a package holds members that name their class in a type attribute.
MEMBER_TAGS = ("argumentElement", "argumentationElement", "argumentAsset")
# Where a node can hold words. `remark` is a second description, as Assurance Forge writes one.
Place = Literal["name", "content", "description", "remark", "note"]


def _local(name: object) -> str:
    """A tag or attribute name without its namespace. Comments have none."""
    return name.rpartition("}")[2] if isinstance(name, str) else ""


def _class_named(name: object) -> str:
    """The class that a type attribute or a tag names, whatever its prefix."""
    bare = _local(name).rpartition(":")[2]
    return bare[:1].upper() + bare[1:]


# Called for every node of a file, which has only a few different names.
local: Callable[[Any], str] = lru_cache(maxsize=4096)(_local)
class_named: Callable[[Any], str] = lru_cache(maxsize=4096)(_class_named)


def model_roots(root: Node) -> list[Node]:
    """The root or, if that is an xmi:XMI wrapper, the models in it."""
    if local(root.tag) != "XMI":
        return [root]
    own = etree.QName(root).namespace
    return [n for n in root.iterchildren(etree.Element) if etree.QName(n).namespace != own]


def is_sacm1(root: Node) -> bool:
    return any(re.search(SACM_1, etree.QName(top).namespace or "") for top in model_roots(root))


def xmi_namespace(node: Node) -> str | None:
    return next((uri for uri in node.nsmap.values() if "omg.org" in uri and "/XMI" in uri), None)
