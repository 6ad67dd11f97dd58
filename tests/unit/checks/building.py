"""Small arguments written in a line or two, and drafts over them."""

from dataclasses import dataclass, field

from casewright_core.argument.graph import Argument
from casewright_core.argument.labels import PREFIXES, count_labels
from casewright_core.argument.records import Element, Link, Module, link_id
from casewright_core.checks import Checked, CheckInputs
from casewright_core.drafts.interpreter import run
from casewright_core.drafts.ledger import Ledger
from tests.operations import batch_of

ROLES = {prefix: role for role, prefix in PREFIXES.items()}
KINDS = {">": "supported_by", "@": "in_context_of", "!": "challenged_by"}


def argument(links="", *, dialect="omg23", flaws=(), **elements):
    """`links` reads "G1>S1 G1@C1 G1!G2". An id gives its role; a keyword its text or fields."""
    made = []
    for word in links.split():
        sign = next(sign for sign in KINDS if sign in word)
        parent, child = word.split(sign)
        made.append(Link(link_id(KINDS[sign], parent, child), KINDS[sign], parent, child))
    ids = dict.fromkeys([*(end for link in made for end in (link.parent, link.child)), *elements])
    records = []
    for id in ids:
        fields = elements.get(id, f"Part {id} holds")
        fields = {"text": fields} if isinstance(fields, str) else fields
        usual = {"role": ROLES[id.rstrip("0123456789")], "module": "main", "name": id}
        records.append(Element(id, **usual | fields))
    modules = [Module(id) for id in dict.fromkeys(["main", *(e.module for e in records)])]
    return Argument.of("Case", dialect, records, made, modules, flaws=flaws)


def checked(accepted):
    return Checked.of(CheckInputs(accepted, accepted, Ledger()))


def found(accepted, check):
    result = checked(accepted)
    return list(result.findings(result, check=check))


def flagged(accepted, check):
    return [(finding.severity, finding.elements) for finding in found(accepted, check)]


@dataclass
class Draft:
    accepted: Checked
    working: Checked
    counters: dict = field(default_factory=dict)

    @classmethod
    def over(cls, accepted):
        start = checked(accepted)
        return cls(
            start, start, count_labels([*accepted.elements, *accepted.modules, *accepted.terms])
        )

    def stage(self, group, *operations):
        """Stages a batch, and gives the findings it introduced."""
        inputs = self.working.inputs
        applied = run(inputs.argument, inputs.ledger, batch_of(group, *operations), self.counters)
        self.counters = applied.counters
        after = CheckInputs(applied.delta.after, inputs.accepted, applied.ledger)
        self.working = self.working.after(after, applied.delta)
        return self.working.introduced(self.accepted)

    def findings(self, check=None, **filters):
        return list(self.working.findings(self.accepted, check=check, **filters))


def create(kind, text, parent=None, **more):
    return {"type": f"Create{kind}", "text": text, **({"parent": parent} if parent else {}), **more}


def reword(element, text, **more):
    return {"type": "UpdateElementText", "element": element, "text": text, **more}


def remove(element):
    return {"type": "RemoveElement", "element": element}


def link(parent, child, type="AddSupportedBy"):
    return {"type": type, "parent": parent, "child": child}


def unlink(parent, child):
    return link(parent, child, "RemoveSupportedBy")
