"""New elements and citations."""

from typing import Literal

from msgspec.structs import replace

from casewright_core.argument.labels import PREFIXES
from casewright_core.argument.records import Element, Evidence, Module, Part, Role
from casewright_core.drafts.attempt import Attempt, Invalid
from casewright_core.drafts.operations.base import (
    BaseOperation,
    Id,
    Ref,
    Text,
)
from casewright_core.drafts.operations.evidence import EvidenceFields
from casewright_core.drafts.operations.linking import join, natural_kind

ROLES: dict[str, Role] = {
    "CreateClaim": "goal",
    "CreateStrategy": "strategy",
    "CreateSolution": "solution",
    "CreateContext": "context",
    "CreateAssumption": "assumption",
    "CreateJustification": "justification",
}


class _Creation(BaseOperation):
    type: str
    text: Text
    ref: Ref | None = None
    name: Text | None = None
    parent: Id | None = None
    before: Id | None = None
    module: Id | None = None

    def apply(self, attempt: Attempt) -> str:
        role = ROLES[self.type]
        parent = attempt.get(Element, self.parent) if self.parent else None
        if self.before and not parent:
            raise Invalid("`before` names a sibling, so it needs a `parent`")
        module = module_for(attempt, self.module or (parent.module if parent else None))
        id = attempt.new_id(PREFIXES[role], self.name)
        attempt.reserve(self.name)
        evidence = self._evidence(attempt)
        element = Element(id, role, module, self.name or id, self.text, evidence=evidence)
        attempt.edit.put(placed(attempt, element, parent))
        if parent:
            join(attempt, natural_kind(role), parent.id, id, self.before)
        return id

    def _evidence(self, attempt: Attempt) -> Evidence | None:
        return None


class CreateElement(_Creation):
    """Adds an element. With `parent` it is linked there, as support or context by its role."""

    type: Literal[
        "CreateClaim", "CreateStrategy", "CreateContext", "CreateAssumption", "CreateJustification"
    ]


class CreateSolution(EvidenceFields, _Creation):
    """Adds a solution, with its evidence record if any field of that is given."""

    type: Literal["CreateSolution"]

    def _evidence(self, attempt: Attempt) -> Evidence | None:
        return self.first_record(attempt)


def placed(attempt: Attempt, element: Element, parent: Element | None) -> Element:
    """What is added under a marked pattern is part of it."""
    if parent is None:
        return element
    # A step that recorded nothing here was staged under no pattern.
    attempt.rely(f"pattern {parent.id}", parent.part.pattern if parent.part else None)
    if parent.part is None:
        return element
    return replace(element, abstract=True, part=Part(parent.part.pattern, element.id))


def module_for(attempt: Attempt, named: str | None) -> str:
    if named:
        return attempt.get(Module, named).id
    if "new module" in attempt.pins or not (attempt.replaying or attempt.argument.modules):
        # The file has no argument package yet, and an element must live in one.
        id = attempt.new_id(PREFIXES["module"], purpose="new module")
        attempt.edit.put(Module(id, "Argument"))
        return id
    first = attempt.pin("module", lambda: attempt.argument.first_module or "")
    return attempt.get(Module, first).id


class CreateCitation(BaseOperation):
    """Adds an away element under `parent`, standing for another module or one of its elements."""

    type: Literal["CreateCitation"]
    cites: Id
    parent: Id
    ref: Ref | None = None

    def apply(self, attempt: Attempt) -> str:
        parent, cited = attempt.get(Element, self.parent), attempt.find(self.cites)
        if not isinstance(cited, Element | Module):
            raise Invalid(f"there is no element or module with the id {self.cites[:80]!r}")
        role: Role = cited.role if isinstance(cited, Element) else "module"
        attempt.rely(f"role {cited.id}", role)
        if parent.module == (cited.module if isinstance(cited, Element) else cited.id):
            raise Invalid(f"{cited.id} is not away from {parent.id}: link within a module directly")
        attempt.notice_statement(cited.id)
        id = attempt.new_id(PREFIXES[role])
        name = cited.name if isinstance(cited, Module) else id
        name = attempt.pin("name", lambda: name or id)
        citation = Element(id, role, parent.module, name=name, citation=True, cites=cited.id)
        attempt.edit.put(placed(attempt, citation, parent))
        join(attempt, natural_kind(role), parent.id, id)
        return id
