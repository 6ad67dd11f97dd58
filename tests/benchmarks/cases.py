"""Seeded arguments of any size, as SACM 2.3 and as verocase's LTAC.

The files are written here and not by Casewright, so that the baselines owe nothing to it.
"""

import random
from collections import Counter, deque
from dataclasses import dataclass, field
from xml.sax.saxutils import quoteattr

from tests.benchmarks.sentences import Sentences

MODULE_SIZE = 250
_PREFIXES = {"goal": "G", "strategy": "S", "solution": "Sn", "context": "C"}
_PREFIXES |= {"assumption": "A", "justification": "J"}


@dataclass(eq=False)
class Node:
    id: str
    role: str
    text: str
    module: int
    children: list["Node"] = field(default_factory=list)
    cites: "Node | None" = None
    undeveloped: bool = False
    evidence: dict[str, str] = field(default_factory=dict)


class Case:
    def __init__(self, name):
        self.name, self.nodes, self.roots, self.terms = name, [], [], {}
        self._numbers = Counter()

    def add(self, role, text, parent=None, **more):
        """Without a parent, it is the top goal of a new module."""
        self._numbers[role] += 1
        module = parent.module if parent else len(self.roots)
        node = Node(f"{_PREFIXES[role]}{self._numbers[role]}", role, text, module, **more)
        (parent.children if parent else self.roots).append(node)
        self.nodes.append(node)
        return node

    def of_role(self, role):
        return [node for node in self.nodes if node.role == role and not node.cites]


