"""The argument in reading order."""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from casewright_core.argument.graph import Argument
from casewright_core.argument.records import Element, Link
from casewright_core.queries import answers, questions
from casewright_core.queries.lens import Lens

_READING_ORDER = ["in_context_of", "challenged_by", "supported_by"]


class Visit(NamedTuple):
    id: str
    depth: int
    link: Link | None
    cut: bool = False


def roots_of(lens: Lens, root_id: str | None, depth: int | None) -> list[str]:
    if root_id is not None:
        lens.require(root_id, Element)
        return [root_id]
    roots = sorted(lens.parentless(), key=lambda id: id not in lens.argument.below)
    # A cycle can lie under no root at all.
    return roots + lens.elements() if depth is None or not roots else roots


def tree(lens: Lens, question: questions.GetTree) -> answers.Tree:
    argument, roots = lens.argument, roots_of(lens, question.root_id, question.depth)
    away = cited_by(lens) if question.follow_citations else None

    def node(visit: Visit) -> answers.TreeNode:
        link = visit.link
        return answers.TreeNode(
            **dict(lens.brief(visit.id)),
            depth=visit.depth,
            parent=link.parent if link else None,
            link=link.id if link else None,
            kind=link.kind if link else None,
            undeveloped=argument.elements[visit.id].undeveloped,
            link_status=lens.status(link.id) if link else None,
            state=link.state if link and link.kind == "challenged_by" else None,
            cites=argument.elements[visit.id].cites,
            child_count=len(argument.below.get(visit.id, ())),
            cut=visit.cut,
        )

    return answers.Tree(**question.page(list(walk(argument, roots, question.depth, away)), node))


def cited_by(lens: Lens) -> Callable[[str], Iterable[str]]:
    """What an element stands for: one element, or the top goals of a module."""
    structure = lens.statuses.structure
    return lambda id: structure.cited_by(lens.argument.elements[id])


def walk(
    argument: Argument,
    roots: list[str],
    depth: int | None,
    away: Callable[[str], Iterable[str]] | None = None,
) -> Iterator[Visit]:
    """With `away`, what a citation stands for is listed under it."""
    listed: set[str] = set()
    # Under a limit, what was first met deep down is listed again where more of it fits.
    opened: dict[str, int] = {}
    for root in roots:
        stack = [] if root in listed else [Visit(root, 0, None)]
        while stack:
            visit = stack.pop()
            again = visit.id in opened and (depth is None or opened[visit.id] <= visit.depth)
            cut = again or visit.depth == depth
            listed.add(visit.id)
            is_unfollowed = bool(argument.elements[visit.id].cites) and (cut or not away)
            yield visit._replace(cut=(cut and visit.id in argument.below) or is_unfollowed)
            below = [] if cut else list(argument.links_below(visit.id))
            if not cut:
                opened[visit.id] = visit.depth
            if visit.link and visit.depth != depth:
                below += argument.links_below(visit.link.id)
            below.sort(key=lambda link: _READING_ORDER.index(link.kind))
            stack += [Visit(link.child, visit.depth + 1, link) for link in reversed(below)]
            if away and not cut:
                stack += [Visit(id, visit.depth + 1, None) for id in [*away(visit.id)][::-1]]
