"""A goal that restates one above it, and how far above and below that is looked for."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import islice

from casewright_core.argument.graph import Argument
from casewright_core.checks.claims import Claim
from casewright_core.checks.fault import Fault

# Without these bounds one edit could cost the whole case. A claim repeated word for word is a
# duplicate at any distance.
_GENERATIONS = 3
_MOST_PARENTS = 16


def restatement(argument: Argument, claims: Mapping[str, Claim], id: str) -> Iterator[Fault]:
    gist = claims[id].gist
    for other in _ancestors(argument, id):
        if other != id and (claim := claims.get(other)) and claim.gist == gist:
            yield Fault("sccg-lf-1", f"{id}~restates", "advisory", (id, other))
            return


def _ancestors(argument: Argument, id: str) -> Iterator[str]:
    """Nearest first."""

    def parents(id: str) -> Iterator[str]:
        links = (argument.links[x] for x in islice(argument.above.get(id, ()), _MOST_PARENTS))
        return (link.parent for link in links if link.kind == "supported_by")

    return _generations(argument, [id], parents)


def descendants(argument: Argument, ids: Iterable[str]) -> Iterator[str]:
    def children(id: str) -> Iterator[str]:
        return (link.child for link in argument.links_below(id, "supported_by"))

    return _generations(argument, ids, children)


def _generations(
    argument: Argument, start: Iterable[str], step: Callable[[str], Iterator[str]]
) -> Iterator[str]:
    """A strategy between two goals does not count as a generation."""
    generation = set(start)
    for _ in range(_GENERATIONS):
        nearest = {other for id in generation for other in step(id)}
        strategies = {
            id for id in nearest if (e := argument.elements.get(id)) and e.role == "strategy"
        }
        generation = (nearest - strategies).union(*map(step, strategies))
        yield from sorted(generation)
