"""New elements, citations and modules."""

from casewright_core.argument.labels import PREFIXES
from casewright_core.argument.records import Element, Module, Role
from casewright_core.drafts import operations as ops
from casewright_core.drafts.attempt import Attempt, Invalid
from casewright_core.drafts.effects.linking import join, natural_kind

ROLES: dict[str, Role] = {
    "CreateClaim": "goal",
    "CreateStrategy": "strategy",
    "CreateSolution": "solution",
    "CreateContext": "context",
    "CreateAssumption": "assumption",
    "CreateJustification": "justification",
}


def create_element(attempt: Attempt, op: ops.CreateElement) -> str:
    role = ROLES[op.type]
    parent = attempt.get(Element, op.parent) if op.parent else None
    if op.before and not parent:
        raise Invalid("`before` names a sibling, so it needs a `parent`")
    module = _module_for(attempt, op.module or (parent.module if parent else None))
    id = attempt.new_id(PREFIXES[role], op.name)
    attempt.reserve(op.name)
    attempt.edit.put(Element(id, role, module, name=op.name or id, text=op.text))
    if parent:
        join(attempt, natural_kind(role), parent.id, id, op.before)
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


def create_citation(attempt: Attempt, op: ops.CreateCitation) -> str:
    parent, cited = attempt.get(Element, op.parent), attempt.find(op.cites)
    if not isinstance(cited, Element | Module):
        raise Invalid(f"there is no element or module with the id {op.cites[:80]!r}")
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


def create_module(attempt: Attempt, op: ops.CreateModule) -> str:
    id = attempt.new_id(PREFIXES["module"], op.name)
    attempt.edit.put(Module(id, op.name))
    return id
