"""Making, renaming and removing modules, and moving a branch from one to another."""

from typing import Literal

from msgspec.structs import replace

from casewright_core.argument.graph import Argument
from casewright_core.argument.labels import PREFIXES
from casewright_core.argument.records import Element, Link, Module, link_id
from casewright_core.argument.resting import is_module_top, is_plain_citation
from casewright_core.drafts.attempt import Attempt, Invalid
from casewright_core.drafts.operations.base import BaseOperation, Id, Ref, Text
from casewright_core.drafts.operations.removal import own_descendants, take


class CreateModule(BaseOperation):
    """Adds an empty module."""

    type: Literal["CreateModule"]
    name: Text
    ref: Ref | None = None

    def apply(self, attempt: Attempt) -> str:
        id = attempt.new_id(PREFIXES["module"], self.name)
        attempt.edit.put(Module(id, self.name))
        return id


class RenameModule(BaseOperation):
    """The references to it that go by its name are renamed too."""

    type: Literal["RenameModule"]
    element: Id
    name: Text

    verb = "renames"

    def apply(self, attempt: Attempt) -> None:
        module = attempt.get(Module, self.element)
        attempt.reserve(self.name)
        attempt.overwrite(f"name {module.id}", module.name)
        attempt.edit.put(replace(module, name=self.name))
        argument = attempt.argument
        named = (
            id
            for id in argument.citations_of(module.id)
            if argument.elements[id].name == module.name
        )
        for id in attempt.pin("references", lambda: " ".join(named)).split():
            reference = attempt.get(Element, id)
            attempt.overwrite(f"name {id}", reference.name)
            attempt.edit.put(replace(reference, name=self.name))


class RemoveModule(BaseOperation):
    """Removes a module that holds nothing, and that nothing refers to."""

    type: Literal["RemoveModule"]
    element: Id

    verb = "removes"
    far_reaching = True

    def apply(self, attempt: Attempt) -> None:
        module, argument = attempt.get(Module, self.element), attempt.argument
        if module.id == argument.outermost:
            raise Invalid(
                f"{module.id} is the package that the file consists of; rename it instead"
            )
        held = [each.id for each in argument.elements.values() if each.module == module.id]
        held += (each.id for each in argument.modules.values() if each.parent == module.id)
        members = ", ".join(sorted(held)[:10])
        attempt.rely(f"members {module.id}", members or None)
        if held:
            raise Invalid(f"{module.id} still holds {members}; move or remove what it holds first")
        if references := _mentions(attempt, module.id):
            raise Invalid(f"{module.id} is cited by {references[0]}; remove the citation first")
        attempt.rely_on_whole(module)
        attempt.edit.drop(module)


class MoveToModule(BaseOperation):
    """Moves an element, with what only it uses. Where a link now crosses between modules it leads
    to a new citation, and a citation that is no longer away gives way to a link."""

    type: Literal["MoveToModule"]
    element: Id
    module: Id

    verb = "moves"
    far_reaching = True

    def apply(self, attempt: Attempt) -> None:
        root, target = attempt.get(Element, self.element), attempt.get(Module, self.module).id
        before = attempt.argument
        if _module_of(attempt, root.id) == target:
            raise Invalid(f"{root.id} is in {target} already")
        under = own_descendants(attempt, root.id)
        moved = [root.id, *(id for id in under if _module_of(attempt, id) == root.module)]
        links: dict[str, Link] = {}
        for id in moved:
            if before.elements[id].cites == target:
                raise Invalid(f"{id} refers to {target}, and so cannot be in it")
            attempt.overwritten.append(f"module {id}")
            attempt.edit.put(replace(before.elements[id], module=target))
            links |= {link.id: link for link in _links_at(attempt, id)}
        for id in moved:
            citations = before.citations_of(id)
            attempt.rely(f"mentions {id}", ", ".join(citations) or None)
            for citation in citations:
                links |= {link.id: link for link in _links_at(attempt, citation)}
        for id in sorted(links):
            if id in attempt.argument.links:
                _mend(attempt, links[id], before, root.id)
        if not attempt.replaying:
            ends = {*moved, *(link.child for link in links.values())}
            _require_same_tops(before, attempt.argument, sorted(ends))


def _mentions(attempt: Attempt, id: str) -> list[str]:
    holders = sorted(set(attempt.argument.mentioned_by.get(id, ())))
    attempt.rely(f"mentions {id}", ", ".join(holders) or None)
    return holders


def _module_of(attempt: Attempt, id: str) -> str:
    module = attempt.argument.elements[id].module
    attempt.rely(f"module {id}", module)
    attempt.settle(id)
    return module


def _links_at(attempt: Attempt, id: str) -> list[Link]:
    above, below = list(attempt.argument.links_above(id)), list(attempt.argument.links_below(id))
    for aspect, links in (("parents", above), ("children", below)):
        attempt.rely(f"{aspect} {id}", ", ".join(sorted(link.id for link in links)) or None)
    for each in (id, *(link.id for link in above + below)):
        attempt.settle(each)
    return above + below


def _mend(attempt: Attempt, link: Link, before: Argument, root: str) -> None:
    """A challenge, and a link with anything on record about it, keep their ends and their id."""
    argument = attempt.argument
    if link.kind == "challenged_by" or link.parent not in argument.elements:
        return
    attempt.rely_on_whole(link)
    if _links_at(attempt, link.id) or link.defeated or link.claim_points:
        return
    home, child = _module_of(attempt, link.parent), argument.elements[link.child]
    if home != _module_of(attempt, child.id):
        was_inside = before.elements[link.parent].module == before.elements[child.id].module
        if was_inside and child.role != "module":
            attempt.rely(f"role {child.id}", child.role)
            id = attempt.new_id(PREFIXES[child.role], purpose=f"citation {link.id}")
            attempt.edit.put(Element(id, child.role, home, id, citation=True, cites=child.id))
            _redirect(attempt, link, id)
    elif child.id != root and _is_superfluous(attempt, child, link):
        _redirect(attempt, link, child.cites or "")
        take(attempt, [child.id])


def _is_superfluous(attempt: Attempt, citation: Element, link: Link) -> bool:
    argument, cited = attempt.argument, citation.cites or ""
    if cited not in argument.elements or _module_of(attempt, cited) != citation.module:
        return False
    attempt.rely_on_whole(citation)
    return (
        _links_at(attempt, citation.id) == [link]
        and is_plain_citation(argument, citation)
        and not _mentions(attempt, citation.id)
        and not attempt.find(link_id(link.kind, link.parent, cited))
    )


def _redirect(attempt: Attempt, link: Link, child: str) -> None:
    """Replaces a link by one to another child, in the same place among its siblings."""
    new = replace(link, id=link_id(link.kind, link.parent, child), child=child)
    attempt.edit.put(new)
    attempt.edit.place(new, link.id)
    take(attempt, [link.id])


def _require_same_tops(before: Argument, after: Argument, ids: list[str]) -> None:
    """A reference to a module stands for its top goals, and must go on meaning what it did."""
    for id in ids:
        topped = [
            element.module if element and is_module_top(argument, element) else None
            for argument in (before, after)
            for element in [argument.elements.get(id)]
        ]
        for module in filter(None, topped) if topped[0] != topped[1] else ():
            if references := after.citations_of(module):
                raise Invalid(
                    f"{references[0]} stands for the top goals of {module}, and this would change "
                    f"whether {id} is one of them; cite the goals that it means instead"
                )
