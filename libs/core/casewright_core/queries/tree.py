"""The argument in reading order."""

from collections.abc import Iterator
from typing import NamedTuple

from casewright_core.argument.graph import Argument
from casewright_core.argument.records import Element, Link
from casewright_core.queries import answers, questions
from casewright_core.queries.lens import Lens

_READING_ORDER = ["in_context_of", "challenged_by", "supported_by"]


class _Visit(NamedTuple):
    id: str
    depth: int
    link: Link | None
    cut: bool = False


def tree(lens: Lens, question: questions.GetTree) -> answers.Tree:
    argument = lens.argument
    if question.root_id is not None:
        lens.require(question.root_id, Element)
        roots = [question.root_id]
    else:
        roots = sorted(lens.parentless(), key=lambda id: id not in argument.below)
        if question.depth is None or not roots:
            # A cycle can lie under no root at all.
            roots += lens.elements()

    def node(visit: _Visit) -> answers.TreeNode:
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
            child_count=len(argument.below.get(visit.id, ())),
            cut=visit.cut,
        )

    return answers.Tree(**question.page(list(_walk(argument, roots, question.depth)), node))


def _walk(argument: Argument, roots: list[str], depth: int | None) -> Iterator[_Visit]:
    listed: set[str] = set()
    # Under a limit, what was first met deep down is listed again where more of it fits.
    opened: dict[str, int] = {}
    for root in roots:
        stack = [] if root in listed else [_Visit(root, 0, None)]
        while stack:
            visit = stack.pop()
            again = visit.id in opened and (depth is None or opened[visit.id] <= visit.depth)
            cut = again or visit.depth == depth
            listed.add(visit.id)
            yield visit._replace(cut=cut and visit.id in argument.below)
            below = [] if cut else list(argument.links_below(visit.id))
            if not cut:
                opened[visit.id] = visit.depth
            if visit.link and visit.depth != depth:
                below += argument.links_below(visit.link.id)
            below.sort(key=lambda link: _READING_ORDER.index(link.kind))
            stack += [_Visit(link.child, visit.depth + 1, link) for link in reversed(below)]
