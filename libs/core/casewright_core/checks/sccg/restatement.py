"""A goal that restates one above it, or that gives itself as its reason."""

from collections.abc import Callable, Iterable, Iterator
from itertools import islice

from casewright_core.argument.graph import Argument, Index
from casewright_core.checks.check import BatchChange, GraphCheck, RuleContext
from casewright_core.checks.claims import stem
from casewright_core.checks.duplicates import shares_gist
from casewright_core.checks.fault import Fault
from casewright_core.checks.sccg.guideline import Statement, WordingCheck
from casewright_core.checks.sccg.prose import word_set

# Without these bounds one edit could cost the whole case. A claim repeated word for word is a
# duplicate at any distance.
_GENERATIONS = 3
_MOST_PARENTS = 16
_EMPTY_REASONS = frozenset(
    map(stem, word_set("the a an this we case argument shows says demonstrates is"))
)


class Restatement(WordingCheck, GraphCheck):
    id = "sccg-lf-1"
    summary = "A goal restates one above it."
    message = (
        "{who} say the same, and the first supports the second: replace it with a claim that is "
        "easier to show."
    )
    cues = word_set("because")

    def rule(self, prose: Statement) -> str:
        """A reason that holds nothing but the claim again."""
        claim, _, reason = prose.spaced.partition(" because ")
        claimed, given = ({*map(stem, part.split())} - _EMPTY_REASONS for part in (claim, reason))
        return "because" if given and given <= claimed else ""

    def everywhere(self, context: RuleContext, support: Index) -> Iterable[Fault]:
        return self._restatements(context, context.claims)

    def changed(self, change: BatchChange) -> tuple[Iterable[Fault], Iterable[Fault]]:
        before, after = change.before, change.after
        # The goals that may have other ancestors than they had, or ancestors that say other things.
        heirs = {
            (after.argument.links.get(id) or before.argument.links[id]).child for id in change.links
        }
        heirs.update(id for id in change.rewritten if before.claims.get(id) != after.claims.get(id))
        heirs.update(list(_descendants(after.argument, heirs)), change.rewritten)
        return self._restatements(before, heirs), self._restatements(after, heirs)

    def _restatements(self, context: RuleContext, ids: Iterable[str]) -> Iterator[Fault]:
        claims = context.claims
        for id in ids:
            if (claim := claims.get(id)) and shares_gist(context.sets, claim):
                for other in _ancestors(context.argument, id):
                    if other != id and other in claims and claims[other].gist == claim.gist:
                        yield Fault(self.id, f"{id}~restates", self.severity, (id, other))
                        break

    def explain(self, argument: Argument, fault: Fault) -> str:
        if not fault.detail:
            return super().explain(argument, fault)
        who = argument.label(fault.subject)
        return f"{who} gives itself as its own reason: support it with something else."


def _ancestors(argument: Argument, id: str) -> Iterator[str]:
    """Nearest first."""

    def parents(id: str) -> Iterator[str]:
        links = (argument.links[x] for x in islice(argument.above.get(id, ()), _MOST_PARENTS))
        return (link.parent for link in links if link.kind == "supported_by")

    return _generations(argument, [id], parents)


def _descendants(argument: Argument, ids: Iterable[str]) -> Iterator[str]:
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
