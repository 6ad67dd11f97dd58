"""What another tool sees in a SACM 2 file. It shares no code with the product's reader.

It knows none of Casewright's tagged values, and a reference that leads nowhere is an error.
"""

from collections import Counter
from typing import NamedTuple

from lxml import etree

GSN = ("Goal", "Strategy", "Solution", "Context", "Assumption", "Justification")
PLAIN = {"Claim": "goal", "ArgumentReasoning": "strategy", "ArtifactReference": "solution"}
DECLARED = {"assumed": "assumption", "axiomatic": "justification"}
KINDS = {
    "AssertedInference": "supported_by",
    "AssertedEvidence": "supported_by",
    "AssertedContext": "in_context_of",
    "SupportedBy": "supported_by",
    "InContextOf": "in_context_of",
}
STATEMENTS = (
    "@content",
    "content[not(*)]",
    "statement",
    "description[1]/content/value/@content",
    "description[1]/content",
    "description[1]",
)
A_LINK = "a link"


class Box(NamedTuple):
    name: str
    role: str
    text: str


class Sight(NamedTuple):
    boxes: Counter
    # Of (parent, kind, child).
    links: Counter


def class_of(node):
    name = node.xpath("string(@*[local-name()='type'])") or etree.QName(node).localname
    name = name.rpartition(":")[2]
    return name[0].upper() + name[1:]


def is_element(node):
    is_member = node.getparent() is not None and "argument" in node.getparent().tag.lower()
    return is_member and class_of(node).removeprefix("Away") in (*GSN, *PLAIN)


def targets(node, feature):
    root = node.getroottree().getroot()
    found = []
    for token in " ".join(node.xpath(f"@{feature} | {feature}/@href | {feature}/@ref")).split():
        if token.startswith("//@"):
            steps = (step.partition(".") for step in token[3:].split("/@"))
            (target,) = root.xpath("/".join(f"{tag}[{int(at or 0) + 1}]" for tag, _, at in steps))
        else:
            (target,) = root.xpath("//*[@*[local-name()='id']=$id]", id=token.lstrip("#"))
        found.append(target)
    return found


def arrows(root):
    for node in root.iter(etree.Element):
        if kind := KINDS.get(cls := class_of(node)):
            children, parents = targets(node, "source"), targets(node, "target")
            if not cls.startswith("Asserted"):
                children, parents = parents, children
            if node.get("isCounter") == "true":
                kind = "challenged_by"
            if kind == "in_context_of":
                parents = [(targets(parent, "reasoning") or [parent])[0] for parent in parents]
            if kind == "supported_by" and (strategies := targets(node, "reasoning")):
                yield from ((parent, kind, strategies[0]) for parent in parents)
                parents = strategies
            yield from ((parent, kind, child) for parent in parents for child in children)


def role_of(node, links):
    cls = class_of(node).removeprefix("Away")
    tagged = [key for key in node.xpath("taggedValue/key/value/@content") if key.title() in GSN]
    if cls in GSN or tagged:
        return (tagged or [cls])[0].lower()
    for original in filter(is_element, targets(node, "citedElement")):
        return role_of(original, links)
    if cls != "ArgumentReasoning":
        if role := DECLARED.get(node.get("assertionDeclaration")):
            return role
        if {kind for _, kind, child in links if child is node} == {"in_context_of"}:
            return "context"
    return PLAIN[cls]


def name_of(node):
    return node.xpath("string(@name | name/@content)").strip()


def text_of(node):
    own = [node.xpath(f"string({place})").strip() for place in STATEMENTS]
    cited = map(text_of, filter(is_element, targets(node, "citedElement")))
    return next(filter(None, (*own, *cited)), "")


def look_at(content):
    root = etree.fromstring(content)
    links = set(arrows(root))
    boxes = {
        node: Box(name_of(node), role_of(node, links), text_of(node) or name_of(node))
        for node in filter(is_element, root.iter(etree.Element))
    }
    return Sight(
        Counter(boxes.values()),
        Counter((boxes.get(parent, A_LINK), kind, boxes[child]) for parent, kind, child in links),
    )
