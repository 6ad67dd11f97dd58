"""Defeats that the argument still leans on. There is one fault for each defeated element or link.

A defeat within a counter-argument is no fault: it is how a challenge is answered.
"""

from collections.abc import Callable, Iterable, Iterator
from typing import Literal

from casewright_core.argument.graph import Argument, Index, mentions
from casewright_core.argument.reach import reach
from casewright_core.argument.records import Element
from casewright_core.argument.resting import holder_of, is_loose_citation, resting_on
from casewright_core.checks.check import BatchChange, GraphCheck, RuleContext, names
from casewright_core.checks.element_sets import tops_of
from casewright_core.checks.fault import Fault
from casewright_core.evidence.results import result_of

# Whether a record leads up to a top, does so only by way of a challenge, or goes round in circles.
Side = Literal["argues", "counters", "circles"]


class RestsOnDefeated(GraphCheck):
    id = "rests-on-defeated"
    severity = "problem"
    summary = "The argument leans on something that is defeated."

    def everywhere(self, context: RuleContext, support: Index) -> Iterable[Fault]:
        argument = context.argument
        ids = {id for id, e in argument.elements.items() if e.defeated or _has_failed(e)}
        for link in argument.links.values():
            if link.defeated:
                ids.add(link.id)
            elif link.state == "upheld":
                ids.add(link.parent)
        return Defeats(argument).faults(ids)

    def changed(self, change: BatchChange) -> tuple[Iterable[Fault], Iterable[Fault]]:
        before, after, sets = change.before.argument, change.after.argument, change.after.sets
        near = change.elements | change.links
        old, new = Defeats(before), Defeats(after)

        def named_by(argument: Argument, id: str) -> Iterator[str]:
            record = argument.record(id)
            for named in mentions(record) if record else ():
                yield from tops_of(sets, named) if named in argument.modules else (named,)

        def below(id: str) -> Iterator[str]:
            for link in after.links_below(id):
                yield from (link.id, link.child)
            yield from named_by(after, id)

        ids = near | {n for a in (before, after) for id in near for n in named_by(a, id)}
        # Only what has other ways up can change sides by itself. All that is under it may follow.
        turned = [
            id
            for id in ids
            if id in before.elements
            and id in after.elements
            and any(below(id))
            and (old.ways_up(id), list(resting_on(before, id)))
            != (new.ways_up(id), list(resting_on(after, id)))
            and old.side(id) != new.side(id)
        ]
        ids.update(reach(turned, below))
        return set(old.faults(ids)), set(new.faults(ids))

    def explain(self, argument: Argument, fault: Fault) -> str:
        id = fault.subject
        upheld = sorted(_upheld_challengers(argument, id))
        why = "is marked defeated"
        if (element := argument.elements.get(id)) and _has_failed(element):
            why = "has failed"
        if upheld:
            why = f"is defeated by the upheld challenge from {names(argument, upheld)}"
        if fault.detail:
            return f"The top goal {argument.label(id)} {why}: claim something that holds."
        resting = fault.members[:-1] or fault.members
        return (
            f"{names(argument, resting)} {'rest' if resting[1:] else 'rests'} on "
            f"{argument.label(id)}, which {why}: replace it with something that holds, or argue "
            "another way."
        )

    def also_watched(self, argument: Argument, subject: str) -> list[str]:
        """To waive one upheld challenge says nothing about the next, though the finding is one."""
        return _upheld_challengers(argument, subject)


def _has_failed(element: Element | None) -> bool:
    return element is not None and result_of(element.evidence) == "failed"


def _upheld_challengers(argument: Argument, id: str) -> list[str]:
    return [link.child for link in argument.links_below(id) if link.state == "upheld"]


class Defeats:
    """Judges one argument, and remembers the ways up that it has searched."""

    def __init__(self, argument: Argument) -> None:
        self.argument = argument
        self._by_resting: dict[str, bool] = {}
        self._by_any_way: dict[str, bool] = {}

    def faults(self, ids: Iterable[str]) -> Iterator[Fault]:
        argument, check = self.argument, RestsOnDefeated
        for id in ids:
            element, link = argument.elements.get(id), argument.links.get(id)
            if not ((element or link) and (argument.is_defeated(id) or _has_failed(element))):
                continue
            users = (user for user in self._users(id) if self.side(user) != "counters")
            if resting := sorted({holder_of(argument, user) for user in users}):
                last = link.child if link else id
                members = (*(each for each in resting if each != last), last)
                yield Fault(check.id, id, check.severity, members)
            elif element and element.role == "goal" and not (self.ways_up(id) or self._idle(id)):
                yield Fault(check.id, id, check.severity, (id,), "top")

    def side(self, id: str) -> Side:
        if self._finds_top(id, self._users, self._by_resting):
            return "argues"
        return "counters" if self._finds_top(id, self.ways_up, self._by_any_way) else "circles"

    def ways_up(self, id: str) -> list[str]:
        """What rests on it, and what it challenges."""
        argument = self.argument
        links = [argument.links[id]] if id in argument.links else argument.links_above(id)
        return [*self._users(id), *(k.parent for k in links if k.kind == "challenged_by")]

    def _users(self, id: str) -> list[str]:
        return [user for user in resting_on(self.argument, id) if not self._idle(user)]

    def _idle(self, id: str) -> bool:
        """A citation that only lists an element in a module's interface."""
        argument, element = self.argument, self.argument.elements.get(id)
        if element is None or element.claim_points or id in argument.mentioned_by:
            return False
        return is_loose_citation(argument, element)

    def _finds_top(
        self, start: str, step: Callable[[str], list[str]], known: dict[str, bool]
    ) -> bool:
        reached_from: dict[str, str | None] = {start: None}
        pending = [start]
        while pending:
            id = pending.pop()
            if known.get(id) is False:
                continue
            above = [] if id in known else step(id)
            if id in known or not (above or self.ways_up(id)):
                on_path: str | None = id
                while on_path is not None:
                    known[on_path], on_path = True, reached_from[on_path]
                return True
            for user in above:
                if user not in reached_from:
                    reached_from[user] = id
                    pending.append(user)
        known.update(dict.fromkeys(reached_from, False))
        return False
