"""New elements, citations and modules."""

from typing import Literal

from casewright_core.argument.labels import PREFIXES
from casewright_core.argument.records import Element, Module, Role
from casewright_core.drafts.attempt import Attempt, Invalid
from casewright_core.drafts.operations.base import (
    BaseOperation,
    Id,
    Ref,
    Text,
)
from casewright_core.drafts.operations.linking import join, natural_kind

ROLES: dict[str, Role] = {
    "CreateClaim": "goal",
    "CreateStrategy": "strategy",
    "CreateSolution": "solution",
    "CreateContext": "context",
    "CreateAssumption": "assumption",
    "CreateJustification": "justification",
}


class CreateElement(BaseOperation):
    """Adds an element. With `parent` it is linked there, as support or context by its role."""

    type: Literal[
        "CreateClaim",
        "CreateStrategy",
        "CreateSolution",
        "CreateContext",
        "CreateAssumption",
        "CreateJustification",
    ]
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
        module = _module_for(attempt, self.module or (parent.module if parent else None))
        id = attempt.new_id(PREFIXES[role], self.name)
        attempt.reserve(self.name)
        attempt.edit.put(Element(id, role, module, name=self.name or id, text=self.text))
        if parent:
            join(attempt, natural_kind(role), parent.id, id, self.before)
        return id


def _module_for(attempt: Attempt, named: str | None) -> str:
    if named:
        return attempt.get(Module, named).id
    first = attempt.argument.first_module
    if "new module" in attempt.pins or not (first or attempt.replaying):
        # The file has no argument package yet, and an element must live in one.
        id = attempt.new_id(PREFIXES["module"], purpose="new module")
        attempt.edit.put(Module(id, "Argument"))
        return id
    return attempt.get(Module, attempt.pin("module", lambda: first or "")).id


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
        attempt.edit.put(Element(id, role, parent.module, name=name, citation=True, cites=cited.id))
        join(attempt, natural_kind(role), parent.id, id)
        return id


class CreateModule(BaseOperation):
    type: Literal["CreateModule"]
    name: Text
    ref: Ref | None = None

    def apply(self, attempt: Attempt) -> str:
        id = attempt.new_id(PREFIXES["module"], self.name)
        attempt.edit.put(Module(id, self.name))
        return id
