"""The faults of a file that bear on status. Reading finds them, and no edit updates them."""

from collections.abc import Iterable, Iterator

from casewright_core.argument.graph import Argument
from casewright_core.argument.records import Flaw


class Flaws:
    def __init__(self, filed: Argument) -> None:
        self._by_subject: dict[str, list[Flaw]] = {}
        # By the child of a link with a flaw: all the links that the file has above that child.
        self._filed_above: dict[str, tuple[str, ...]] = {}
        # A part of the case that is kept in another file may challenge any goal.
        self._of_every_goal: list[Flaw] = []
        for flaw in filed.flaws:
            if flaw.check in ("unresolved-reference", "unknown-value"):
                if not (flaw.subjects or self._of_every_goal):
                    self._of_every_goal.append(flaw)
                for subject in flaw.subjects:
                    self._by_subject.setdefault(subject, []).append(flaw)
                    if link := filed.links.get(subject):
                        self._filed_above[link.child] = filed.above[link.child]

    def of(self, argument: Argument, id: str) -> list[Flaw]:
        """Those that stand on an element or link of the file as it has been edited."""
        if self._of_every_goal and (e := argument.elements.get(id)) and e.role == "goal":
            return self._own(argument, id) or self._of_every_goal
        return self._own(argument, id)

    def _own(self, argument: Argument, id: str) -> list[Flaw]:
        if id in self._by_subject:
            return [f for f in self._by_subject[id] if all(map(argument.record, f.subjects))]
        link = argument.links.get(id) if self._filed_above else None
        filed = self._filed_above.get(link.child, ()) if link else ()
        if not filed or id in filed:
            return []
        # A move gives a link another id, and takes its relationship along, flaws and all.
        gone = (each for each in filed if each not in argument.links)
        return [flaw for each in gone for flaw in self._by_subject.get(each, ())]

    def subjects(self, argument: Argument, ids: Iterable[str] | None = None) -> Iterator[str]:
        """The records whose flaws may change with these. By default, all that can have any."""
        for flaw in self._of_every_goal if ids is None else ():
            yield from argument.bearers_of(flaw)
        for id in self._by_subject if ids is None else ids:
            yield from (each for flaw in self._by_subject.get(id, ()) for each in flaw.subjects)
        for child in self._filed_above if ids is None else filter(self._filed_above.get, ids):
            yield from argument.above.get(child, ())