def realistic(size, seed=0):
    """Modules that cite each other, with context, evidence records, terms and some poor wording."""
    chance = random.Random(f"{size} {seed}")
    say, case = Sentences(chance), Case(f"Plant with {size:,} elements")
    count = max(size // MODULE_SIZE, 1)
    tops = [case.add("goal", say("goal")) for _ in range(count)]
    for number, top in enumerate(tops):
        end = len(case.nodes) + (size - len(case.nodes)) // (count - number)
        leaves = deque([top])
        if cited := tops[number * 8 + 1 : number * 8 + 9]:
            strategy = case.add("strategy", say("strategy"), top)
            for other in cited:
                case.add("goal", "", strategy, cites=other)
            leaves = deque([case.add("goal", say("goal"), strategy)])
        while len(case.nodes) + len(leaves) + 14 < end:
            goal = leaves.popleft()
            strategy = case.add("strategy", say("strategy"), goal)
            for role, parent, share in (
                ("context", goal, 0.6),
                ("assumption", strategy, 0.15),
                ("justification", strategy, 0.2),
            ):
                if chance.random() < share:
                    case.add(role, say(role), parent)
            leaves += [case.add("goal", say("goal"), strategy) for _ in range(chance.randint(2, 5))]
        for goal in leaves:
            goal.undeveloped = chance.random() < 0.05
        supported = [goal for goal in leaves if not goal.undeveloped]
        for place in range(end - len(case.nodes)):
            recorded = say.evidence() if chance.random() < 0.1 else {}
            parent = supported[place % len(supported)]
            case.add("solution", say("solution"), parent, evidence=recorded)
    case.terms = say.terms(min(size // 50, 200))
    return case


def chain(depth):
    say, case = Sentences(random.Random(depth)), Case(f"Chain of {depth:,}")
    goal = case.add("goal", say("goal"))
    case.add("context", say("context"), goal)
    for _ in range(depth - 1):
        goal = case.add("goal", say("goal"), goal)
    return case


def fan(width, text=None):
    """One goal over that many, which all say `text` if it is given."""
    say, case = Sentences(random.Random(width)), Case(f"Fan of {width:,}")
    top = case.add("goal", say("goal"))
    for _ in range(width):
        case.add("goal", text or say("goal"), top)
    return case


_CLASSES = {"strategy": "ArgumentReasoning", "solution": "ArtifactReference"}
_CLASSES["context"] = "ArtifactReference"
_DECLARATIONS = {"assumption": "assumed", "justification": "axiomatic"}
_HEAD = """<?xml version="1.0" encoding="UTF-8"?>
<sacm:AssuranceCasePackage xmlns:sacm="http://www.omg.org/spec/SACM/20220301" \
xmlns:xmi="http://www.omg.org/spec/XMI/20131001" xmi:id="case">
  <name content={}/>
"""
_DESCRIPTION = """      <description xmi:id="d_{}">
        <content>
          <value lang="en" content={}/>
        </content>
      </description>
"""
_TAG = """      <taggedValue>
        <key>
          <value content="casewright.evidence.{}"/>
        </key>
        <content>
          <value content={}/>
        </content>
      </taggedValue>
"""


def as_sacm(case):
    members = [([], []) for _ in case.roots]
    for node in case.nodes:
        members[node.module][0].append(_element(node))
        members[node.module][1].extend(_relationships(node))
    parts = [_HEAD.format(quoteattr(case.name))]
    for number, (elements, relationships) in enumerate(members, 1):
        head = f'  <argumentPackage xmi:id="M{number}">\n    <name content="Part {number}"/>\n'
        parts += [head, *elements, *relationships, "  </argumentPackage>\n"]
    if case.terms:
        parts.append('  <terminologyPackage xmi:id="glossary">\n')
        for number, (name, text) in enumerate(case.terms.items(), 1):
            head = (
                f'    <terminologyElement xmi:type="sacm:Term" xmi:id="T{number}" value="{name}">'
            )
            said = _DESCRIPTION.format(f"T{number}", quoteattr(text))
            parts.append(f"{head}\n{said}    </terminologyElement>\n")
        parts.append("  </terminologyPackage>\n")
    return "".join([*parts, "</sacm:AssuranceCasePackage>\n"]).encode()


def _element(node):
    more = ""
    if node.cites:
        more = f' assertionDeclaration="asCited" isCitation="true" citedElement="{node.cites.id}"'
    elif declared := "needsSupport" if node.undeveloped else _DECLARATIONS.get(node.role):
        more = f' assertionDeclaration="{declared}"'
    cls = _CLASSES.get(node.role, "Claim")
    return (
        f'    <argumentElement xmi:type="sacm:{cls}" xmi:id="{node.id}"{more}>\n'
        f'      <name lang="en" content="{node.id}"/>\n'
        + (_DESCRIPTION.format(node.id, quoteattr(node.text)) if node.text else "")
        + "".join(_TAG.format(key, quoteattr(value)) for key, value in node.evidence.items())
        + "    </argumentElement>\n"
    )


def _relationships(node):
    for child in node.children:
        ends = f'source="{child.id}" target="{node.id}"'
        cls = {"goal": "Inference", "strategy": "Inference", "solution": "Evidence"}
        if child.role == "strategy":
            sources = " ".join(each.id for each in child.children if each.role == "goal")
            ends = f'source="{sources}" target="{node.id}" reasoning="{child.id}"'
        elif (node.role, child.role) == ("strategy", "goal"):
            continue
        kind = f'xmi:type="sacm:Asserted{cls.get(child.role, "Context")}"'
        yield f'    <argumentElement {kind} xmi:id="r_{child.id}" {ends}/>\n'


def as_ltac(case):
    kinds = {"goal": "Claim", "solution": "Evidence"}
    lines = []
    for root in case.roots:
        pending = [(root, "")]
        while pending:
            node, indent = pending.pop()
            said = f"^{node.cites.id}" if node.cites else f"{node.id}: {node.text}"
            said += " {needssupport}" if node.undeveloped else ""
            said += f" ({node.evidence['location']})" if node.evidence else ""
            lines.append(f"{indent}- {kinds.get(node.role, node.role.title())} {said}\n")
            pending += [(child, indent + "  ") for child in reversed(node.children)]
        lines.append("\n")
    return "".join(lines)
